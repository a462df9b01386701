package balance

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A remedy is a nearest miss with one change that the grid lacks: a house rule,
// or a rule's value beyond its range. A stored run is summed up without its game,
// so the plan holds a pattern for each: a cell whose Setting is just the change.

// patterns returns those of one seat count, whose cells in the grid are given.
func patterns(game *engine.Spec, b *search, cells []sim.Cell) (all []sim.Cell) {
	like := &cells[0]
	add := func(role string, change engine.Values) bool {
		var g *engine.Game
		for i := len(cells) - 1; i >= 0; i-- { // it must go with whichever is the nearest miss
			var err error
			if g, err = game.Setup(like.Players, merged(cells[i].Rules, change)); err != nil {
				return false
			}
		}
		both := []sim.Cell{sim.Seat(g, like.Entries, like.Seed), *like}
		sim.ShareEndings(game, both)
		both[0].Role, both[0].Setting = role, change
		all = append(all, both[0])
		return true
	}
	if game.HouseVariants != nil {
		for _, change := range game.HouseVariants(like.Players) {
			taken := func(name string) bool { return b.grid.Find(name) >= 0 || like.Rules[name] != nil }
			if !slices.ContainsFunc(slices.Collect(maps.Keys(change)), taken) {
				add(houseRole, change)
			}
		}
	}
	for _, rule := range game.AllRules() {
		a := b.grid.Find(rule.Name)
		if _, whole := rule.Default.(int); a < 0 || !whole || len(rule.Choices) > 0 || len(b.grid[a].Values) < 2 || slices.Contains(b.same, a) {
			continue
		}
		lo, hi := int(slices.Min(b.grid[a].Numbers())), int(slices.Max(b.grid[a].Numbers()))
		reach := min(2*(hi-lo+1), 50) // a rule's largest value may make games without end
		for _, end := range [][3]int{{lo, max(lo-reach, int(rule.Min)), 1}, {hi, min(hi+reach, int(rule.Max)), -1}} {
			edge, value, back := end[0], end[1], end[2]
			role := beyondRole
			if value == int(rule.Min) || value == int(rule.Max) {
				role = limitRole
			}
			for !add(role, engine.Values{rule.Name: value}) && value != edge {
				value, role = value+back, limitRole
			}
		}
	}
	return all
}

func merged(values, change engine.Values) engine.Values {
	all := engine.Values{}
	maps.Copy(all, values)
	maps.Copy(all, change)
	return all
}

// blocked returns the nearest miss, if there is no pick and more games would not make it one.
func (c *seatCount) blocked() *setting {
	if near := c.answer(); near != nil && c.pick() == nil && len(near.evidence().unmeasured()) == 0 {
		if proven, _ := near.evidence().miss(); proven > 0 {
			return near
		}
	}
	return nil
}

// addRemedies gives a nearest miss a remedy for each pattern, as far as the plan has room.
func (c *seatCount) addRemedies(near *setting) {
	b := c.search
	for _, at := range c.patterns[len(c.remedies[near]):] {
		pattern, cell := b.plan.Cells[at], b.plan.Cells[near.index]
		cell.Rules, cell.Setting = merged(cell.Rules, pattern.Setting), merged(cell.Setting, pattern.Setting)
		cell.Role, cell.Endings, cell.Warnings = remedyRole, pattern.Endings, pattern.Warnings
		added, err := b.plan.Add(cell)
		if err != nil {
			return
		}
		t, err := b.addTrial(added)
		if err != nil {
			return
		}
		c.remedies[near] = append(c.remedies[near], &setting{index: near.index, at: []*trial{t}})
	}
}

// pattern returns the one that a remedy was made from.
func (c *seatCount) pattern(remedy *setting) *sim.Cell {
	return &c.search.plan.Cells[c.patterns[slices.Index(c.remedies[c.search.settings[remedy.index]], remedy)]]
}

func (c *seatCount) isHouseRule(remedy *setting) bool { return c.pattern(remedy).Role == houseRole }

// closest orders the house rules that were tried by how far they miss.
func (c *seatCount) closest(near *setting) []*setting {
	tried := filter(c.remedies[near], func(s *setting) bool { return c.isHouseRule(s) && s.lead().looked > 0 })
	slices.SortStableFunc(tried, func(x, y *setting) int {
		provenX, likelyX := x.lead().miss()
		provenY, likelyY := y.lead().miss()
		return cmp.Or(cmp.Compare(provenX, provenY), cmp.Compare(likelyX, likelyY), c.alone[0].byCost(x, y))
	})
	return tried
}

// planRemedies screens the remedies, and finds the closest house rule by
// successive halving: ever fewer of the closest get ever more games.
func (c *seatCount) planRemedies(r *round) {
	near := c.blocked()
	if near == nil || r.left == 0 {
		return
	}
	if c.addRemedies(near); c.alone[0].screen(r, c.remedies[near]) {
		return
	}
	for _, s := range c.remedies[near] {
		if !c.isHouseRule(s) && s.lead().verdict() == Undecided {
			r.climb(s.lead(), s.lead().rungFor(firmGames), nil)
		}
	}
	closest := c.closest(near)
	for _, stage := range []struct{ rules, games int64 }{{12, firmGames / 4}, {3, firmGames}, {1, 4 * firmGames}} {
		done := func(s *setting) bool { return s.lead().games >= stage.games }
		places := int(stage.rules) - len(filter(closest, done))
		for i, s := range closest {
			// The closest of all is spoken of, so it needs a fair figure even if it has failed.
			t := s.lead()
			if wanted := t.verdict() == Undecided || i < 3 && t.games < firmGames/4; wanted && places > 0 && i < int(stage.rules) && !done(s) {
				r.climb(t, t.rungFor(stage.games), nil)
				places--
			}
		}
		if len(r.steps) > 0 {
			return
		}
	}
}

// closer reports whether a trial misses a goal by clearly less than another does.
func closer(t, than *trial, goal int) bool {
	g, own, other := t.goals[goal], t.seen[goal], than.seen[goal]
	return own != nil && other != nil && g.outside(own.Mean) < g.outside(other.Mean) && (own.CI[1] < other.CI[0] || own.CI[0] > other.CI[1])
}

// houseRule returns the house rule that comes closest, if it clearly helps with a goal that blocks.
func (c *seatCount) houseRule() *setting {
	near := c.blocked()
	if near == nil {
		return nil
	}
	base := near.evidence()
	baseMiss, _ := base.miss()
	for _, s := range c.closest(near) {
		t := s.lead()
		helps := func(i int) bool { return closer(t, base, i) }
		if miss, _ := t.miss(); miss < baseMiss && slices.ContainsFunc(base.blockers(), helps) {
			return s
		}
	}
	return nil
}

func (c *seatCount) houseRuleAdvice(near *setting) []string {
	s := c.houseRule()
	if s == nil {
		if tried := len(c.closest(near)); tried > 0 {
			return []string{fmt.Sprintf("None of the %d house rules that were tried comes clearly closer.", tried)}
		}
		return nil
	}
	t, name := s.lead(), results.Setting(c.pattern(s).Setting)
	shown := slices.Concat(near.evidence().blockers(), t.blockers())
	slices.Sort(shown)
	outcome := map[Verdict]string{Pass: "meets every goal", Undecided: "may meet the goals", Fail: "still misses"}[t.verdict()]
	return []string{fmt.Sprintf("The house rule that comes closest is %s, which %s at the %s table: %s. Search again with it as --rule.",
		name, outcome, c.search.tables[0], figures(t, slices.Compact(shown)))}
}

// side says whether a trial fails a goal from below (-1), from above (1) or not.
func (t *trial) side(goal int) int {
	if t.seen[goal] == nil || t.judge(goal) != Fail {
		return 0
	}
	return cmp.Compare(t.seen[goal].Mean, t.goals[goal].lo)
}

// rangeAdvice says of each rule whether values beyond its range may help, or
// whether it cannot reach a goal at all.
func (c *seatCount) rangeAdvice(near *setting) (sentences []string) {
	b, base := c.search, near.evidence()
	for a, axis := range b.grid {
		ends := filter(c.remedies[near], func(s *setting) bool {
			return !c.isHouseRule(s) && c.pattern(s).Setting[axis.Key] != nil && s.lead().looked > 0
		})
		if len(ends) != 2 {
			continue
		}
		for _, i := range filter(base.blockers(), func(i int) bool { return base.side(i) != 0 }) {
			g, misses := base.goals[i], func(s *setting) bool { return s.lead().side(i) == base.side(i) }
			distance := func(s *setting) float64 {
				if e := s.lead().seen[i]; e != nil && misses(s) {
					return g.outside(e.Mean)
				} else if e == nil {
					return unmeasuredMiss
				}
				return 0
			}
			end := slices.MinFunc(ends, func(x, y *setting) int { return cmp.Compare(distance(x), distance(y)) })
			inRange := slices.ContainsFunc(b.tunings(near), func(s *setting) bool {
				return b.grid.With(s.index, a, 0) == b.grid.With(near.index, a, 0) && distance(s) == 0
			})
			there := fmt.Sprintf("at %s, %s", results.Setting(c.pattern(end).Setting), figures(end.lead(), []int{i}))
			switch limit := c.pattern(end).Role == limitRole; {
			case inRange: // then the goals pull apart, or few games leave it open
			case distance(end) == 0 || !limit && closer(end.lead(), base, i):
				sentences = append(sentences, fmt.Sprintf("A wider range of %s may help: %s.", axis.Key, there))
			case !limit:
				sentences = append(sentences, fmt.Sprintf("The rule %s comes no closer beyond its range: %s.", axis.Key, there))
			default:
				sentences = append(sentences, fmt.Sprintf("The rule %s cannot reach that goal: even %s.", axis.Key, there))
			}
			break
		}
	}
	return sentences
}
