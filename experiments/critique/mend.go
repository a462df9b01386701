package critique

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
)

// A change is the game with one rule set otherwise, or with one of its house rules.
type change struct {
	rules engine.Values // those that differ
	game  *engine.Game
	step  int // lowest for those to try first
	// promise is what a quick look says that it mends, less what it breaks.
	promise int
}

// otherValues lists those to try for a rule, by steps that lead ever further from its value.
func otherValues(p engine.Param, value any) [][]any {
	n, whole := value.(int)
	if len(p.Choices) > 0 || !whole {
		var choices []any
		for _, choice := range p.Choices {
			choices = append(choices, choice)
		}
		return [][]any{choices}
	}
	near := max(n/4, 1)
	return [][]any{{n - near, n + near}, {n / 2, 2 * n, n + 2, p.Default}, {n / 4, int(p.Min), min(4*n+4, int(p.Max))}}
}

// changesOf lists the smallest changes first, but before all others those of a rule that
// speaks of a card or move at fault.
func changesOf(g *engine.Game, faults []suspicion) (changes []change) {
	const ahead = 3 // steps
	seen := map[string]bool{results.Setting(g.Rules): true}
	add := func(rules engine.Values, step int) {
		all := maps.Clone(g.Rules)
		maps.Copy(all, rules)
		if changed, err := g.Spec.Setup(g.Players, all); err == nil && !seen[results.Setting(changed.Rules)] {
			seen[results.Setting(changed.Rules)] = true
			for name := range rules {
				rules[name] = changed.Rule(name)
			}
			changes = append(changes, change{rules: rules, game: changed, step: step})
		}
	}
	for _, p := range g.Spec.Rules {
		named := slices.ContainsFunc(faults, func(s suspicion) bool {
			return s.isIdle() && strings.Contains(strings.ToLower(p.Name+" "+p.Help), strings.ToLower(s.Subject))
		})
		for step, values := range otherValues(p, g.Rules[p.Name]) {
			if named {
				step -= ahead
			}
			for _, value := range values {
				add(engine.Values{p.Name: value}, step)
			}
		}
	}
	if g.Spec.HouseVariants != nil {
		for _, variant := range g.Spec.HouseVariants(g.Players) {
			add(variant, 1)
		}
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.step, b.step) })
	return changes
}

func weight(s suspicion) int {
	return map[design.Severity]int{design.Broken: 3, design.Poor: 1}[s.Severity]
}

// mend looks for changes that cure the serious faults. One player learns all the changes
// at once, for a quick look at each. The most promising then get a whole critique.
func (c *critic) mend(p *pair) error {
	serious := slices.DeleteFunc(slices.Clone(p.faults), func(s suspicion) bool { return !s.Serious() })
	mostChanges, mostChecks := 40, 1
	if p.first.small {
		mostChecks = 3
	} else if slices.ContainsFunc(serious, func(s suspicion) bool { return probes[s.probe].mootAfter != nil }) {
		mostChanges = 16
	}
	changes := changesOf(p.first.game, serious)
	if changes = changes[:min(len(changes), mostChanges)]; len(serious) == 0 || len(changes) == 0 {
		return nil
	}
	c.Say("%d players. Trying %s of the rules, to mend that.", p.first.game.Players, results.Plural(int64(len(changes)), "change"))
	scout, err := c.scout(p, changes, serious)
	if err != nil {
		return err
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(b.promise, a.promise) })
	for i, change := range changes[:min(len(changes), mostChecks)] {
		if change.promise <= 0 || !slices.ContainsFunc(p.faults, func(s suspicion) bool { return s.Serious() && s.Mend == nil }) {
			break
		}
		if err := c.check(p, change, scout, i); err != nil {
			return err
		}
	}
	p.first.figures.ChangesTried = len(changes)
	return nil
}

// start returns what to learn changed rules from, and for how long. A small game is learned afresh.
func (e *exam) start(from *neural.Network) (*neural.Network, float64) {
	if e.small {
		return nil, e.work
	}
	return from, e.work / 4
}

// scout gives each change its promise, and returns the network that has learned them all.
func (c *critic) scout(p *pair, changes []change, serious []suspicion) (*neural.Network, error) {
	var games []*engine.Game
	for _, change := range changes {
		games = append(games, change.game)
	}
	from, work := p.first.start(p.first.network)
	scout, err := c.newExam(p.first.game, p.first.name+"-scout", p.first.size).learn(from, work, games...)
	if err != nil {
		return nil, err
	}
	quick := p.first.size
	if quick.work /= 2; !quick.small {
		quick.work /= 4
	}
	for i := range changes {
		e := c.newExam(changes[i].game, fmt.Sprint(p.first.name, "-look-", i), quick)
		e.network = scout
		left, err := e.suspectAgain(serious)
		if err != nil {
			return nil, err
		}
		for _, s := range serious {
			changes[i].promise += weight(s)
		}
		for _, s := range left {
			changes[i].promise -= weight(s)
		}
	}
	return scout, nil
}

// suspectAgain returns the signs, and what the probes that found some faults now suspect.
func (e *exam) suspectAgain(faults []suspicion) (left []suspicion, err error) {
	e.focus, e.onlyFocus = faults, true
	for i, probe := range probes {
		if i == 0 || slices.ContainsFunc(faults, func(s suspicion) bool { return s.probe == i }) {
			suspected, err := probe.run(e)
			if err != nil {
				return nil, err
			}
			left = append(left, suspected...)
		}
	}
	return left, nil
}

// check examines a changed game. If no fault in it is new or worse, it mends each fault
// that its fresh games do not even suspect.
func (c *critic) check(p *pair, change change, scout *neural.Network, attempt int) error {
	c.Say("%d players. Checking %s.", change.game.Players, results.Setting(change.rules))
	anew := func(old *exam, from *neural.Network) *exam {
		e := c.newExam(change.game, fmt.Sprint(old.name, "-mend-", attempt), old.size)
		e.find = func() (*neural.Network, error) {
			from, work := e.start(from)
			return e.learn(from, work, e.game)
		}
		return e
	}
	mended := &pair{first: anew(p.first, scout), second: anew(p.second, p.second.network)}
	mended.first.focus = p.faults
	if err := mended.examine(func() {}); err != nil {
		return err
	}
	for _, s := range mended.faults {
		if at := slices.IndexFunc(p.faults, s.matches); s.Serious() && (at < 0 || weight(s) > weight(p.faults[at])) {
			return nil
		}
	}
	if mended.brokenBy(fatal) { // and so not fully examined
		return nil
	}
	after := mended.first.figures
	left, err := mended.first.suspectAgain(p.faults) // from memory
	for i := range p.faults {
		s := &p.faults[i]
		if s.Serious() && s.Mend == nil && !slices.ContainsFunc(left, func(o suspicion) bool { return o.matches(*s) && o.Serious() }) {
			s.Mend = &Mend{Rules: change.rules, After: after}
		}
	}
	return err
}
