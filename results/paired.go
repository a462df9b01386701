package results

import "math"

// numBatches bounds the memory of a pairing. Student's t at this many is
// within 1% of the normal.
const numBatches = 256

// Batches sums one cell's blocks into a fixed number of batches, by deal, so
// that a batch of another cell holds the same deals.
type Batches struct {
	layout   *Layout
	stride   int64
	measures []Measure
	readers  []func(*Block) (x, y int64)
	sums     [][numBatches][2]int64 // by measure
	blocks   int64
}

// NewBatches returns empty batches for a cell that is to be paired with another.
func NewBatches(l *Layout, measures []Measure, sameSeats bool) *Batches {
	b := &Batches{layout: l, stride: l.BlockSize(), measures: measures}
	if !sameSeats {
		// At any seat count, as many deals as there are agents make whole blocks.
		b.stride = int64(l.Players * len(l.Agents))
	}
	for _, m := range b.measures {
		b.readers = append(b.readers, m.sums(l))
	}
	b.sums = make([][numBatches][2]int64, len(b.measures))
	return b
}

// Add counts a whole block.
func (b *Batches) Add(block *Block) {
	b.blocks++
	batch := block.Index * block.Games / b.stride % numBatches
	for i, read := range b.readers {
		if read != nil {
			x, y := read(block)
			b.sums[i][batch][0] += x
			b.sums[i][batch][1] += y
		}
	}
}

// A Pairing is the sampling error of the difference between two cells in one
// measure. The zero value knows nothing, and gives an unpaired interval.
type Pairing struct {
	stdErr          float64
	freedom, blocks int64
}

// Pair returns a pairing for each of the measures, by the delta
// method: a batch moves a ratio Σx/Σy by (x - mean·y)/Σy, and the difference
// by that of one cell minus that of the other. Luck that they share cancels.
func (b *Batches) Pair(base *Batches) []Pairing {
	pairings := make([]Pairing, len(b.measures))
	for i, m := range b.measures {
		own, ownBatches := influence(&b.sums[i])
		other, otherBatches := influence(&base.sums[i])
		n := min(ownBatches, otherBatches)
		if n < 2 {
			continue
		}
		var squares float64
		for batch := range own {
			// A scale can depend on the number of seats.
			d := float64(m.Scale*own[batch]) - float64(base.measures[i].Scale*other[batch])
			squares += float64(d * d)
		}
		pairings[i] = Pairing{math.Sqrt(squares * float64(n) / float64(n-1)), n - 1, min(b.blocks, base.blocks)}
	}
	return pairings
}

func influence(sums *[numBatches][2]int64) (moves [numBatches]float64, batches int64) {
	var x, y int64
	for _, s := range sums {
		x, y = x+s[0], y+s[1]
		if s[1] != 0 {
			batches++
		}
	}
	if y == 0 {
		return moves, 0
	}
	mean := float64(x) / float64(y)
	for i, s := range sums {
		moves[i] = (float64(s[0]) - float64(mean*float64(s[1]))) / float64(y)
	}
	return moves, batches
}

// Difference estimates a measure in one cell minus the same in a base cell.
func (p Pairing) Difference(m Measure, cell, base *Tally, alpha float64) (e Estimate, ok bool) {
	a, okCell := cell.Measure(m, alpha/2)
	b, okBase := base.Measure(m, alpha/2)
	if !okCell || !okBase {
		return e, false
	}
	d := a.Mean - b.Mean
	if p.freedom == 0 {
		return NewEstimate(d, a.CI[0]-b.CI[1], a.CI[1]-b.CI[0]), true
	}
	// As in Ratio.Mean, a kind of block that has not come up yet sets a least width.
	size := m.Scale
	switch {
	case m.Share:
		size = 1
	case m.isMeanScore() && cell.Layout.ScoreIsPayoff:
		// Rounding could swamp the difference of two large scores.
		d = cell.ratios().meanScore(m.agent) - base.ratios().meanScore(m.agent)
		size = max(size, max(cell.agentSpan().Width(), base.agentSpan().Width())/float64(cell.size))
	case p.stdErr == 0:
		size = max(size, math.Abs(a.Mean), math.Abs(b.Mean))
	}
	half := max(critical(p.freedom, alpha)*p.stdErr, size*unseen(p.blocks, alpha))
	if m.Share {
		return NewEstimate(d, max(d-half, -1), min(d+half, 1)), true
	}
	return NewEstimate(d, d-half, d+half), true
}
