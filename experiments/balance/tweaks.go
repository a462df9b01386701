package balance

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/sim"
)

// Where nothing in the grid meets the goals, balance tries tweaks: the nearest
// miss with one change from outside the grid.

// A change is a house rule, or a rule's value beyond its range. A stored run is
// summed up without its game, so the plan holds each as the Setting of a cell.
type change struct {
	*sim.Cell
	kind role
}

// listChanges returns the cells of the seat count's changes. They are never
// played, so they seat a stand-in, which has no rules to learn.
func (c *seatCount) listChanges(game *engine.Spec, standIn []agents.Entry) (all []sim.Cell) {
	b, like := c.search, c.settings[0].at[0].cell
	add := func(kind role, values engine.Values) bool {
		var g *engine.Game
		for _, s := range slices.Backward(c.settings) { // it must go with whichever is the nearest miss
			var err error
			if g, err = game.Setup(c.players, merged(s.at[0].cell.Rules, values)); err != nil {
				return false
			}
		}
		both := []sim.Cell{sim.Seat(g, standIn, like.Seed), *like}
		sim.ShareEndings(game, both)
		both[0].Role, both[0].Setting = string(kind), values
		all = append(all, both[0])
		return true
	}
	if game.HouseVariants != nil {
		taken := func(name string) bool { return b.grid.Find(name) >= 0 || like.Rules[name] != nil }
		for _, values := range game.HouseVariants(c.players) {
			if !slices.ContainsFunc(slices.Collect(maps.Keys(values)), taken) {
				add(houseRole, values)
			}
		}
	}
	for _, rule := range game.AllRules() {
		a := b.grid.Find(rule.Name)
		if _, whole := rule.Default.(int); a < 0 || !whole || len(rule.Choices) > 0 || len(b.grid[a].Values) < 2 || slices.Contains(b.same, a) {
			continue
		}
		// beyond adds the value, or else the nearest to it that the game takes.
		beyond := func(value, edge int) {
			kind := beyondRole
			if value == int(rule.Min) || value == int(rule.Max) {
				kind = limitRole
			}
			for !add(kind, engine.Values{rule.Name: value}) && value != edge {
				value, kind = value+cmp.Compare(edge, value), limitRole
			}
		}
		lo, hi := int(slices.Min(b.grid[a].Numbers())), int(slices.Max(b.grid[a].Numbers()))
		reach := min(2*(hi-lo+1), 50) // a rule's largest value may make games without end
		beyond(max(lo-reach, int(rule.Min)), lo)
		beyond(min(hi+reach, int(rule.Max)), hi)
	}
	return all
}

func merged(values, change engine.Values) engine.Values {
	all := engine.Values{}
	maps.Copy(all, values)
	maps.Copy(all, change)
	return all
}

// blocked reports whether there is no pick, and more games would not make the answer one.
func (c *seatCount) blocked() bool {
	if c.answer == nil || c.pick != nil || c.answer.evidence(0).unmeasured() >= 0 {
		return false
	}
	sure, _ := c.answer.evidence(0).miss()
	return sure > 0 || c.answer.flawed()
}

// addLineups gives a tweak its trials with the first so many lineups. It reports
// whether the plan had room.
func (c *seatCount) addLineups(tweak *setting, lineups int) bool {
	for _, base := range c.search.settings[tweak.index].at[min(len(tweak.at), lineups):lineups] {
		cell, values := *base.cell, tweak.change.Setting
		cell.Rules, cell.Setting = merged(cell.Rules, values), merged(cell.Setting, values)
		cell.Role, cell.Endings = string(tweakRole), tweak.change.Endings
		index, err := c.search.plan.Add(cell)
		if err != nil {
			return false
		}
		tweak.at = append(tweak.at, c.newTrial(index, tweakRole, base.goals))
	}
	return true
}

// planTweaks screens the tweaks, and gives ever more games to ever fewer of the
// closest house rules.
func (c *seatCount) planTweaks(r *round) {
	if !c.blocked() || r.left == 0 {
		return
	}
	if c.tweaks[c.answer] == nil {
		for i, change := range c.changes {
			tweak := &setting{seats: c, index: c.answer.index, change: &c.changes[i]}
			if _, direction := c.beyond(change); (change.kind == houseRole || direction != 0) && c.addLineups(tweak, 1) {
				c.tweaks[c.answer] = append(c.tweaks[c.answer], tweak)
			}
		}
	}
	if mainRace.screen(r, c.tweaks[c.answer]) {
		return
	}
	closest := c.houseRules()
	for _, stage := range []struct{ rules, games int }{{6, 2 * roughGames}, {1, 2 * firmGames}} {
		done := func(s *setting) bool { return s.at[0].games >= int64(stage.games) }
		for _, s := range closest[:min(stage.rules, len(closest))] {
			// The luckiest of the rest always looks closest, so only so many get their turn.
			if t := s.at[0]; len(filter(closest, done)) < 2*stage.rules && (t.verdict() == Undecided || t.games < roughGames) {
				r.climb(t, t.rungFor(int64(stage.games)), nil)
			}
		}
		if len(r.steps) > 0 {
			return
		}
	}
	if s := first(filter(closest, c.helps)); s != nil && c.addLineups(s, c.search.choosing) {
		if !r.climb(s.at[0], s.at[0].rungFor(firmGames), nil) {
			c.planDesignCheck(r, s, roughGames)
		}
	}
}

// houseRules orders the sound house rules that were tried by how far they miss.
func (c *seatCount) houseRules() []*setting {
	tried := filter(c.tweaks[c.answer], func(s *setting) bool { return s.change.kind == houseRole && s.at[0].looked > 0 && s.sound() })
	slices.SortStableFunc(tried, func(x, y *setting) int {
		sureX, likelyX := x.at[0].miss()
		sureY, likelyY := y.at[0].miss()
		return cmp.Or(cmp.Compare(sureX, sureY), cmp.Compare(likelyX, likelyY), mainRace.byCost(x, y))
	})
	return tried
}

// closer reports whether a tweak misses a goal by clearly less than the answer
// does, and by less than that share of it.
func (c *seatCount) closer(tweak *setting, goal int, share float64) bool {
	g, own, base := tweak.at[0].goals[goal], tweak.at[0].seen[goal], c.answer.evidence(0).seen[goal]
	return own != nil && base != nil && g.outside(own.Mean) < share*g.outside(base.Mean) && (own.CI[1] < base.CI[0] || own.CI[0] > base.CI[1])
}

// helps reports whether a tweak meets the goals, or halves the miss of one that
// blocks. It must not do so by favouring a seat, as a head start can.
func (c *seatCount) helps(tweak *setting) bool {
	base := c.answer.evidence(0)
	if !tweak.offerable() || tweak.at[0].favoursASeat() && !base.favoursASeat() {
		return false
	}
	baseMiss, _ := base.miss()
	miss, _ := tweak.at[0].miss()
	return tweak.at[0].verdict() == Pass || miss < baseMiss && slices.ContainsFunc(base.blockers(), func(i int) bool { return c.closer(tweak, i, 0.5) })
}

// houseRule returns the one to suggest, or nil.
func (c *seatCount) houseRule() *setting {
	if !c.blocked() {
		return nil
	}
	return first(filter(c.houseRules(), func(s *setting) bool { return c.helps(s) && s.cleared() && s.at[0].looked >= firmGames }))
}

// beyond says which rule a change takes past the end of its range, and whether
// down (-1) or up (1). The direction is 0 unless the answer is sound and lies at that end.
func (c *seatCount) beyond(ch change) (rule string, direction int) {
	g := c.search.grid
	for a, axis := range g {
		value, err := strconv.ParseFloat(ch.Setting.Text(axis.Key), 64)
		if numbers := axis.Numbers(); err == nil && numbers != nil && c.answer.sound() {
			own := numbers[g.At(c.answer.index, a)]
			if value < own && own == slices.Min(numbers) || value > own && own == slices.Max(numbers) {
				return axis.Key, cmp.Compare(value, own)
			}
		}
	}
	return "", 0
}

// widerRanges lists the changes that show that values beyond a rule's range may help.
func (c *seatCount) widerRanges() (helpful []change) {
	if !c.blocked() || c.answer.evidence(0).verdict() != Fail {
		return nil
	}
	base := c.answer.evidence(0)
	i := base.blockers()[0]
	for _, tweak := range filter(c.tweaks[c.answer], func(s *setting) bool { return s.change.kind != houseRole }) {
		// Past the goal, the right value lies between. Short of it, there must be room to go on.
		g, own := base.goals[i], tweak.at[0].seen[i]
		reaches := own != nil && (g.outside(own.Mean) == 0 || own.Mean < g.lo != (base.seen[i].Mean < g.lo))
		if reaches || tweak.change.kind == beyondRole && c.closer(tweak, i, 1) {
			helpful = append(helpful, *tweak.change)
		}
	}
	return helpful
}
