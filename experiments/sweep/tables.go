package sweep

import (
	"cmp"
	"fmt"
	"math"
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

// verdict says how far each shown measure moves, and whether that is real.
func (s *sweep) verdict(cells []Cell) []string {
	var moved, still []string
	for _, j := range s.shown {
		m := s.measures[j]
		var measured, compared, differing []int
		for i, c := range cells {
			if _, ok := c.means[m.Name]; ok {
				measured = append(measured, i)
			}
			if d, ok := c.Differences[m.Name]; ok {
				if compared = append(compared, i); d.Real {
					differing = append(differing, i)
				}
			}
		}
		change := func(i int) string {
			mean, ci := cells[i].Differences[m.Name].words(m)
			if mean = strings.TrimSuffix(mean, "*"); m.Share {
				mean += " points"
			}
			return fmt.Sprintf("%s (%s) at %s", mean, ci, s.grid.Name(i, -1))
		}
		value := func(i int) string {
			mean, _ := m.Words(cells[i].means[m.Name])
			return mean + " at " + s.grid.Name(i, -1)
		}
		inCells := fmt.Sprintf("differs from the base by more than chance in %d of %d cells", len(differing), len(compared))
		switch {
		case len(compared) == 0:
		case len(differing) == 0 && len(compared) == 1:
			still = append(still, fmt.Sprintf("%s changes by %s, which could be chance, given how much a sweep compares.", m.Name, change(compared[0])))
		case len(differing) == 0:
			_, widest := extremes(compared, func(i int) float64 { return math.Abs(cells[i].Differences[m.Name].Mean) })
			still = append(still, fmt.Sprintf("%s differs from the base by no more than chance could give; the largest change is %s.", m.Name, change(widest)))
		case len(compared) == 1:
			moved = append(moved, fmt.Sprintf("%s changes by %s, which is too much for chance.", m.Name, change(compared[0])))
		case len(s.pinned) < len(s.grid): // with many bases, the means say little of the change
			low, high := extremes(compared, func(i int) float64 { return cells[i].Differences[m.Name].Mean })
			moved = append(moved, fmt.Sprintf("%s %s. The change runs from %s to %s.", m.Name, inCells, change(low), change(high)))
		default:
			low, high := extremes(measured, func(i int) float64 { return cells[i].means[m.Name].Mean })
			moved = append(moved, fmt.Sprintf("%s runs from %s to %s, and %s.", m.Name, value(low), value(high), inCells))
		}
	}
	if len(moved)+len(still) == 0 {
		return []string{"There is no second cell with games to compare with the base."}
	}
	return append(moved, still...)
}

// extremes returns the cells with the least and the greatest value.
func extremes(cells []int, value func(cell int) float64) (low, high int) {
	byValue := func(a, b int) int { return cmp.Compare(value(a), value(b)) }
	return slices.MinFunc(cells, byValue), slices.MaxFunc(cells, byValue)
}

func (s *sweep) tables(cells []Cell) (tables []results.Table) {
	if n := s.compared(); n > 0 && n <= fewCompared && len(s.plan.Spec.Options["metric"]) == 0 {
		for i := range cells {
			if s.base(i) != i {
				tables = append(tables, s.cellTable(cells, i))
			}
		}
		return tables
	}
	for _, j := range s.shown {
		tables = append(tables, s.measureTable(cells, s.measures[j]))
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
		if d, ok := cells[i].Differences[m.Name]; ok && (!m.OfAgent() || len(cells[i].Agents) > 1) {
			before, _ := m.Words(cells[base].means[m.Name])
			after, _ := m.Words(cells[i].means[m.Name])
			change, ci := d.words(m)
			t.Rows = append(t.Rows, []string{grid.Label(m), before, after, change, ci})
		}
	}
	return t
}

// measureTable follows one measure through every cell.
func (s *sweep) measureTable(cells []Cell, m results.Measure) results.Table {
	t := results.Table{
		Title: grid.Label(m), Long: len(cells) > longTable,
		Columns: append(s.grid.Keys(), "mean", interval, "from base", interval),
	}
	for i, c := range cells {
		if e, ok := c.means[m.Name]; ok {
			mean, ci := m.Words(e)
			change, changeCI := "-", ""
			if d, ok := c.Differences[m.Name]; ok {
				change, changeCI = d.words(m)
			}
			t.Rows = append(t.Rows, append(s.grid.Row(i), mean, ci, change, changeCI))
		}
	}
	return t
}
