package cli

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/experiments/balance"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/experiments/playtest"
	"github.com/bluffsim/bluffsim/experiments/run"
	"github.com/bluffsim/bluffsim/experiments/sweep"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// playtestsFlag adds --playtests, to the experiments that report minutes.
func playtestsFlag(flags *pflag.FlagSet, method run.Method, path *string) {
	if slices.Contains([]string{match.Method.Name, sweep.Method.Name, balance.Name}, method.Name) {
		flags.StringVar(path, "playtests", "", "calibrate minutes on real games, from a CSV `file` with the columns players, minutes and any rules")
	}
}

// calibrate sets the scale of minutes in the plan's cells.
func (a *app) calibrate(ctx context.Context, r *request, catalog *sim.Catalog, plan *run.Plan) error {
	if r.playtests == "" && r.save.flags.Changed("playtests") {
		return usage.Errorf("--playtests is empty; give a file, or leave it out for assumed minutes")
	}
	if r.playtests == "" {
		return nil
	}
	// Calibrating plays games, so the flags that perform checks must not wait for it.
	if _, err := r.save.check(r); err != nil {
		return err
	}
	game, err := catalog.Game(plan.Spec.Game)
	if err != nil {
		return err
	}
	in, err := os.Open(r.playtests)
	if err != nil {
		return usage.Errorf("--playtests: %w", err)
	}
	defer func() { _ = in.Close() }() // it was only read
	file, err := playtest.Read(in, game)
	if err != nil {
		return fmt.Errorf("%s: %w", r.playtests, err)
	}
	for _, heading := range file.Ignored {
		a.say("%s: the column %s is no rule of %s, and is left out.", r.playtests, usage.Quote(heading), game.Name)
	}
	a.say("Calibrating minutes on %s.", r.playtests)
	if err := file.Calibrate(ctx, catalog, plan, int(r.workers.n)); err != nil {
		return fmt.Errorf("%s: %w", r.playtests, err)
	}
	plan.Spec.Options["playtests"] = []string{r.playtests} // so that the stored command repeats the run
	return nil
}
