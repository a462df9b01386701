package balance

import (
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/results"
)

// A Result holds the pick, or the nearest miss, of each seat count.
type Result struct {
	results.Outcome
	Game        string           `json:"game"`
	Seed        uint64           `json:"seed"`
	Games       int64            `json:"games"`
	GamesBy     map[string]int64 `json:"games_by_role"`
	Budget      int64            `json:"budget"`
	Digest      string           `json:"digest"`
	Same        engine.Values    `json:"same,omitempty"` // the values that all seat counts share
	Recommended []Answer         `json:"recommended"`
	Nearest     []Answer         `json:"nearest"` // for each seat count without a pick
	Pointers    []Pointer        `json:"pointers"`
	Cells       []Cell           `json:"cells"` // every setting, at the lead table
}

// A Verdict is what is known of a goal, or of all goals.
type Verdict string

// The verdicts.
const (
	Pass      Verdict = "pass"      // every interval lies inside its goal
	Fail      Verdict = "fail"      // an interval lies outside its goal
	Undecided Verdict = "undecided" // neither
)

func (v Verdict) and(other Verdict) Verdict {
	if v == Fail || other == Pass {
		return v
	}
	return other
}

// A Cell says how a setting fared at one table.
type Cell struct {
	Setting engine.Values   `json:"setting"`
	Players int             `json:"players"`
	Verdict Verdict         `json:"verdict"`
	Games   int64           `json:"games"`
	Goals   map[string]Goal `json:"goals"`
	// Dropped says why the setting fails without a figure.
	Dropped string `json:"dropped,omitempty"`
}

// A Goal says how one goal fared. The Estimate is nil if nothing was measured.
type Goal struct {
	*results.Estimate
	Verdict Verdict `json:"verdict"`
}

// An Answer is the pick or the nearest miss of one seat count. Its Cell holds
// the search's own figures.
type Answer struct {
	Cell
	// Robust says that the setting passes at every one of Tables.
	Robust bool    `json:"robust"`
	Tables []Table `json:"tables"`
	// Confirmed says that it passed again on fresh deals, whose figures are the Confirmation.
	Confirmed    bool  `json:"confirmed"`
	Confirmation *Cell `json:"confirmation,omitempty"`
	// Skilled is the setting at the skilled table, and Alternative is what that
	// table would need if it fails there.
	Skilled     *Cell `json:"skilled,omitempty"`
	Alternative *Cell `json:"skilled_alternative,omitempty"`
	// BlockedBy names the goals that a nearest miss does not meet, and HouseRule is
	// that setting under the house rule that comes closest, if any helps.
	BlockedBy []string `json:"blocked_by,omitempty"`
	HouseRule *Cell    `json:"house_rule,omitempty"`
	// Pace is empty if no goal is on time.
	Pace []Pace `json:"pace,omitempty"`
	// UnderScale widens the minutes by the uncertainty of the playtests.
	UnderScale *Goal `json:"minutes_with_playtest_error,omitempty"`
	// Metrics say what the game is like at the lead table.
	Metrics map[string]results.MetricSummary `json:"metrics"`
	// ExampleCell is the cell of the stored run that holds games of the setting.
	ExampleCell int `json:"example_cell"`
}

// A Table says how an answer fares among one kind of players.
type Table struct {
	Name    string          `json:"table"`
	Verdict Verdict         `json:"verdict"`
	Games   int64           `json:"games"`
	Goals   map[string]Goal `json:"goals"`
	// BestSetting is the answer itself unless that fails here. Then it is what the
	// table would pick alone or, unless BestVerdict is Pass, the nearest to that.
	BestSetting engine.Values `json:"best_setting"`
	BestVerdict Verdict       `json:"best_verdict"`
}

// A Pace gives the lead table's answer if every move took Factor times as long.
type Pace struct {
	Factor  float64       `json:"factor"`
	Setting engine.Values `json:"setting"`
	// InGoals says that its times, by their means, would meet the goals, and that
	// no other goal is known to fail. Otherwise the setting is only the nearest.
	InGoals bool `json:"in_goals"`
}

func (b *search) cell(t *trial) *Cell {
	c := &b.plan.Cells[t.cell]
	cell := &Cell{c.Setting, c.Players, t.verdict(), t.tally.Games(), map[string]Goal{}, whyDropped(t)}
	if t.cell < len(b.settings) {
		cell.Verdict = b.settings[t.cell].verdict()
	}
	for i, g := range t.goals {
		cell.Goals[g.Name] = Goal{t.seen[i], t.judge(i)}
	}
	return cell
}

func (b *search) result() *Result {
	r := &Result{
		Game: b.plan.Spec.Game, Seed: b.plan.Spec.Seed, Budget: b.budget, GamesBy: map[string]int64{},
		Recommended: []Answer{}, Nearest: []Answer{}, Pointers: b.pointers(), Same: b.deckValues(),
	}
	tallies := make([]*results.Tally, len(b.trials))
	for i, t := range b.trials {
		role := b.plan.Cells[t.cell].Role
		if i < len(b.settings) {
			role, r.Cells = searchRole, append(r.Cells, *b.cell(t))
		}
		if tallies[i] = t.tally; !isPattern(role) {
			r.GamesBy[role] += t.tally.Games()
		}
	}
	r.Games, r.Digest = grid.Total(tallies)
	for _, c := range b.seats {
		if c.pick() != nil {
			r.Recommended = append(r.Recommended, c.result())
		} else if c.answer() != nil {
			r.Nearest = append(r.Nearest, c.result())
		}
	}
	return r
}

func (b *search) deckValues() (values engine.Values) {
	for _, a := range b.same {
		key := b.grid[a].Key
		values = merged(values, engine.Values{key: b.plan.Cells[b.deck].Setting[key]})
	}
	return values
}

func (c *seatCount) result() Answer {
	b, s := c.search, c.answer()
	evidence := s.evidence()
	a := Answer{
		Cell: *b.cell(s.lead()), Robust: s.robust(), Confirmed: s.confirm.verdict() == Pass, Pace: c.paces(),
		UnderScale: underScale(evidence), Metrics: evidence.tally.Summary().Metrics, ExampleCell: s.index,
	}
	if s.confirm.looked > 0 {
		a.Confirmation = b.cell(s.confirm)
	}
	for i, t := range s.at {
		if i == 0 && evidence.verdict() != Undecided {
			t = evidence
		}
		cell := b.cell(t)
		table := Table{Name: b.tables[i], Verdict: cell.Verdict, Games: cell.Games, Goals: cell.Goals, BestVerdict: Undecided}
		if best := c.choice(i); best != nil {
			table.BestSetting, table.BestVerdict = b.plan.Cells[best.index].Setting, b.cell(best.at[i]).Verdict
		}
		a.Tables = append(a.Tables, table)
	}
	if b.skilled > 0 && s.at[b.skilled].looked > 0 {
		a.Skilled = b.cell(s.at[b.skilled])
		if other := c.alternative(b.skilled); other != nil {
			a.Alternative = b.cell(other.at[b.skilled])
		}
	}
	if c.pick() == nil {
		for _, i := range evidence.blockers() {
			a.BlockedBy = append(a.BlockedBy, evidence.goals[i].Name)
		}
		if rule := c.houseRule(); rule != nil {
			a.HouseRule = b.cell(rule.lead())
		}
	}
	return a
}

// alternative returns a table's choice if that is not the answer, and has not failed there.
func (c *seatCount) alternative(table int) *setting {
	if other := c.choice(table); other != nil && other != c.answer() && other.at[table].verdict() != Fail && other.at[table].rung >= 0 {
		return other
	}
	return nil
}
