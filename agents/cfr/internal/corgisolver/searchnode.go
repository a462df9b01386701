package corgisolver

import "math"

// A searchNode is a node of a subgame, with its strategy. Each slice of numbers has a
// vector for each move. A bet that stands and leaves no choice has none.
type searchNode struct {
	node
	role                   int      // that moves
	secrets                []secret // of that role
	chances, regrets, sums []float64
	used                   uint16 // a bit for each move that has a chance in any secret
	next                   []*searchNode
	payoffs                *payoffs // once the bet stands
}

// narrow sets next to the reach after a move, and reports whether any is above minReach.
func (t *searchNode) narrow(move int, minReach float64, reach, next []float64) (some bool) {
	if t.used>>move&1 == 0 {
		return false
	}
	chances, next := t.chances[move*len(reach):][:len(reach)], next[:len(reach)]
	for i, r := range reach {
		if r *= chances[i]; r > minReach {
			next[i], some = r, true
		} else {
			next[i] = 0
		}
	}
	return some
}

// illegal is the value of a move that a secret cannot make, and below any payoff.
const illegal = -9

// warmStart sets regrets that stand for the strategy that a node starts with, in
// proportion to what is at stake in each secret. starts has the place of each tried
// move's vector.
func (t *searchNode) warmStart(starts []int, moveValues, means []float64) {
	const inertia = 4
	for i, mean := range means {
		stake := 0.0
		for _, at := range starts {
			if value := moveValues[at+i]; value != illegal {
				stake = max(stake, math.Abs(value-mean))
			}
		}
		for _, at := range starts {
			t.regrets[at+i] = inertia * stake * t.chances[at+i]
		}
	}
}

// regularise takes a penalty off each move's value, in proportion to its chance.
func (t *searchNode) regularise(starts []int, moveValues, means []float64, rate float64) {
	for _, at := range starts {
		chances, moveValues := t.chances[at:][:len(means)], moveValues[at:][:len(means)]
		for i, chance := range chances {
			penalty := float64(rate * chance)
			moveValues[i] -= penalty
			means[i] -= float64(penalty * chance)
		}
	}
}

// regret moves the chances toward the moves that were worth more than the mean.
// It needs a vector of zeros to work in.
func (t *searchNode) regret(starts []int, moveValues, means, totals []float64) {
	n := len(means)
	totals = totals[:n]
	for _, at := range starts {
		regrets, moveValues := t.regrets[at:][:n], moveValues[at:][:n]
		for i, mean := range means {
			regrets[i] = positive(regrets[i] + moveValues[i] - mean)
			totals[i] += regrets[i]
		}
	}
	for i, total := range totals {
		if total > 0 {
			totals[i] = 1 / total
		}
	}
	t.used = 0
	for _, at := range starts {
		chances, regrets, some := t.chances[at:][:n], t.regrets[at:][:n], 0.0
		for i, scale := range totals {
			if scale > 0 {
				chances[i] = float64(regrets[i] * scale)
			}
			some += chances[i]
		}
		if some > 0 {
			t.used |= 1 << (at / n)
		}
	}
}

// positive is max(x, 0), without a branch or the care for NaN.
func positive(x float64) float64 {
	bits := math.Float64bits(x)
	return math.Float64frombits(bits &^ uint64(int64(bits)>>63))
}

// A secret with a reach below rare is not worth its room in the table.
const rare = 0.0012

// pack puts the average strategy in a row, and reports whether it differs from
// the untrained one.
func (t *searchNode) pack(row packed) (trained bool) {
	n, moves := len(t.secrets), len(t.next)
	for i := 0; t.sums != nil && i < n; i++ {
		total := 0.0
		for move := range moves {
			total += t.sums[move*n+i]
		}
		for move := 0; total > rare && move < moves; move++ {
			share := uint8(math.Round(255 * t.sums[move*n+i] / total))
			row.put(t.secrets[i].slot*moves+move, share)
			trained = trained || share > 0 && move != t.untrained(&t.secrets[i])
		}
	}
	return trained
}

// unpack sets the chances to those of a row, which may be nil.
func (t *searchNode) unpack(row packed) {
	var buf [mostMoves]float64
	t.used = 0
	for i := range t.secrets {
		row.read(t.node, &t.secrets[i], buf[:len(t.next)])
		for move, chance := range buf[:len(t.next)] {
			if t.chances[move*len(t.secrets)+i] = chance; chance > 0 {
				t.used |= 1 << move
			}
		}
	}
}
