package grid

import (
	"math/big"
	"regexp"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Limits on --vary, besides that on cells.
const (
	maxAxes = 8
	maxText = 100_000
)

// An Axis is one --vary: a key and its values, as they are written.
type Axis struct {
	Key    string
	Values []string
	// Parts is set where each value names a whole setting, and lists its keys.
	Parts []string
	// Flag and Typed are the flag that asked for the axis, and its text.
	Flag, Typed string
}

// Blame points bad input at the axis.
func (a Axis) Blame(err error) error { return usage.At(a.Flag, a.Typed, err) }

// Name writes the axis's value at a position as it is typed: bones=12.
func (a Axis) Name(v int) string {
	if a.Parts != nil {
		return a.Values[v]
	}
	return a.Key + "=" + a.Values[v]
}

// A number's thousands may be set apart by dots or commas, and then 1.000..5.000
// would run from 1 to 5, and 1,000 would be 1 and 0.
var thousands = regexp.MustCompile(`(?:^|[=,:\s]|\.\.)([1-9]\d{0,2}(?:\.\d{3}|,0\d\d)+)(?:$|[,:\s]|\.\.)`)

// checkWhole refuses such numbers on an axis of whole ones.
func (a Axis) checkWhole() error {
	if _, list, _ := Cut(a.Typed); a.Flag == "vary" && thousands.MatchString(list) {
		number := thousands.FindStringSubmatch(list)[1]
		return usage.Errorf("{vary} %s takes whole numbers without separators, not %s; write %s", a.Key, number, strings.NewReplacer(".", "", ",", "").Replace(number))
	}
	return nil
}

const decimal = `\s*([+-]?(?:\d{1,15}(?:\.\d{1,15})?|\.\d{1,15}))\s*`

var (
	span = regexp.MustCompile(`^` + decimal + `\.\.` + decimal + `(?::` + decimal + `)?$`)
	// A path such as ../a.json is a plain value, but 6.. is a range gone wrong.
	brokenSpan = regexp.MustCompile(`^[^/\\]*\.\.[^/\\]*$`)
)

// Cut splits KEY=VALUE at its last equals sign, as a label may hold one too.
func Cut(text string) (key, value string, ok bool) {
	at := strings.LastIndex(text, "=")
	if at < 0 {
		return "", "", false
	}
	key, value = strings.TrimSpace(text[:at]), strings.TrimSpace(text[at+1:])
	return key, value, key != "" && value != ""
}

// parseAxis reads KEY=VALUES, where VALUES lists values and ranges.
func parseAxis(text string) (Axis, error) {
	if len(text) > maxText {
		return Axis{}, usage.Errorf("{vary} %s is too long; the limit is %d characters", usage.Quote(text), maxText)
	}
	key, list, ok := Cut(text)
	if !ok {
		return Axis{}, usage.Errorf("{vary} must be KEY=VALUES, such as bones=6..24, greedy.noise=0..1:0.25 or cats=0,1, not %s", usage.Quote(text))
	}
	axis := Axis{Key: key, Flag: "vary", Typed: text}
	for _, item := range option.Split(list) {
		var err error
		if axis.Values, err = expand(axis.Values, item); err != nil {
			return Axis{}, usage.About("vary", text, err)
		}
	}
	return axis, nil
}

// expand appends a value, or those of a range. It steps in exact decimals, so
// that 0..0.3:0.1 ends at 0.3.
func expand(values []string, item string) ([]string, error) {
	tooMany := usage.Errorf("that is too many values; the limit is %d", runner.MaxCells)
	parts := span.FindStringSubmatch(item)
	switch {
	case item == "":
		return nil, usage.Errorf("a value is empty")
	case len(values) == runner.MaxCells:
		return nil, tooMany
	case parts == nil && brokenSpan.MatchString(item):
		return nil, usage.Errorf("a range is FROM..TO or FROM..TO:STEP, such as 6..24 or 0..1:0.25")
	case parts == nil:
		return append(values, item), nil
	}
	var numbers [3]*big.Rat
	decimals := 0
	for i, text := range parts[1:] {
		if text == "" {
			text = "1"
		}
		numbers[i], _ = new(big.Rat).SetString(text)
		places, _ := numbers[i].FloatPrec()
		decimals = max(decimals, places)
	}
	from, to, step := numbers[0], numbers[1], numbers[2]
	switch {
	case parts[3] == "" && decimals > 0:
		return nil, usage.Errorf("a range of fractions needs a step, as in 0..0.5:0.1")
	case step.Sign() <= 0:
		return nil, usage.Errorf("the step must be more than 0")
	case from.Cmp(to) > 0:
		return nil, usage.Errorf("a range goes from low to high, as in %s..%s", parts[2], parts[1])
	}
	for x := from; x.Cmp(to) <= 0; x.Add(x, step) {
		if len(values) == runner.MaxCells {
			return nil, tooMany
		}
		places, _ := x.FloatPrec()
		values = append(values, x.FloatString(places))
	}
	return values, nil
}
