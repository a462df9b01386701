package results_test

import (
	"math/rand/v2"
	"testing"

	"github.com/bluffsim/bluffsim/results"
)

// pairedCell tallies games of two seats whose one metric is given by deal.
func pairedCell(deals int, count func(deal int) int32) (*results.Tally, *results.Batches, results.Measure) {
	l := &results.Layout{Players: 2, Agents: []string{"a"}, Endings: []string{"end"}, Metrics: []results.Metric{{Name: "x", Scale: 0.5}}}
	tally, batches := results.NewTally(l), results.NewBatches(l, (l).Measures(), true)
	tally.OnBlock = batches.Add
	for deal := range deals {
		counts := []int32{count(deal)}
		tally.Add([]results.Row{{Index: int64(2 * deal), Winners: 1, Metrics: counts}, {Index: int64(2*deal + 1), Winners: 2, Metrics: counts}})
	}
	return tally, batches, l.Measures()[2]
}

// The two drugs of Student's sleep data, in tenths of an hour. The paired t
// interval of their difference is 0.7001 to 2.4599 hours, as R's t.test gives it.
func TestPairedDifferenceIsStudents(t *testing.T) {
	first := []int32{7, -16, -2, -12, -1, 34, 37, 8, 0, 20}
	second := []int32{19, 8, 11, 1, -1, 44, 55, 16, 46, 34}
	base, baseBatches, m := pairedCell(10, func(deal int) int32 { return 2 * first[deal] })
	cell, batches, _ := pairedCell(10, func(deal int) int32 { return 2 * second[deal] })
	e, _ := batches.Pair(baseBatches)[2].Difference(m, cell, base, results.Alpha)
	if e.Mean != 15.8 || results.RoundTo(e.CI[0], 4) != 7.001 || results.RoundTo(e.CI[1], 5) != 24.599 {
		t.Errorf("the difference is %v", e)
	}
}

func TestPairedDifferenceCoversWhenBatchesHoldManyBlocks(t *testing.T) {
	const runs, deals = 400, 700
	r, missed := rand.New(rand.NewPCG(1, 2)), 0
	luck := make([]int32, deals)
	for range runs {
		for deal := range luck {
			luck[deal] = int32(200 * r.ExpFloat64())
		}
		base, baseBatches, m := pairedCell(deals, func(deal int) int32 { return luck[deal] + r.Int32N(9) })
		cell, batches, _ := pairedCell(deals, func(deal int) int32 { return luck[deal] + r.Int32N(13) })
		e, _ := batches.Pair(baseBatches)[2].Difference(m, cell, base, results.Alpha)
		if e.CI[0] > 1 || e.CI[1] < 1 {
			missed++
		}
		if e.CI[1]-e.CI[0] > 0.5 { // unpaired, it would be about 20 wide
			t.Fatalf("shared luck does not cancel in %v", e)
		}
	}
	if missed < 8 || missed > 34 {
		t.Errorf("%d of %d intervals miss, want about 20", missed, runs)
	}
}

func TestEqualCellsGetNoZeroWidth(t *testing.T) {
	for _, deals := range []int{1, 50} {
		base, baseBatches, m := pairedCell(deals, func(int) int32 { return 6 })
		cell, batches, _ := pairedCell(deals, func(int) int32 { return 6 })
		if e, ok := batches.Pair(baseBatches)[2].Difference(m, cell, base, results.Alpha); !ok || e.Mean != 0 || e.CI[0] >= 0 || e.CI[1] <= 0 {
			t.Errorf("%d equal deals differ by %v", deals, e)
		}
	}
}

// knocked_out has a scale for each number of seats.
func TestPairedCellsKeepTheirOwnScales(t *testing.T) {
	base, baseBatches, _ := pairedCell(100, func(deal int) int32 { return int32(2 * deal) })
	l := *base.Layout
	l.Metrics = []results.Metric{{Name: "x", Scale: 0.25}}
	cell, batches := results.NewTally(&l), results.NewBatches(&l, (&l).Measures(), true)
	cell.OnBlock = batches.Add
	for index := range int64(200) {
		cell.Add([]results.Row{{Index: index, Winners: 1, Metrics: []int32{int32(index/2*4 + index/2%2)}}})
	}
	// Scaled, the two differ by 0 or 0.25 in every deal.
	if e, _ := batches.Pair(baseBatches)[2].Difference(l.Measures()[2], cell, base, results.Alpha); e.Mean != 0.125 || e.CI[1] > 0.16 {
		t.Errorf("shared luck does not cancel in %v", e)
	}
}
