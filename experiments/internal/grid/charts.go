package grid

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bluffsim/bluffsim/results"
)

// Past these, a picture says less than the table.
const (
	maxCurves = 8
	maxRows   = 60
)

// Across returns the axis that pictures lay out from left to right: the longest
// of those of --vary, if there are any.
func (g Grid) Across() int {
	across := 0
	for a, axis := range g {
		if more := len(axis.Values) - len(g[across].Values); more > 0 || more == 0 && axis.Key != Players || g[across].Flag != axis.Flag {
			across = a
		}
	}
	return across
}

// Lines returns the first cell of each line along an axis.
func (g Grid) Lines(axis int) (firsts []int) {
	for cell := range g.Size() {
		if g.At(cell, axis) == 0 {
			firsts = append(firsts, cell)
		}
	}
	return firsts
}

// A Series is something measured in each cell that has a value for it.
type Series struct {
	Label string
	At    func(cell int) (results.Estimate, bool)
}

// Curves draws each series along the longest axis, once for each combination
// of the other axes. ok is false if that makes no curve, or too many.
func (g Grid) Curves(c results.Chart, series ...Series) (_ results.Chart, ok bool) {
	across := g.Across()
	lines, numbers := g.Lines(across), g[across].Numbers()
	if len(lines)*len(series) > maxCurves {
		return c, false
	}
	c.X.Label = g[across].Key
	if len(numbers) < 3 {
		numbers, c.X.Names = nil, g[across].Values
	} else {
		c.X.Log = geometric(numbers)
	}
	for _, s := range series {
		for _, first := range lines {
			curve := results.Curve{Label: strings.TrimSpace(s.Label + " " + g.Name(first, across))}
			for v := range g[across].Values {
				point := results.Point{X: float64(v)}
				if numbers != nil {
					point.X = numbers[v]
				}
				if point.Estimate, ok = s.At(g.With(first, across, v)); ok {
					curve.Points = append(curve.Points, point)
				}
			}
			slices.SortFunc(curve.Points, func(a, b results.Point) int { return cmp.Compare(a.X, b.X) })
			if len(curve.Points) > 0 {
				c.Curves = append(c.Curves, curve)
			}
		}
	}
	return c, len(c.Curves) > 0
}

// Bars draws each series as a bar for each cell, given the chart that Curves would
// get. ok is false if that makes no bar, or too many.
func (g Grid) Bars(c results.Chart, series ...Series) (_ results.Chart, ok bool) {
	c.X, c.Y, c.Marks = c.Y, results.Axis{}, slices.Clone(c.Marks)
	for i := range c.Marks {
		c.Marks[i].OnY = false
	}
	for _, s := range series {
		for cell := range g.Size() {
			label := g.Name(cell, -1)
			if len(series) > 1 {
				label = s.Label + " at " + label
			}
			if e, ok := s.At(cell); ok {
				c.Bars = append(c.Bars, results.Bar{Label: label, Estimate: e})
			}
		}
	}
	return c, len(c.Bars) > 0 && len(c.Bars) <= maxRows
}

// geometric reports whether values such as 10, 100, 1000 want a log scale.
func geometric(numbers []float64) bool {
	x := slices.Sorted(slices.Values(numbers))
	return x[0] > 0 && x[len(x)-1] >= 16*x[0] && x[(len(x)-1)/2] < x[len(x)-1]/3
}

// Heat draws a heat map with the longest axis across, and a row for each
// combination of the others. ok is false if there are too many.
func (g Grid) Heat(c results.Chart, heat results.Heat, at func(cell int) results.HeatCell) (_ results.Chart, ok bool) {
	across := g.Across()
	lines := g.Lines(across)
	if len(lines) > maxRows {
		return c, false
	}
	c.X.Label, c.X.Names = g[across].Key, g[across].Values
	for _, first := range lines {
		var labels, values []string
		for a, axis := range g {
			if a != across {
				labels, values = append(labels, axis.Key), append(values, g.Value(first, a))
			}
		}
		c.Y.Label, c.Y.Names = strings.Join(labels, ", "), append(c.Y.Names, strings.Join(values, ", "))
		row := make([]results.HeatCell, len(g[across].Values))
		for v := range row {
			row[v] = at(g.With(first, across, v))
		}
		heat.Cells = append(heat.Cells, row)
	}
	c.Heat = &heat
	return c, true
}

var notInFileName = regexp.MustCompile(`[^a-z0-9]+`)

// FileName names a measure's chart. An agent's label is the user's text, so
// its position stands in for it.
func FileName(l *results.Layout, m results.Measure) string {
	name := m.Name
	if m.OfAgent() {
		name = fmt.Sprintf("%s-agent-%d", m.Family, slices.Index(l.Agents, m.Member)+1)
	}
	return notInFileName.ReplaceAllString(strings.ToLower(name), "-")
}

var spaced = strings.NewReplacer("_", " ", ".", " ")

// Heading words a measure for a chart's title. The axes keep the names that are typed.
func Heading(m results.Measure) string {
	words := spaced.Replace(m.Name)
	switch {
	case m.OfAgent():
		words = spaced.Replace(m.Family) + " of " + m.Member
	case m.Member != "":
		words = "share of the ending " + m.Member
	}
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:]
}

// Title is the title of a chart of a measure over the whole grid.
func (g Grid) Title(m results.Measure) string {
	return Heading(m) + " by " + spaced.Replace(results.List(g.Nouns()))
}
