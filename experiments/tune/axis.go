package tune

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/portable"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A range whose ends differ by this factor or more is searched on a log scale.
const logRatio = 50

// An axis is one parameter and the values that it may take. The search sees
// them as positions from 0 to 1.
type axis struct {
	key   string // AGENT.param
	agent int
	param string

	low, high float64 // of a range
	whole     bool
	list      []any // in place of a range
	unordered bool  // the list has words, of which none lies between two others
}

const number = `\s*([+-]?(?:\d{1,15}(?:\.\d{1,15})?|\.\d{1,15}))\s*`

var bareRange = regexp.MustCompile(`^` + number + `\.\.` + number + `$`)

// parseAxis reads AGENT.param=VALUES for one of a cell's agents. A range is
// whole unless one of its ends has a decimal point.
func parseAxis(text string, cell *sim.Cell) (a axis, err error) {
	key, values, ok := grid.Cut(text)
	if !ok {
		return a, usage.Errorf("write AGENT.param=LO..HI or AGENT.param=A,B,C, such as greedy.trap=0..1")
	}
	if err := a.resolve(key, cell); err != nil {
		return a, err
	}
	if ends := bareRange.FindStringSubmatch(values); ends != nil {
		a.low, _ = strconv.ParseFloat(ends[1], 64)
		a.high, _ = strconv.ParseFloat(ends[2], 64)
		if a.whole = !strings.Contains(ends[1]+ends[2], "."); a.low >= a.high {
			return a, usage.Errorf("a range goes from low to high, as in 0..1")
		}
		return a, nil
	}
	g, err := grid.Parse([]string{text}, maxChoices)
	if err != nil {
		return a, err
	}
	_, isText := cell.Entries[a.agent].Params[a.param].(string)
	numbers := slices.Sorted(slices.Values(g[0].Numbers()))
	a.unordered = numbers == nil || isText
	for i, value := range g[0].Values {
		if a.unordered {
			a.list = append(a.list, value)
		} else {
			a.list = append(a.list, numbers[i])
		}
	}
	return a, nil
}

const maxChoices = 1000

// resolve finds the agent and the parameter that a key names. The exact label
// comes first, then one in other letter case, then the name of the agent.
func (a *axis) resolve(key string, cell *sim.Cell) error {
	label, name := func(e agents.Entry) string { return e.Label }, func(e agents.Entry) string { return e.Agent }
	exact := func(a, b string) bool { return a == b }
	for _, way := range []struct {
		of    func(agents.Entry) string
		equal func(a, b string) bool
	}{{label, exact}, {label, strings.EqualFold}, {name, strings.EqualFold}} {
		var found []string
		for i, e := range cell.Entries {
			prefix := way.of(e) + "."
			if len(key) <= len(prefix) || !way.equal(key[:len(prefix)], prefix) {
				continue
			}
			a.agent, a.param, found = i, key[len(prefix):], append(found, e.Label)
			if _, known := e.Params[a.param]; !known && e.Params[usage.Fold(a.param)] != nil {
				a.param = usage.Fold(a.param)
			}
			a.key = prefix + a.param
		}
		if len(found) > 1 {
			return usage.Errorf("that could be %s or %s; name one by its label", found[0], found[1])
		} else if len(found) == 1 {
			return nil
		}
	}
	return usage.Advise(usage.Errorf("tune varies AGENT.param, where AGENT is one of %s", strings.Join(cell.Agents, ", ")), "For rules", "balance")
}

// declare reads an axis as a user typed it, and holds it to the parameter's
// declaration, which says whether a range is whole.
func declare(text string, cell *sim.Cell, game *engine.Spec, known []agents.Spec) (axis, error) {
	a, err := parseAxis(text, cell)
	if err != nil {
		return a, err
	}
	entry := cell.Entries[a.agent]
	spec, err := entry.Spec(known, game.Name)
	if err != nil {
		return a, err
	}
	params := spec.AllParams()
	var p engine.Param // none, for a bot's own key
	if i := slices.IndexFunc(params, func(p engine.Param) bool { return p.Name == a.param }); i >= 0 {
		p = params[i]
	}
	switch _, isText := p.Default.(string); {
	case p.Name == "as" || p.Name == "revision" || p.File:
		return a, usage.Advise(usage.Errorf("%s cannot be tuned", p.Name), "To compare such agents", "tournament")
	case a.list != nil:
	case isText || len(p.Choices) > 0:
		return a, usage.Errorf("%s takes %s, so give a list, as in %s=A,B", p.Name, p.Range(), a.key)
	case p.Default != nil:
		_, a.whole = p.Default.(int)
	default:
		given, _ := entry.Params[a.param].(float64)
		a.whole = a.whole && a.high-a.low > 1 && given == math.Trunc(given)
	}
	checked := a.list
	if a.list == nil {
		checked = []any{a.low, a.high}
	}
	for i, value := range checked {
		with, err := entry.With(known, game.Name, a.param, value)
		if err != nil {
			return a, err
		}
		checked[i] = with.Params[a.param]
		if slices.Contains(checked[:i], checked[i]) {
			return a, usage.Errorf("%s is listed twice", written(value))
		}
	}
	if len(checked) < 2 {
		return a, usage.Errorf("one value leaves nothing to choose; to fix it, write %s:%s=%s in {agents}", entry.Agent, a.param, written(checked[0]))
	}
	return a, nil
}

func (a *axis) fitsWith(earlier []axis, cell *sim.Cell) error {
	for _, other := range earlier {
		if other.agent != a.agent {
			return usage.Errorf("tune changes one agent, and the first {vary} is for %s", cell.Agents[other.agent])
		} else if other.param == a.param {
			return usage.Errorf("%s is given twice", a.key)
		}
	}
	return nil
}

func written(value any) string { return engine.Values{"": value}.Text("") }

// String writes the axis so that parseAxis reads the same.
func (a *axis) String() string {
	if a.list != nil {
		return a.key + "=" + option.Join(a.names())
	}
	end := func(x float64) string {
		if !a.whole && x == math.Trunc(x) {
			return written(x) + ".0"
		}
		return written(x)
	}
	return a.key + "=" + end(a.low) + ".." + end(a.high)
}

func (a *axis) names() (names []string) {
	for _, value := range a.list {
		names = append(names, written(value))
	}
	return names
}

func (a *axis) logScale() bool { return a.low > 0 && a.high >= logRatio*a.low }

// value returns the value nearest to a position. A real one is rounded, to at
// least a hundred steps.
func (a *axis) value(position float64) any {
	position = min(max(position, 0), 1)
	if a.list != nil {
		return a.list[int(math.Round(position*float64(len(a.list)-1)))]
	}
	x, step := a.low+float64(position*(a.high-a.low)), a.high-a.low
	if a.logScale() {
		x = a.low * portable.Exp(position*portable.Log(a.high/a.low))
		step = x
	}
	decimals := 0
	for ; !a.whole && step < 100 && decimals < 15; step *= 10 {
		decimals++
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'f', decimals, 64), 64)
	return results.RoundTo(min(max(x, a.low), a.high), 15) // never -0
}

// position is the inverse of value. ok is false for a value that is off the axis.
func (a *axis) position(value any) (_ float64, ok bool) {
	if a.list != nil {
		i := slices.Index(a.names(), written(value))
		return float64(i) / float64(len(a.list)-1), i >= 0
	}
	x, err := strconv.ParseFloat(written(value), 64)
	switch {
	case err != nil || !(x >= a.low && x <= a.high):
		return 0, false
	case a.logScale():
		return portable.Log(x/a.low) / portable.Log(a.high/a.low), true
	}
	return (x - a.low) / (a.high - a.low), true
}

// steps returns evenly spaced positions, each of another value: about n, or
// all of an unordered list.
func (a *axis) steps(n int) (positions []float64) {
	if a.unordered {
		n = len(a.list)
	}
	for i := range n {
		positions = append(positions, a.snap(float64(i)/float64(n-1)))
	}
	return slices.Compact(positions)
}

// snap moves a position to that of its value.
func (a *axis) snap(position float64) float64 {
	if a.list != nil {
		last := float64(len(a.list) - 1)
		return math.Round(min(max(position, 0), 1)*last) / last
	}
	position, _ = a.position(a.value(position))
	return position
}

// spread maps an even draw from 0 to 1 to a position, so that the first and the
// last of a few values are as likely as the others.
func (a *axis) spread(draw float64) float64 {
	values := float64(len(a.list))
	if a.list == nil && a.whole && !a.logScale() {
		values = a.high - a.low + 1
	}
	if values > 0 {
		draw = math.Floor(draw*values) / (values - 1)
	}
	return a.snap(draw)
}
