// Package random is the agent that picks evenly among the distinct legal moves.
package random

import (
	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
)

// Spec declares the agent.
var Spec = agents.Spec{
	Name:     "random",
	Help:     "picks evenly among the distinct legal moves",
	Revision: 1,
	New:      func(*engine.Game, engine.Values) (agents.Agent, error) { return &agent{}, nil },
}

type agent struct{}

// Is reports whether a is this agent, with no noise. Its move is then
// engine.RandomMove, which a referee can draw without preparing a view.
func Is(a agents.Agent) bool {
	_, ok := a.(*agent)
	return ok
}

func (*agent) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	return engine.RandomMove(v, r), nil
}

func (*agent) Odds(v engine.View, buf []agents.Odds) []agents.Odds {
	n := v.NumMoves()
	for i := range n {
		buf = append(buf, agents.Odds{Move: v.MoveAt(i), Chance: 1 / float64(n)})
	}
	return buf
}
