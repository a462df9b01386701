package sweep

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/results"
)

// charts draws curves, or bars where nothing lies between the settings, and for
// more than one axis heat maps of the means and of the differences.
func (s *sweep) charts(cells []Cell, o outline) (charts []results.Chart) {
	l := &s.plan.Cells[0].Layout
	note := fmt.Sprintf("%s, %s a setting", l.Title, results.Plural(s.N, "game"))
	keep := func(c results.Chart, ok bool) {
		if ok && !slices.ContainsFunc(charts, func(other results.Chart) bool { return other.Name == c.Name }) {
			charts = append(charts, c)
		}
	}
	series := func(label string, m results.Measure) grid.Series {
		return grid.Series{Label: label, At: func(i int) (results.Estimate, bool) {
			e, ok := cells[i].means[m.Name]
			return e, ok
		}}
	}
	featured, asBars := s.featured(o), len(s.grid[s.grid.Across()].Numbers()) < 3 || s.grid[s.grid.Across()].Flag != "vary"
	for _, m := range featured {
		title := topicOf(l, m).subject(m)
		name, scale := grid.FileName(l, m), results.Axis{Label: grid.Label(m), Percent: m.Share}
		curves := results.Chart{Name: name, Title: title, Note: note + "; bands are 95% intervals", Y: scale}
		seatsMatter := s.hasRivals() && s.grid.Has(grid.Players) // to the fair share
		if m.IsWinRate() && !seatsMatter {
			curves.Marks = []results.Mark{{Label: "fair share", From: 1 / float64(len(l.Agents)), OnY: true}}
		}
		lines := []grid.Series{series("", m)}
		if len(s.grid) == 1 && m.Member != "" { // there is room for every agent, or every ending
			lines = nil
			others := s.measures
			if asBars {
				others = featured
			}
			for _, other := range others {
				if other.Family == m.Family && other.Member != "" {
					lines = append(lines, series(other.Member, other))
				}
			}
			family := results.Measure{Metric: results.Metric{Name: m.Family}}
			if curves.Name = strings.ReplaceAll(m.Family, "_", "-") + "s"; len(lines) > 1 {
				curves.Title, curves.Y.Label = s.grid.Title(family), m.Family
			}
		}
		draw := s.grid.Curves
		if asBars {
			draw, curves.Note = s.grid.Bars, note+"; whiskers are 95% intervals"
		}
		curves, ok := draw(curves, lines...)
		if ok && !asBars && m.IsWinRate() && seatsMatter && curves.X.Label == grid.Players {
			fair, _ := s.grid.Curves(results.Chart{}, grid.Series{At: func(i int) (results.Estimate, bool) {
				return results.Estimate{Mean: 1 / float64(cells[i].Players)}, true
			}})
			curves.Curves = append(curves.Curves, results.Curve{Label: "fair share", Points: fair.Curves[0].Points})
		}
		keep(curves, ok)
		if len(s.grid) == 1 {
			continue
		}
		keep(s.grid.Heat(results.Chart{Name: name + "-map", Title: title, Note: note, Detail: ok}, results.Heat{Scale: scale},
			func(i int) results.HeatCell {
				e, ok := cells[i].means[m.Name]
				text, _ := m.Words(e)
				return results.HeatCell{Value: e.Mean, Text: text, Empty: !ok}
			}))
		if s.onlyRivalsDiffer() {
			continue
		}
		keep(s.grid.Heat(results.Chart{Name: name + "-change", Title: grid.Heading(m) + ": difference from " + s.baseName(), Note: note + "; a star marks more than chance", Detail: true},
			results.Heat{Scale: scale, Mid: new(0.0)},
			func(i int) results.HeatCell {
				if s.base(i) == i {
					return results.HeatCell{Text: "base"}
				}
				d, ok := cells[i].Differences[m.Name]
				text, _ := d.words(m)
				return results.HeatCell{Value: d.Mean, Text: text, Empty: !ok, Strong: d.Real}
			}))
	}
	return charts
}
