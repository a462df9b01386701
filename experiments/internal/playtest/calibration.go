// Package playtest fits the model to real games. A sheet of timed games gives
// the minutes. Records of people's moves also give the players' traits.
package playtest

import (
	"context"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results/metrics"
	"github.com/bluffsim/bluffsim/sim"
)

const (
	maxGames    = 10_000
	maxSettings = 200

	// A pace this many times the assumed one, or this part of it, is:
	oddFactor    = 4  // worth a warning
	absurdFactor = 25 // not that of people. Units of time are 60 times apart
)

// Calibration returns a Job's Prepare, which reads a file of playtests, if there is
// one. Its work sets the scale of minutes, and from records the traits, in the
// plan's cells. vary has the axes of the plan's grid.
func Calibration(path string, vary []string) func(*runner.Env, *runner.Plan) (func(context.Context) error, []sim.Cell, error) {
	return func(env *runner.Env, plan *runner.Plan) (func(context.Context) error, []sim.Cell, error) {
		if path == "" {
			return func(context.Context) error { return nil }, nil, nil
		}
		data, err := env.Catalog.Files().Read(path, maxRecordBytes)
		if err != nil {
			return nil, nil, usage.Errorf("{playtests}: %w", err)
		}
		f := &fitter{env: env, plan: plan}
		if f.spec, err = env.Catalog.Game(plan.Spec.Game); err != nil {
			return nil, nil, err
		}
		if f.grid, err = grid.Of(vary, plan.Cells); err != nil {
			return nil, nil, err
		}
		read := f.fromSheet
		if isRecords(data) {
			read = f.fromRecords
		}
		err = read(data)
		return func(ctx context.Context) error { return usage.About("playtests", path, f.run(ctx)) }, f.played, usage.About("playtests", path, err)
	}
}

func (f *fitter) run(ctx context.Context) error {
	if err := f.env.Catalog.Learn(slices.Concat(f.plan.Cells, f.played)); err != nil {
		return err
	}
	f.env.Say("Fitting the model to the playtests.")
	if err := f.fit(ctx); err != nil {
		return err
	}
	for i := range f.plan.Cells {
		c := &f.plan.Cells[i]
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
	// Reading the file sets these: a cell for each setting that people played, and the fit to their games.
	played []sim.Cell
	fit    func(context.Context) error
	remarks
}

// lineup returns the agents that stand for the players.
func (f *fitter) lineup() []agents.Entry { return f.grid.Fullest(f.plan.Cells).Entries }

func (f *fitter) hasMinutes() bool { return f.plan.Cells[0].Metric(metrics.Minutes) >= 0 }

func (f *fitter) fromSheet(data []byte) error {
	if !f.hasMinutes() {
		return usage.Errorf("%s has no metric minutes to calibrate", f.spec.Name)
	}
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
	f.fit = func(ctx context.Context) error { return f.fitSheet(ctx, games) }
	return f.seat(played)
}

func (f *fitter) fitSheet(ctx context.Context, games []timedGame) error {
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

func (f *fitter) fromRecords(data []byte) error {
	all, err := readRecords(data, f.spec, f.env.Catalog, &f.remarks)
	if err != nil {
		return err
	}
	var played []*engine.Game
	for _, g := range all.games {
		played = append(played, g.game)
	}
	f.fit = func(ctx context.Context) error { return f.fitRecords(ctx, all) }
	return f.seat(played)
}

// fitRecords fits the traits first, since they change how long a game lasts.
func (f *fitter) fitRecords(ctx context.Context, all *records) (err error) {
	if err := all.fitTraits(ctx, f.env.Catalog, f.plan); err != nil || !f.hasMinutes() {
		return err
	}
	if games := all.timedGames(); games != nil {
		_, err = f.fitMinutes(ctx, games, "on screens")
	}
	return err
}
