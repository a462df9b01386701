package mccfr

import (
	"github.com/bluffsim/bluffsim/agents/cfr/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/strategy"
	"github.com/bluffsim/bluffsim/engine"
)

// What the start of a stage is worth is the abstraction's guess, corrected by
// how far searches from like positions have come out above their guesses, and
// then by those from the position itself.
const (
	// The estimate before counts for as much as so many searches.
	guessSearches, kinSearches = 2.0, 6.0
	// carry is the share of the next stage's surprise that a stage takes on, as
	// lambda is in temporal-difference learning.
	carry = 0.5
)

// A worth is a worker's note of what a stage is worth during one batch.
type worth struct {
	key        uint64
	now, value float64
}

// A step is a stage that a game went through.
type step struct {
	key, kin uint64
	sign     float64 // turns the hero's payoff into the one that is stored, and back
	guess    float64
	expected float64 // the hero's payoff, by the table
	found    float64 // and by the search
	strayed  bool
}

// side says how a stage's value is stored. In self-play it is the starter's.
// Against an agent it is the hero's, apart for each of them as the starter.
func (w *worker) side(starter engine.Seat) (salt uint64, sign float64) {
	switch {
	case starter == w.hero:
		return 0, 1
	case w.selfPlay:
		return 0, -1
	}
	return 0x9e3779b97f4a7c15, 1
}

func (w *worker) stepAt(p *position, found float64) step {
	notes, starter := p.notes.(abstraction.Staged), p.state.Turn()
	salt, sign := w.side(starter)
	kin, guess := notes.Estimate(starter)
	if starter != w.hero {
		guess = -guess
	}
	s := step{
		key: strategy.ValueKey(notes.Stage(starter) ^ salt), kin: strategy.ValueKey(kin ^ salt),
		sign: sign, guess: guess, found: found,
	}
	above := w.corrected(s.key, w.corrected(s.kin, 0, guessSearches), kinSearches)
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

// worth returns the hero's payoff at the end of a stage.
func (w *worker) worth(p *position) float64 {
	starter := p.state.Turn()
	if starter == engine.Nobody {
		return abstraction.Payoff(w.game, p.state, w.hero)
	}
	salt, sign := w.side(starter)
	key := p.notes.(abstraction.Staged).Stage(starter) ^ salt
	note := &w.worths[key%uint64(len(w.worths))]
	if note.key != key || note.now != w.now {
		*note = worth{key, w.now, sign * w.stepAt(p, 0).expected}
	}
	return sign * note.value
}

// learnWorths goes back over the stages of a game.
func (w *worker) learnWorths() {
	weight, surprise := w.now*w.now, 0.0
	for i := len(w.trail) - 1; i >= 0; i-- {
		s := &w.trail[i]
		if !s.strayed {
			s.found += float64(carry * surprise)
		}
		surprise = s.found - s.expected
		for _, key := range [...]uint64{s.key, s.kin} {
			add := w.book.lessons.Add(key, 2, 0, 2)
			add[0], add[1] = weight*s.sign*(s.found-s.guess), weight
		}
	}
}
