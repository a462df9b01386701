// Package grid turns --vary into cells, one for each combination of values,
// and draws what was measured in them. Sweep and balance share it.
package grid

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// Players is the key that varies the seat count.
const Players = "players"

// A Grid numbers the combinations of its axes' values from 0, with the last
// axis changing fastest. With no axes it has one cell.
type Grid []Axis

// Parse reads the values of --vary, which may make up to most cells.
func Parse(vary []string, most int) (Grid, error) {
	if len(vary) > maxAxes {
		return nil, usage.Errorf("{vary} is given %d times; the limit is %d", len(vary), maxAxes)
	}
	var g Grid
	for _, text := range vary {
		axis, err := parseAxis(text)
		if err != nil {
			return nil, usage.At("vary", text, err)
		}
		if g.Has(axis.Key) {
			return nil, axis.Blame(givenTwice(axis))
		}
		if g = append(g, axis); g.Size() > most {
			return nil, axis.Blame(usage.Errorf("the grid has %s cells or more; the limit is %s. Use fewer values or a larger step, as in bones=6..24:3",
				results.Count(int64(g.Size())), results.Count(int64(most))))
		}
	}
	return g, nil
}

func givenTwice(axis Axis) error {
	return usage.Errorf("%v %s is given twice; list all its values at once, as in bones=6..12,15", usage.Option(axis.Flag), usage.Quote(axis.Key))
}

// ErrPlan says that a stored plan does not fit its own command.
var ErrPlan = usage.Errorf("the run's cells do not match its options")

// Of returns the grid that a plan's first cells make, with its keys and values
// spelled as the cells have them.
func Of(vary []string, cells []sim.Cell) (Grid, error) {
	g, err := Parse(vary, runner.MaxCells)
	if err != nil {
		return nil, err
	}
	if len(cells) < g.Size() {
		return nil, ErrPlan
	}
	keys := slices.Sorted(maps.Keys(cells[0].Setting))
	for a := range g {
		if i := findKey(keys, g[a].Key); i >= 0 {
			g[a].Key = keys[i]
		}
		axis := g[a]
		for v := range axis.Values {
			axis.Values[v] = cells[g.With(0, a, v)].Setting.Text(axis.Key)
		}
	}
	return g, nil
}

// Size counts the cells.
func (g Grid) Size() int {
	size := 1
	for _, axis := range g {
		size *= len(axis.Values)
	}
	return size
}

// Find returns the position of a key's axis, or -1.
func (g Grid) Find(key string) int { return findKey(g.Keys(), key) }

// Has reports whether some axis sets this very key.
func (g Grid) Has(key string) bool {
	return slices.ContainsFunc(g.SettingKeys(), func(other string) bool { return sameKey(other, key) })
}

// sameKey minds the case only before the last dot, where an agent's label
// stands, since A and a can be two agents.
func sameKey(a, b string) bool {
	a, b = strings.TrimSpace(a), strings.TrimSpace(b)
	return strings.EqualFold(a, b) && a[:strings.LastIndex(a, ".")+1] == b[:strings.LastIndex(b, ".")+1]
}

// findKey returns the position of the same key or, failing that, of one that
// differs in case, or -1.
func findKey(keys []string, key string) int {
	if i := slices.IndexFunc(keys, func(other string) bool { return sameKey(other, key) }); i >= 0 {
		return i
	}
	return usage.Find(keys, key)
}

// At returns the position of a cell's value on an axis.
func (g Grid) At(cell, axis int) int { return cell / g[axis+1:].Size() % len(g[axis].Values) }

// With returns the cell that differs from this one only in its value on an axis.
func (g Grid) With(cell, axis, value int) int {
	return cell + (value-g.At(cell, axis))*g[axis+1:].Size()
}

// Value returns a cell's value on an axis.
func (g Grid) Value(cell, axis int) string { return g[axis].Values[g.At(cell, axis)] }

// Name writes a cell's setting as it is typed, but for one axis, which may be -1.
func (g Grid) Name(cell, without int) string {
	var pairs []string
	for a, axis := range g {
		if a != without {
			pairs = append(pairs, axis.Name(g.At(cell, a)))
		}
	}
	return strings.Join(pairs, " ")
}

// Keys lists the axes' keys.
func (g Grid) Keys() (keys []string) {
	for _, axis := range g {
		keys = append(keys, axis.Key)
	}
	return keys
}

// SettingKeys is Keys with the parts of an axis of whole settings in its place.
func (g Grid) SettingKeys() (keys []string) {
	for _, axis := range g {
		if axis.Parts == nil {
			keys = append(keys, axis.Key)
		}
		keys = append(keys, axis.Parts...)
	}
	return keys
}

// Nouns is SettingKeys for a sentence.
func (g Grid) Nouns() []string {
	keys := g.SettingKeys()
	if len(g) > 0 && g[0].Flag == "against" {
		keys[0] = "rival"
	}
	if len(keys) == 0 {
		return g.Keys()
	}
	return keys
}

// Index returns the position of a value, however it is spelled, or -1.
func (a Axis) Index(value string) int {
	x, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
	if numbers := a.Numbers(); numbers != nil && err == nil {
		return slices.Index(numbers, x)
	}
	return usage.Find(a.Values, value)
}

// Nearest is Index for a value that may be missing: the position of the nearest
// number, or of the first word.
func (a Axis) Nearest(value string) (nearest int) {
	x, _ := strconv.ParseFloat(value, 64)
	numbers := a.Numbers()
	for i, y := range numbers {
		if math.Abs(y-x) < math.Abs(numbers[nearest]-x) {
			nearest = i
		}
	}
	if i := a.Index(value); i >= 0 {
		return i
	}
	return nearest
}

// Numbers returns the values as numbers, or nil if they are words.
func (a Axis) Numbers() []float64 {
	numbers := make([]float64, len(a.Values))
	for i, value := range a.Values {
		var err error
		if numbers[i], err = strconv.ParseFloat(value, 64); err != nil || strings.ContainsAny(value, "nN") { // Inf, NaN
			return nil
		}
	}
	return numbers
}

// Words writes some of the axis's values, in its order, with runs joined up:
// "6 to 9 and 12".
func (a Axis) Words(positions []int) string {
	var parts []string
	numbers := a.Numbers()
	for from := 0; from < len(positions); {
		to := from
		for numbers != nil && to+1 < len(positions) && positions[to+1] == positions[to]+1 && numbers[positions[to+1]] > numbers[positions[to]] {
			to++
		}
		if to-from < 2 {
			to = from
			parts = append(parts, a.Values[positions[from]])
		} else {
			parts = append(parts, a.Values[positions[from]]+" to "+a.Values[positions[to]])
		}
		from = to + 1
	}
	return results.List(parts)
}
