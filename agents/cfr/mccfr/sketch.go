package mccfr

import (
	"slices"
	"sync"

	"github.com/bluffsim/bluffsim/agents/cfr/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/rows"
	"github.com/bluffsim/bluffsim/agents/cfr/strategy"
	"github.com/bluffsim/bluffsim/engine"
)

// A Sketch stands in for an agent whose odds are not known. It counts the moves
// that the agent was seen to make, at every level of an abstraction, and is a
// strategy.Policy that plays as they suggest.
type Sketch struct {
	abstraction *abstraction.Abstraction
	counts      rows.Table

	mu   sync.Mutex
	seen rows.Table // since the last Update
}

// NewSketch returns a sketch of an agent that has not been seen yet.
func NewSketch(a *abstraction.Abstraction) *Sketch { return &Sketch{abstraction: a} }

// Watcher returns a function for one goroutine to count moves with. Counts are
// whole numbers, so their order never shows.
func (s *Sketch) Watcher() func(v engine.View, made engine.Move) {
	notes, moves := s.abstraction.NewNotes(), []engine.Move(nil)
	return func(v engine.View, made engine.Move) {
		notes.Reset()
		notes.Observe(v.Seen())
		moves = abstraction.Moves(notes, v.Seat(), v, moves[:0])
		i := slices.Index(moves, made)
		s.mu.Lock()
		defer s.mu.Unlock()
		for level := abstraction.Coarse; i >= 0 && level <= s.abstraction.Finest; level++ {
			if row := s.seen.Make(notes.Key(v.Seat(), level), len(moves)); row != nil {
				row[i]++
			}
		}
	}
}

// Update makes the moves that were counted part of the sketch, while nobody
// watches or plays.
func (s *Sketch) Update() {
	for key, seen := range s.seen.All() {
		row := s.counts.Make(key, len(seen))
		for i := range row {
			row[i] += seen[i]
		}
	}
	s.seen = rows.Table{}
}

// Chances implements [strategy.Policy].
func (s *Sketch) Chances(n abstraction.Notes, seat engine.Seat, chances []float64) {
	clear(chances)
	strategy.Normalise(chances, chances)
	borrowed := 0.5 // the level before counts for as much as so many moves
	for level := abstraction.Coarse; level <= s.abstraction.Finest; level++ {
		row := s.counts.Row(n.Key(seat, level), len(chances))
		if row == nil {
			return
		}
		for i, count := range row {
			chances[i] = count + float64(borrowed*chances[i])
		}
		strategy.Normalise(chances, chances)
		borrowed = 5
	}
}

// Bytes returns about how much memory the counts take.
func (s *Sketch) Bytes() int64 { return s.counts.Bytes() }
