package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/internal/playtest"
	"github.com/bluffsim/bluffsim/internal/run"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// playtestFlags calibrate minutes against real games.
type playtestFlags struct{ path string }

func (p *playtestFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&p.path, "playtests", "", "calibrate minutes on real games, from a CSV `file` with the columns players, minutes and any rules")
}

// calibrate sets the scale of minutes in the plan's cells.
func (p *playtestFlags) calibrate(ctx context.Context, catalog *sim.Catalog, plan *run.Plan, workers int) error {
	if p.path == "" {
		return nil
	}
	game, err := catalog.Game(plan.Spec.Game)
	if err != nil {
		return err
	}
	in, err := os.Open(p.path)
	if err != nil {
		return usage.Errorf("--playtests: %w", err)
	}
	defer func() { _ = in.Close() }() // it was only read
	file, err := playtest.Read(in, game)
	if err == nil {
		err = file.Calibrate(ctx, catalog, plan, workers)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", p.path, err)
	}
	for _, heading := range file.Ignored {
		fmt.Fprintf(os.Stderr, "%s: the column %s is no rule of %s, and is left out.\n", p.path, usage.Quote(heading), game.Name)
	}
	plan.Spec.Options["playtests"] = []string{p.path} // so that the stored command repeats the run
	return nil
}
