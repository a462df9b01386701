package sweep

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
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
	for _, name := range s.plan.Spec.Options["metric"] {
		m, err := grid.Measure(l, name)
		if err != nil {
			return usage.At("metric", name, err)
		}
		if s.hasRivals() && m.OfAgent() && m.Member != l.Agents[0] {
			return usage.At("metric", name, usage.Errorf("with --against, --metric follows %s or the game, and not a rival", usage.Quote(l.Agents[0])))
		}
		show(m.Name)
	}
	if s.hasRivals() && len(s.shown) == 0 {
		show(s.measures[0].Name)
	}
	if len(s.shown) > 0 {
		return nil
	}
	varied := func(agent int) bool {
		return slices.ContainsFunc(s.grid.SettingKeys(), func(key string) bool {
			return strings.HasPrefix(key, l.Agents[agent]+".") || strings.HasPrefix(key, s.plan.Cells[0].Entries[agent].Agent+".")
		})
	}
	for i, m := range s.measures[:len(l.Agents)] {
		// Of two win rates, one says it all.
		if len(l.Agents) > 2 || len(l.Agents) == 2 && len(s.shown) == 0 && (varied(i) || !varied(1)) {
			show(m.Name)
		}
	}
	if l.Metric(metrics.Minutes) >= 0 {
		show(metrics.Minutes)
	} else {
		show(metrics.Moves)
	}
	show(results.SeatGap)
	if len(l.Endings) > 2 { // the last is a forfeit
		show(results.EndingPrefix + l.Endings[0])
	}
	return nil
}

func (s *sweep) Conclude(tallies []*results.Tally) *results.Finding {
	s.pair()
	cells := s.cells(tallies)
	games, digest := grid.Total(tallies)
	first := &s.plan.Cells[0]
	f := &results.Finding{
		Title: fmt.Sprintf("%s: a sweep of %s", first.Title, results.List(s.grid.Nouns())),
		Facts: append(s.facts(),
			results.Fact{Name: "base", Value: s.baseName()},
			results.Fact{Name: "games", Value: fmt.Sprintf("%s in %s on shared deals, seed %d, digest %s",
				results.Count(games), results.Plural(int64(len(cells)), "cell"), first.Seed, digest)}),
		Notes: s.grid.Gather(func(i int) []string {
			return slices.Concat(s.plan.Cells[i].Notes, metrics.Notes(&s.plan.Cells[i].Layout))
		}),
		Warnings: s.grid.Gather(func(i int) []string { return cells[i].Warnings }),
		Sheet:    s.sheet(cells),
		Data:     &Result{Game: first.Game, Seed: first.Seed, Games: games, Digest: digest, Cells: cells},
	}
	if games == 0 {
		f.Verdict = []string{"No game was finished."}
		return f
	}
	f.Verdict, f.Tables, f.Charts = s.verdict(cells), append(s.tables(cells), match.Glossary(&first.Layout)), s.charts(cells)
	if !s.sameSeats && len(s.grid.SettingKeys()) > 1 && !s.hasRivals() {
		f.Notes = append(f.Notes, "Some cells are compared with a base that has another number of seats, so their differences include the effect of that.")
	}
	if s.onlyRivalsDiffer() && slices.Equal(s.shown, []int{0}) {
		f.Facts = slices.DeleteFunc(f.Facts, func(fact results.Fact) bool { return fact.Name == "base" })
		f.Notes = append(f.Notes, "A gap counts as real or clear only after allowing for all the cells. --metric shows more; JSON and CSV have everything.")
		return f
	}
	f.Notes = append(f.Notes, "A star marks a difference too large for chance, even among all that this sweep compares. "+
		"Differences of shares are in percentage points. --metric chooses what is shown; JSON and CSV have everything.")
	return f
}

// facts says what all the cells have in common, and what varies.
func (s *sweep) facts() []results.Fact {
	first := s.plan.Cells[0]
	if !s.hasRivals() {
		return s.grid.Facts(&first)
	}
	first.Entries = first.Entries[:1]
	return slices.Insert(s.grid[1:].Facts(&first), 2, s.rivalFact())
}

func (s *sweep) cells(tallies []*results.Tally) []Cell {
	strict := results.Alpha / float64(max(s.compared(), 1)*len(s.measures))
	cells := make([]Cell, len(tallies))
	for i, t := range tallies {
		base := s.base(i)
		c := Cell{
			Setting: s.plan.Cells[i].Setting, Summary: t.Summary(), Base: s.plan.Cells[base].Setting,
			Differences: map[string]Difference{}, means: map[string]results.Estimate{},
			SameGames: base != i && t.Games() > 0 && t.Digest() == tallies[base].Digest(),
		}
		if s.hasRivals() {
			c.standing = standing(t, len(tallies))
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
				d := Difference{e, apart(e)}
				if d.Real {
					wide, _ := pairing.Difference(m, t, tallies[base], strict)
					d.Real = apart(wide)
				}
				c.Differences[m.Name] = d
				c.SameGames = c.SameGames && d.Mean == 0 // the same moves may be scored in another way
			}
		}
		cells[i] = c
	}
	return cells
}

func apart(e results.Estimate) bool { return e.CI[0] > 0 || e.CI[1] < 0 }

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
