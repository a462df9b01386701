package results

import (
	"slices"
	"strings"
)

// The metrics that derive from other fields of a row than its Metrics.
const (
	SeatGap      = "seat_gap"
	SeatScoreGap = "seat_score_gap" // only in a game played for a score
	EndingPrefix = "ending."
)

// Reported lists every metric that Estimate knows, in the order of display.
func (l *Layout) Reported() []Metric {
	all := slices.DeleteFunc(slices.Clone(l.Metrics), func(m Metric) bool { return m.Hidden })
	share := func(name, help string) {
		all = append(all, Metric{Name: name, Help: help, Scale: 1, Share: true})
	}
	share(SeatGap, "the win rate of the best seat minus that of the worst; its interval holds for all seats at once")
	if l.ScoreIsPayoff {
		all = append(all, Metric{Name: SeatScoreGap, Scale: 1, Help: "the mean score of the best seat minus that of the worst; its interval holds for all seats at once"})
	}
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
		case !ratio.defined():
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
		return gap(winLeads(r.seatLead), alpha), t.games > 0
	}
	if metric == SeatScoreGap && l.ScoreIsPayoff {
		return gap(t.seatLeads(r), alpha), t.games > 0
	}
	if share := r.bluffs.of(metric); share != nil {
		return share.Share(1, alpha), share.defined()
	}
	return e, false
}

// WinRate returns the share of all games that an agent won.
func (t *Tally) WinRate(agent int, alpha float64) Estimate {
	return t.ratios().wins[agent].Share(1.0/WinUnit, alpha)
}
