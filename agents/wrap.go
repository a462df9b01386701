package agents

import (
	"io"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// A Wrapper is an Agent that is built around another. The inner one still hears
// of a game's start and end, is interrupted and is closed, unless the wrapper
// has those methods itself.
type Wrapper interface {
	Unwrap() Agent
}

// As returns the first of an agent and those that it wraps that is a T, such as
// a [Listener]. Do not look for a [Mixer] or an [Explainer] in this way, as
// a wrapper may play other moves than the agent inside.
func As[T any](a Agent) (found T, ok bool) {
	for {
		if found, ok = a.(T); ok {
			return found, true
		}
		wrapper, wraps := a.(Wrapper)
		if !wraps {
			return found, false
		}
		a = wrapper.Unwrap()
	}
}

// Close releases what an agent holds, such as a process.
func Close(a Agent) error {
	if closer, ok := As[io.Closer](a); ok {
		return closer.Close()
	}
	return nil
}

// withNoise returns an agent that plays at random with this chance.
func withNoise(a Agent, noise float64) Agent {
	if noise == 0 {
		return a
	}
	if mixer, ok := a.(Mixer); ok {
		return &noisyMixer{noisy{agent: a, noise: noise}, mixer}
	}
	return &noisy{agent: a, noise: noise}
}

type noisy struct {
	agent   Agent
	noise   float64
	slipped bool // its last move was a random one
}

func (n *noisy) Unwrap() Agent { return n.agent }

func (n *noisy) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	if n.slipped = r.Float64() < n.noise; n.slipped {
		return engine.RandomMove(v, r), nil
	}
	return n.agent.Move(v, r)
}

// Explain leaves out the inner agent's odds, which are not those of the move.
func (n *noisy) Explain() (d Decision) {
	if inner, ok := n.agent.(Explainer); ok && !n.slipped {
		d = inner.Explain()
		d.Odds = nil
	}
	return d
}

type noisyMixer struct {
	noisy
	mixer Mixer
}

func (n *noisyMixer) Odds(v engine.View, buf []Odds) []Odds {
	start := len(buf)
	buf = n.mixer.Odds(v, buf)
	end := len(buf)
	for i := start; i < end; i++ {
		buf[i].Chance = float64(buf[i].Chance * (1 - n.noise))
	}
	moves := v.NumMoves()
	for i := range moves {
		slip := Odds{Move: v.MoveAt(i), Chance: n.noise / float64(moves)}
		if at := slices.IndexFunc(buf[start:end], func(o Odds) bool { return o.Move == slip.Move }); at >= 0 {
			buf[start+at].Chance += slip.Chance
		} else {
			buf = append(buf, slip)
		}
	}
	return buf
}
