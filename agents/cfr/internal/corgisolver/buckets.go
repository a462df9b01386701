package corgisolver

import "iter"

// A granularity says how much of a situation its bucket tells apart.
type granularity struct {
	// needs has the need that stands for each, and last for all higher ones.
	// Without it needs are exact.
	needs []uint16
	hands detail
	doubt bool
}

// A detail says what is kept of the hands that a seat could have.
type detail uint8

const (
	anyHand detail = iota
	buttOrNot
	everyHand
)

var (
	narrowBands = []uint16{0, 1, 2, 3, 4, 5, 5, 8, 8, 8, 11, 11, 11, 14}
	wideBands   = []uint16{0, 1, 2, 4, 4, 4, 8}
	oneBand     = []uint16{8}
)

// granularities are the steps, from fine to coarse, by which a rare situation gives way
// to one that has been solved.
var granularities = [...]granularity{
	{nil, everyHand, true},
	{narrowBands, everyHand, true},
	{wideBands, everyHand, true},
	{wideBands, buttOrNot, true},
	{wideBands, anyHand, false},
	{oneBand, anyHand, false},
}

// buckets yields the different buckets of a situation, from fine to coarse, with their keys.
func (m *method) buckets(s situation) iter.Seq2[situation, uint64] {
	return func(yield func(situation, uint64) bool) {
		for i := range granularities {
			last := s
			if s = m.bucket(s, &granularities[i]); (i == 0 || s != last) && !yield(s, s.key(situationKey)) {
				return
			}
		}
	}
}

// bucket returns the situation that stands for all those in the same bucket. It
// allows every hand that they do.
func (m *method) bucket(s situation, g *granularity) situation {
	s[0].need, s[1].need = nearer(s[0].need, s[1].need)
	for role, seat := range s {
		if g.needs != nil {
			seat.need = min(g.needs[min(int(seat.need), len(g.needs)-1)], m.start.rules.Target)
		}
		switch g.hands {
		case anyHand:
			seat.could = m.deck().sets[seat.cards]
		case buttOrNot:
			seat.could = m.deck().sets[seat.cards] & seat.could.side()
		case everyHand:
		}
		if !g.doubt {
			seat.doubt = (1 + mostDoubt) / 2
		}
		s[role] = seat.doubted(seat.doubt)
	}
	return s
}
