package balance

import (
	"cmp"
	"slices"
)

// planSearch fills a round from the first stage that has games to ask for.
func (c *seatCount) planSearch(r *round) {
	for _, stage := range []func(*round){
		c.planScreening, c.planRace, c.planFinalist, c.planFigures, c.planOptions, c.planTweaks, c.planOtherLineups,
	} {
		if stage(r); len(r.steps) > 0 || c.search.unfit {
			return
		}
	}
}

func (c *seatCount) planScreening(r *round) { mainRace.screen(r, c.settings) }

// planRace looks for a finalist: one that suits all the lineups that choose, or
// failing that the main one.
func (c *seatCount) planRace(r *round) {
	a, s := c.jointRace(), c.finalist
	if a.screen(r, a.alive(c.settings)) { // --same goes by all of them
		return
	}
	// Those that have failed are there for the race to count.
	entrants := filter(c.settings, func(s *setting) bool {
		return mainRace.verdict(s) == Fail || slices.Contains(c.running, s) && !c.stuck(s)
	})
	if len(a.alive(entrants)) == 0 {
		a = mainRace
	}
	if s != nil && s.confirm.games > 0 && !c.stuck(s) && a.verdict(s) != Fail {
		return
	}
	// No game goes to the race that would leave too few to confirm its outcome.
	a.plan(r, entrants, func(total int64) int64 {
		if s != nil {
			return max(total, 2*s.at[0].games)
		}
		return total
	})
}

// planFinalist has every lineup try the finalist, and then proves it on fresh deals.
func (c *seatCount) planFinalist(r *round) {
	s := c.finalist
	if s == nil {
		return
	}
	if r.within(r.left/4, func(r *round) { c.planDesignCheck(r, s, roughGames) }); len(r.steps) > 0 {
		return
	}
	switch fresh, search := s.confirm, s.at[0]; {
	case fresh.games == 0:
		games := int64(firmGames)
		if !search.withinReach() {
			games *= 4
		}
		fresh.earlier = len(filter(c.settings, func(s *setting) bool { return s.confirm.games > 0 }))
		r.climb(fresh, max(search.rung-1, fresh.rungFor(games)), nil)
	case fresh.verdict() == Undecided:
		r.climb(fresh, fresh.nextRung(), nil)
	}
}

// planDesignCheck has each lineup that chooses play a setting that the answer may
// name: those beyond the main one for at least so many games, and any for as long
// as it is suspect.
func (c *seatCount) planDesignCheck(r *round, s *setting, games int64) {
	if s == nil || s.flawed() {
		return
	}
	for lineup := range min(c.search.choosing, len(s.at)) {
		t := s.evidence(lineup)
		rung := max(t.rungFor(games), firstRung)
		if lineup == 0 {
			rung = t.rungFor(roughGames)
		}
		// The finalist's games with the main lineup are those on fresh deals.
		if (lineup > 0 || s != c.finalist) && !t.confirms && r.climb(t, rung, nil) {
			continue
		}
		if t.suspicion() != "" && !t.borderline() {
			r.climb(t, t.nextRung(), nil)
		}
	}
}

// planFigures plays more of the settings that the answer will speak of.
func (c *seatCount) planFigures(r *round) {
	spoken := c.focus()
	if c.pick == nil {
		near := c.nearMisses()
		spoken = append(spoken, near[:min(3, len(near))]...)
	}
	play := func(s *setting, games int64) {
		if s != nil && s != c.pick && s.at[0].unmeasured() < 0 && !s.evidence(0).confirms {
			r.climb(s.at[0], s.at[0].rungFor(games), nil)
		}
	}
	for _, s := range spoken {
		play(s, firmGames)
	}
	play(c.current, 2*roughGames)
	play(first(c.ruledOut()), roughGames)
	c.planDesignCheck(r, c.answer, roughGames)
	for _, s := range c.focus() {
		for _, t := range s.styles {
			r.climb(t, t.rungFor(firmGames), nil)
		}
	}
}

// planOptions runs the races on the side.
func (c *seatCount) planOptions(r *round) {
	for _, o := range slices.Concat(c.alternatives[:c.search.choosing], c.paces) {
		c.planOption(r, o)
	}
}

func (c *seatCount) planOption(r *round, o option) {
	if o.outcome != Undecided {
		return
	}
	tunings := filter(c.answer.tunings(), (*setting).offerable)
	switch alive := o.alive(tunings); {
	case o.best(tunings) != nil:
		if o.from < c.search.choosing {
			c.planDesignCheck(r, o.best(tunings), 0)
		}
	case !slices.ContainsFunc(alive, func(s *setting) bool { return s.at[o.from].games >= 4*firmGames && !s.confirmed() }):
		o.plan(r, tunings, nil)
	}
}

// planOtherLineups finds out whether the answer holds beyond the main lineup.
func (c *seatCount) planOtherLineups(r *round) {
	for lineup := 1; lineup < c.search.choosing; lineup++ {
		r.within(r.left/int64(c.search.choosing-lineup), func(r *round) { c.planLineup(r, lineup) })
	}
	// What a slow lineup would need must be cleared by the quick ones, from their budget.
	for _, o := range c.alternatives[c.search.choosing:] {
		if o.outcome == Undecided {
			c.planDesignCheck(r, o.best(c.answer.tunings()), 0)
		}
	}
}

// planLineup plays the answer with another lineup until that is decided. If it
// cannot be robust in any case, it is worth only so many games.
func (c *seatCount) planLineup(r *round, lineup int) {
	s := c.answer
	if s == nil || s.flawed() {
		return
	}
	switch t, couldBeRobust := s.at[lineup], c.pick != nil && c.suitsAll(s); {
	case t.games == 0:
		r.climb(t, t.rungFor(2*roughGames), nil)
	case t.verdict() == Undecided && (couldBeRobust || t.games < firmGames), t.suspicion() != "" && !t.borderline():
		r.climb(t, t.nextRung(), nil)
	}
}

// planSkilledCheck plays the answer with a skilled agent that has a budget of its
// own. As that may be slow, it looks for an alternative only to a pick.
func (c *seatCount) planSkilledCheck(r *round) {
	if c.planLineup(r, c.search.skilled); len(r.steps) == 0 && c.pick != nil {
		c.planOption(r, c.alternatives[c.search.skilled])
	}
}

// planDuels tests whether skill pays. That ends as soon as one style is not level
// with the skilled agent, so only the duel that looks least level plays on,
// unless all of them look level.
func (c *seatCount) planDuels(r *round) {
	uneven := func(t *trial) float64 {
		_, likely := t.miss()
		return likely
	}
	for _, s := range c.focus() {
		if len(s.duels) == 0 || s.decisiveDuel() != nil {
			continue
		}
		widest := slices.MaxFunc(s.duels, func(x, y *trial) int { return cmp.Compare(uneven(x), uneven(y)) })
		for _, t := range s.duels {
			if t.games == 0 {
				r.climb(t, t.rungFor(roughGames/4), nil)
			} else if t.verdict() == Undecided && (t == widest || uneven(widest) == 0) {
				r.climb(t, t.nextRung(), nil)
			}
		}
	}
}
