package corgi

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// A Holding is one possibility for all the cards that a seat owns.
type Holding struct {
	Cards  Cards
	Chance float64
}

// Holdings returns what a seat may own, given its losses and every card that
// it has shown, with chances that sum to 1. Unseen losses count as random. The
// slice belongs to the view.
func (v *View) Holdings(seat engine.Seat) []Holding {
	v.recollect()
	return v.recall.holdings[seat]
}

// TurnedUp counts, by kind, the cards that other seats have flipped from a
// seat's pile in this game.
func (v *View) TurnedUp(seat engine.Seat) [3]int {
	v.recollect()
	return v.recall.turnedUp[seat]
}

func (v *View) recollect() {
	if !v.recall.started || v.recall.read < len(v.Seen()) {
		v.recall.catchUp(v.Seen(), &v.rules)
	}
}

// recall follows the events only when asked, so agents that never ask do not
// pay for it.
type recall struct {
	started  bool
	read     int
	shown    [engine.MaxSeats]Cards // in this round
	turnedUp [engine.MaxSeats][3]int
	holdings [engine.MaxSeats][]Holding
	spare    []Holding
}

func (r *recall) catchUp(seen []engine.Event, rules *Rules) {
	if !r.started {
		r.started, r.read = true, 0
		clear(r.turnedUp[:])
		for seat := range rules.Players {
			r.holdings[seat] = append(roomFor(r.holdings[seat], rules.Deck), Holding{rules.Deck, 1})
		}
		r.spare = roomFor(r.spare, rules.Deck)
	}
	for i := r.read; i < len(seen); i++ {
		switch e := &seen[i]; e.Kind {
		case engine.RoundBegan:
			clear(r.shown[:])
		case Flipped:
			r.shown[e.Other] += One(Card(e.N))
			r.require(e.Other, r.shown[e.Other])
			if e.Seat != e.Other {
				r.turnedUp[e.Other][e.N]++
			}
		case Discarded:
			r.lose(e)
		}
	}
	r.read = len(seen)
}

// roomFor empties buf and makes it big enough for good: holdings of one size
// differ only in their butts and cats.
func roomFor(buf []Holding, deck Cards) []Holding {
	return slices.Grow(buf[:0], (deck.Count(Butt)+1)*(deck.Count(Cat)+1))
}

// require drops the holdings that lack cards which were shown together.
func (r *recall) require(seat engine.Seat, shown Cards) {
	all := r.holdings[seat]
	kept := all[:0]
	for _, h := range all {
		if h.Cards.Contains(shown) {
			kept = append(kept, h)
		}
	}
	if len(kept) < len(all) {
		r.holdings[seat] = normalised(kept)
	}
}

// lose takes from each holding every card that the discard may have been.
func (r *recall) lose(e *engine.Event) {
	after := r.spare[:0]
	for _, h := range r.holdings[e.Seat] {
		for card := Face; card <= Cat; card++ {
			copies := h.Cards.Count(card)
			if copies == 0 || !e.Hidden() && card != Card(e.Detail) {
				continue
			}
			left := h.Cards - One(card)
			i := slices.IndexFunc(after, func(h Holding) bool { return h.Cards == left })
			if i < 0 {
				i, after = len(after), append(after, Holding{Cards: left})
			}
			after[i].Chance += float64(h.Chance * float64(copies))
		}
	}
	r.holdings[e.Seat], r.spare = normalised(after), r.holdings[e.Seat]
}

func normalised(holdings []Holding) []Holding {
	total := 0.0
	for _, h := range holdings {
		total += h.Chance
	}
	for i := range holdings {
		holdings[i].Chance /= total
	}
	return holdings
}
