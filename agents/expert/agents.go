// Package expert holds the players that know the rules at hand: expert, the models
// of people regular and casual, and mcts.
//
// Where a two-seat game is small, expert and mcts play its exact solution. Elsewhere
// all four stand on one network. That is the shipped one where it has been shown to
// play well, and otherwise one that a [Tutor] learns and checks. docs/learning.md
// has the method.
package expert

import (
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/cfr"
	"github.com/bluffsim/bluffsim/agents/mcts"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
)

// Raise these whenever a shipped network, the learner or a lesson changes. The
// first is also part of the key of a cached network.
const (
	revision       = 2
	searchRevision = 4
)

// For returns the agents of this package that can play a game, given its rulebook,
// which may be nil. One that describes itself to no learner gets the plain search.
func For(game *engine.Spec, book engine.Rulebook) []agents.Spec {
	player := exactIfSmall(learning(neural.Expert, neural.FileParam))
	player.Help = "a good player of these rules: a network that has learned them or, in a small game of two, the exact solution"
	if _, ok := book.(engine.Observable); !ok {
		if game.MinSeats > cfr.Seats {
			return []agents.Spec{mcts.Spec}
		}
		return []agents.Spec{mcts.Spec, player}
	}
	search := mcts.Spec
	if _, ok := book.(engine.Searchable); ok {
		search = mcts.Neural(searchRevision - 1)
	}
	search.Revision = searchRevision
	return []agents.Spec{exactIfSmall(search), player, learning(neural.Regular), learning(neural.Casual)}
}

// learning gives an agent the parameters that make a [Tutor] find its network.
func learning(spec agents.Spec, more ...engine.Param) agents.Spec {
	spec.Revision, spec.Params = revision, slices.Concat(spec.Params, more, []engine.Param{neural.LearnParam, neural.SeedParam})
	return spec
}

// Learns reports whether an agent takes its network from a [Tutor].
func Learns(spec agents.Spec) bool {
	return slices.ContainsFunc(spec.Params, func(p engine.Param) bool { return p.Name == neural.LearnParam.Name && p.Help == neural.LearnParam.Help })
}

func namesFile(params engine.Values) bool {
	path, _ := params[neural.FileParam.Name].(string)
	return path != ""
}

var solutions memo[*cfr.Strategy]

// solution returns nil unless the game is small and the agent is given no network.
func solution(g *engine.Game, params engine.Values) (*cfr.Strategy, error) {
	if g.Players != cfr.Seats || namesFile(params) {
		return nil, nil
	}
	return solutions.get(nil, setting{g.Spec, settingOf(g)}, func() (*cfr.Strategy, error) { return cfr.SolveSmall(g) })
}

// exactIfSmall makes an agent play the exact solution where there is one. A search
// from there could only open holes.
func exactIfSmall(spec agents.Spec) agents.Spec {
	create, warn := spec.New, spec.Warn
	spec.New = func(g *engine.Game, params engine.Values) (agents.Agent, error) {
		s, err := solution(g, params)
		switch {
		case err != nil:
			return nil, err
		case s != nil:
			return s.NewAgent()
		}
		return create(g, params)
	}
	spec.Warn = func(g *engine.Game, params engine.Values) string {
		if warn == nil {
			return ""
		}
		warning := warn(g, params)
		if warning == "" {
			return ""
		}
		if s, _ := solution(g, params); s != nil { // after an error, making the agent says why
			return ""
		}
		return warning
	}
	return spec
}
