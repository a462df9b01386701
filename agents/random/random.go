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
	New:      func(*engine.Game, engine.Values) (agents.Agent, error) { return &Agent{}, nil },
}

// Agent is what Spec makes. A session draws its move without preparing a view.
type Agent struct{}

// Move implements [agents.Agent].
func (*Agent) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	return engine.RandomMove(v, r), nil
}

// Odds implements [agents.Mixer].
func (*Agent) Odds(v engine.View, buf []agents.Odds) []agents.Odds {
	n := v.NumMoves()
	for i := range n {
		buf = append(buf, agents.Odds{Move: v.MoveAt(i), Chance: 1 / float64(n)})
	}
	return buf
}
