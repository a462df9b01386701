package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/experiments/check"
	"github.com/bluffsim/bluffsim/internal/roster"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results/display"
)

type checkFlags struct {
	game   gameFlags
	n      count
	bots   botFlags
	format *choice
}

func (a *app) checkCommand() *cobra.Command {
	f := &checkFlags{n: count{n: 40, least: 1, most: check.MaxGames}}
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Test that an agent plays legally and repeatably, and time its moves",
		Long: `Test that an agent plays legally and repeatably, and time its moves.

Each agent plays --n games against random play, and more if some kind of
decision has hardly come up. A new copy of it then gets the same games in
reverse order, and must give the same answers. The exit status is 1 if an
agent fails.`,
		Example: `  simulate check --agents mcts --game kuhhandel --players 4
  simulate check --bot "mine=python3 bot.py" --agents mine`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.check(cmd.Context(), f) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	f.game.register(flags)
	flags.Lookup("agents").Usage = "who is checked, as `A,B,...`; see: simulate list agents"
	flags.Lookup("players").Usage = "seats at the table (default: the game's minimum)"
	flags.Var(&f.n, "n", "games to play, before those for rare decisions")
	f.bots.register(flags)
	f.format = formatFlag(flags)
	return cmd
}

func (a *app) check(ctx context.Context, f *checkFlags) error {
	spec, err := f.game.setup()
	if err != nil {
		return err
	}
	catalog, err := f.bots.addTo(ctx, a.catalog)
	if err != nil {
		return err
	}
	declared, err := spec.Spec(catalog)
	if err != nil {
		return err
	}
	game, err := declared.Setup(cmp.Or(spec.Players, declared.MinSeats), spec.Rules)
	if err != nil {
		return err
	}
	known := catalog.Agents(declared)
	entries, err := roster.ParseAll(known, declared.Name, spec.Agents)
	if err != nil {
		return err
	}
	if len(entries) == 0 {
		return usage.Errorf("no agent is given; try: simulate check --agents mcts")
	}

	var reports []check.Report
	failed := 0
	for _, entry := range entries {
		report, err := check.Agent(ctx, game, func() (roster.Player, error) { return roster.NewPlayer(ctx, entry, known, game) }, int(f.n.n), spec.SeedValue())
		if err != nil {
			return err
		}
		report.Name = entry.Label
		if reports = append(reports, report); !report.Passed {
			failed++
		}
	}
	if err := a.print(check.Finding(game, spec.SeedValue(), reports), f.format); err != nil {
		return err
	}
	for _, r := range reports {
		if !r.Passed && f.format.word != display.JSON {
			a.say("\n%s", r.Details(game))
		}
	}
	if failed > 0 {
		return fmt.Errorf("the check failed for %d of %d", failed, len(reports))
	}
	return nil
}
