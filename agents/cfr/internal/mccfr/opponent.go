package mccfr

import (
	"slices"
	"sync"

	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/rows"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/strategy"
	"github.com/bluffsim/bluffsim/engine"
)

// An OpponentModel stands in for an agent whose odds are not known. It counts the moves
// that the agent was seen to make, at every level of an abstraction, and is a
// strategy.Policy that plays as they suggest.
type OpponentModel struct {
	abstraction *abstraction.Abstraction
	counts      rows.Table

	mu   sync.Mutex
	seen rows.Table // since the last Update
}

// NewOpponentModel returns a model of an agent that has not been seen yet.
func NewOpponentModel(a *abstraction.Abstraction) *OpponentModel {
	return &OpponentModel{abstraction: a}
}

// Watcher returns a function for one goroutine to count moves with. Counts are
// whole numbers, so their order never shows.
func (s *OpponentModel) Watcher() func(v engine.View, made engine.Move) {
	tracker, moves := s.abstraction.NewTracker(), []engine.Move(nil)
	return func(v engine.View, made engine.Move) {
		tracker.Reset()
		tracker.Observe(v.Seen())
		moves = abstraction.Moves(tracker, v.Seat(), v, moves[:0])
		i := slices.Index(moves, made)
		s.mu.Lock()
		defer s.mu.Unlock()
		for level := abstraction.Coarse; i >= 0 && level <= s.abstraction.Finest; level++ {
			if row := s.seen.Make(tracker.Key(v.Seat(), level), len(moves)); row != nil {
				row[i]++
			}
		}
	}
}

// Update makes the moves that were counted part of the model, while nobody
// watches or plays.
func (s *OpponentModel) Update() {
	for key, seen := range s.seen.All() {
		row := s.counts.Make(key, len(seen))
		for i := range row {
			row[i] += seen[i]
		}
	}
	s.seen = rows.Table{}
}

// Chances implements [strategy.Policy].
func (s *OpponentModel) Chances(n abstraction.Tracker, seat engine.Seat, chances []float64) {
	clear(chances)
	strategy.Normalise(chances, chances)
	prior := 0.5 // the level before counts for as much as so many moves
	for level := abstraction.Coarse; level <= s.abstraction.Finest; level++ {
		row := s.counts.Row(n.Key(seat, level), len(chances))
		if row == nil {
			return
		}
		for i, count := range row {
			chances[i] = count + float64(prior*chances[i])
		}
		strategy.Normalise(chances, chances)
		prior = 5
	}
}

// Bytes returns about how much memory the counts take.
func (s *OpponentModel) Bytes() int64 { return s.counts.Bytes() }
