package balance

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/grid"
)

// A setting is one combination of rules and a seat count, with all that is played there.
type setting struct {
	seats  *seatCount
	index  int     // in the grid; of a tweak, that of the setting that it changes
	steps  int     // from the current rules
	change *change // nil unless it is a tweak

	at      []*trial // by lineup
	confirm *trial   // the main lineup on fresh deals; nil for a tweak
	duels   []*trial // the skilled agent against each plain style
	styles  []*trial // two styles, where the seats do not hold them all

	faults    []fault // worst first
	suspicion string  // a serious fault that it may have, and that more games would show or rule out
}

func (s *setting) values() engine.Values { return s.at[0].cell.Setting }

// evidence returns the trial that speaks for the setting with a lineup. Fresh
// deals owe nothing to the luck of being chosen, so for the main lineup it is
// those, unless they are too few to say as much as the search did.
func (s *setting) evidence(lineup int) *trial {
	if fresh := s.confirm; lineup == 0 && fresh != nil && fresh.looked > 0 && (fresh.looked >= s.at[0].looked || fresh.verdict() != Undecided) {
		return fresh
	}
	return s.at[lineup]
}

// verdict says whether the setting meets the goals with the main lineup, and is
// worth playing.
func (s *setting) verdict() Verdict {
	switch v := s.evidence(0).verdict(); {
	case s.flawed():
		return Fail
	case s.suspect():
		return v.and(Undecided)
	default:
		return v
	}
}

// robust reports whether the setting passes with every lineup.
func (s *setting) robust() bool {
	return s.verdict() == Pass && !slices.ContainsFunc(s.at[1:], func(t *trial) bool { return t.unplayed() || t.verdict() != Pass })
}

func (s *setting) confirmed() bool { return s.confirm.verdict() == Pass }

// variants returns the settings that differ from this one in a rule whose values
// are words. Those are other games rather than a tuning, so each gets a closer look.
func (s *setting) variants() (others []*setting) {
	b := s.seats.search
	for a, axis := range b.grid {
		for v := 0; axis.Numbers() == nil && v < len(axis.Values); v++ {
			if other := b.grid.With(s.index, a, v); other != s.index {
				others = append(others, b.settings[other])
			}
		}
	}
	return others
}

// tunings lists the settings that differ from this one in numbers alone, and keep
// its seat count and what --same holds.
func (s *setting) tunings() []*setting {
	b, all := s.seats.search, s.seats.settings
	for a, axis := range b.grid {
		if axis.Key != grid.Players && (axis.Numbers() == nil || slices.Contains(b.same, a)) {
			all = filter(all, func(other *setting) bool { return b.grid.At(other.index, a) == b.grid.At(s.index, a) })
		}
	}
	return all
}
