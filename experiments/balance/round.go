package balance

import (
	"slices"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
)

// A step takes a trial to a rung.
type step struct {
	*trial
	to    int
	total int64
}

// A round collects steps while its games last.
type round struct {
	left  int64
	steps []step
}

func (r *round) has(t *trial) bool {
	return slices.ContainsFunc(r.steps, func(s step) bool { return s.trial == t })
}

// within lets plan spend no more than so many of the games.
func (r *round) within(games int64, plan func(*round)) {
	games = max(min(games, r.left), 0)
	part := round{left: games}
	plan(&part)
	r.left -= games - part.left
	for _, s := range part.steps {
		if !r.has(s.trial) {
			r.steps = append(r.steps, s)
		}
	}
}

// climb takes a trial as near to a rung as the games allow. reserve, if set,
// says how many must be left over once the trial has so many in all.
func (r *round) climb(t *trial, rung int, reserve func(total int64) int64) (moved bool) {
	if r.has(t) {
		return true
	}
	for ; rung > t.rung; rung-- {
		total := t.gamesAt(rung)
		if left := r.left - (total - t.games); left >= 0 && (reserve == nil || left >= reserve(total)) {
			r.left, r.steps = left, append(r.steps, step{t, rung, total})
			return true
		}
	}
	return false
}

// screen gives a first look to the trials that have had none, at a lower rung if
// that would take over half of the games. It reports whether any trial gets games.
func (r *round) screen(trials []*trial, rung int) (moved bool) {
	trials = filter(trials, func(t *trial) bool { return t.games == 0 })
	var blocks int64
	for _, t := range trials {
		blocks += t.cell.BlockSize()
	}
	for rung > 0 && blocksAt(rung)*blocks > r.left/2 {
		rung--
	}
	for _, t := range trials {
		moved = r.climb(t, rung, nil) || moved
	}
	return moved
}

// take commits to the steps, and returns their games.
func (r *round) take() (ranges []runner.Range) {
	for _, s := range r.steps {
		ranges = append(ranges, runner.Range{Cell: s.index, From: s.games, To: s.total})
		if s.rung < 0 {
			s.start = s.to
		}
		s.rung, s.games = s.to, s.total
	}
	return ranges
}
