package parquet

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A parquet-go that got its dictionaries another way would still write good
// files, so only their size tells.
func TestCommonCountsAreShort(t *testing.T) {
	const rows = 4 * pageRows
	plan := &runner.Plan{Cells: []sim.Cell{{Layout: results.Layout{
		Players: 1, Agents: []string{"a"}, Endings: []string{"won"}, Metrics: []results.Metric{{Name: "price", Scale: 1}},
	}}}}
	size := func(price func(row int) int32) float64 {
		games := make([]results.Row, rows)
		for i := range games {
			games[i] = results.Row{Index: int64(i), Metrics: []int32{price(i)}}
		}
		table, b := newTable("id", plan), new(batch)
		b.add(table, 0, games)
		data, err := table.encode(b, new(moveWriter))
		must(t, err)
		return float64(len(data))
	}
	rng, seen := rand.New(rand.NewPCG(1, 2)), map[int32]float64{}
	got := size(func(row int) int32 {
		price := int32(row) // so that the order of first sight is no help
		if row >= 300 {
			price = 299 - int32(min(12*rng.ExpFloat64(), 299))
		}
		seen[price]++
		return price
	}) - size(func(int) int32 { return 0 })
	var entropy float64
	for _, times := range seen {
		entropy -= times * math.Log2(times/rows) / 8
	}
	if got > 1.25*entropy {
		t.Errorf("the column takes %.0f bytes, and its entropy is %.0f", got, entropy)
	}
}

func TestAPartOwesNothingToTheOneBefore(t *testing.T) {
	plan := mixedPlan()
	encode := func(table *table, r runner.Range) []byte {
		b := new(batch)
		b.add(table, r.Cell, made(plan, r))
		data, err := table.encode(b, new(moveWriter))
		must(t, err)
		return slices.Clone(data)
	}
	used := newTable("id", plan)
	encode(used, games(1, 0, 500))
	if !bytes.Equal(encode(used, games(0, 7, 90)), encode(newTable("id", plan), games(0, 7, 90))) {
		t.Error("the same games gave other bytes")
	}
}
