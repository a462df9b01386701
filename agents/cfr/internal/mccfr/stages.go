package mccfr

import (
	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/strategy"
	"github.com/bluffsim/bluffsim/engine"
)

// What the start of a stage is stageValue is the abstraction's guess, corrected by
// how far searches from like positions have come out above their guesses, and
// then by those from the position itself.
const (
	// The estimate before counts for as much as so many searches.
	guessSearches, bucketSearches = 2.0, 6.0
	// lambda is the share of the next stage's tdError that a stage takes on, as
	// lambda is in temporal-difference learning.
	lambda = 0.5
)

// A stageValue is a worker's note of what a stage is stageValue during one batch.
type stageValue struct {
	key        uint64
	now, value float64
}

// A step is a stage that a game went through.
type step struct {
	key, bucket uint64
	sign        float64 // turns the traverser's payoff into the one that is stored, and back
	guess       float64
	expected    float64 // the traverser's payoff, by the table
	found       float64 // and by the search
	explored    bool
}

// side says how a stage's value is stored. In self-play it is the starter's.
// Against an agent it is the traverser's, apart for each of them as the starter.
func (w *worker) side(starter engine.Seat) (salt uint64, sign float64) {
	switch {
	case starter == w.traverser:
		return 0, 1
	case w.selfPlay:
		return 0, -1
	}
	return 0x9e3779b97f4a7c15, 1
}

func (w *worker) stepAt(p *position, found float64) step {
	tracker, starter := p.tracker.(abstraction.Staged), p.state.Turn()
	salt, sign := w.side(starter)
	bucket, guess := tracker.Estimate(starter)
	if starter != w.traverser {
		guess = -guess
	}
	s := step{
		key: strategy.ValueKey(tracker.Stage(starter) ^ salt), bucket: strategy.ValueKey(bucket ^ salt),
		sign: sign, guess: guess, found: found,
	}
	above := w.corrected(s.key, w.corrected(s.bucket, 0, guessSearches), bucketSearches)
	s.expected = max(-1, min(1, guess+float64(sign*above)))
	return s
}

func (w *worker) corrected(key uint64, before, searches float64) float64 {
	row := w.table.Row(key, 2)
	if row == nil {
		return before
	}
	weight := float64(searches * w.now * w.now)
	return (row[0] + float64(weight*before)) / (row[1] + weight)
}

// stageValue returns the traverser's payoff at the end of a stage.
func (w *worker) stageValue(p *position) float64 {
	starter := p.state.Turn()
	if starter == engine.Nobody {
		return abstraction.Payoff(w.game, p.state, w.traverser)
	}
	salt, sign := w.side(starter)
	key := p.tracker.(abstraction.Staged).Stage(starter) ^ salt
	note := &w.stageValues[key%uint64(len(w.stageValues))]
	if note.key != key || note.now != w.now {
		*note = stageValue{key, w.now, sign * w.stepAt(p, 0).expected}
	}
	return sign * note.value
}

// learnStageValues goes back over the stages of a game.
func (w *worker) learnStageValues() {
	weight, tdError := w.now*w.now, 0.0
	for i := len(w.stages) - 1; i >= 0; i-- {
		s := &w.stages[i]
		if !s.explored {
			s.found += float64(lambda * tdError)
		}
		tdError = s.found - s.expected
		for _, key := range [...]uint64{s.key, s.bucket} {
			add := w.pending.updates.Add(key, 2, 0, 2)
			add[0], add[1] = weight*s.sign*(s.found-s.guess), weight
		}
	}
}
