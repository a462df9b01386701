package sweep

import (
	"fmt"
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

func (s *sweep) tables(cells []Cell) (tables []results.Table) {
	if s.hasRivals() {
		tables = s.rivalTables(cells)
	} else if n := s.compared(); n > 0 && n <= fewCompared && len(s.plan.Spec.Options["metric"]) == 0 {
		for i := range cells {
			if s.base(i) != i {
				tables = append(tables, s.cellTable(cells, i))
			}
		}
		return tables
	}
	for _, j := range s.shown {
		if j > 0 || !s.onlyRivalsDiffer() {
			tables = append(tables, s.measureTable(cells, s.measures[j]))
		}
	}
	return tables
}

// cellTable sets one cell beside its base, in every measure.
func (s *sweep) cellTable(cells []Cell, i int) results.Table {
	base := s.base(i)
	t := results.Table{
		Title:   fmt.Sprintf("%s against the base, %s", s.grid.Name(i, -1), s.grid.Name(base, -1)),
		Columns: []string{"metric", "base", "this", "difference", interval},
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
		Title: grid.Label(m), Long: len(cells) > longTable,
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
