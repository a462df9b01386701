package roster

import (
	"io"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// A Player is an agent ready to take a seat.
type Player struct {
	Agent    agents.Agent    // with its noise; a Mixer if the plain agent is one
	Listener agents.Listener // nil unless the agent listens
	closer   io.Closer
}

// New makes a player of the entry, from the known agents of the game.
func (e Entry) New(known []agents.Spec, g *engine.Game) (Player, error) {
	spec, err := find(known, g.Spec.Name, e.Agent)
	if err != nil {
		return Player{}, err
	}
	params, err := fill(spec, g.Spec.Name, e.Params)
	if err != nil {
		return Player{}, err
	}
	agent, err := spec.New(g, params)
	if err != nil {
		return Player{}, usage.Errorf("agent %s: %w", e.Label, err)
	}
	p := Player{Agent: agent}
	p.Listener, _ = agent.(agents.Listener)
	p.closer, _ = agent.(io.Closer)
	if noise := params.Float("noise"); noise > 0 {
		p.Agent = &noisy{agent, noise}
		if mixer, ok := agent.(agents.Mixer); ok {
			p.Agent = &noisyMixer{noisy{agent, noise}, mixer}
		}
	}
	return p, nil
}

// Close releases what the agent holds, such as a process.
func (p Player) Close() error {
	if p.closer == nil {
		return nil
	}
	return p.closer.Close()
}

type noisy struct {
	agent agents.Agent
	noise float64
}

func (n *noisy) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	if r.Float64() < n.noise {
		return engine.RandomMove(v, r), nil
	}
	return n.agent.Move(v, r)
}

type noisyMixer struct {
	noisy
	mixer agents.Mixer
}

func (n *noisyMixer) Odds(v engine.View, buf []agents.Odds) []agents.Odds {
	start := len(buf)
	buf = n.mixer.Odds(v, buf)
	end := len(buf)
	for i := start; i < end; i++ {
		buf[i].Chance = float64(buf[i].Chance * (1 - n.noise))
	}
	moves := v.NumMoves()
	for i := range moves {
		slip := agents.Odds{Move: v.MoveAt(i), Chance: n.noise / float64(moves)}
		if at := slices.IndexFunc(buf[start:end], func(o agents.Odds) bool { return o.Move == slip.Move }); at >= 0 {
			buf[start+at].Chance += slip.Chance
		} else {
			buf = append(buf, slip)
		}
	}
	return buf
}
