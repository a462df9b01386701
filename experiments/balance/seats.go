package balance

import (
	"cmp"
	"slices"
)

// A seatCount is all that is played with one number of players.
type seatCount struct {
	search   *search
	players  int
	settings []*setting
	current  *setting // the current rules, if they are in the grid
	trials   []*trial

	changes []change                // what tweaks are made from
	tweaks  map[*setting][]*setting // by the nearest miss that they change

	// What would be answered now. Any of these settings may be nil.
	running      []*setting // those that could be the pick
	finalist     *setting   // the one whose turn it is on fresh deals
	pick         *setting
	answer       *setting // the pick, or else the nearest miss
	alternatives []option // by lineup, where the answer fails with it
	paces        []option // follow paceFactors, if a goal is on time
}

// An option is the outcome of a race on the side.
type option struct {
	race
	*setting         // the one that passes or, if all fail, the nearest sound one
	outcome  Verdict // empty if the question does not arise
}

// paceFactors are those on every move's time that an answer is tried under.
var paceFactors = []float64{0.75, 1.25}

func (c *seatCount) spent(from account) (games int64) {
	for _, t := range c.trials {
		if t.account == from {
			games += t.games
		}
	}
	return games
}

// jointRace is that of all the lineups that choose.
func (c *seatCount) jointRace() race { return race{to: c.search.choosing} }

// suitsAll reports whether a setting has failed with none of the lineups that choose.
func (c *seatCount) suitsAll(s *setting) bool { return c.jointRace().verdict(s) != Fail }

// choose works out what would be answered now.
func (c *seatCount) choose() {
	c.alternatives, c.paces = make([]option, len(c.search.lineups)), nil
	if c.search.unfit {
		return
	}
	allowed := c.search.sharing(c.settings, c.search.shared)
	c.running = filter(mainRace.alive(allowed), (*setting).offerable)
	ranked := slices.SortedStableFunc(slices.Values(c.running), c.byPreference)
	c.finalist = first(filter(ranked, func(s *setting) bool { return s.evidence(0).promising() }))
	c.pick = first(filter(ranked, func(s *setting) bool { return s.verdict() == Pass }))
	c.answer = cmp.Or(c.pick, first(c.nearMisses()), first(mainRace.nearest(allowed)))
	if c.answer == nil || c.answer.flawed() {
		return
	}
	for lineup := 1; lineup < len(c.alternatives); lineup++ {
		if t := c.answer.at[lineup]; t.verdict() == Fail {
			// A goal with one bound can take very many games to prove. If the
			// answer does not fail it, it is enough that the alternative does not.
			c.alternatives[lineup] = c.settle(race{lineup, lineup + 1, func(g goal) goal {
				g.lenient = !g.twoSided() && !slices.ContainsFunc(t.blockers(), func(i int) bool { return t.goals[i].Name == g.Name })
				return g
			}})
		}
	}
	if slices.ContainsFunc(c.search.goals, goal.timed) {
		for _, factor := range paceFactors {
			c.paces = append(c.paces, c.settle(race{to: 1, adjust: func(g goal) goal { return g.atPace(factor) }}))
		}
	}
}

// settle returns how a race on the side stands, among the answer's tunings.
func (c *seatCount) settle(a race) option {
	tunings := c.answer.tunings()
	if best := a.best(filter(tunings, (*setting).cleared)); best != nil {
		return option{a, best, Pass}
	}
	if len(a.alive(tunings)) > 0 {
		return option{a, nil, Undecided}
	}
	return option{a, first(a.nearest(filter(tunings, (*setting).sound))), Fail}
}

// byPreference orders the settings that could be the pick. One that is being
// confirmed keeps its place, unless that is stuck or another suits more lineups.
func (c *seatCount) byPreference(x, y *setting) int {
	prefer := func(has func(*setting) bool) int {
		switch {
		case has(x) == has(y):
			return 0
		case has(x):
			return -1
		}
		return 1
	}
	begun := func(s *setting) bool { return s.confirm.games > 0 }
	if order := cmp.Or(-prefer(c.stuck), prefer(c.suitsAll), prefer((*setting).confirmed), prefer(begun)); order != 0 {
		return order
	}
	if c.suitsAll(x) {
		return c.jointRace().byCost(x, y)
	}
	return mainRace.byCost(x, y)
}

// stuck reports whether a confirmation has had many games and needs many times
// more, as it does at a goal's very edge. Other settings then get their turn.
func (c *seatCount) stuck(s *setting) bool {
	many := min(16*firmGames, c.search.budget/int64(3*len(c.search.seats)))
	return s.confirm.looked > many && !s.confirm.withinReach()
}

// nearMisses orders the sound settings by how near they come to the goals.
func (c *seatCount) nearMisses() []*setting {
	return mainRace.nearest(filter(c.search.sharing(c.settings, c.search.shared), (*setting).sound))
}

// focus lists the settings that get a closer look: the answer and its variants.
func (c *seatCount) focus() []*setting {
	if c.answer == nil {
		return nil
	}
	return append([]*setting{c.answer}, c.answer.variants()...)
}

// ruledOut lists the settings that might have been the pick but for a serious
// fault, the most preferred first.
func (c *seatCount) ruledOut() []*setting {
	out := filter(c.search.sharing(c.settings, c.search.shared), func(s *setting) bool {
		return s.flawed() && mainRace.verdict(s) != Fail && (c.pick == nil || mainRace.byCost(s, c.pick) < 0)
	})
	slices.SortStableFunc(out, mainRace.byCost)
	return out
}
