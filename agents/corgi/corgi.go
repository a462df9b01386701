// Package corgi holds the players of Corgi Butt and Skull: three scripted
// styles that look one step ahead.
package corgi

import (
	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/internal/heuristic"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// Greedy believes the odds, and never bluffs.
var Greedy = scripted("greedy",
	"works out the odds from its own pile and the cards shown, and takes the best honest bet",
	[]engine.Param{trapParam(0.6), patienceParam(1.2)},
	func(engine.Values) style { return style{fear: 1, risk: 1} },
)

// Bluffer believes that others believe it.
var Bluffer = scripted("bluffer",
	"bets on top of its own butt to lure a raise, and bets high",
	[]engine.Param{
		{Name: "rate", Help: "chance of betting when its own butt is sure to fail the bet", Default: 0.3, Max: 1},
		{Name: "aggression", Help: "how little it minds losing a card; greedy has 0.5", Default: 0.65, Max: 1},
		trapParam(0.5), patienceParam(0.8),
	},
	func(v engine.Values) style {
		return style{bluff: v.Float("rate"), fear: 2 * (1 - v.Float("aggression")), risk: 1}
	},
)

// Cautious believes that cards are worth more than bones.
var Cautious = scripted("cautious",
	"bets only when the risk is small, and lets others run into its butt",
	[]engine.Param{
		{Name: "risk", Help: "highest chance of losing a card that it accepts in a bet", Default: 0.25, Max: 1},
		trapParam(0.6), patienceParam(0.8),
	},
	func(v engine.Values) style { return style{fear: 1, risk: v.Float("risk")} },
)

func trapParam(chance float64) engine.Param {
	return engine.Param{
		Name: "trap", Help: "chance that a card it lays is its butt; under own_flips=all half that, and less below four seats", Default: chance, Max: 1,
	}
}

func patienceParam(successes float64) engine.Param {
	return engine.Param{
		Name: "patience", Help: "how good a bet must be for it to stop laying cards; 1 is a usual success", Default: successes, Max: 10,
	}
}

func scripted(name, help string, params []engine.Param, styleOf func(engine.Values) style) agents.Spec {
	return agents.Spec{
		Name: name, Help: help, Revision: 1, Params: params,
		New: func(g *engine.Game, v engine.Values) (agents.Agent, error) {
			s := styleOf(v)
			s.trap, s.patience = v.Float("trap"), v.Float("patience")
			rules := heuristic.RulesOf(g)
			if rules.WholePile {
				// A buried butt still spoils its owner's bets, and few rivals can meet it.
				s.trap *= float64(min(g.Players-1, 3)) / 6
			}
			if rules.OneBone && int(rules.Target) < rules.Deck.Len() {
				// Among many rivals so short a race ends before its cards could run out.
				s.fear /= float64(3*g.Players - 5)
			}
			return &player{style: s, worth: newWorth(rules, heuristic.Shortcut(&g.NewState().(*corgi.State).Board)), piles: make(guesses, g.Players)}, nil
		},
	}
}
