package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/experiments/check"
	"github.com/bluffsim/bluffsim/results/display"
)

type checkFlags struct {
	game   gameFlags
	n      count
	bots   botFlags
	format *choice
}

func (a *app) checkCommand() *cobra.Command {
	f := &checkFlags{n: count{least: 1, most: check.MaxGames}}
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Test a game file, or that an agent plays legally and repeatably",
		Long: `Test a game file, or that an agent plays legally and repeatably.

Without --agents, random games at every seat count look for leaked secrets,
lost cards, a seat with no move, and a game that never ends.

With --agents, each plays --n games against random play, and more if some kind
of decision has hardly come up. A new copy of it then gets the same games in
reverse order, and must give the same answers.

The exit status is 1 if the check fails.`,
		Example: `  simulate check --game mine.star
  simulate check --agents mcts --game kuhhandel --players 4
  simulate check --bot "mine=python3 bot.py" --agents mine`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.check(cmd.Context(), f) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	f.game.register(flags)
	flags.Lookup("agents").Usage = "who is checked, as `A,B,...`; see: simulate list agents"
	flags.Lookup("players").Usage = "seats at the table (default: for a game all, and for an agent the fewest)"
	flags.Var(&f.n, "n", "games to play (default: up to 1,000 at each seat count, or for an agent 40)")
	f.bots.register(flags)
	f.format = formatFlag(flags)
	return cmd
}

func (a *app) check(ctx context.Context, f *checkFlags) error {
	setup, err := f.game.setup()
	if err != nil {
		return err
	}
	result, err := experiments.Run(ctx, check.Config{Setup: setup, Games: f.n.n}, a.options(nil, &f.bots))
	if err != nil {
		return err
	}
	if err := a.print(result.Finding, f.format); err != nil || result.Passed {
		return err
	}
	if result.Report != nil {
		return errors.New("the check failed")
	}
	failed := 0
	for _, report := range result.Agents {
		if report.Passed {
			continue
		}
		if failed++; f.format.word != display.JSON {
			a.say("\n%s", result.Details(report))
		}
	}
	return fmt.Errorf("the check failed for %d of %d", failed, len(result.Agents))
}
