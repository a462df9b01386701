// Package kuhhandel holds the agents that play only Kuhhandel. docs/kuhhandel.md
// describes them.
package kuhhandel

import (
	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/internal/trading"
	"github.com/bluffsim/bluffsim/engine"
)

// The scripted agents.
var (
	Greedy   = scripted("greedy", "values a card by what it does to the multiplied scores, and keeps a reserve", trading.Greedy)
	Bluffer  = scripted("bluffer", "pads its offers with zeros and bids others up", trading.Bluffer)
	Cautious = scripted("cautious", "hoards its money and waits for the forced trades", trading.Cautious)
)

// declare takes the knobs' present values for the defaults.
func declare(knobs []trading.Knob) (params []engine.Param) {
	for _, k := range knobs {
		params = append(params, engine.Param{Name: k.Name, Help: k.Help, Default: *k.Value, Max: k.Most})
	}
	return params
}

func set(knobs []trading.Knob, params engine.Values) {
	for _, k := range knobs {
		*k.Value = params.Float(k.Name)
	}
}

func scripted(name, help string, s trading.Style) agents.Spec {
	return agents.Spec{
		Name: name, Help: help, Revision: 1, Params: declare(s.Knobs()),
		New: func(_ *engine.Game, params engine.Values) (agents.Agent, error) {
			a := &trading.Player{Style: s}
			set(a.Knobs(), params)
			return a, nil
		},
	}
}

// Tracker declares the agent that counts money.
var Tracker = agents.Spec{
	Name:     "tracker",
	Help:     "also counts money: bids to what rivals can pay, and makes the smallest offer likely to win",
	Revision: 1,
	Params:   declare(trading.NewTracker().Knobs()),
	New: func(_ *engine.Game, params engine.Values) (agents.Agent, error) {
		t := trading.NewTracker()
		set(t.Knobs(), params)
		return t, nil
	},
}
