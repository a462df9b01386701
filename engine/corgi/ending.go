package corgi

import "github.com/bluffsim/bluffsim/engine"

// The endings, as State.Result numbers them, in the order in which they are
// checked after a round.
const (
	endBones = iota
	endLastStanding
	endFirstOut
	endRoundLimit
	notOver
)

var endings = []string{endBones: "bones", endLastStanding: "last-standing", endFirstOut: "first-out", endRoundLimit: "round-limit"}

// endingAfter says how the game ends after a round whose bet a seat held.
func (b *Board) endingAfter(holder engine.Seat) int {
	switch {
	case b.bones[holder] >= b.rules.Target:
		return endBones
	case b.live.Len() == 1:
		return endLastStanding
	case b.rules.KnockoutEnds && !b.live.Has(holder):
		return endFirstOut
	case b.round == uint32(b.rules.RoundLimit):
		return endRoundLimit
	}
	return notOver
}

// Result returns the winners and an index into Spec.Endings. However a game
// ends, the live seats with the most bones win it.
func (b *Board) Result() (winners engine.SeatSet, ending int) {
	if b.phase != Over {
		return 0, 0
	}
	most := uint16(0)
	for seat := range engine.Seat(b.rules.Players) {
		switch bones := b.bones[seat]; {
		case !b.live.Has(seat):
		case bones > most:
			most, winners = bones, engine.Only(seat)
		case bones == most:
			winners |= engine.Only(seat)
		}
	}
	return winners, b.endingAfter(b.holder)
}
