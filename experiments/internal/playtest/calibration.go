// Package playtest fits the model to real games. A sheet of timed games gives
// the minutes. Records of people's moves also give the players' traits.
package playtest

import (
	"context"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results/metrics"
)

// Option is the flag that names the file.
const Option = "playtests"

const (
	maxGames    = 10_000
	maxSettings = 200

	// A pace this many times the assumed one, or this part of it, is:
	oddFactor    = 4  // worth a warning
	absurdFactor = 25 // not that of people. Units of time are 60 times apart
)

// Calibration is a Job's Prepare. If the spec names a file of playtests, it
// sets the scale of minutes, and from records the traits, in the plan's cells.
func Calibration(ctx context.Context, env *runner.Env, plan *runner.Plan) error {
	path := plan.Spec.Option(Option)
	if path == "" {
		return nil
	}
	return usage.At(Option, "", calibrate(ctx, env, plan, path))
}

func calibrate(ctx context.Context, env *runner.Env, plan *runner.Plan, path string) error {
	game, err := env.Catalog.Game(plan.Spec.Game)
	if err != nil {
		return err
	}
	data, err := env.Catalog.Files().Read(path, maxRecordBytes)
	if err != nil {
		return usage.Errorf("--playtests: %w", err)
	}
	f := fitter{env: env, plan: plan, spec: game}
	if f.grid, err = grid.Of(plan); err != nil {
		return err
	}
	switch {
	case isRecords(data):
		env.Say("Fitting the pace and the players to %s.", path)
		err = f.useRecords(ctx, data)
	case !f.hasMinutes():
		return usage.Errorf("%s has no metric minutes to calibrate", game.Name)
	default:
		env.Say("Calibrating minutes on %s.", path)
		err = f.useSheet(ctx, data)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for i := range plan.Cells {
		c := &plan.Cells[i]
		c.Notes, c.Warnings = slices.Concat(c.Notes, f.notes), slices.Concat(c.Warnings, f.warnings)
	}
	return nil
}

// A fitter changes a plan so that it agrees with playtests. The plan then needs their file no more.
type fitter struct {
	env  *runner.Env
	plan *runner.Plan
	spec *engine.Spec
	grid grid.Grid
	remarks
}

// lineup returns the agents that stand for the players.
func (f *fitter) lineup() []agents.Entry { return f.grid.Fullest(f.plan.Cells).Entries }

func (f *fitter) hasMinutes() bool { return f.plan.Cells[0].Metric(metrics.Minutes) >= 0 }

func (f *fitter) useSheet(ctx context.Context, data []byte) error {
	rules, err := f.plan.Spec.Rules.Fill(f.spec.AllRules(), "rule", f.spec.Name)
	if err != nil {
		return err
	}
	given := engine.Values{}
	for name := range f.plan.Spec.Rules {
		given[usage.Fold(name)] = rules[usage.Fold(name)]
	}
	games, err := readSheet(data, f.spec, f.env.Catalog.Games(), given, &f.remarks)
	if err != nil {
		return err
	}
	var played []*engine.Game
	for _, g := range games {
		played = append(played, g.game)
	}
	if err := f.learn(played); err != nil {
		return err
	}
	factor, err := f.fitMinutes(ctx, games, "at a real table")
	switch {
	case err != nil:
		return err
	case factor > absurdFactor:
		return usage.Errorf(`these games took %.0f times as long as simulated ones. If the times are seconds, head their column "time (s)"`, factor)
	case factor < 1.0/absurdFactor:
		return usage.Errorf(`simulated games take %.0f times as long as these. If the times are hours, head their column "time (h)"; a spreadsheet may also have saved them as fractions of a day`, 1/factor)
	case factor > oddFactor || factor < 1.0/oddFactor:
		f.warn("The playtests took %.2g times as long as simulated games. Check their unit, and that the agents play like your group.", factor)
	}
	return nil
}

// useRecords fits the traits first, since they change how long a game lasts.
func (f *fitter) useRecords(ctx context.Context, data []byte) error {
	all, err := readRecords(data, f.spec, f.env.Catalog, &f.remarks)
	if err != nil {
		return err
	}
	var played []*engine.Game
	for _, g := range all.games {
		played = append(played, g.game)
	}
	if err := f.learn(played); err != nil {
		return err
	}
	if err := all.fitTraits(ctx, f.env.Catalog, f.plan); err != nil || !f.hasMinutes() {
		return err
	}
	if games := all.timedGames(); games != nil {
		_, err = f.fitMinutes(ctx, games, "on screens")
	}
	return err
}
