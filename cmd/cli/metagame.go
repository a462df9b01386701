package cli

import (
	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/experiments/metagame"
	"github.com/bluffsim/bluffsim/internal/usage"
)

func (a *app) metagameCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "metagame --agents A,B,C,... --players P",
		Short: "Find which agents can invade which, the stable ones and the cycles",
		Long: `Find which agents can invade which, the stable ones and the cycles.

An agent invades another if one seat of it wins more than a fair share at a
table of that other or, in a game played for a score, scores more there than the
other would. Every way in which two agents can share a table is played, and most
games go where an invasion or the alpha-rank is in doubt. A table of two also
gets the Nash mixture of the agents.`,
		Example: `  simulate metagame --agents greedy,bluffer,cautious --players 4
  simulate metagame --game skull --agents greedy:trap=0,greedy:trap=1,bluffer:rate=1 --budget 50k`,
	}
	flags := cmd.Flags()
	n, budget, population := games(metagame.DefaultGames), games(0), &count{metagame.DefaultPopulation, 2, metagame.MaxPopulation}
	flags.Var(budget, "budget", "the most games to play in all, in place of --n")
	alpha := flags.Float64("alpha", metagame.DefaultAlpha, "alpha-rank's intensity of selection: the higher this `number`, the more mass a small lead earns")
	flags.Var(population, "population", "the size of alpha-rank's population")
	r := newRunFlags(cmd, n, "games for a line-up, on average", nil)
	r.inRounds()
	flags.Lookup("players").Usage = "seats at the table (default: the game's minimum)"
	cmd.RunE = func(*cobra.Command, []string) error {
		if *alpha == 0 { // which to a Config is the default
			return usage.At("alpha", "", usage.Errorf("--alpha must be above 0"))
		}
		config := &metagame.Config{Budget: budget.n, Alpha: *alpha, Population: int(population.n)}
		if flags.Changed("n") {
			config.Games = n.n
		}
		return perform(a, r, &config.Setup, config)
	}
	return cmd
}
