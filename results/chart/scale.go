package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/results"
)

// A scale maps the values of an axis to places on the sheet.
type scale struct {
	results.Axis
	lo, hi   float64 // the values at its ends
	from, to float64 // the places of its ends
	whole    bool    // it has seen only whole numbers
	ticks    []float64
}

func newScale(axis results.Axis) *scale {
	axis.Log = axis.Log && len(axis.Names) == 0
	return &scale{Axis: axis, lo: math.Inf(1), hi: math.Inf(-1), whole: !axis.Percent}
}

// shows reports whether a value has a place. The bounds keep every difference
// and ratio of two values finite.
func (s *scale) shows(v float64) bool { return math.Abs(v) < 1e100 && (!s.Log || v > 1e-100) }

func (s *scale) include(values ...float64) {
	for _, v := range values {
		if s.shows(v) {
			s.lo, s.hi, s.whole = min(s.lo, v), max(s.hi, v), s.whole && v == math.Trunc(v)
		}
	}
}

func (s *scale) includeEstimate(e results.Estimate) {
	lo, hi := interval(e)
	s.include(e.Mean, lo, hi)
}

func (s *scale) includeMarks(marks []results.Mark, onY bool) {
	for _, m := range marks {
		if m.OnY == onY {
			s.include(m.From)
			if m.To > m.From {
				s.include(m.To)
			}
		}
	}
}

// interval returns the ends of an error bar, which an exact value lacks.
func interval(e results.Estimate) (lo, hi float64) {
	if e.CI == [2]float64{} || math.IsNaN(e.CI[0]) || math.IsNaN(e.CI[1]) {
		return e.Mean, e.Mean
	}
	return e.CI[0], e.CI[1]
}

// divide chooses up to about n ticks. It widens the scale to end on ticks if
// rounded is set, and in any case to have some width.
func (s *scale) divide(n int, rounded bool) {
	s.ticks = nil
	if len(s.Names) > 0 {
		s.lo, s.hi = -0.5, float64(len(s.Names))-0.5
		for i := range s.Names {
			s.ticks = append(s.ticks, float64(i))
		}
		return
	}
	if s.lo > s.hi {
		s.include(1)
	}
	if size := max(math.Abs(s.lo), math.Abs(s.hi)); s.hi-s.lo <= max(size*1e-9, 1e-100) {
		switch {
		case s.Log:
			s.lo, s.hi = s.lo/2, s.hi*2
		case size < 1e-90:
			s.lo, s.hi = 0, 1
		case s.Percent && s.hi == 1:
			s.lo = 0.9
		default:
			s.lo, s.hi = s.lo-size/10, s.hi+size/10
		}
	}
	if s.Log {
		s.ticks = logTicks(s.lo, s.hi, max(n, 2))
	} else {
		s.ticks = evenTicks(s.lo, s.hi, max(n, 2), s.whole)
	}
	if rounded {
		s.lo, s.hi = min(s.lo, s.ticks[0]), max(s.hi, s.ticks[len(s.ticks)-1])
	}
	slack := min(s.hi-s.lo, math.Abs(s.lo)+math.Abs(s.hi)) * 1e-9
	if s.Log {
		slack = s.lo * 1e-9
	}
	s.ticks = slices.DeleteFunc(s.ticks, func(t float64) bool { return t < s.lo-slack || t > s.hi+slack })
}

// evenTicks covers a range in steps of 1, 2 or 5 times a power of ten.
func evenTicks(lo, hi float64, n int, whole bool) (ticks []float64) {
	least := (hi - lo) / float64(n)
	unit := math.Pow10(int(math.Floor(math.Log10(least))))
	step := 10 * unit
	for _, m := range []float64{5, 2, 1} {
		if m*unit >= least*(1-1e-9) {
			step = m * unit
		}
	}
	if whole {
		step = max(step, 1)
	}
	for i := math.Floor(lo/step + 1e-9); i <= math.Ceil(hi/step-1e-9); i++ {
		ticks = append(ticks, i*step)
	}
	return ticks
}

// logTicks covers a range with 1, 2, 5, 10 and so on, or with powers of ten.
func logTicks(lo, hi float64, n int) (ticks []float64) {
	first, last := int(math.Floor(math.Log10(lo)+1e-9)), int(math.Ceil(math.Log10(hi)-1e-9))
	if decades := math.Log10(hi / lo); decades < 0.5 {
		return slices.DeleteFunc(evenTicks(lo, hi, max(n-2, 3), false), func(t float64) bool { return t <= 0 })
	} else if 3*decades > float64(n)+1 && decades > 1.7 {
		step := (last-first-1)/(n+1) + 1
		for power := first; power < last+step; power += step {
			ticks = append(ticks, math.Pow10(power))
		}
		return ticks
	}
	for i := 0; len(ticks) == 0 || ticks[len(ticks)-1] < hi*(1-1e-9); i++ {
		tick := []float64{1, 2, 5}[i%3] * math.Pow10(first+i/3)
		if tick <= lo*(1+1e-9) {
			ticks = nil
		}
		ticks = append(ticks, tick)
	}
	return ticks
}

// share returns how far along a value lies, from 0 to 1. Values beyond an end,
// such as the open side of a band, lie on it.
func (s *scale) share(v float64) float64 {
	v = min(max(v, s.lo), s.hi)
	if s.Log {
		return math.Log(v/s.lo) / math.Log(s.hi/s.lo)
	}
	return (v - s.lo) / (s.hi - s.lo)
}

func (s *scale) at(v float64) float64 { return s.from + s.share(v)*(s.to-s.from) }

// labels returns a text for each tick.
func (s *scale) labels() (labels []string) {
	if len(s.Names) > 0 {
		return s.Names
	}
	for _, t := range s.ticks {
		labels = append(labels, s.number(t, 11))
	}
	return labels
}

// number writes a value to so many significant digits, without trailing zeros.
func (s *scale) number(v float64, digits int) string {
	unit := ""
	if s.Percent {
		v, unit = v*100, "%"
	}
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	text := strconv.FormatFloat(v, 'f', -1, 64)
	switch size := math.Abs(v); {
	case size == 0:
		text = "0"
	case size < 1e-5 || size >= 1e10:
		text = strings.NewReplacer("e-0", "e-", "e+", "e").Replace(strconv.FormatFloat(v, 'e', -1, 64))
	case v == math.Trunc(v):
		text = results.Count(int64(v))
	}
	return minus(text) + unit
}

// words writes an estimate as the tables do. An exact one has no interval.
func (s *scale) words(e results.Estimate) (mean, between string) {
	lo, hi := interval(e)
	switch {
	case !(math.Abs(e.Mean) < 1e100):
		return "–", ""
	case lo == hi || !(max(math.Abs(lo), math.Abs(hi), math.Abs(e.Mean)) < 1e10):
		return s.number(e.Mean, 4), ""
	case s.Percent:
		mean, between = e.Percent()
	case hi-lo >= 20:
		mean, between = s.number(math.Round(e.Mean), 10), s.number(math.Round(lo), 10)+" to "+s.number(math.Round(hi), 10)
	default:
		mean, between = e.Number()
	}
	return minus(mean), minus(between)
}

func minus(number string) string { return strings.ReplaceAll(number, "-", "−") }
