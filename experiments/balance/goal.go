package balance

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
)

const maxGoals = 16

// A goal bounds the mean of a measure, or a quantile of a metric. A bound that is
// left out is infinite.
type goal struct {
	results.Measure
	lo, hi  float64
	metric  string  // the name without a quantile
	percent float64 // of the quantile, or 0 for the mean
	// estimate works the figure out from a tally.
	estimate func(t *results.Tally, alpha float64) (results.Estimate, bool)
	// lenient makes it pass unless it is known to fail.
	lenient bool
}

var quantile = regexp.MustCompile(`^(.+)\.(p\d+|median)$`)

// measure reads a goal's name, such as minutes or minutes.p90.
func (g *goal) measure(l *results.Layout, name string) (err error) {
	parts := quantile.FindStringSubmatch(usage.Fold(name))
	if g.Measure, err = grid.Measure(l, name); err == nil || parts == nil {
		m := g.Measure
		g.metric, g.estimate = m.Name, func(t *results.Tally, alpha float64) (results.Estimate, bool) { return t.Measure(m, alpha) }
		if m.Name == results.SeatGap {
			g.estimate = design.SeatGap // which goes by the payoff
		}
		return err
	}
	if g.Measure, err = grid.Measure(l, parts[1]); err != nil {
		return err
	}
	g.metric, g.percent = g.Name, map[string]float64{"p10": 10, "p50": 50, "p90": 90}[parts[2]]
	switch {
	case g.percent == 0:
		return usage.About("want", name, usage.Errorf("a goal can be on %[1]s.p10, %[1]s.p50 or %[1]s.p90", g.metric))
	case l.Metric(g.metric) < 0 || g.Per != "":
		return usage.About("want", name, usage.Errorf("%s is measured over many games rather than in each, so it has no quantiles", g.metric))
	}
	g.Name += "." + parts[2]
	g.Family = g.Name
	metric, percent := g.metric, g.percent
	g.estimate = func(t *results.Tally, alpha float64) (results.Estimate, bool) {
		return t.Quantile(metric, percent, alpha)
	}
	return nil
}

const bound = `\s*(?:([+-]?(?:\d{1,15}(?:\.\d{1,15})?|\.\d{1,15})(?:[eE][+-]?\d)?)\s*(%?))?\s*`

var bounds = regexp.MustCompile(`^` + bound + `\.\.` + bound + `$`)

// parseGoal reads METRIC=LO..HI.
func parseGoal(l *results.Layout, text string) (g goal, err error) {
	name, span, _ := grid.Cut(text)
	parts := bounds.FindStringSubmatch(span)
	if parts == nil || parts[1]+parts[3] == "" {
		return g, usage.Errorf("{want} must be METRIC=LO..HI with at least one bound, such as minutes=13..17 or seat_gap=..0.03, not %s", usage.Quote(text))
	}
	if err := g.measure(l, name); err != nil {
		return g, err
	}
	read := func(number, percent string, missing float64) float64 {
		x, err := strconv.ParseFloat(number, 64)
		if err != nil {
			return missing
		}
		if percent != "" {
			return results.RoundTo(x/100, 15)
		}
		return x
	}
	g.lo, g.hi = read(parts[1], parts[2], math.Inf(-1)), read(parts[3], parts[4], math.Inf(1))
	switch {
	case !g.Share && parts[2]+parts[4] != "":
		return g, usage.About("want", text, usage.Errorf("%s is no share, so it takes no %%", g.label()))
	case g.Share && (g.lo > 1 || g.hi > 1 && parts[3] != ""):
		return g, usage.About("want", text, usage.Errorf("%s is a share, so it cannot be over 100%%; three percent is 3%%", g.label()))
	case g.lo >= g.hi:
		return g, usage.About("want", text, usage.Errorf("the lower bound must be below the upper one, with room for an interval between them"))
	}
	return g, nil
}

func parseGoals(l *results.Layout, texts []string) ([]goal, error) {
	if len(texts) == 0 {
		return nil, usage.At("want", "", usage.See(usage.Errorf("balance needs a goal, such as {want} minutes=13..17 or {want} seat_gap=..0.03"), "metrics", l.Game))
	}
	if len(texts) > maxGoals {
		return nil, usage.Errorf("%d goals are too many; the limit is %d", len(texts), maxGoals)
	}
	goals, seen := make([]goal, len(texts)), map[string]bool{}
	for i, text := range texts {
		var err error
		if goals[i], err = parseGoal(l, text); err != nil {
			return nil, usage.At("want", text, err)
		}
		if seen[goals[i].Name] {
			return nil, usage.Errorf("{want} %s is given twice; put both bounds in one, as in minutes=13..17", goals[i].Name)
		}
		seen[goals[i].Name] = true
	}
	return goals, nil
}

func (g goal) judge(e results.Estimate) Verdict {
	switch {
	case e.CI[1] < g.lo || e.CI[0] > g.hi:
		return Fail
	case e.CI[0] >= g.lo && e.CI[1] <= g.hi || g.lenient:
		return Pass
	}
	return Undecided
}

// floored and capped report whether a bound binds: seat_gap=0..0.03 has no floor.
func (g goal) floored() bool { return g.lo > 0 || g.Signed && !math.IsInf(g.lo, -1) }
func (g goal) capped() bool  { return !math.IsInf(g.hi, 1) && (!g.Share || g.hi < 1) }

func (g goal) twoSided() bool { return g.floored() && g.capped() }

// timed reports whether a goal is counted in minutes, assumed or fitted.
func (g goal) timed() bool { return g.Assumed || len(g.ScaleCI) == 2 }

// atPace returns what the goal would ask if every move took factor times as long.
// The pace changes no move, so the games are the same.
func (g goal) atPace(factor float64) goal {
	if g.lenient = !g.timed(); g.timed() {
		g.lo, g.hi = g.lo/factor, g.hi/factor
	}
	return g
}

// outside says how far a value misses the goal, in units of the goal's width,
// or of its one bound.
func (g goal) outside(x float64) float64 {
	unit := 1.0
	switch {
	case g.twoSided():
		unit = g.hi - g.lo
	case g.floored() && g.lo != 0:
		unit = math.Abs(g.lo)
	case g.capped() && g.hi != 0:
		unit = math.Abs(g.hi)
	}
	return max(g.lo-x, x-g.hi, 0) / unit
}

// label is the goal's name in words.
func (g goal) label() string {
	words := strings.NewReplacer("_", " ", ".", " ").Replace(g.metric)
	if g.OfAgent() {
		words = g.Member + " " + strings.ReplaceAll(g.Family, "_", " ")
	}
	return words + map[float64]string{10: " (10th percentile)", 50: " (median)", 90: " (90th percentile)"}[g.percent]
}

// Words leaves the interval of a quantile open where too few games give it no upper
// end. Its figure then is 20 times the longest game or more.
func (g goal) Words(e results.Estimate) (mean, interval string) {
	mean, interval = g.Measure.Words(e)
	if g.percent != 0 && !g.Share && e.Mean > 0 && e.CI[1] >= e.Mean/results.Alpha {
		least, _, _ := strings.Cut(interval, " to ")
		return mean, least + " or more"
	}
	return mean, interval
}

// String says what the goal asks for: "minutes from 13 to 17".
func (g goal) String() string {
	write := func(x float64) string {
		if g.Share {
			return strconv.FormatFloat(results.Round(100*x), 'f', -1, 64) + "%"
		}
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	switch {
	case math.IsInf(g.lo, -1):
		return fmt.Sprintf("%s at most %s", g.label(), write(g.hi))
	case math.IsInf(g.hi, 1):
		return fmt.Sprintf("%s at least %s", g.label(), write(g.lo))
	}
	return fmt.Sprintf("%s from %s to %s", g.label(), write(g.lo), write(g.hi))
}
