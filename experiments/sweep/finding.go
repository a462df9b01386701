package sweep

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
	"github.com/bluffsim/bluffsim/results/metrics"
)

// chooseShown picks the measures that get a table and a chart: those of
// --metric, or who wins, how long it takes, how it ends and whether it is fair.
func (s *sweep) chooseShown() error {
	l := &s.plan.Cells[0].Layout
	show := func(name string) {
		if i := slices.IndexFunc(s.measures, func(m results.Measure) bool { return m.Name == name }); i >= 0 && !slices.Contains(s.shown, i) {
			s.shown = append(s.shown, i)
		}
	}
	for _, name := range s.config.Metrics {
		m, err := grid.Measure(l, name)
		if err != nil {
			return usage.At("metric", name, err)
		}
		if s.hasRivals() && m.OfAgent() && m.Member != l.Agents[0] {
			return usage.At("metric", name, usage.Errorf("with {against}, {metric} follows %s or the game, and not a rival", usage.Quote(l.Agents[0])))
		}
		show(m.Name)
	}
	if s.hasRivals() && len(s.shown) == 0 {
		show(l.PayoffMeasure(0).Name)
	}
	if len(s.shown) > 0 {
		return nil
	}
	varied := func(agent int) bool {
		return slices.ContainsFunc(s.grid.SettingKeys(), func(key string) bool {
			return strings.HasPrefix(key, l.Agents[agent]+".") || strings.HasPrefix(key, s.plan.Cells[0].Entries[agent].Agent+".")
		})
	}
	for i := range l.Agents {
		// Of two payoffs, one says most.
		if len(l.Agents) > 2 || len(l.Agents) == 2 && len(s.shown) == 0 && (varied(i) || !varied(1)) {
			show(l.PayoffMeasure(i).Name)
		}
	}
	if l.Metric(metrics.Minutes) >= 0 {
		show(metrics.Minutes)
	} else {
		show(metrics.Moves)
	}
	show(l.PayoffGap())
	if len(l.Endings) > 2 { // the last is a forfeit
		show(results.EndingPrefix + l.Endings[0])
	}
	return nil
}

func (s *sweep) metricsChosen() bool { return len(s.config.Metrics) > 0 }

func (s *sweep) Conclude(tallies []*results.Tally) *results.Finding {
	s.pair()
	cells := s.cells(tallies)
	games, digest := grid.Total(tallies)
	first := &s.plan.Cells[0]
	f := &results.Finding{
		Title: s.title("a sweep"),
		Facts: append(s.facts(),
			results.Fact{Name: "games", Value: fmt.Sprintf("%s in %s on shared deals, seed %d", results.Count(games), results.Plural(int64(len(cells)), "setting"), first.Seed)},
			results.Fact{Name: "digest", Value: digest, Detail: true}),
		Notes: s.grid.Gather(func(i int) []string {
			return slices.Concat(s.plan.Cells[i].Notes, metrics.Notes(&s.plan.Cells[i].Layout))
		}),
		Warnings: s.grid.Gather(func(i int) []string { return cells[i].Warnings }),
		Sheet:    s.sheet(cells),
		Data:     &Result{Game: first.Game, Seed: first.Seed, Games: games, Digest: digest, Cells: cells, Playtests: first.Playtests},
	}
	if games == 0 {
		f.Verdict = []string{"No game was finished."}
		return f
	}
	o := s.outline(cells)
	f.Verdict, f.Details = s.verdict(cells, o)
	f.Tables = slices.Concat(s.tables(cells, o), match.PlaytestTable(&first.Layout), []results.Table{match.Glossary(&first.Layout)})
	f.Charts = s.charts(cells, o)
	if !s.sameSeats && len(s.grid.SettingKeys()) > 1 && !s.hasRivals() {
		f.Notes = append(f.Notes, "Some settings are compared with a base that has another number of seats, so their differences include the effect of that.")
	}
	f.DetailNotes = []string{"A change counts as clear only after allowing for all that this sweep compares. " +
		"Differences of shares are in percentage points."}
	f.Steps = metrics.Steps(&first.Layout)
	return f
}

func (s *sweep) title(what string) string {
	first, seats := &s.plan.Cells[0], ""
	if !s.grid.Has(grid.Players) {
		seats = fmt.Sprintf(", %d players", first.Players)
	}
	return fmt.Sprintf("%s%s: %s of %s", first.Title, seats, what, results.List(s.grid.Nouns()))
}

// facts says what all the cells have in common, and what varies.
func (s *sweep) facts() []results.Fact {
	first, g := s.plan.Cells[0], s.grid
	if s.hasRivals() {
		first.Entries, first.Agents, g = first.Entries[:1], first.Agents[:1], g[1:]
	}
	details := g.Facts(&first)
	if s.hasRivals() {
		details = slices.Insert(details, 2, s.rivalFact())
	}
	for i := range details {
		details[i].Detail = true
	}
	facts := slices.Concat([]results.Fact{{Name: "played by", Value: results.List(first.Agents)}}, match.ChangedRules(&s.plan.Spec), details)
	if s.onlyRivalsDiffer() && !s.metricsChosen() {
		return facts
	}
	return append(facts, results.Fact{Name: "base", Value: s.baseName(), Detail: true})
}

func (s *sweep) cells(tallies []*results.Tally) []Cell {
	strict := results.Alpha / float64(max(s.compared(), 1)*len(s.measures))
	cells := make([]Cell, len(tallies))
	for i, t := range tallies {
		base := s.base(i)
		c := Cell{
			Name: s.grid.Name(i, -1), Setting: s.plan.Cells[i].Setting, Summary: t.Summary(), Design: design.Check(t),
			Base:        s.plan.Cells[base].Setting,
			Differences: map[string]Difference{}, means: map[string]results.Estimate{},
			SameGames: base != i && t.Games() > 0 && t.Digest() == tallies[base].Digest(),
		}
		if s.hasRivals() {
			// The error rate is shared out over the cells.
			c.standing = t.Edge(0, results.Alpha/float64(len(tallies))).Sign()
			if t.Layout.ScoreIsPayoff && t.Games() > 0 {
				c.ScoreLead = new(t.Edge(0, results.Alpha))
			}
		}
		for j, m := range s.measures {
			if e, ok := t.Measure(m, results.Alpha); ok {
				c.means[m.Name] = e
			}
			var pairing results.Pairing
			if s.pairings[i] != nil {
				pairing = s.pairings[i][j]
			}
			if base == i {
				continue
			}
			if e, ok := pairing.Difference(m, t, tallies[base], results.Alpha); ok {
				d := Difference{e, e.Sign() != 0}
				if d.Real {
					wide, _ := pairing.Difference(m, t, tallies[base], strict)
					d.Real = wide.Sign() != 0
				}
				c.Differences[m.Name] = d
				c.SameGames = c.SameGames && d.Mean == 0 // the same moves may be scored in another way
			}
		}
		cells[i] = c
	}
	return cells
}

// sheet has a row for each measure of each cell.
func (s *sweep) sheet(cells []Cell) [][]any {
	var header []any
	for _, key := range s.grid.SettingKeys() {
		header = append(header, key)
	}
	rows := [][]any{append(header, "metric", "value", "ci95_low", "ci95_high",
		"difference", "difference_ci95_low", "difference_ci95_high", "significant", "games")}
	for _, c := range cells {
		for _, m := range s.measures {
			e, ok := c.means[m.Name]
			if !ok {
				continue
			}
			var row []any
			for _, key := range s.grid.SettingKeys() {
				row = append(row, c.Setting[key])
			}
			row = append(row, m.Name, e.Mean, e.CI[0], e.CI[1])
			if d, ok := c.Differences[m.Name]; ok {
				row = append(row, d.Mean, d.CI[0], d.CI[1], d.Real)
			} else {
				row = append(row, nil, nil, nil, nil)
			}
			rows = append(rows, append(row, c.Games))
		}
	}
	return rows
}
