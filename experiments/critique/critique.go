// Package critique finds what is wrong with a game, and writes a guide to playing it.
//
// An exam is one setting of the game with one trained player. Each probe runs an
// experiment on it, and returns the faults that it suspects. A fault counts once a second
// player, trained separately, shows it too. docs/critique.md has the method.
package critique

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
)

// A critic carries out one Config.
type critic struct {
	Config
	*runner.Env
	ctx    context.Context
	memory memory
}

// A suspicion is a fault that one player's estimates point to.
type suspicion struct {
	Fault
	Sure  bool          // its whole interval is past the mark
	Moves []engine.Move // of a game that shows it
	probe int           // an index into probes
}

// matches reports whether two suspicions are of the same thing.
func (s suspicion) matches(other suspicion) bool {
	return s.same(other.Fault)
}

// probes come in the order of their cost, so that the first findings show early.
var probes = []struct {
	run func(*exam) ([]suspicion, error)
	// mootAfter, for a probe that trains players further, lists faults that leave it nothing to find.
	mootAfter []string
}{
	{run: (*exam).signs},
	{run: (*exam).skill},
	{run: (*exam).runaway},
	{run: (*exam).kingmaking},
	{(*exam).bluffing, fatal},
	{(*exam).dominance, fatal[2:]}, // one move may be why a seat always wins, or all games tie
	{(*exam).idleness, fatal},
}

// In a game that one of these has broken, all moves would seem idle.
var fatal = []string{design.SeatAdvantage, design.AllTies, design.NeverEnds, design.NoSkill}

// A pair is one setting with both players. The second learns only if it is needed.
type pair struct {
	first, second *exam
	faults        []suspicion // that both are sure of
}

func (c Config) do(ctx context.Context, env *runner.Env) (_ *results.Finding, err error) {
	defer engine.Catch(&err)
	games, err := c.games(env.Catalog)
	if err != nil {
		return nil, err
	}
	cr := &critic{Config: c, Env: env, ctx: ctx}
	var pairs []*pair
	for _, g := range games {
		p, err := cr.newPair(g, fmt.Sprintf("%d-players", g.Players))
		if err != nil {
			return nil, err
		}
		pairs = append(pairs, p)
	}
	if !env.Resumed {
		if err := env.NewFolder(); err != nil {
			return nil, err
		}
	}
	if env.Dir != "" {
		if err := env.Begin(env.Dir); err != nil {
			return nil, err
		}
	}
	cr.memory = newMemory(env.Dir)

	advice, stopped := cr.carryOut(pairs)
	if stopped != nil && ctx.Err() == nil {
		return nil, stopped
	}
	f, err := cr.conclude(pairs, advice, stopped != nil)
	if err == nil && stopped == nil {
		err = cr.memory.erase()
	}
	return f, cmp.Or(stopped, err)
}

// carryOut finds the faults at all seat counts, and only then turns to the guide and the mends.
func (c *critic) carryOut(pairs []*pair) (advice *Guide, err error) {
	for _, p := range pairs {
		if err := p.examine(c.announcer(p)); err != nil {
			return nil, err
		}
	}
	if advice, err = pairs[(len(pairs)-1)/2].first.advise(); err != nil || c.NoMend {
		return advice, err
	}
	for _, p := range pairs {
		if err := c.mend(p); err != nil {
			return advice, err
		}
	}
	return advice, nil
}

// examine runs the probes, and calls report after each.
func (p *pair) examine(report func()) error {
	for i, probe := range probes {
		if p.brokenBy(probe.mootAfter) {
			continue
		}
		suspected, err := probe.run(p.first)
		if err != nil {
			return err
		}
		suspected = slices.DeleteFunc(suspected, func(s suspicion) bool { return !s.Sure })
		if report(); len(suspected) == 0 {
			continue
		}
		p.second.focus, p.second.onlyFocus = suspected, true
		again, err := probe.run(p.second)
		if err != nil {
			return err
		}
		for _, s := range suspected {
			at := slices.IndexFunc(again, s.matches)
			if at < 0 || !again[at].Sure {
				continue
			}
			if design.Compare(s.Fault.Fault, again[at].Fault.Fault) < 0 {
				s = again[at] // the milder of the two
			}
			s.probe, s.Players = i, p.first.game.Players
			p.faults = append(p.faults, s)
		}
		report()
	}
	return nil
}

func (p *pair) brokenBy(kinds []string) bool {
	return slices.ContainsFunc(p.faults, func(s suspicion) bool { return s.Severity == design.Broken && slices.Contains(kinds, s.Kind) })
}

// announcer returns a function that says what is new since its last call.
func (c *critic) announcer(p *pair) func() {
	said := map[string]bool{}
	return func() {
		var news []string
		for _, row := range p.first.figures.rows() {
			news = append(news, row.label+": "+row.value+".")
		}
		for _, s := range p.faults {
			news = append(news, s.String())
		}
		for _, line := range news {
			if !said[line] {
				c.Say("%d players. %s", p.first.game.Players, line)
			}
			said[line] = true
		}
	}
}
