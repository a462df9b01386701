package grid

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// Measure finds a measure by the name that a user typed.
func Measure(l *results.Layout, name string) (results.Measure, error) {
	var names []string
	for _, m := range l.Measures() {
		names = append(names, m.Name)
	}
	if i := findKey(names, name); i >= 0 {
		return l.Measures()[i], nil
	}
	if family := usage.Fold(name); slices.Contains(names, l.Agents[0]+"."+family) {
		return results.Measure{}, usage.Errorf("%s is measured per agent; name one, as in %s.%s", family, l.Agents[0], family)
	}
	return results.Measure{}, usage.See(usage.Unknown("metric", name, l.Game, names), "metrics", l.Game)
}

// Facts says what all the cells have in common, and what varies.
func (g Grid) Facts(c *sim.Cell) []results.Fact {
	rules := maps.Clone(c.Rules)
	var varied, agents []string
	for _, key := range g.SettingKeys() {
		delete(rules, key)
	}
	for _, axis := range g {
		all := make([]int, len(axis.Values))
		for v := range all {
			all[v] = v
		}
		varied = append(varied, fmt.Sprintf("%s %s (%s)", axis.Key, axis.Words(all), results.Plural(int64(len(all)), "value")))
	}
	game := c.Game
	if !g.Has(Players) {
		game += fmt.Sprintf(" players=%d", c.Players)
	}
	for _, e := range c.Entries {
		e.Params = maps.Clone(e.Params)
		for param := range e.Params {
			byName := g.Has(e.Agent+"."+param) && (e.Label == e.Agent || !slices.Contains(c.Agents, e.Agent))
			if byName || g.Has(e.Label+"."+param) {
				e.Params[param] = "*"
			}
		}
		agents = append(agents, e.Labelled())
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
	most := 8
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
	for _, in := range cells {
		if len(in) == g.Size() { // what all cells say, such as how playtests were read, is never cut
			most++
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
