package parquet

import (
	"slices"
	"testing"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// BenchmarkWrite saves one full part of real games, to no disk.
func BenchmarkWrite(b *testing.B) {
	plan, err := (match.Config{}).Job().Method.Plan(b.Context(), sim.Builtin(), runner.Spec{Game: "corgi-butt", Agents: []string{"random", "random"}, N: partRows})
	must(b, err)
	experiment, err := (match.Config{}).Job().Method.New(plan)
	must(b, err)
	var rows []results.Row
	_, err = (&runner.Runner{Catalog: sim.Builtin(), Watch: func(_ int, played []results.Row) {
		for _, row := range played {
			row.Metrics = slices.Clone(row.Metrics)
			rows = append(rows, row)
		}
	}}).Run(b.Context(), plan, experiment)
	must(b, err)
	s := New(b.TempDir(), "id", plan)
	s.WriteFile = func(string, []byte) error { return nil }
	for b.Loop() {
		for chunk := range slices.Chunk(rows, 1024) {
			must(b, s.Write(0, chunk))
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*partRows), "ns/game")
	b.ReportMetric(float64(s.table.out.Len())/partRows, "bytes/game")
}
