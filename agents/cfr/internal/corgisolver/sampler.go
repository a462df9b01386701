package corgisolver

import (
	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/rows"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/strategy"
	"github.com/bluffsim/bluffsim/engine"
)

// A sampler plays games to find the situations that are value solving.
type sampler struct {
	*subgame
	state   engine.State
	tracker tracker
	log     engine.Log
	moves   []engine.Move
}

// NewSampler implements [abstraction.Method].
func (m *method) NewSampler(t *rows.Table) abstraction.Sampler {
	return &sampler{subgame: newSubgame(m, t), state: m.game.NewState()}
}

// Play implements [abstraction.Sampler].
func (c *sampler) Play(r *engine.Rand, games float64, updates *rows.Journal) {
	c.games, c.updates, c.tracker = games, updates, c.start
	c.state.Reset()
	// One seat explores, which leads to unusual situations. Only the other's hands
	// show what the strategy brings to them.
	explorer := engine.Seat(r.Below(2))
	for roundEnded := true; c.state.Turn() != engine.Nobody; {
		if starter := c.state.Turn(); roundEnded {
			now := c.tracker.public.ledBy(int(starter))
			c.countHand(now, int(starter^explorer^1), c.tracker.brought(explorer^1))
			c.visitSituation(now, r)
		}
		c.log = c.log[:0]
		c.state.Play(c.move(explorer, r), &c.log)
		roundEnded = c.tracker.Observe(c.log)
	}
}

func (c *sampler) move(explorer engine.Seat, r *engine.Rand) engine.Move {
	const exploration = 0.08 // the chance of a random move
	seat := c.state.Turn()
	if seat == engine.Chance || c.state.NumMoves() == 1 || seat == explorer && !c.tracker.Minor() && r.Float64() < exploration {
		return engine.RandomMove(c.state, r)
	}
	c.moves = abstraction.Moves(&c.tracker, seat, c.state, c.moves[:0])
	var chances [mostMoves]float64
	c.chances(c.table, &c.tracker, seat, false, chances[:len(c.moves)])
	return c.moves[strategy.Pick(chances[:len(c.moves)], r.Float64())]
}
