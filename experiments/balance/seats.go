package balance

import (
	"cmp"
	"slices"
)

// The race at all tables gets this many percent of a seat count's even share of
// the budget. If it ends undecided, the rest still pays for an answer.
const jointPercent = 60

// A seatCount is all that is played with one number of players.
type seatCount struct {
	search   *search
	players  int
	settings []*setting
	current  *setting // the current rules, if they are in the grid

	joint *race   // at the tables that choose the pick together
	alone []*race // by table

	patterns []int                   // the cells that remedies are made from
	remedies map[*setting][]*setting // by the nearest miss that they change
}

func (c *seatCount) startRaces() {
	rung := firstRung
	if slices.ContainsFunc(c.search.goals, func(g goal) bool { return g.percent != 0 }) {
		rung = quantileRung
	}
	c.alone = []*race{{to: 1, first: rung}}
	for table := 1; table < len(c.search.tables); table++ {
		c.alone = append(c.alone, &race{from: table, to: table + 1, first: rung - 2})
	}
	c.joint = &race{to: c.search.together, first: rung}
}

// running lists the settings that --same allows, and that have not failed on fresh deals.
func (c *seatCount) running() []*setting { return c.runningWith(c.search.deck) }

func (c *seatCount) runningWith(deck int) []*setting {
	return filter(c.settings, func(s *setting) bool { return c.search.deckOf(s) == deck && s.confirm.verdict() != Fail })
}

// pick returns the setting to recommend, or nil. It passes at the lead table
// and, if any can, at the others. Once its confirmation has begun, only a
// failure there displaces it.
func (c *seatCount) pick() *setting {
	running := c.running()
	if begun := filter(running, func(s *setting) bool { return s.confirm.games > 0 }); len(begun) > 0 {
		return begun[0]
	}
	hopeful := filter(c.joint.alive(running), func(s *setting) bool { return s.lead().verdict() == Pass })
	slices.SortStableFunc(hopeful, c.joint.byCost)
	return cmp.Or(c.joint.best(running), first(hopeful), c.alone[0].best(running))
}

// answer returns the pick or else the nearest miss, or nil before any game.
func (c *seatCount) answer() *setting {
	if pick := c.pick(); pick != nil {
		return pick
	}
	inDeck := filter(c.settings, func(s *setting) bool { return c.search.deckOf(s) == c.search.deck })
	return cmp.Or(first(c.alone[0].nearest(c.running())), first(c.alone[0].nearest(inDeck)))
}

// evidence returns the trial that speaks for a setting at the lead table. Fresh
// deals owe nothing to the luck of being chosen, so it is those, unless they
// are too few to say as much as the search did.
func (s *setting) evidence() *trial {
	if fresh := s.confirm; fresh.verdict() != Undecided || fresh.looked > 0 && fresh.looked >= s.lead().looked {
		return fresh
	}
	return s.lead()
}

// verdict is the search's at the lead table, unless fresh deals overturned it.
func (s *setting) verdict() Verdict {
	if s.confirm.verdict() == Fail {
		return Fail
	}
	return s.lead().verdict()
}

// robust reports whether a setting passes at every table.
func (s *setting) robust() bool {
	return s.verdict() == Pass && !slices.ContainsFunc(s.at, func(t *trial) bool { return t.verdict() != Pass })
}

// unconfirmed reports whether there is a pick that has yet to pass on fresh deals.
func (c *seatCount) unconfirmed() bool {
	pick := c.pick()
	return pick != nil && pick.confirm.verdict() != Pass
}

// choice returns what a table would pick alone, or its nearest miss. It is nil
// if the table has not played.
func (c *seatCount) choice(table int) *setting {
	answer := c.answer()
	if table == 0 || answer == nil {
		return answer
	}
	if t := answer.at[table]; t.looked > 0 && t.verdict() != Fail {
		return answer
	}
	return c.alone[table].answer(c.search.tunings(answer))
}

// focus lists the settings that get a closer look: the answer and its variants.
func (c *seatCount) focus() []*setting {
	answer := c.answer()
	if answer == nil {
		return nil
	}
	return append([]*setting{answer}, c.search.variants(answer)...)
}

// planSearch fills a round from the first stage that has games to ask for.
func (c *seatCount) planSearch(r *round) {
	for _, stage := range []func(*round){
		c.planScreening, c.planJointRace, c.planLeadRace, c.planConfirmation,
		c.planFirmFigures, c.planPace, c.planRemedies, c.planOtherTables, c.planStyles,
	} {
		if stage(r); len(r.steps) > 0 {
			return
		}
	}
}

func (c *seatCount) planScreening(r *round) { c.alone[0].screen(r, c.settings) }

func (c *seatCount) confirming() bool {
	pick := c.pick()
	return pick != nil && pick.confirm.games > 0
}

func (c *seatCount) planJointRace(r *round) {
	b := c.search
	if b.together == 1 || c.confirming() {
		return
	}
	r.within(b.budget*jointPercent/100/int64(len(b.seats))-c.spentSearching(), func(r *round) {
		if !c.joint.screen(r, c.joint.alive(c.settings)) {
			c.joint.plan(r, c.running(), nil)
		}
	})
}

func (c *seatCount) planLeadRace(r *round) {
	pick := c.pick()
	if c.confirming() || pick != nil && c.search.together > 1 && c.joint.verdict(pick) != Fail {
		return
	}
	// No game goes to the race that would leave too few to confirm its outcome.
	c.alone[0].plan(r, c.running(), func(total int64) int64 {
		if pick != nil {
			return max(total, 2*pick.lead().games)
		}
		return total
	})
}

func (c *seatCount) planConfirmation(r *round) {
	pick := c.pick()
	if pick == nil {
		return
	}
	if fresh := pick.confirm; fresh.games == 0 {
		r.climb(fresh, max(pick.lead().rung-1, fresh.rungFor(firmGames)), nil)
	} else if fresh.verdict() == Undecided {
		r.climb(fresh, fresh.nextRung(), nil)
	}
}

// planFirmFigures plays more of the settings that the answer will speak of.
func (c *seatCount) planFirmFigures(r *round) {
	spoken, pick := append(c.focus(), c.current), c.pick()
	if pick == nil {
		spoken = append(c.nearMisses(), spoken...)
	}
	for _, s := range spoken {
		if s != nil && s != pick && s.lead().rung >= 0 && len(s.lead().unmeasured()) == 0 {
			r.climb(s.lead(), s.lead().rungFor(firmGames), nil)
		}
	}
}

// nearMisses lists the settings to measure again before one is called the
// nearest: the first few, and those ahead of all that have been. It takes no
// more at a time than have been, so that their number can double each round.
func (c *seatCount) nearMisses() []*setting {
	const few = 3
	near := c.alone[0].nearest(c.running())
	firm := func(s *setting) bool { return s.lead().games >= firmGames }
	return near[:min(max(few, min(slices.IndexFunc(near, firm), len(filter(near, firm)))), len(near))]
}

func (c *seatCount) planOtherTables(r *round) {
	for table := 1; table < c.search.together; table++ {
		r.within(r.left/int64(c.search.together-table), func(r *round) { c.planTable(r, table) })
	}
}

// planTable plays the answer at another table and, if it fails there, races for
// what that table would need. A slow table is spared the race where there is no pick.
func (c *seatCount) planTable(r *round, table int) {
	answer := c.answer()
	if answer == nil {
		return
	}
	switch t := answer.at[table]; {
	case t.games == 0:
		r.climb(t, t.rungFor(firmGames/4), nil)
	case t.verdict() == Undecided:
		r.climb(t, t.nextRung(), nil)
	case t.verdict() == Fail && (table < c.search.together || c.pick() != nil):
		c.alone[table].plan(r, c.search.tunings(answer), nil)
	}
}

func (c *seatCount) spentSearching() (games int64) {
	for _, s := range c.settings {
		games += spent(s.at[:c.search.together]) + s.confirm.games + spent(s.styles)
		for _, remedy := range c.remedies[s] {
			games += remedy.lead().games
		}
	}
	return games
}

func (c *seatCount) spentChecking() (games int64) {
	for _, s := range c.settings {
		games += spent(s.at[c.search.together:])
	}
	return games
}

func (c *seatCount) spentOnSkill() (games int64) {
	for _, s := range c.settings {
		games += spent(s.skill)
	}
	return games
}

func spent(trials []*trial) (games int64) {
	for _, t := range trials {
		games += t.games
	}
	return games
}
