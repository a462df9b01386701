package results

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Count writes a whole number with commas: 100,000.
func Count(n int64) string { return usage.Thousands(n) }

// Decimal writes a number with all its digits, and no exponent.
func Decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// Plural writes a count of things: 1 game, 2 games.
func Plural(n int64, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return Count(n) + " " + thing
}

// List joins names as a sentence does: a, b and c.
func List(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}

// Setting writes values as they are typed, in the order of their names. The
// checksum of every stored run depends on its exact text.
func Setting(values engine.Values) string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		pairs = append(pairs, name+"="+values.Text(name))
	}
	return strings.Join(pairs, " ")
}

// Number writes the mean and the interval with as many decimals as the
// interval's width deserves: "80.1" and "79.9 to 80.3".
func (e Estimate) Number() (mean, interval string) { return e.words(1, "", 0.3) }

// Score is Number with two decimals for a wider interval too, as a tenth of a chip a game is much.
func (e Estimate) Score() (mean, interval string) { return e.words(1, "", 3) }

// Percent is Number for a share: "70.1%" and "69.8% to 70.4%".
func (e Estimate) Percent() (mean, interval string) { return e.words(100, "%", 0.3) }

// Points is Number for a difference of shares, in percentage points.
func (e Estimate) Points() (mean, interval string) { return e.words(100, "", 0.3) }

// words gives a second decimal to an interval that is narrower than wide.
func (e Estimate) words(scale float64, unit string, wide float64) (mean, interval string) {
	decimals, width := 1, Round((e.CI[1]-e.CI[0])*scale)
	for _, narrow := range []float64{wide, 0.03, 0.003} {
		if width < narrow {
			decimals++
		}
	}
	write := func(x float64) string {
		if x *= scale; math.Abs(x) < math.Pow10(-decimals)/2 {
			x = 0 // never -0.0
		}
		return strconv.FormatFloat(x, 'f', decimals, 64) + unit
	}
	return write(e.Mean), write(e.CI[0]) + " to " + write(e.CI[1])
}

// Words writes an estimate of this metric as a percentage or a number.
func (m Metric) Words(e Estimate) (mean, interval string) {
	if m.Share {
		return e.Percent()
	}
	return e.Number()
}

// String gives the p-value as a paper would.
func (t Test) String() string {
	if t.P < 0.0001 {
		return "p < 0.0001"
	}
	return fmt.Sprintf("p = %.2g", t.P)
}
