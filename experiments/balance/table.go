package balance

import "slices"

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

// verdict is a setting's verdict in the search, unless fresh deals overturned it.
func (t *table) verdict(c *trial) verdict {
	if t.confirm[c].verdict() == fail {
		return fail
	}
	return c.verdict()
}

// check returns the skilled trial of the answer, or nil if it has had no look.
func (t *table) check() *trial {
	if answer := t.answer(); answer != nil {
		if check := t.skilled.at(answer.setting); check != nil && slices.ContainsFunc(check.seen, notNil) {
			return check
		}
	}
	return nil
}

// alternative returns what skilled players would need where they fail the
// pick: a setting that passes or, failing that, the most promising one.
func (t *table) alternative() *trial {
	if check := t.check(); check == nil || check.verdict() != fail || t.pick() == nil {
		return nil
	}
	if best := t.skilled.best(t.tunings()); best != nil {
		return best
	}
	if near := t.skilled.nearest(t.tunings()); near[0].verdict() == undecided && near[0].rung >= 0 {
		return near[0]
	}
	return nil
}

// unconfirmed reports whether there is a pick that has yet to pass on fresh deals.
func (t *table) unconfirmed() bool {
	pick := t.pick()
	return pick != nil && t.confirm[pick].verdict() != pass
}
