package balance

import (
	"cmp"
	"slices"
)

const (
	// A cell's place in the order of preference is settled once its intervals
	// take up no more than this share of the goals.
	settled = 0.25
	// Each step away from the current rules counts as this much off centre, so
	// that where a rule hardly matters it stays as it is.
	stepCost = 0.02
	// A cell that the answer speaks of gets at least this many games.
	firmGames = 4096
)

// A search races the settings of one seat count, at one kind of table.
type search struct {
	trials []*trial
	change map[*trial]int // steps from the current rules
	first  int            // the rung of the first look
	rounds int
}

// cost orders settings by preference: the middle of the goals first.
func (s *search) cost(t *trial) float64 {
	off, _ := t.offCentre()
	return off + float64(stepCost*float64(s.change[t]))
}

func (s *search) byCost(a, b *trial) int { return cmp.Compare(s.cost(a), s.cost(b)) }

// best returns the most preferred of the trials that pass, or nil.
func (s *search) best(among []*trial) (best *trial) {
	for _, t := range among {
		if t.verdict() == pass && (best == nil || s.cost(t) < s.cost(best)) {
			best = t
		}
	}
	return best
}

// nearest orders trials by how near they come to the goals.
func (s *search) nearest(among []*trial) []*trial {
	near := slices.DeleteFunc(slices.Clone(among), func(t *trial) bool { return t.tally.Games() == 0 })
	slices.SortStableFunc(near, func(a, b *trial) int {
		provenA, likelyA := a.miss()
		provenB, likelyB := b.miss()
		// Of undecided settings, the one that the search backed furthest comes first.
		if provenA == 0 && provenB == 0 {
			return cmp.Or(cmp.Compare(b.games, a.games), cmp.Compare(likelyA, likelyB), s.byCost(a, b))
		}
		return cmp.Or(cmp.Compare(provenA, provenB), s.byCost(a, b))
	})
	return near
}

// race gives games to those of the trials that could still be the pick. All
// play on until their order is settled, which is cheap. After that only the
// front runner does, since if it passes, all behind it are out of the race. If
// that takes long, their number doubles every few rounds, which keeps the rounds few.
func (s *search) race(r *round, among []*trial, reserve func(total int64) int64) {
	if r.screen(among, s.first); len(r.steps) > 0 {
		return
	}
	best, front := s.best(among), 1<<min(max(s.rounds-4, 0)/3, 10)
	for _, t := range slices.SortedStableFunc(slices.Values(among), s.byCost) {
		_, doubt := t.offCentre()
		switch hope := s.cost(t) - max(doubt-settled, 0); {
		case t.verdict() == fail || t.rung < 0:
		case best != nil && t != best && hope >= s.cost(best):
		case t.verdict() == undecided && front > 0:
			if r.climb(t, t.nextRung(), reserve) {
				front--
			}
		case doubt > 1.5*settled:
			r.climb(t, t.rung+mostRungs, reserve)
		case doubt > settled:
			r.climb(t, t.rung+mostRungs/2, reserve)
		}
	}
}

// A table is all that is played at one seat count.
type table struct {
	players int
	casual  search
	confirm map[*trial]*trial // by casual trial: the same on fresh deals
	current *trial            // the current rules, if they are in the grid
	// variants returns the settings that differ from one in a rule whose values
	// are words. Those are other games rather than a tuning, so each is probed.
	variants func(setting int) []int
	// kind is the same for settings that agree in all such rules.
	kind func(setting int) int

	skilled search // empty without a skilled check
}

// running lists the settings that have not failed on fresh deals.
func (t *table) running() []*trial {
	return slices.DeleteFunc(slices.Clone(t.casual.trials), func(c *trial) bool { return t.confirm[c].verdict() == fail })
}

// pick returns the setting to recommend, or nil. Once its confirmation has
// begun, only a failure there displaces it.
func (t *table) pick() *trial {
	running := t.running()
	if i := slices.IndexFunc(running, func(c *trial) bool { return t.confirm[c].games > 0 }); i >= 0 {
		return running[i]
	}
	return t.casual.best(running)
}

// evidence returns the trial that speaks for a setting: the one on fresh deals
// if that has been looked at, as it owes nothing to the luck of being chosen.
func (t *table) evidence(c *trial) *trial {
	if fresh := t.confirm[c]; slices.ContainsFunc(fresh.seen, notNil) {
		return fresh
	}
	return c
}

func notNil[T any](p *T) bool { return p != nil }

// answer returns the pick or else the nearest miss, or nil before any game.
func (t *table) answer() *trial {
	if pick := t.pick(); pick != nil {
		return pick
	}
	for _, among := range [][]*trial{t.running(), t.casual.trials} {
		if near := t.casual.nearest(among); len(near) > 0 {
			return near[0]
		}
	}
	return nil
}

// focus lists the settings that get a closer look: the answer and its variants.
func (t *table) focus() []*trial {
	answer := t.answer()
	if answer == nil {
		return nil
	}
	focus := []*trial{answer}
	for _, setting := range t.variants(answer.setting) {
		focus = append(focus, t.casual.at(setting))
	}
	return focus
}

func (s *search) at(setting int) *trial {
	if i := slices.IndexFunc(s.trials, func(t *trial) bool { return t.setting == setting }); i >= 0 {
		return s.trials[i]
	}
	return nil
}

// planCasual fills a round: the race, then the pick's confirmation, and last
// the settings that the answer will speak of.
func (t *table) planCasual(r *round) {
	pick := t.pick()
	if pick == nil || t.confirm[pick].games == 0 {
		// No game goes to the race that would leave too few to confirm its outcome.
		t.casual.race(r, t.running(), func(total int64) int64 {
			if pick != nil {
				return max(total, 2*pick.games)
			}
			return total
		})
		if len(r.steps) > 0 {
			return
		}
	}
	var spoken []*trial
	if pick == nil {
		spoken = t.nearMisses()
	} else if fresh := t.confirm[pick]; fresh.games == 0 {
		r.climb(fresh, max(pick.rung-1, fresh.rungFor(firmGames)), nil)
	} else if fresh.verdict() == undecided {
		r.climb(fresh, fresh.nextRung(), nil)
	}
	if len(r.steps) > 0 {
		return
	}
	for _, c := range slices.Concat(spoken, t.focus(), []*trial{t.current}) {
		if c != nil && c != pick && c.rung >= 0 {
			r.climb(c, c.rungFor(firmGames), nil)
		}
	}
}

// nearMisses lists the settings to measure again before one is called the
// nearest: the first few, and those ahead of all that have been. It takes no
// more at a time than have been, so that their number can double each round.
func (t *table) nearMisses() []*trial {
	const few = 3
	near := t.casual.nearest(t.running())
	firm := func(c *trial) bool { return c.games >= firmGames }
	done := len(near) - len(slices.DeleteFunc(slices.Clone(near), firm))
	return near[:min(max(few, min(slices.IndexFunc(near, firm), done)), len(near))]
}

// planSkilled fills a round of the skilled check: the answer first and, if it
// was a pick and fails here, a race for what skilled players would need.
func (t *table) planSkilled(r *round) {
	answer := t.answer()
	if answer == nil || len(t.skilled.trials) == 0 {
		return
	}
	switch check := t.skilled.at(answer.setting); {
	case check.games == 0:
		r.climb(check, check.rungFor(firmGames/4), nil)
	case check.verdict() == undecided:
		r.climb(check, check.nextRung(), nil)
	case check.verdict() == fail && t.pick() != nil:
		t.skilled.race(r, t.tunings(), nil)
	}
}

// tunings lists the skilled trials that differ from the answer in numbers alone.
func (t *table) tunings() []*trial {
	kind := t.kind(t.answer().setting)
	return slices.DeleteFunc(slices.Clone(t.skilled.trials), func(s *trial) bool { return t.kind(s.setting) != kind })
}

func spent(trials []*trial) (games int64) {
	for _, t := range trials {
		games += t.games
	}
	return games
}
