package strategy

import (
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/engine"
)

// A Policy gives the odds of each move from a seat's tracker. Many goroutines
// use it at once.
type Policy interface {
	// Chances sets chances to the odds of the moves, as the tracker arranges them.
	Chances(n abstraction.Tracker, seat engine.Seat, chances []float64)
}

// A Player is an agent, and an agents.Mixer, that follows a policy.
type Player struct {
	Policy      Policy
	Abstraction *abstraction.Abstraction

	tracker abstraction.Tracker
	moves   []engine.Move
	chances []float64
}

// NewPlayer returns an agent for a policy that reads an abstraction's tracker.
func NewPlayer(p Policy, a *abstraction.Abstraction) *Player {
	return &Player{Policy: p, Abstraction: a, tracker: a.NewTracker()}
}

func (p *Player) think(v engine.View) {
	p.tracker.Reset()
	p.tracker.Observe(v.Seen())
	p.moves = abstraction.Moves(p.tracker, v.Seat(), v, p.moves[:0])
	p.chances = slices.Grow(p.chances[:0], len(p.moves))[:len(p.moves)]
	p.Policy.Chances(p.tracker, v.Seat(), p.chances)
}

// Move implements [agents.Agent].
func (p *Player) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	p.think(v)
	return p.moves[Pick(p.chances, r.Float64())], nil
}

// Odds implements [agents.Mixer].
func (p *Player) Odds(v engine.View, buf []agents.Odds) []agents.Odds {
	p.think(v)
	for i, chance := range p.chances {
		if chance > 0 {
			buf = append(buf, agents.Odds{Move: p.moves[i], Chance: chance})
		}
	}
	return buf
}
