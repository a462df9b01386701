package corgisolver

import "iter"

// A grain says how much of a situation is told apart.
type grain struct {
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

// grains are the steps, from fine to coarse, by which a rare situation gives way
// to one that has been solved.
var grains = [...]grain{
	{nil, everyHand, true},
	{narrowBands, everyHand, true},
	{wideBands, everyHand, true},
	{wideBands, buttOrNot, true},
	{wideBands, anyHand, false},
	{oneBand, anyHand, false},
}

// blurs yields the different blurs of a situation, from fine to coarse, with their keys.
func (m *method) blurs(s situation) iter.Seq2[situation, uint64] {
	return func(yield func(situation, uint64) bool) {
		for i := range grains {
			last := s
			if s = m.blur(s, &grains[i]); (i == 0 || s != last) && !yield(s, s.key(situationKey)) {
				return
			}
		}
	}
}

// blur returns the situation that stands for all that a grain takes for the
// same. It allows every hand that they do.
func (m *method) blur(s situation, g *grain) situation {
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
