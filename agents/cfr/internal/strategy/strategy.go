// Package strategy holds what a solver has learned, plays it, and keeps it in
// a policy file.
package strategy

import (
	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/rows"
	"github.com/bluffsim/bluffsim/engine"
)

// A Strategy is a way to play one game, with all that is needed to train it further.
type Strategy struct {
	Game        *engine.Game
	Abstraction *abstraction.Abstraction
	Algorithm   string
	Seed        uint64
	Iterations  int64
	Table       *rows.Table
}

// New returns a strategy that knows nothing yet, and plays evenly.
func New(g *engine.Game, a *abstraction.Abstraction, algorithm string, seed uint64) *Strategy {
	return &Strategy{Game: g, Abstraction: a, Algorithm: algorithm, Seed: seed, Table: new(rows.Table)}
}

// The two lowest bits of a row's key say what it holds.
const (
	decisionRow = iota // a Decision, which DecisionKey takes to be 0
	fallbackRow        // the sums of all decisions under one coarse key
	valueRow           // a weighted sum of payoffs, and the sum of the weights
	kindMask    = 3
)

// DecisionKey returns the key of the row for a decision.
func DecisionKey(key uint64) uint64 { return key &^ kindMask }

// FallbackKey returns the key of the row for a coarse key.
func FallbackKey(key uint64) uint64 { return key&^kindMask | fallbackRow }

// ValueKey returns the key of the row for the value of a stage.
func ValueKey(key uint64) uint64 { return key&^kindMask | valueRow }

// A Decision is the row of an information set: a regret for each move, the
// weight of all visits that added to those, and for each move the weighted sum
// of the chances that it was given.
type Decision []float64

// DecisionWidth returns the length of a Decision among so many moves.
func DecisionWidth(moves int) int { return 2*moves + 1 }

// Regrets returns how much better each move would have done.
func (d Decision) Regrets() []float64 { return d[:len(d)/2] }

// Weight returns the weight of the visits.
func (d Decision) Weight() float64 { return d[len(d)/2] }

// Sums returns the average strategy, but for a factor.
func (d Decision) Sums() []float64 { return d[len(d)/2+1:] }

// Decision returns the row for a key, or nil if training never came there.
func (s *Strategy) Decision(key uint64, moves int) Decision {
	return s.Table.Row(DecisionKey(key), DecisionWidth(moves))
}

// InfoSets counts the decisions that have a row.
func (s *Strategy) InfoSets() int {
	if method := s.Abstraction.Method; method != nil {
		return s.Table.Sum(method.InfoSets)
	}
	return s.Table.Sum(func(key uint64, _ []float64) int {
		if key&kindMask == decisionRow {
			return 1
		}
		return 0
	})
}

// Fallback sets chances to how the strategy plays, on average, in all decisions
// that are like this one.
func (s *Strategy) Fallback(n abstraction.Tracker, seat engine.Seat, chances []float64) {
	clear(chances)
	if s.Abstraction.Finest > abstraction.Coarse {
		copy(chances, s.Table.Row(FallbackKey(n.Key(seat, abstraction.Coarse)), len(chances)))
	}
	Normalise(chances, chances)
}

// Under an abstraction, a sampled move with less of a chance is taken for noise.
const noise = 0.02

// Chances sets chances to the odds of the moves, as the tracker arranges them.
func (s *Strategy) Chances(n abstraction.Tracker, seat engine.Seat, chances []float64) {
	if method := s.Abstraction.Method; method != nil {
		method.Chances(s.Table, n, seat, chances)
		return
	}
	row := s.Decision(n.Key(seat, abstraction.Ordinary), len(chances))
	if s.Abstraction.Finest == abstraction.Coarse {
		clear(chances)
		if row != nil {
			copy(chances, row.Sums())
		}
		Normalise(chances, chances)
		return
	}
	s.Fallback(n, seat, chances)
	if row != nil {
		t := float64(s.Iterations) // the fallback counts for one late visit
		for i, sum := range row.Sums() {
			chances[i] = sum + float64(t*chances[i])
		}
		Normalise(chances, chances)
	}
	for i, chance := range chances {
		if chance < noise {
			chances[i] = 0
		}
	}
	Normalise(chances, chances)
}

// Normalise makes chances proportional to the positive weights, or even if
// there is none. The two may be the same slice.
func Normalise(weights, chances []float64) {
	total := 0.0
	for i, w := range weights {
		chances[i] = max(w, 0)
		total += chances[i]
	}
	for i := range chances {
		if total > 0 {
			chances[i] /= total
		} else {
			chances[i] = 1 / float64(len(chances))
		}
	}
}

// Pick returns the index on which u, from 0 up to 1, falls among the chances.
func Pick(chances []float64, u float64) int {
	last := 0
	for i, chance := range chances {
		if chance > 0 {
			if u < chance {
				return i
			}
			u, last = u-chance, i
		}
	}
	return last
}
