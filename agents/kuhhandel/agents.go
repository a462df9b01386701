// Package kuhhandel holds the agents that play only Kuhhandel. docs/kuhhandel.md
// describes them.
package kuhhandel

import (
	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	kh "github.com/bluffsim/bluffsim/engine/kuhhandel"
)

// The scripted agents.
var (
	Greedy   = scripted("greedy", "values a card by what it does to the multiplied scores, and keeps a reserve", greedy)
	Bluffer  = scripted("bluffer", "pads its offers with zeros and bids others up", bluffer)
	Cautious = scripted("cautious", "hoards its money and waits for the forced trades", cautious)
)

var (
	greedy = style{
		price: 1.05, spite: 0.15, reserve: 0.05, pace: 0.45, nerve: 0.3,
		offer: 0.85, counter: 1.5, quit: 4.2, spread: 0.7,
	}
	bluffer = style{
		price: 1.05, spite: 0.15, reserve: 0.05, pace: 0.45, nerve: 0.75,
		offer: 0.85, counter: 1.5, quit: 4.2, spread: 0.7,
		pad: 0.8, bluff: 0.15, push: 0.7,
	}
	cautious = style{
		price: 0.7, spite: 0.1, reserve: 0.35, pace: 0.2,
		offer: 0.7, counter: 1.2, quit: 1.5, spread: 0.2,
	}
)

// A knob is a parameter and the number that it sets.
type knob struct {
	name, help string
	most       float64
	value      *float64
}

func (s *style) auctionKnobs() []knob {
	return []knob{
		{"price", "its highest bid, as a multiple of what it thinks the card is worth", 10, &s.price},
		{"reserve", "the share of its money that it keeps out of an auction", 1, &s.reserve},
		{"nerve", "how readily it trades while it could still auction", 1, &s.nerve},
	}
}

func (s *style) knobs() []knob {
	return append(s.auctionKnobs(), []knob{
		{"offer", "its sealed offers, as a multiple of what it thinks the stake is worth", 10, &s.offer},
		{"counter", "the same for its counters", 10, &s.counter},
		{"pad", "the chance that it adds its zeros to an offer", 1, &s.pad},
		{"bluff", "the chance that it offers only its zeros and two 10s", 1, &s.bluff},
		{"push", "the chance that it bids a keen rival up when it would rather pass", 1, &s.push},
	}...)
}

// declare takes the knobs' present values for the defaults.
func declare(knobs []knob) (params []engine.Param) {
	for _, k := range knobs {
		params = append(params, engine.Param{Name: k.name, Help: k.help, Default: *k.value, Max: k.most})
	}
	return params
}

func set(knobs []knob, params engine.Values) {
	for _, k := range knobs {
		*k.value = params.Float(k.name)
	}
}

func scripted(name, help string, s style) agents.Spec {
	return agents.Spec{
		Name: name, Help: help, Revision: 1, Params: declare(s.knobs()),
		New: func(_ *engine.Game, params engine.Values) (agents.Agent, error) {
			a := &player{style: s}
			set(a.knobs(), params)
			return a, nil
		},
	}
}

// A player plays its style.
type player struct {
	style
	appraisal appraisal
}

func (a *player) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	view := v.(*kh.View)
	a.appraisal.Board = &view.Board
	m := a.move(&a.appraisal, view.Money(), r)
	if a.push > 0 && !view.Allows(m) { // the rules may forbid an overbid
		m = kh.Pass
	}
	return m, nil
}
