package balance

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// parseSame returns the axes that --same names.
func parseSame(g grid.Grid, lists []string) (axes []int, err error) {
	for _, list := range lists {
		for name := range strings.SplitSeq(list, ",") {
			switch a := g.Find(name); {
			case usage.Fold(name) == grid.Players:
				return nil, usage.Errorf("{same} names the rules that all seat counts share, so it cannot name players")
			case a < 0:
				rules := filter(g.Keys(), func(key string) bool { return key != grid.Players })
				return nil, usage.Errorf("{same} takes rules that {vary} varies: %w", usage.Unknown("rule", name, "", rules))
			case !slices.Contains(axes, a):
				axes = append(axes, a)
			}
		}
	}
	return axes, nil
}

// sharedOf returns the first setting of the grid that has the same values for
// the rules in --same. It stands for those values.
func (b *search) sharedOf(s *setting) (shared int) {
	for _, a := range b.same {
		shared = b.grid.With(shared, a, b.grid.At(s.index, a))
	}
	return shared
}

func (b *search) sharing(among []*setting, shared int) []*setting {
	return filter(among, func(s *setting) bool { return b.sharedOf(s) == shared })
}

// sharedValues is nil without --same.
func (b *search) sharedValues() (values engine.Values) {
	for _, a := range b.same {
		key := b.grid[a].Key
		values = merged(values, engine.Values{key: b.settings[b.shared].values()[key]})
	}
	return values
}

// prospects sum up shared values over the seat counts. Less is better.
type prospects struct {
	failed, fragile int     // seat counts where all fails with the main lineup, and with some lineup
	cost            float64 // of the best settings, or their misses
}

func (b *search) prospectsOf(shared int) (p prospects) {
	for _, c := range b.seats {
		among := b.sharing(c.settings, shared)
		var cost float64
		if s := first(c.jointRace().alive(among)); s != nil {
			cost, _ = c.jointRace().cost(s)
		} else if s := first(mainRace.alive(among)); s != nil {
			cost, _ = mainRace.cost(s)
			p.fragile++
		} else if s := first(mainRace.nearest(among)); s != nil {
			cost, _ = s.evidence(0).miss()
			p.fragile, p.failed = p.fragile+1, p.failed+1
		}
		p.cost += cost
	}
	return p
}

// chooseShared turns to the shared values that promise most. Once some have had
// many games, a slightly better cost is no reason to start again with others.
func (b *search) chooseShared() {
	if len(b.same) == 0 {
		return
	}
	best := b.prospectsOf(b.shared)
	if slices.ContainsFunc(b.sharing(b.settings, b.shared), func(s *setting) bool { return s.evidence(0).games >= fairGames }) {
		best.cost -= float64(settled * float64(len(b.seats)))
	}
	for _, s := range filter(b.settings, func(s *setting) bool { return b.sharedOf(s) == s.index }) {
		if own := b.prospectsOf(s.index); cmp.Or(own.failed-best.failed, own.fragile-best.fragile, cmp.Compare(own.cost, best.cost)) < 0 {
			b.shared, best = s.index, own
		}
	}
}
