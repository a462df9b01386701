package roster

import (
	"context"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
)

// A Player is an agent ready to take a seat.
type Player struct {
	Agent    agents.Agent
	Listener agents.Listener // nil unless the agent listens
	closes   agents.Agent
}

// NewPlayer makes a player of the entry, from the known agents of the game.
func NewPlayer(ctx context.Context, e Entry, known []agents.Spec, g *engine.Game) (Player, error) {
	agent, err := e.New(ctx, known, g)
	listener, _ := agents.As[agents.Listener](agent)
	return Player{agent, listener, agent}, err
}

// Close releases what the agent holds, such as a process.
func (p Player) Close() error { return agents.Close(p.closes) }
