package corgisolver

import "github.com/bluffsim/bluffsim/agents/cfr/internal/strategy"

// A packed strategy is the row of a node: for each secret of every hand, the chance
// of each move in 255ths. A secret that the strategy never comes to has zeros.
type packed []float64

// perCell is how many whole bytes a float64 holds exactly.
const perCell = 6

func packedWidth(secrets, moves int) int { return (secrets*moves + perCell - 1) / perCell }

func (p packed) at(i int) uint8 { return uint8(int64(p[i/perCell]) >> (8 * (i % perCell))) }

func (p packed) put(i int, share uint8) { p[i/perCell] += float64(int64(share) << (8 * (i % perCell))) }

// read sets chances to the odds of a secret's moves at a node. The row may be nil.
func (p packed) read(at node, s *secret, chances []float64) {
	total := 0.0
	for move := 0; p != nil && move < len(chances); move++ {
		if chances[move] = 0; at.bets != 0 || move >= kinds || s.next[move] >= 0 { // whatever a file says
			chances[move] = float64(p.at(s.slot*len(chances) + move))
		}
		total += chances[move]
	}
	if total == 0 {
		clear(chances)
		chances[at.untrained(s)] = 1
		return
	}
	for move := range chances {
		chances[move] /= total
	}
}

// InfoSets implements [abstraction.Method].
func (*method) InfoSets(key uint64, row []float64) (n int) {
	moves, last := int(key&0xff), -1
	for i := 0; moves > 0 && moves <= mostMoves && i < perCell*len(row); i++ {
		if packed(row).at(i) != 0 && i/moves != last {
			n, last = n+1, i/moves
		}
	}
	return n
}

// An average is the row of a node over many solves: for each secret of every hand and
// each move, the sum of its weighted reaches.
type average []float64

// read sets chances to the odds of a secret's moves, and reports whether it has any.
func (b average) read(s *secret, chances []float64) bool {
	if b == nil {
		return false
	}
	sums := b[s.slot*len(chances):][:len(chances)]
	strategy.Normalise(sums, chances)
	return largest(sums) > 0
}
