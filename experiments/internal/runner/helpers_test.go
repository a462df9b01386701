package runner_test

import (
	"context"
	"slices"
	"testing"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

func try(ctx context.Context, t testing.TB, r runner.Runner, s runner.Spec) (*results.Finding, error) {
	t.Helper()
	if r.Catalog == nil {
		r.Catalog = sim.Builtin()
	}
	plan, err := match.Config{Setup: s.Setup(), Games: s.N}.Job().Plan(r.Catalog)
	if err != nil {
		t.Fatal(err)
	}
	experiment, err := (match.Config{}).Job().Method.New(plan)
	if err != nil {
		t.Fatal(err)
	}
	return r.Run(ctx, plan, experiment)
}

func play(t testing.TB, r runner.Runner, s runner.Spec) *results.Finding {
	t.Helper()
	f, err := try(t.Context(), t, r, s)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// keep returns a Runner.Watch that copies the rows to a list.
func keep(to *[]results.Row) func(int, []results.Row) {
	return func(_ int, rows []results.Row) {
		for _, row := range rows {
			row.Metrics = slices.Clone(row.Metrics)
			*to = append(*to, row)
		}
	}
}

func rowsOf(t testing.TB, r runner.Runner, s runner.Spec) (rows []results.Row) {
	t.Helper()
	r.Watch = keep(&rows)
	play(t, r, s)
	return rows
}
