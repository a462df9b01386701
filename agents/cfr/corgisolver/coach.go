package corgisolver

import (
	"github.com/bluffsim/bluffsim/agents/cfr/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/rows"
	"github.com/bluffsim/bluffsim/agents/cfr/strategy"
	"github.com/bluffsim/bluffsim/engine"
)

// A coach plays games to find the situations that are worth a study.
type coach struct {
	*study
	state engine.State
	notes notes
	log   engine.Log
	moves []engine.Move
}

// NewCoach implements [abstraction.Method].
func (m *method) NewCoach(t *rows.Table) abstraction.Coach {
	return &coach{study: newStudy(m, t), state: m.game.NewState()}
}

// Play implements [abstraction.Coach].
func (c *coach) Play(r *engine.Rand, games float64, lessons *rows.Journal) {
	c.games, c.lessons, c.notes = games, lessons, c.start
	c.state.Reset()
	// One seat strays, which leads to unusual situations. Only the other's hands
	// show what the strategy brings to them.
	strays := engine.Seat(r.Below(2))
	for roundEnded := true; c.state.Turn() != engine.Nobody; {
		if starter := c.state.Turn(); roundEnded {
			now := c.notes.public.ledBy(int(starter))
			c.countHand(now, int(starter^strays^1), c.notes.brought(strays^1))
			c.arrive(now, r)
		}
		c.log = c.log[:0]
		c.state.Play(c.move(strays, r), &c.log)
		roundEnded = c.notes.Observe(c.log)
	}
}

func (c *coach) move(strays engine.Seat, r *engine.Rand) engine.Move {
	const stray = 0.08 // the chance of a random move
	seat := c.state.Turn()
	if seat == engine.Chance || c.state.NumMoves() == 1 || seat == strays && !c.notes.Minor() && r.Float64() < stray {
		return engine.RandomMove(c.state, r)
	}
	c.moves = abstraction.Moves(&c.notes, seat, c.state, c.moves[:0])
	var chances [mostMoves]float64
	c.chances(c.table, &c.notes, seat, false, chances[:len(c.moves)])
	return c.moves[strategy.Pick(chances[:len(c.moves)], r.Float64())]
}
