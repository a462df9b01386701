// Package trading holds the ways in which Kuhhandel's scripted agents value cards,
// bid and trade.
package trading

import (
	"github.com/bluffsim/bluffsim/engine"
	kh "github.com/bluffsim/bluffsim/engine/kuhhandel"
)

// The styles of the scripted agents.
var (
	Greedy = Style{
		Price: 1.05, spite: 0.15, reserve: 0.05, pace: 0.45, nerve: 0.3,
		offer: 0.85, counter: 1.5, quit: 4.2, spread: 0.7,
	}
	Bluffer = Style{
		Price: 1.05, spite: 0.15, reserve: 0.05, pace: 0.45, nerve: 0.75,
		offer: 0.85, counter: 1.5, quit: 4.2, spread: 0.7,
		pad: 0.8, bluff: 0.15, push: 0.7,
	}
	Cautious = Style{
		Price: 0.7, spite: 0.1, reserve: 0.35, pace: 0.2,
		offer: 0.7, counter: 1.2, quit: 1.5, spread: 0.2,
	}
)

// A Knob is a parameter and the number that it sets.
type Knob struct {
	Name, Help string
	Most       float64
	Value      *float64
}

func (s *Style) auctionKnobs() []Knob {
	return []Knob{
		{"price", "its highest bid, as a multiple of what it thinks the card is worth", 10, &s.Price},
		{"reserve", "the share of its money that it keeps out of an auction", 1, &s.reserve},
		{"nerve", "how readily it trades while it could still auction", 1, &s.nerve},
	}
}

// Knobs lists the parameters of a style.
func (s *Style) Knobs() []Knob {
	return append(s.auctionKnobs(), []Knob{
		{"offer", "its sealed offers, as a multiple of what it thinks the stake is worth", 10, &s.offer},
		{"counter", "the same for its counters", 10, &s.counter},
		{"pad", "the chance that it adds its zeros to an offer", 1, &s.pad},
		{"bluff", "the chance that it offers only its zeros and two 10s", 1, &s.bluff},
		{"push", "the chance that it bids a keen rival up when it would rather pass", 1, &s.push},
	}...)
}

// Knobs lists the parameters of a tracker.
func (t *Tracker) Knobs() []Knob {
	return append(t.auctionKnobs(),
		Knob{"offer", "the most that it stakes on a sure win, as a multiple of what it thinks the stake is worth", 10, &t.offer},
	)
}

// A Player plays its style.
type Player struct {
	Style
	appraisal Appraisal
}

// Move implements agents.Agent.
func (a *Player) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	view := v.(*kh.View)
	a.appraisal.Board = &view.Board
	m := a.Style.Move(&a.appraisal, view.Money(), r)
	if a.push > 0 && !view.Allows(m) { // the rules may forbid an overbid
		m = kh.Pass
	}
	return m, nil
}
