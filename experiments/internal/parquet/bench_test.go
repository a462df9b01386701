package parquet

import (
	"errors"
	"testing"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// BenchmarkWrite saves a part's worth of real games, to no disk.
func BenchmarkWrite(b *testing.B) {
	plan := matchPlan(b, "corgi-butt", "greedy", "bluffer")
	session, err := sim.NewSession(b.Context(), sim.Builtin(), &plan.Cells[0])
	must(b, err)
	rows, played := make([]results.Row, partRows), &runner.Moves{Game: session.Game()}
	for i := range rows {
		must(b, session.Run(int64(i), &rows[i]))
		played.Add(session.Moves())
	}
	for name, lists := range map[string]bool{"moves": true, "no-moves": false} {
		b.Run(name, func(b *testing.B) {
			plan.MoveLists = lists
			s, size := New(b.TempDir(), "id", plan), 0
			s.WriteFile = func(_ string, data []byte) error {
				size += len(data)
				return nil
			}
			for b.Loop() {
				must(b, errors.Join(s.Write(0, rows, played), s.Flush()))
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*partRows), "ns/game")
			b.ReportMetric(float64(size)/float64(b.N*partRows), "bytes/game")
		})
	}
}
