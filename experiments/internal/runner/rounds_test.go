package runner_test

import (
	"context"
	"errors"
	"testing"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// twoRounds asks for one game, and then for another.
type twoRounds struct{}

func (twoRounds) Next(tallies []*results.Tally) []runner.Range {
	if n := tallies[0].Games(); n < 2 {
		return []runner.Range{{From: n, To: n + 1}}
	}
	return nil
}

func (twoRounds) Conclude([]*results.Tally) *results.Finding { return new(results.Finding) }

func TestAStopBetweenRoundsIsPartial(t *testing.T) {
	plan, err := match.Config{Setup: mixed.Setup(), Games: mixed.N}.Job().Plan(sim.Builtin())
	if err != nil {
		t.Fatal(err)
	}
	for last, partial := range []bool{true, false} {
		ctx, stop := context.WithCancel(t.Context())
		r := runner.Runner{Catalog: sim.Builtin(), Watch: func(_ int, rows []results.Row) {
			if rows[0].Index == int64(last) {
				stop()
			}
		}}
		if f, err := r.Run(ctx, plan, twoRounds{}); !errors.Is(err, context.Canceled) || f.Partial != partial {
			t.Errorf("stopped after game %d, partial is %v: %v", last, f.Partial, err)
		}
		stop()
	}
}

func TestImpossibleStoredGamesAreBadInput(t *testing.T) {
	archive := &shelf{rows: map[int64]results.Row{0: {Ending: 200}}}
	if _, err := try(t.Context(), t, runner.Runner{Archive: archive, ReadOnly: true}, mixed); !usage.Is(err) {
		t.Errorf("got %v", err)
	}
}
