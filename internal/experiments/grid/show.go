package grid

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/internal/results"
	"github.com/bluffsim/bluffsim/internal/run"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Past these, a picture says less than the table.
const (
	maxCurves = 8
	maxRows   = 60
)

// Measure finds a measure by the name that a user typed.
func Measure(l *results.Layout, name string) (results.Measure, error) {
	var names []string
	for _, m := range l.Measures() {
		if usage.Fold(m.Name) == usage.Fold(name) {
			return m, nil
		}
		names = append(names, m.Name)
	}
	if family := usage.Fold(name); slices.Contains(names, l.Agents[0]+"."+family) {
		return results.Measure{}, usage.Errorf("%s is measured per agent; name one, as in %s.%s", family, l.Agents[0], family)
	}
	return results.Measure{}, usage.Errorf("%w See: simulate list metrics --game %s", usage.Unknown("metric", name, l.Game, names), l.Game)
}

// Facts says what all the cells have in common, and what varies.
func (g Grid) Facts(c *run.Cell) []results.Fact {
	rules := maps.Clone(c.Rules)
	var varied, agents []string
	for _, axis := range g {
		delete(rules, axis.Key)
		all := make([]int, len(axis.Values))
		for v := range all {
			all[v] = v
		}
		varied = append(varied, fmt.Sprintf("%s %s (%s)", axis.Key, axis.Words(all), results.Plural(int64(len(all)), "value")))
	}
	game := c.Game
	if g.Find(Players) < 0 {
		game += fmt.Sprintf(" players=%d", c.Players)
	}
	for _, e := range c.Entries {
		e.Params = maps.Clone(e.Params)
		for param := range e.Params {
			byName := g.Find(e.Agent+"."+param) >= 0 && (e.Label == e.Agent || !slices.Contains(c.Agents, e.Agent))
			if byName || g.Find(e.Label+"."+param) >= 0 {
				e.Params[param] = "*"
			}
		}
		agents = append(agents, e.String())
	}
	facts := []results.Fact{
		{Name: "game", Value: strings.TrimSpace(game + " " + results.Setting(rules))},
		{Name: "agents", Value: strings.Join(agents, ", ")},
	}
	if len(g) > 0 {
		facts = append(facts, results.Fact{Name: "varied", Value: strings.Join(varied, "; ")})
	}
	return facts
}

// Across returns the axis that pictures lay out from left to right: the longest.
func (g Grid) Across() int {
	across := 0
	for a, axis := range g {
		if more := len(axis.Values) - len(g[across].Values); more > 0 || more == 0 && axis.Key != Players {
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
	c.X = results.Axis{Label: g[across].Key, Names: g[across].Values}
	c.Y = results.Axis{Label: strings.Join(slices.Delete(g.Keys(), across, across+1), ", ")}
	for _, first := range lines {
		c.Y.Names = append(c.Y.Names, strings.Join(slices.Delete(g.Row(first), across, across+1), ", "))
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

// Label names a measure for a heading or an axis.
func Label(m results.Measure) string {
	if m.Assumed {
		return m.Name + " (assumed)"
	}
	return m.Name
}

// Gather joins the notes or warnings of many cells, each once. One that not
// all of them have is said to come from the first that has it.
func (g Grid) Gather(of func(cell int) []string) (joined []string) {
	const most = 8
	var texts []string
	cells := map[string][]int{}
	for cell := range g.Size() {
		for _, text := range of(cell) {
			if cells[text] == nil {
				texts = append(texts, text)
			}
			cells[text] = append(cells[text], cell)
		}
	}
	for _, text := range texts[:min(len(texts), most)] {
		switch in := cells[text]; {
		case len(in) == g.Size():
		case len(in) == 1:
			text = fmt.Sprintf("At %s: %s", g.Name(in[0], -1), text)
		default:
			text = fmt.Sprintf("At %s and %d more: %s", g.Name(in[0], -1), len(in)-1, text)
		}
		joined = append(joined, text)
	}
	if len(texts) > most {
		joined = append(joined, fmt.Sprintf("There are %d more like these, which the JSON has cell by cell.", len(texts)-most))
	}
	return joined
}

// Total counts the games in all cells, and gives one digest for them.
func Total(tallies []*results.Tally) (games int64, digest string) {
	var sum uint64
	for i, t := range tallies {
		games += t.Games()
		sum += t.Digest() * uint64(2*i+1) // so that it tells the cells apart
	}
	return games, results.FormatDigest(sum)
}
