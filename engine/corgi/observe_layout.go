package corgi

import (
	"sync"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/internal/feature"
)

// A layout says where each entry, slot and secret stands. Seats are the live
// ones, counted clockwise from the observer, so that a table that has shrunk
// looks like a smaller one.
type layout struct {
	engine.Description

	// The rules.
	deck                                            [3]feature.Scale
	raising                                         int
	wholePile, chooseDiscard, oneBone, bettorStarts int
	catchUp, fine, keep, roundsLeft                 feature.Scale
	knockoutEnds                                    int

	// The round.
	phase, live, lastPlacer, stolen, out int
	onTable, bet, room, toFind           feature.Scale

	// The observer's own cards.
	hand                  [3]feature.Scale
	pile                  [3]int // from the top
	safe, beyondSafe      feature.Scale
	buttInPile, catInPile int
	doomed, doomedToRaise int

	seats [engine.MaxSeats]seatLayout

	// The slots.
	place, discard, pass, open, raise, betToWin, betAll, flip int
}

type seatLayout struct {
	needed, owned, height, bet                           feature.Scale
	lead, firstBet, passedOn                             int
	opened, holds, passed, winsWithBet, lastAlone        int
	lacksButt, lacksCat, faceShare, facesShown, catShown int
	tops                                                 [2]struct{ butt, cat, seen int }
	betRate                                              int
}

// steps is how many sizes of an opening bet, and of a raise, have a slot.
const steps = 8

// The secrets of each rival.
const (
	topIsButt = iota
	topIsCat
	secondIsButt
	ownsButt
	secretsPerSeat
)

var theLayout = sync.OnceValue(func() *layout {
	l := new(layout)
	var n feature.Names
	for card, name := range cardNames {
		l.deck[card] = n.Scale("rule."+name+"s", 0, 1, 2, 3, 4, 6, 12)
	}
	l.raising = n.OneOf("rule.raising", raisings...)
	l.wholePile, l.chooseDiscard = n.Add("rule.own_flips=all"), n.Add("rule.own_butt=choose")
	l.oneBone, l.bettorStarts = n.Add("rule.reward=one"), n.Add("rule.starter=bettor")
	l.catchUp, l.fine = n.Scale("rule.catch_up", 1, 3, 6), n.Scale("rule.fine", 1, 3, 6)
	l.keep, l.knockoutEnds = n.Scale("rule.keep", 1, 2, 5), n.Add("rule.knockout=end")
	l.roundsLeft = n.Scale("rounds_left", 0, 1, 2, 4, 8, 16, 32)

	l.phase = n.OneOf("phase", phaseNames...)
	l.live = n.OneOf("live_seats", feature.Numbers(1, engine.MaxSeats)...)
	l.lastPlacer = n.OneOf("last_placer", feature.Numbers(0, engine.MaxSeats-1)...)
	l.stolen, l.out = n.Add("stolen"), n.Add("own.out")
	l.onTable = n.Scale("on_table", 0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 40)
	l.bet = n.Scale("bet", 1, 2, 3, 4, 5, 6, 7, 8, 10, 14, 24)
	l.room = n.Scale("cards_beyond_bet", 0, 1, 2, 3, 4, 6, 9, 16)
	l.toFind = n.Scale("faces_to_find", 1, 2, 3, 5, 10)

	for card, name := range cardNames {
		l.hand[card] = n.Scale("own.hand."+name+"s", 0, 1, 2, 3, 6)
	}
	for i, name := range [...]string{"top", "second", "third"} {
		l.pile[i] = n.OneOf("own.pile."+name, cardNames...)
	}
	l.safe = n.Scale("own.safe_faces", 0, 1, 2, 3, 4, 6, 12)
	l.beyondSafe = n.Scale("own.raise_beyond_safe_faces", 0, 1, 2, 3, 4, 6, 12)
	l.buttInPile, l.catInPile = n.Add("own.pile.has_butt"), n.Add("own.pile.has_cat")
	l.doomed, l.doomedToRaise = n.Add("own.bet_must_fail"), n.Add("own.raise_must_fail")

	var slots, secrets feature.Names
	for i := range l.seats {
		s, seat := &l.seats[i], feature.Seat(i)+"."
		s.needed = n.Scale(seat+"bones_needed", 1, 2, 3, 4, 5, 6, 8, 11, 15, 22, 40)
		s.owned = n.Scale(seat+"cards", 1, 2, 3, 4, 5, 7, 12)
		s.height = n.Scale(seat+"pile", 0, 1, 2, 3, 4, 8)
		s.bet = n.Scale(seat+"bet", 1, 2, 3, 5, 10)
		s.lead, s.firstBet, s.passedOn = n.Add(seat+"lead"), n.Add(seat+"first_bet"), n.Add(seat+"first_passed_on")
		s.opened, s.holds, s.passed = n.Add(seat+"opened"), n.Add(seat+"holds"), n.Add(seat+"passed")
		s.winsWithBet, s.lastAlone = n.Add(seat+"bet_would_win"), n.Add(seat+"would_catch_up")
		s.lacksButt, s.lacksCat, s.faceShare = n.Add(seat+"lacks_butt"), n.Add(seat+"lacks_cat"), n.Add(seat+"face_share")
		s.facesShown, s.catShown = n.Add(seat+"faces_shown"), n.Add(seat+"cat_shown")
		for bet, name := range [...]string{"tops_when_silent.", "tops_when_betting."} {
			t := &s.tops[bet]
			t.butt, t.cat, t.seen = n.Add(seat+name+"butts"), n.Add(seat+name+"cats"), n.Add(seat+name+"seen")
		}
		s.betRate = n.Add(seat + "bet_rate")
		if i > 0 {
			secrets = append(secrets, seat+"top=butt", seat+"top=cat", seat+"second=butt", seat+"owns_butt")
		}
	}

	l.place, l.discard = slots.OneOf("place", cardNames...), slots.OneOf("discard", cardNames...)
	l.pass = slots.Add("pass")
	l.open, l.raise = slots.OneOf("open", feature.Numbers(1, steps)...), slots.OneOf("raise_by", feature.Numbers(1, steps)...)
	l.betToWin, l.betAll = slots.Add("bet_enough_to_win"), slots.Add("bet_everything")
	l.flip = len(slots)
	for i := range engine.MaxSeats {
		slots.Add("flip=" + feature.Seat(i))
	}
	l.Description = engine.Description{Revision: 1, Entries: n, Slots: slots, Secrets: secrets}
	return l
})
