package balance

import (
	"cmp"
	"slices"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
)

// A fault is a sign of a bad design, and where it showed.
type fault struct {
	design.Fault
	lineup int // or inDuels
}

const inDuels = -1

// levelGoal is what a duel is tested for. If it passes, skill earns nothing there.
var levelGoal = goal{
	lo: -design.Level, hi: design.Level, Measure: results.Measure{Metric: results.Metric{Signed: true}},
	estimate: func(t *results.Tally, alpha float64) (results.Estimate, bool) {
		return design.Lead(t, 0, 1, alpha), true
	},
}

// flawed reports whether any check has found the setting broken or poor.
func (s *setting) flawed() bool { return slices.ContainsFunc(s.faults, fault.Serious) }

func (s *setting) sound() bool { return !s.flawed() }

func (s *setting) suspect() bool { return s.suspicion != "" }

// suspicion returns the claim of a serious fault that the trial's means point to, if any.
func (t *trial) suspicion() string {
	if len(t.likely) > 0 && t.likely[0].Serious() {
		return t.likely[0].Claim
	}
	return ""
}

// favoursASeat goes by the means, once they are firm.
func (t *trial) favoursASeat() bool {
	return t.looked >= firmGames && slices.ContainsFunc(t.likely, func(f design.Fault) bool { return f.Kind == design.SeatAdvantage })
}

// borderline reports whether a trial lies so near the mark of a serious fault that
// more games are not worth it. Its setting is then neither blamed nor offered.
func (t *trial) borderline() bool { return t.suspicion() != "" && t.looked >= 2*firmGames }

// offerable reports whether the setting is neither flawed nor borderline.
func (s *setting) offerable() bool {
	return s.sound() && !s.evidence(0).borderline() && !slices.ContainsFunc(s.at[1:], (*trial).borderline)
}

// cleared reports whether the setting may be suggested: every lineup that
// chooses has played it, the main one more than briefly, and nothing points to a serious fault.
func (s *setting) cleared() bool {
	choosing := s.seats.search.choosing
	return s.sound() && !s.suspect() && s.evidence(0).looked >= roughGames &&
		len(s.at) >= choosing && !slices.ContainsFunc(s.at[:choosing], (*trial).unplayed)
}

// checkDesigns brings the faults of all settings up to date.
func (c *seatCount) checkDesigns() {
	for _, s := range c.settings {
		s.gatherFaults()
		for _, tweak := range c.tweaks[s] {
			tweak.gatherFaults()
		}
	}
	// Once a check has ruled out one setting, its tunings must face that check
	// too. Otherwise the next one would be picked when the games for it run out.
	for _, s := range filter(c.settings, (*setting).flawed) {
		for _, f := range filter(s.faults, fault.Serious) {
			for _, other := range s.tunings() {
				if !other.faced(f.lineup) {
					other.suspicion = f.Claim
				}
			}
		}
	}
}

func (s *setting) faced(lineup int) bool {
	if lineup == inDuels {
		return s.decisiveDuel() != nil
	}
	return !s.at[lineup].unplayed()
}

// gatherFaults collects the faults of the setting's trials, each kind once.
func (s *setting) gatherFaults() {
	s.faults, s.suspicion = nil, ""
	add := func(f design.Fault, lineup int) {
		if !slices.ContainsFunc(s.faults, func(have fault) bool { return have.Kind == f.Kind && (have.Serious() || !f.Serious()) }) {
			s.faults = slices.DeleteFunc(s.faults, func(have fault) bool { return have.Kind == f.Kind })
			s.faults = append(s.faults, fault{f, lineup})
		}
	}
	for lineup := range s.at {
		t := s.evidence(lineup)
		s.suspicion = cmp.Or(s.suspicion, t.suspicion())
		for _, f := range t.faults {
			f.Evidence = "among " + s.seats.search.who(lineup) + ", " + f.Evidence
			add(f, lineup)
		}
	}
	if !slices.ContainsFunc(s.duels, func(t *trial) bool { return t.verdict() != Pass }) {
		if f, found := design.SkillEarnsNothing(talliesOf(s.duels), results.Alpha); found {
			add(f, inDuels)
		}
	}
	for _, t := range s.duels {
		for _, f := range filter(t.faults, func(f design.Fault) bool { return f.Kind == design.AllTies }) {
			f.Evidence = "between " + results.List(t.cell.Agents) + ", " + f.Evidence
			add(f, inDuels)
		}
	}
	slices.SortStableFunc(s.faults, func(x, y fault) int { return design.Compare(x.Fault, y.Fault) })
}

// allFaults adds what is no more than a note, and so can wait for the end.
func (s *setting) allFaults() []design.Fault {
	all := []design.Fault{}
	for _, f := range s.faults {
		all = append(all, f.Fault)
	}
	matches := s.styles
	if len(matches) == 0 {
		matches = []*trial{s.evidence(0)}
	}
	if !slices.ContainsFunc(matches, (*trial).unplayed) {
		if f, found := design.DominantStyle(talliesOf(matches), matches[0].alpha()); found {
			all = append(all, f)
		}
	}
	return all
}

// decisiveDuel returns a duel whose players are surely not level, or nil.
func (s *setting) decisiveDuel() *trial {
	if i := slices.IndexFunc(s.duels, func(t *trial) bool { return t.verdict() == Fail }); i >= 0 {
		return s.duels[i]
	}
	return nil
}

func talliesOf(trials []*trial) (tallies []*results.Tally) {
	for _, t := range trials {
		tallies = append(tallies, t.tally)
	}
	return tallies
}
