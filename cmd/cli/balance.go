package cli

import (
	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/experiments/balance"
)

func (a *app) balanceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "balance --vary KEY=VALUES --want METRIC=LO..HI",
		Short: "Find the rules that meet your goals, for each seat count",
		Long: `Find the rules that meet your goals, for each seat count.

The pick is confirmed on fresh deals, and is never a setting that makes a broken
or poor game. Without --agents the search has casual, regular and expert players,
and prefers a setting that suits all three.`,
		Example: `  simulate balance --vary players=3..6 --vary bones=6..24 --want minutes=13..17 --want seat_gap=..0.03
  simulate balance --vary players=3..5 --vary cats=0..2 --vary bones=4..20 --same cats --want minutes.p90=15..20
  simulate balance --game claims --vary scoring=tricks,most-cards --want seat_gap=..5%`,
	}
	config, flags := new(balance.Config), cmd.Flags()
	budget, skilledBudget := games(0), games(0)
	flags.StringArrayVar(&config.Vary, "vary", nil, varyHelp)
	flags.StringArrayVar(&config.Want, "want", nil, "a goal for a metric's mean, or for METRIC.p10, .p50 or .p90, as `METRIC=LO..HI`, where either bound may be left out; repeatable; see: simulate list metrics")
	flags.StringArrayVar(&config.Same, "same", nil, "varied rules that get one value for all seat counts, as `RULE,RULE`")
	flags.Var(budget, "budget", "the most games to play in all, such as 500k or 1e7 (default: 600k, or 2M with --agents or a game that has no network)")
	flags.StringVar(&config.Skilled, "skilled", "", "the `agent` that checks the picks, or none (default: expert, or mcts in a game with no network, unless --agents is given)")
	flags.Var(skilledBudget, "skilled-budget", "the part of the budget for skilled games (default: a 40th; expert shares the whole)")
	r := newRunFlags(cmd, nil, "", &config.Playtests)
	r.inRounds()
	cmd.RunE = func(*cobra.Command, []string) error {
		config.Budget, config.SkilledBudget = budget.n, skilledBudget.n
		return perform(a, r, &config.Setup, config)
	}
	return cmd
}
