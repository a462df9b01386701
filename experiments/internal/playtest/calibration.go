package playtest

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
)

// Option is the flag that names the file.
const Option = "playtests"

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
	data, err := readFile(path, maxRecordBytes)
	if err != nil {
		return usage.Errorf("--playtests: %w", err)
	}
	timed := plan.Cells[0].Metric(metrics.Minutes) >= 0
	switch {
	case isRecords(data):
		err = useRecords(ctx, env, plan, data, game)
	case !timed:
		return usage.Errorf("%s has no metric minutes to calibrate", game.Name)
	default:
		err = useSheet(ctx, env, plan, data, game)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func useSheet(ctx context.Context, env *runner.Env, plan *runner.Plan, data []byte, game *engine.Spec) error {
	s, err := readSheet(data, game, env.Catalog.Games())
	if err != nil {
		return err
	}
	env.Say("Calibrating minutes on %s.", plan.Spec.Option(Option))
	factor, err := s.calibrate(ctx, env, plan)
	if err != nil {
		return err
	}
	rescale(plan, factor)
	s.attach(plan)
	return nil
}

func useRecords(ctx context.Context, env *runner.Env, plan *runner.Plan, data []byte, game *engine.Spec) error {
	all, err := readRecords(data, game, env.Catalog)
	if err != nil {
		return err
	}
	env.Say("Fitting the pace and the players to %s.", plan.Spec.Option(Option))
	if factor, ok := all.fitSeconds(); ok {
		rescale(plan, factor)
	}
	if err := all.fitTraits(ctx, plan); err != nil {
		return err
	}
	all.attach(plan)
	return nil
}

// readFile stops one byte past a limit.
func readFile(path string, limit int64) ([]byte, error) {
	in, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = in.Close() }() // it was only read
	return io.ReadAll(io.LimitReader(in, limit+1))
}

// rescale multiplies all that is counted in assumed minutes. The plan then
// needs the file no more.
func rescale(p *runner.Plan, factor results.Estimate) {
	for i := range p.Cells {
		c := &p.Cells[i]
		c.Metrics = slices.Clone(c.Metrics) // cells may share them
		for j := range c.Metrics {
			if m := &c.Metrics[j]; m.Assumed {
				m.ScaleCI = []float64{m.Scale * factor.CI[0], m.Scale * factor.CI[1]}
				m.Scale, m.Assumed = m.Scale*factor.Mean, false
			}
		}
	}
}

// attach has the remarks shown with every summary of the plan.
func (r *remarks) attach(p *runner.Plan) {
	for i := range p.Cells {
		c := &p.Cells[i]
		c.Notes, c.Warnings = slices.Concat(c.Notes, r.notes), slices.Concat(c.Warnings, r.warnings)
	}
}
