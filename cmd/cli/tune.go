package cli

import (
	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/experiments/tune"
)

func (a *app) tuneCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tune --agents A,B --vary A.key=LO..HI",
		Short: "Find the best parameters of an agent against given rivals",
		Long: `Find the best parameters of an agent against given rivals.

The search plays many settings, and more games at those that promise most. The
best is then measured on fresh deals, beside the agent as it was given. The
agents share the seats as in a match.`,
		Example: `  simulate tune --agents bluffer,greedy --vary bluffer.rate=0..1 --vary bluffer.patience=0..3
  simulate tune --game claims --agents bluffer,greedy --vary bluffer.noise=0..0.5 --metric bluffer.mean_score --budget 20k`,
	}
	config, flags := new(tune.Config), cmd.Flags()
	budget, goal := games(tune.DefaultBudget), oneOf("max", "min")
	flags.StringArrayVar(&config.Vary, "vary", nil, "a parameter to tune, as `AGENT.key=VALUES`: a range LO..HI, or a list A,B,C or LO..HI:STEP; repeatable")
	flags.Var(budget, "budget", "the most games to play in all, such as 500k or 1e7")
	flags.StringVar(&config.Metric, "metric", "", "the `name` of what to tune for, such as AGENT.mean_score (default: its win rate, or its mean score in a game played for a score)")
	flags.Var(&goal, "goal", "whether to raise the metric or to lower it")
	r := newRunFlags(cmd, nil, "", nil)
	r.inRounds()
	cmd.RunE = func(*cobra.Command, []string) error {
		config.Budget, config.Minimize = budget.n, goal.word == "min"
		return perform(a, r, &config.Setup, config)
	}
	return cmd
}
