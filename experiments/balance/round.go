package balance

import (
	"slices"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
)

// A step takes a trial to a rung or, at rung -1, to a few games below the ladder.
type step struct {
	*trial
	to    int
	total int64
}

// A round collects steps while its games last.
type round struct {
	left  int64
	steps []step
	races []*race // that have steps in it
}

// within lets plan spend no more than so many of the games.
func (r *round) within(games int64, plan func(*round)) {
	games = max(min(games, r.left), 0)
	part := round{left: games}
	plan(&part)
	r.left -= games - part.left
	r.steps, r.races = append(r.steps, part.steps...), append(r.races, part.races...)
}

// climb takes a trial as near to a rung as the games allow. reserve, if set,
// says how many must be left over once the trial has so many in all.
func (r *round) climb(t *trial, rung int, reserve func(total int64) int64) (moved bool) {
	if slices.ContainsFunc(r.steps, func(s step) bool { return s.trial == t }) {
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

// screen gives a first look to the trials that have had none, with up to half
// of the games. If those are too few for the ladder, it takes all that it needs.
// It reports whether any trial gets games.
func (r *round) screen(trials []*trial, rung int) bool {
	trials = slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return t.games > 0 })
	var blocks int64
	for _, t := range trials {
		blocks += t.block
	}
	for rung > 0 && blocksAt(rung)*blocks > r.left/2 {
		rung--
	}
	if blocks == 0 || blocksAt(rung)*blocks <= r.left {
		for _, t := range trials {
			r.climb(t, rung, nil)
		}
		return len(trials) > 0
	}
	before := len(r.steps)
	each := max(r.left/blocks, 1)
	for _, t := range trials {
		if games := min(each*t.block, r.left); games > 0 {
			r.left, r.steps = r.left-games, append(r.steps, step{t, -1, games})
		}
	}
	return len(r.steps) > before
}

// take commits to the steps, and returns their games.
func (r *round) take() (ranges []runner.Range) {
	for _, a := range r.races {
		a.rounds++
	}
	for _, s := range r.steps {
		ranges = append(ranges, runner.Range{Cell: s.cell, From: s.games, To: s.total})
		if s.games == 0 {
			s.start = s.to
		}
		s.rung, s.games = s.to, s.total
	}
	return ranges
}
