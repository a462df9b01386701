package balance

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
	"github.com/bluffsim/bluffsim/results/metrics"
)

// A Result holds the pick, or the nearest miss, of each seat count.
type Result struct {
	results.Outcome
	Game        string             `json:"game"`
	Seed        uint64             `json:"seed"`
	Games       int64              `json:"games"`
	GamesBy     map[string]int64   `json:"games_by_role"`
	Budget      int64              `json:"budget"`
	Digest      string             `json:"digest"`
	Same        engine.Values      `json:"same,omitempty"` // the values that all seat counts share
	Recommended []Answer           `json:"recommended"`
	Nearest     []Answer           `json:"nearest"`  // for each seat count without a pick
	Pointers    []Fault            `json:"pointers"` // of the answers, their variants and what was ruled out
	Playtests   *results.Playtests `json:"playtests,omitempty"`
	Cells       []Cell             `json:"cells"` // every setting, with the main lineup
}

// A Verdict is what is known of a goal, or of all goals.
type Verdict string

// The verdicts.
const (
	Pass      Verdict = "pass"      // every interval lies inside its goal
	Fail      Verdict = "fail"      // an interval lies outside its goal, or the game is broken or poor
	Undecided Verdict = "undecided" // neither
)

func (v Verdict) and(other Verdict) Verdict {
	if v == Fail || other == Pass {
		return v
	}
	return other
}

// A Cell says how a setting fared with one lineup.
type Cell struct {
	Setting engine.Values   `json:"setting"`
	Players int             `json:"players"`
	Verdict Verdict         `json:"verdict"`
	Games   int64           `json:"games"`
	Goals   map[string]Goal `json:"goals"`
	// Dropped says why the setting fails whatever its figures.
	Dropped string `json:"dropped,omitempty"`
}

// A Goal says how one goal fared. The Estimate is nil if nothing was measured.
type Goal struct {
	*results.Estimate
	Verdict Verdict `json:"verdict"`
}

// An Answer is the pick or the nearest miss of one seat count.
type Answer struct {
	Cell
	// Design lists the setting's faults, with any lineup. A pick has only notes.
	Design []design.Fault `json:"design"`
	// Robust says that the setting is a pick, and passes at every one of Tables.
	Robust bool    `json:"robust"`
	Tables []Table `json:"tables"`
	// Confirmed says that it is a pick that passed on fresh deals, whose figures are the Confirmation.
	Confirmed    bool  `json:"confirmed"`
	Confirmation *Cell `json:"confirmation,omitempty"`
	// Skilled is the setting among skilled players, and Alternative is what they
	// would need if it fails with them.
	Skilled     *Cell `json:"skilled,omitempty"`
	Alternative *Cell `json:"skilled_alternative,omitempty"`
	// BlockedBy names the goals that a nearest miss does not meet, and HouseRule is
	// that setting under the sound house rule that comes closest, if any helps.
	BlockedBy []string `json:"blocked_by,omitempty"`
	HouseRule *Cell    `json:"house_rule,omitempty"`
	// Pace is empty if no goal is on time.
	Pace []Pace `json:"pace,omitempty"`
	// UnderScale widens the minutes by the uncertainty of the playtests.
	UnderScale *Goal `json:"minutes_with_playtest_error,omitempty"`
	// Metrics say what the game is like with the main lineup.
	Metrics map[string]results.MetricSummary `json:"metrics"`
	// ExampleCell is the cell of the stored run that holds games of the setting.
	ExampleCell int `json:"example_cell"`
}

// A Table says how an answer fares with one lineup.
type Table struct {
	Name    string          `json:"table"`
	Verdict Verdict         `json:"verdict"`
	Games   int64           `json:"games"`
	Goals   map[string]Goal `json:"goals"`
	// BestSetting is the answer itself unless that fails here. Then it is one that
	// was shown to mend that or, if BestVerdict is Fail, the nearest. It is nil if
	// the games did not show either.
	BestSetting engine.Values `json:"best_setting"`
	BestVerdict Verdict       `json:"best_verdict"`
}

// A Pace gives the main lineup's answer if every move took Factor times as long.
type Pace struct {
	Factor  float64       `json:"factor"`
	Setting engine.Values `json:"setting"`
	// InGoals says that its times would meet the goals, and that no other goal is
	// known to fail. Otherwise the setting is only the nearest, or nil.
	InGoals bool `json:"in_goals"`
}

// A Fault is a sign of a bad design at one setting.
type Fault struct {
	design.Fault
	Setting engine.Values `json:"setting"`
	Broken  bool          `json:"broken"` // these two repeat its severity
	Poor    bool          `json:"poor"`
}

// result gives the trial's figures. A serious fault fails it.
func (t *trial) result() *Cell {
	cell := &Cell{Setting: t.cell.Setting, Players: t.cell.Players, Verdict: t.verdict(), Games: t.tally.Games(), Goals: map[string]Goal{}}
	for i, g := range t.goals {
		cell.Goals[g.Name] = Goal{t.seen[i], t.judge(i)}
	}
	if i := t.unmeasured(); i >= 0 {
		cell.Dropped = fmt.Sprintf("%s has no value there, since what it is measured over never came up in %s", t.goals[i].Name, results.Plural(t.looked, "game"))
	} else if slices.ContainsFunc(t.faults, design.Fault.Serious) {
		cell.Verdict, cell.Dropped = Fail, t.faults[0].String()
	}
	return cell
}

// result gives the search's figures, or those of fresh deals where only they decide.
func (s *setting) result() *Cell {
	cell := s.at[0].result()
	if s.evidence(0).verdict() != s.at[0].verdict() {
		cell = s.evidence(0).result()
	}
	if cell.Verdict = s.verdict(); s.flawed() && cell.Dropped == "" {
		cell.Dropped = s.faults[0].String()
	}
	return cell
}

func (b *search) result(tallies []*results.Tally) *Result {
	r := &Result{
		Game: b.plan.Spec.Game, Seed: b.plan.Spec.Seed, Budget: b.budget, GamesBy: map[string]int64{}, Same: b.sharedValues(),
		Recommended: []Answer{}, Nearest: []Answer{}, Pointers: []Fault{}, Playtests: b.plan.Cells[0].Playtests,
	}
	for _, s := range b.settings {
		r.Cells = append(r.Cells, *s.result())
	}
	// The plan may also hold tweaks that an earlier sitting tried, in another order.
	counted := slices.Clone(tallies[:len(b.plan.Planned())])
	for _, c := range b.seats {
		for _, t := range c.trials {
			if r.GamesBy[string(t.role)] += t.tally.Games(); t.role == tweakRole {
				counted = append(counted, t.tally)
			}
		}
		if c.pick != nil {
			r.Recommended = append(r.Recommended, c.result())
		} else if c.answer != nil {
			r.Nearest = append(r.Nearest, c.result())
		}
		for _, s := range c.reviewed() {
			for _, f := range s.allFaults() {
				r.Pointers = append(r.Pointers, Fault{f, s.values(), f.Severity == design.Broken, f.Severity == design.Poor})
			}
		}
	}
	r.Games, r.Digest = grid.Total(counted)
	return r
}

// reviewed lists the settings whose faults are told.
func (c *seatCount) reviewed() []*setting {
	focus := c.focus()
	return append(focus, filter(c.ruledOut(), func(s *setting) bool { return !slices.Contains(focus, s) })...)
}

func (c *seatCount) result() Answer {
	b, s := c.search, c.answer
	evidence := s.evidence(0)
	a := Answer{
		Cell: *s.result(), Design: s.allFaults(), Robust: s == c.pick && s.robust(), Confirmed: s == c.pick && s.confirmed(),
		UnderScale: evidence.underScale(), Metrics: evidence.tally.Summary().Metrics, ExampleCell: s.index,
	}
	if s.confirm.looked > 0 {
		a.Confirmation = s.confirm.result()
	}
	for lineup := range b.lineups {
		a.Tables = append(a.Tables, c.table(lineup))
	}
	if b.skilled > 0 && s.at[b.skilled].looked > 0 {
		a.Skilled = s.at[b.skilled].result()
		if o := c.alternatives[b.skilled]; o.outcome == Pass {
			a.Alternative = o.at[b.skilled].result()
		}
	}
	for i, o := range c.paces {
		a.Pace = append(a.Pace, Pace{paceFactors[i], o.values(), o.outcome == Pass})
	}
	if c.pick == nil {
		for _, i := range evidence.blockers() {
			a.BlockedBy = append(a.BlockedBy, evidence.goals[i].Name)
		}
		if rule := c.houseRule(); rule != nil {
			a.HouseRule = rule.result()
		}
	}
	return a
}

func (c *seatCount) table(lineup int) Table {
	cell := c.answer.evidence(lineup).result()
	table := Table{c.search.lineups[lineup], cell.Verdict, cell.Games, cell.Goals, cell.Setting, cell.Verdict}
	switch o := c.alternatives[lineup]; {
	case c.answer.flawed():
		table.BestSetting, table.BestVerdict = nil, Fail
	case o.outcome == Pass:
		table.BestSetting, table.BestVerdict = o.values(), o.at[lineup].verdict()
	case o.outcome != "":
		table.BestSetting, table.BestVerdict = o.values(), o.outcome
	case cell.Games == 0:
		table.BestSetting = nil
	}
	return table
}

// values is nil if the option has no setting.
func (o option) values() engine.Values {
	if o.setting == nil {
		return nil
	}
	return o.setting.values()
}

// underScale widens a trial's minutes by the uncertainty of the playtests. It
// returns nil if minutes are no goal or were not fitted.
func (t *trial) underScale() *Goal {
	for i, g := range t.goals {
		if e := t.seen[i]; g.metric == metrics.Minutes && len(g.ScaleCI) == 2 && e != nil {
			wide := results.NewEstimate(e.Mean, e.CI[0]*g.ScaleCI[0]/g.Scale, e.CI[1]*g.ScaleCI[1]/g.Scale)
			return &Goal{&wide, g.judge(wide)}
		}
	}
	return nil
}
