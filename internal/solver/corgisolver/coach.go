package corgisolver

import (
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/internal/solver/abstraction"
	"github.com/bluffsim/bluffsim/internal/solver/rows"
	"github.com/bluffsim/bluffsim/internal/solver/strategy"
)

const (
	// A situation is searched whenever it comes up, until that has been so often
	// and in such a share of the games. From there on its searches grow only as
	// the root of its arrivals, which leaves time for the rare ones.
	commonArrivals, commonShare = 30, 5e-5
	// stray is the chance of a random move, which leads to unusual situations.
	stray = 0.05
)

// A coach plays games to find situations, and searches them.
type coach struct {
	*method
	table  *rows.Table
	state  engine.State
	notes  notes
	log    engine.Log
	moves  []engine.Move
	search search
}

func (m *method) NewCoach(t *rows.Table) abstraction.Coach {
	return &coach{method: m, table: t, state: m.game.NewState(), search: search{deck: m.deck(), rules: m.start.rules, table: t, endsAt: map[endKey]int{}}}
}

func (c *coach) Play(r *engine.Rand, games float64, lessons, sums *rows.Journal) {
	// Values pass back through a dozen rounds, so old ones have to fade fast.
	squared := games * games
	c.search.lessons, c.search.sums, c.search.recency = lessons, sums, (squared*squared)*(squared*squared)
	c.state.Reset()
	c.notes = c.start
	for roundEnded := true; c.state.Turn() != engine.Nobody; {
		if roundEnded {
			c.study(r, games)
		}
		c.log = c.log[:0]
		c.state.Play(c.move(r), &c.log)
		roundEnded = c.notes.Observe(c.log)
	}
}

func (c *coach) move(r *engine.Rand) engine.Move {
	seat := c.state.Turn()
	if seat == engine.Chance || c.state.NumMoves() == 1 || !c.notes.Minor() && r.Float64() < stray {
		return engine.RandomMove(c.state, r)
	}
	c.moves = abstraction.Moves(&c.notes, seat, c.state, c.moves[:0])
	var chances [kinds + 2*mostCards]float64
	c.chances(c.table, &c.notes, seat, false, chances[:len(c.moves)])
	return c.moves[strategy.Pick(chances[:len(c.moves)], r.Float64())]
}

// The row of a situation counts its searches, the games that came to it, and
// then how often each role brought each hand.
const (
	searches = iota
	arrivals
	holdings
)

// study counts the round that is about to start, and may search it.
func (c *coach) study(r *engine.Rand, games float64) {
	s, starter := &c.search, c.state.Turn()
	s.situation = c.notes.situation(starter)
	s.key = s.situation.key()
	width := holdings + len(s.brought(0)) + len(s.brought(1))
	row := c.table.Row(s.key, width)
	if row == nil {
		row = zeros[:width]
	}
	add, at := s.lessons.Add(s.key, width, 0, width), holdings
	add[arrivals] = 1
	for role := range 2 {
		seat := &c.notes.seats[int(starter)^role]
		if seat.chose == 1 {
			add[at+s.deck.hand(seat.from)] = 1
		} else {
			add[at+s.deck.hand(seat.cards)] = 1
		}
		s.believe(role, row[at:])
		at += len(s.brought(role))
	}
	if u := r.Float64(); u*u*row[arrivals] < commonArrivals+float64(commonShare*games) {
		s.lessons.Set(s.key, width, []float64{row[searches] + 1})
		s.run(int(row[searches])&1, row[searches]+1)
	}
}

// mostHands is the most hands of one size that a deck of mostCards can leave.
const mostHands = 7

var zeros [holdings + 2*mostHands]float64

// believe sets the chance of each hand that a role brings: how often it has come
// up here, and failing that, how likely random losses make it.
func (s *search) believe(role int, counts []float64) {
	seat, prior := s.situation[role], s.priors[role][:len(s.brought(role))]
	for i, h := range s.brought(role) {
		prior[i] = counts[i] + float64(4*h.chance)
		if hasOne := h.cards.Count(corgi.Butt) > 0; hasOne && seat.butt == buttless || !hasOne && (seat.butt == hasButt || seat.chose == 1) {
			prior[i] = 0
		}
	}
	match(prior, prior)
}
