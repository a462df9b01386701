package sweep

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/results"
)

const (
	interval = "95% interval"
	// Up to this many comparisons each get a table of all measures.
	fewCompared = 2
	// A table of more cells than this is left to the report.
	longTable = 200
)

// words writes a difference with its sign, and a star if it is real.
func (d Difference) words(m results.Measure) (mean, ci string) {
	if mean, ci = d.Number(); m.Share {
		mean, ci = d.Points()
	}
	if !strings.HasPrefix(mean, "-") {
		mean = "+" + mean
	}
	if d.Real {
		mean += "*"
	}
	return mean, ci
}

// change writes the cell's difference from its base, for a table.
func (c Cell) change(m results.Measure) (mean, ci string) {
	d, ok := c.Differences[m.Name]
	switch {
	case !ok:
		return "-", ""
	case c.SameGames:
		return "0", "same games"
	}
	return d.words(m)
}

func (s *sweep) settingRow(c Cell) (values []string) {
	for _, key := range s.grid.SettingKeys() {
		values = append(values, c.Setting.Text(key))
	}
	return values
}

// tables leads with an overview, or with the measures that were asked for.
func (s *sweep) tables(cells []Cell, o outline) (tables []results.Table) {
	if s.hasRivals() {
		tables = s.rivalTables(cells)
	}
	if !s.metricsChosen() && !s.onlyRivalsDiffer() {
		tables = append(tables, s.overview(cells, s.featured(o)))
	}
	if n := s.compared(); n > 0 && n <= fewCompared && !s.metricsChosen() && !s.hasRivals() {
		for i := range cells {
			if s.base(i) != i {
				tables = append(tables, s.cellTable(cells, i))
			}
		}
		return tables
	}
	for _, m := range s.featured(o) {
		if !s.onlyRivalsDiffer() || m.Name != s.measures[s.payoff()].Name {
			t := s.measureTable(cells, m)
			t.Detail = !s.metricsChosen() || !slices.ContainsFunc(s.shown, func(j int) bool { return s.measures[j].Name == m.Name })
			tables = append(tables, t)
		}
	}
	return tables
}

// featured lists the measures that get a table and charts: those that the short
// answer tells of, and then the others that are shown.
func (s *sweep) featured(o outline) (measures []results.Measure) {
	for _, c := range o.told {
		if !s.metricsChosen() {
			measures = append(measures, c.m)
		}
	}
	for _, j := range s.shown {
		if !slices.ContainsFunc(measures, func(m results.Measure) bool { return m.Name == s.measures[j].Name }) {
			measures = append(measures, s.measures[j])
		}
	}
	return measures
}

// overview has a row for each cell, with the first few measures.
func (s *sweep) overview(cells []Cell, measures []results.Measure) results.Table {
	const mostRows, mostMeasures = 20, 4
	measures = measures[:min(len(measures), mostMeasures)]
	t := results.Table{
		Title: "Each setting, with * for a clear change from " + s.baseName(), Columns: []string{"setting"},
		Detail: len(cells) > mostRows || s.hasRivals(), Long: len(cells) > longTable,
	}
	for _, c := range cells {
		t.Rows = append(t.Rows, []string{c.Name})
	}
	for _, m := range measures {
		t.Columns = append(t.Columns, heading(m))
		words := meanWords(cells, m)
		for i, c := range cells {
			text := words(i)
			if c.Differences[m.Name].Real {
				text += "*"
			}
			t.Rows[i] = append(t.Rows[i], text)
		}
	}
	return t
}

// heading names a measure briefly: "greedy win rate", "ending bones", "any knockout".
func heading(m results.Measure) string {
	if m.OfAgent() {
		return m.Member + " " + spaced(m.Family)
	}
	return strings.TrimSpace(spaced(m.Family) + " " + m.Member)
}

// meanWords writes a measure's mean in any cell, all with as many decimals.
func meanWords(cells []Cell, m results.Measure) func(cell int) string {
	var widest float64
	for _, c := range cells {
		ci := c.means[m.Name].CI
		widest = max(widest, ci[1]-ci[0])
	}
	return func(cell int) string {
		e, ok := cells[cell].means[m.Name]
		if !ok {
			return "-"
		}
		mean, _ := m.Words(results.Estimate{Mean: e.Mean, CI: [2]float64{0, widest}})
		return mean
	}
}

// cellTable sets one cell beside its base, in every measure.
func (s *sweep) cellTable(cells []Cell, i int) results.Table {
	base := s.base(i)
	t := results.Table{
		Title:   fmt.Sprintf("%s against the base, %s", s.grid.Name(i, -1), s.grid.Name(base, -1)),
		Columns: []string{"metric", "base", "this", "difference", interval}, Detail: true,
	}
	for _, m := range s.measures {
		if _, ok := cells[i].Differences[m.Name]; ok && (!m.OfAgent() || len(cells[i].Agents) > 1) {
			before, _ := m.Words(cells[base].means[m.Name])
			after, _ := m.Words(cells[i].means[m.Name])
			change, ci := cells[i].change(m)
			t.Rows = append(t.Rows, []string{grid.Label(m), before, after, change, ci})
		}
	}
	return t
}

// measureTable follows one measure through every cell.
func (s *sweep) measureTable(cells []Cell, m results.Measure) results.Table {
	t := results.Table{
		Title: grid.Label(m) + ", with * for a clear change from " + s.baseName(), Long: len(cells) > longTable,
		Columns: append(s.grid.SettingKeys(), "mean", interval, "from base", interval),
	}
	for _, c := range cells {
		if e, ok := c.means[m.Name]; ok {
			mean, ci := m.Words(e)
			change, changeCI := c.change(m)
			t.Rows = append(t.Rows, append(s.settingRow(c), mean, ci, change, changeCI))
		}
	}
	return t
}
