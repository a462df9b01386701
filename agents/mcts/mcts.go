// Package mcts is Monte Carlo tree search over information sets, for any game.
//
// A simulation draws a world that agrees with the view, walks down a tree of
// decisions, plays on by a quick policy, and credits the result to the moves
// it took. [Textbook] does that as the papers do. [Spec] compares its own moves
// on shared worlds and mixes between close ones, and [Guided] adds what a
// game's [Guide] knows. [Neural] searches with a network.
// docs/search.md has the method.
package mcts

import (
	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
)

// Spec declares mcts for games that have no guide.
var Spec = Guided(
	"searches over what it and the others may know, and mixes between close moves",
	Options{Sims: 1000, Scale: 0.7},
	func(*engine.Game, int) Guide { return Plain{} },
)

// Textbook declares ismcts: single-observer information set MCTS, after
// Cowling, Powley and Whitehouse (2012).
var Textbook = agents.Spec{
	Name:     "ismcts",
	Help:     "textbook single-observer information set search with random rollouts, as a baseline",
	Revision: 1,
	Params:   simsParam(1000),
	New: func(g *engine.Game, params engine.Values) (agents.Agent, error) {
		return &textbook{search: newSearch(g, Options{Sims: params.Int("sims"), Scale: 0.7}, nil)}, nil
	},
}

// Options tune the search to a game.
type Options struct {
	// Sims is the default for the most simulations a move. A search stops
	// sooner when one move is clearly best.
	Sims int
	// Scale is about the most that luck can change the payoff of one
	// simulation: 0.7 where a win pays 1. It is the constant of UCB1, and the
	// smaller it is, the sooner a move that trails is dropped. Too small a
	// value saves time and costs much strength.
	Scale float64
	// Patience, if not 0, replaces UCB1 for a guide with a good mixed Policy.
	// A decision in the tree then follows the policy at first, and ever more
	// often the best move that the policy has tried: half of the time after
	// this many visits.
	Patience int
	// RivalPatience is added to Patience for the other seats. The searcher's
	// secrets are the same in every simulation, so what they learn in the tree
	// is more than they could know.
	RivalPatience int
	// Revision is the agent's, and 1 if it is 0. Raise it whenever the guide
	// comes to play differently.
	Revision int
}

// Guided declares a game's own mcts. newGuide is called for each agent, with
// its budget of simulations, so a guide is used by one goroutine only.
func Guided(help string, o Options, newGuide func(g *engine.Game, sims int) Guide) agents.Spec {
	return agents.Spec{
		Name:     "mcts",
		Help:     help,
		Revision: max(o.Revision, 1),
		Params:   simsParam(o.Sims),
		New: func(g *engine.Game, params engine.Values) (agents.Agent, error) {
			chosen := o
			chosen.Sims = params.Int("sims")
			return &race{search: newSearch(g, chosen, newGuide(g, chosen.Sims)), sampled: g.NewState()}, nil
		},
	}
}

func simsParam(sims int) []engine.Param {
	return []engine.Param{{Name: "sims", Help: "most simulations a move", Default: sims, Min: 1, Max: 1_000_000}}
}
