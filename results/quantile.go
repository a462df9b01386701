package results

import (
	"maps"
	"math"
	"slices"
)

// A distribution follows one metric through the whole blocks. For any bound it
// gives Σc and Σc², where c counts a block's games at or below the bound, and
// so the variance of their share however alike the games of a block are.
type distribution struct {
	metric int
	open   []int32 // the values in the open block
	steps  map[int32]step
}

// A step is what Σc and Σc² gain when the bound reaches a value.
type step struct{ games, squares int64 }

// closeBlock counts the open block if it is whole. Its game of rank r, from 0,
// takes c² from r² to (r+1)².
func (d *distribution) closeBlock(whole bool) {
	if whole {
		slices.Sort(d.open)
		for rank, value := range d.open {
			s := d.steps[value]
			d.steps[value] = step{s.games + 1, s.squares + int64(2*rank+1)}
		}
	}
	d.open = d.open[:0]
}

// Track prepares for Quantile, which costs too much to offer for every metric.
// Call it before the first game. The metric must be one that is counted per game.
func (t *Tally) Track(metric string) {
	if i := t.Layout.Metric(metric); i >= 0 && t.per[i] < 0 && t.games == 0 && t.distribution(i) == nil {
		t.tracked = append(t.tracked, distribution{metric: i, steps: map[int32]step{}})
	}
}

func (t *Tally) distribution(metric int) *distribution {
	if i := slices.IndexFunc(t.tracked, func(d distribution) bool { return d.metric == metric }); i >= 0 {
		return &t.tracked[i]
	}
	return nil
}

// Quantile estimates the least value of a tracked metric at or below which so
// many percent of the games lie. ok is false without a whole block.
//
// The interval is Woodruff's (1952), in the form that inverts a test: it has
// every value for which the share of games at or below it could be that many
// percent, by that share's own interval over blocks.
func (t *Tally) Quantile(metric string, percent, alpha float64) (e Estimate, ok bool) {
	d := t.distribution(t.Layout.Metric(metric))
	if d == nil || t.wholeBlocks == 0 {
		return e, false
	}
	m, values, p := t.Layout.Metrics[d.metric], slices.Sorted(maps.Keys(d.steps)), percent/100
	below := make([]step, len(values)+1) // before each value, and after the last
	for i, value := range values {
		below[i+1] = step{below[i].games + d.steps[value].games, below[i].squares + d.steps[value].squares}
	}
	bounds := func(i int) [2]float64 {
		var r Ratio
		r.addAlike(t.wholeBlocks, moments{below[i].games, int128{lo: uint64(below[i].squares)}}, t.size)
		return r.Share(1, alpha).CI
	}
	middle := slices.IndexFunc(below, func(s step) bool { return float64(s.games)*100 >= percent*float64(t.wholeBlocks*t.size) })
	first, last := middle, middle
	for first > 0 && bounds(first - 1)[1] >= p {
		first--
	}
	for last < len(below) && bounds(last)[0] < p {
		last++
	}
	// With few blocks the quantile may lie beyond all games. As for the mean of
	// one block, their size over alpha then stands in for no bound at all.
	far := max(math.Abs(float64(values[0])), math.Abs(float64(values[len(values)-1])), 1/m.Scale) / alpha
	lo, hi := 0.0, far
	if first > 0 {
		lo = float64(values[first-1])
	} else if m.Signed {
		lo = -far
	}
	if last < len(below) {
		hi = float64(values[last-1])
	} else if m.Share {
		hi = 1 / m.Scale
	}
	return NewEstimate(float64(values[middle-1])*m.Scale, lo*m.Scale, hi*m.Scale), true
}
