package results

import (
	"slices"
	"strings"
)

// The metrics that derive from other fields of a row than its Metrics.
const (
	SeatGap      = "seat_gap"
	EndingPrefix = "ending."
)

// Reported lists every metric that Estimate knows, in the order of display.
func (l *Layout) Reported() []Metric {
	all := slices.DeleteFunc(slices.Clone(l.Metrics), func(m Metric) bool { return m.Hidden })
	share := func(name, help string) {
		all = append(all, Metric{Name: name, Help: help, Scale: 1, Share: true})
	}
	share(SeatGap, "the win rate of the best seat minus that of the worst; its interval holds for all seats at once")
	all = append(all, l.bluffMetrics()...)
	for _, ending := range l.Endings {
		if ending != Forfeit || l.Faults != nil {
			share(EndingPrefix+ending, "the share of games with the ending "+ending)
		}
	}
	return all
}

// Estimate returns a metric's mean, with an interval that misses the truth
// with chance alpha. ok is false if the metric is unknown or nothing has been
// counted for it.
func (t *Tally) Estimate(metric string, alpha float64) (e Estimate, ok bool) {
	r, l := t.ratios(), t.Layout
	if i := l.Metric(metric); i >= 0 {
		switch m, ratio := l.Metrics[i], &r.metrics[i]; {
		case !ratio.Defined():
			return e, false
		case m.Share:
			return ratio.Share(m.Scale, alpha), true
		default:
			return ratio.Mean(m.Scale, alpha, m.Signed), true
		}
	}
	if name, isEnding := strings.CutPrefix(metric, EndingPrefix); isEnding {
		if i := slices.Index(l.Endings, name); i >= 0 {
			return r.endings[i].Share(1, alpha), t.games > 0
		}
	}
	if metric == SeatGap {
		return gap(r.seatLead, alpha), t.games > 0
	}
	if share := r.bluffs.of(metric); share != nil {
		return share.Share(1, alpha), share.Defined()
	}
	return e, false
}

// WinRate returns the share of all games that an agent won.
func (t *Tally) WinRate(agent int, alpha float64) Estimate {
	return t.ratios().wins[agent].Share(1.0/WinUnit, alpha)
}

// Lead returns one agent's win rate minus another's.
func (t *Tally) Lead(agent, other int, alpha float64) Estimate {
	if agent < other {
		e := t.Lead(other, agent, alpha)
		return NewEstimate(-e.Mean, -e.CI[1], -e.CI[0])
	}
	return t.ratios().agentLead[pair(agent, other)].Lead(1.0/WinUnit, alpha)
}

// gap returns the best win rate minus the worst, given the leads of all pairs.
// Their intervals hold together by Bonferroni's bound, so whichever pair is
// truly furthest apart is covered.
func gap(leads []Ratio, alpha float64) Estimate {
	var mean, lo, hi float64
	for i := range leads {
		e := leads[i].Lead(1.0/WinUnit, alpha/float64(len(leads)))
		mean = max(mean, e.Mean, -e.Mean)
		lo = max(lo, e.CI[0], -e.CI[1])
		hi = max(hi, e.CI[1], -e.CI[0])
	}
	return NewEstimate(mean, lo, hi)
}

// A Test asks whether win rates differ at all.
type Test struct {
	Real bool    `json:"significant"` // at Alpha
	P    float64 `json:"p"`           // no less than LeastP
}

// LeadTest asks whether two agents differ, with the error rate shared out over
// all pairs.
func (t *Tally) LeadTest(agent, other int) Test {
	leads, i := t.ratios().agentLead, pair(max(agent, other), min(agent, other))
	return differ(leads[i:i+1], len(leads))
}

// differ asks whether any of some leads, out of this many pairs, is not 0.
func differ(leads []Ratio, pairs int) Test {
	test := Test{P: 1}
	for i := range leads {
		rejects := func(alpha float64) bool {
			ci := leads[i].Lead(1.0/WinUnit, alpha/float64(pairs)).CI
			return ci[0] > 0 || ci[1] < 0
		}
		test.Real = test.Real || rejects(Alpha)
		if rejects(test.P) {
			test.P = pValue(rejects)
		}
	}
	return test
}
