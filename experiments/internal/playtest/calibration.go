package playtest

import (
	"context"
	"fmt"
	"os"

	"github.com/bluffsim/bluffsim/experiments/internal/run"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Option is the flag that names the file.
const Option = "playtests"

// Calibration is a Job's Prepare. If the spec names a file of playtests, it
// sets the scale of minutes in the plan's cells.
func Calibration(ctx context.Context, env *run.Env, plan *run.Plan) error {
	path := plan.Spec.Option(Option)
	if path == "" {
		return nil
	}
	return usage.At(Option, "", calibrate(ctx, env, plan, path))
}

func calibrate(ctx context.Context, env *run.Env, plan *run.Plan, path string) error {
	game, err := env.Catalog.Game(plan.Spec.Game)
	if err != nil {
		return err
	}
	in, err := os.Open(path)
	if err != nil {
		return usage.Errorf("--playtests: %w", err)
	}
	defer func() { _ = in.Close() }() // it was only read
	file, err := Read(in, game)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for _, heading := range file.Ignored {
		env.Say("%s: the column %s is no rule of %s, and is left out.", path, usage.Quote(heading), game.Name)
	}
	env.Say("Calibrating minutes on %s.", path)
	if err := file.Calibrate(ctx, env.Catalog, plan, env.Workers); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
