package cli

import (
	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/experiments/compare"
)

func (a *app) compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare --agents NEW,BASE",
		Short: "Test whether one agent is better than another, and stop when it knows",
		Long: `Test whether NEW is better than BASE, and stop as soon as that is known.

The two share the seats equally. An agent that wins 50% of games or less is
called better at most 5% of the time, and one that wins 50% plus the margin or
more is called not-better at most 5% of the time. If --n games are not enough,
the verdict is undecided.

In a game played for a score, the mean score decides, and the margin is a lead
in score, or a percentage of the scores' standard deviation.`,
		Example: `  simulate compare --agents mcts:sims=200,mcts:sims=100
  simulate compare --agents greedy,greedy:noise=0.05 --players 4 --margin 0.01`,
	}
	margin := cmd.Flags().String("margin", "", "the least `lead` over 50% that matters (default 0.02, or 2%), or in a game played for a score the least lead in score (default 5%)")
	n := games(compare.DefaultGames)
	r := newRunFlags(cmd, n, "the most games to play", nil)
	r.inRounds()
	cmd.RunE = func(*cobra.Command, []string) error {
		config := &compare.Config{Games: n.n}
		if cmd.Flags().Changed("margin") {
			if err := config.SetMargin(*margin); err != nil {
				return err
			}
		}
		return perform(a, r, &config.Setup, config)
	}
	return cmd
}
