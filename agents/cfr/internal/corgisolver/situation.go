package corgisolver

import (
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// A standing is what the table knows of a seat between rounds.
type standing struct {
	could handSet // the hands that agree with all its flips so far
	need  uint16  // bones
	cards uint8
	// doubt is 0 if could settles whether the seat has a butt. Otherwise it says,
	// from 1 to mostDoubt, how much its piles speak against one.
	doubt int8
	// owes is 1 if the seat is to pick one of those cards to lose. That choice is
	// as secret as those of the next round, and is searched with them.
	owes uint8
	// picked is 1 from then on, as such a hand is no random one.
	picked uint8
}

const mostDoubt = 3

func (s standing) owned() uint8 { return s.cards - s.owes }

// doubted returns the standing with another doubt, as far as it can have one.
func (s standing) doubted(doubt int8) standing {
	if s.doubt = 0; s.could.side() == eitherSide {
		s.doubt = max(1, min(doubt, mostDoubt))
	}
	return s
}

// hint returns what a round adds to the doubt about a seat that shows no butt.
// One that has a butt tends to bury it.
func hint(laid corgi.Pile, flipped corgi.Cards) int8 {
	switch {
	case flipped.Len() == laid.Len():
		return 1
	case laid.Len() > 1:
		return -1
	}
	return 0
}

func (s standing) afterLoss() standing {
	s.cards, s.owes = s.cards-1, 0
	s.could = s.could.afterLoss(s.cards)
	return s.doubted(s.doubt)
}

// paid returns the standing with which the seat lays its cards.
func (s standing) paid() standing {
	if s.owes == 1 {
		return s.afterLoss()
	}
	return s
}

// A situation is what is public when a round starts, by role: first the seat
// that starts it.
type situation [2]standing

// after returns the standings after a round, by the roles of that round.
func (s situation) after(o *outcome, rules *corgi.Rules) situation {
	for role, flipped := range o.flipped {
		seat := s[role].paid()
		seat.could &= with(flipped, seat.cards)
		s[role] = seat.doubted(seat.doubt + o.hints[role])
	}
	switch holder := &s[o.holder]; {
	case o.made:
		bet := (o.flipped[0] + o.flipped[1]).Count(corgi.Face)
		holder.need -= min(holder.need, uint16(rules.Reward(bet)))
	case rules.ChooseDiscard && o.flipped[o.holder].Count(corgi.Butt) > 0:
		holder.owes, holder.picked = 1, 1
	default:
		*holder = holder.afterLoss()
	}
	return s
}

// ledBy returns the situation with one of its roles first.
func (s situation) ledBy(role int) situation { return situation{s[role&1], s[role&1^1]} }

// rowKey clears the lowest byte of a key, which marks the rows of strategies.
func rowKey(key uint64) uint64 { return key &^ 0xff }

func (s situation) key(purpose uint64) uint64 {
	var rest word
	for _, seat := range s {
		purpose = engine.Mix(purpose, uint64(seat.could))
		rest = (rest<<16 | word(seat.need)).nibble(seat.cards).nibble(uint8(seat.doubt)).nibble(seat.owes).nibble(seat.picked)
	}
	return rowKey(engine.Mix(purpose, uint64(rest)))
}
