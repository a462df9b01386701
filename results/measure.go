package results

import (
	"cmp"
	"slices"
	"strings"
)

// What is measured for each agent, besides the shares of its bluffs.
const (
	winRate   = "win_rate"
	meanScore = "mean_score"
)

// A Measure is anything that a sweep can follow or a goal can bound: a
// reported metric, or a figure of one agent, named as in greedy.win_rate.
type Measure struct {
	Metric
	// Family is the name without the agent or the ending. Measures of one
	// family fit in one chart, and Member tells them apart there.
	Family, Member string

	agent int // or -1
}

// OfAgent reports whether the measure is one agent's.
func (m Measure) OfAgent() bool { return m.agent >= 0 }

// Measures lists the agents' measures, then the reported metrics.
func (l *Layout) Measures() []Measure {
	var all []Measure
	perAgent := func(family string, m Metric) {
		for i, label := range l.Agents {
			m.Name = label + "." + family
			all = append(all, Measure{m, family, label, i})
		}
	}
	perAgent(winRate, Metric{Scale: 1.0 / WinUnit, Share: true})
	perAgent(meanScore, Metric{Scale: 1, Signed: true})
	for _, m := range l.bluffMetrics() {
		perAgent(m.Name, Metric{Scale: 1, Share: true})
	}
	for _, m := range l.Reported() {
		measure := Measure{m, m.Name, "", -1}
		if ending, ok := strings.CutPrefix(m.Name, EndingPrefix); ok {
			measure.Family, measure.Member = strings.TrimSuffix(EndingPrefix, "."), ending
		}
		all = append(all, measure)
	}
	return all
}

// IsWinRate reports whether the measure is an agent's win rate.
func (m Measure) IsWinRate() bool { return m.OfAgent() && m.Family == winRate }

// isMeanScore reports whether the measure is an agent's mean score.
func (m Measure) isMeanScore() bool { return m.OfAgent() && m.Family == meanScore }

// IsSeatGap reports whether the measure is a gap between the best seat and the worst.
func (m Measure) IsSeatGap() bool { return m.Name == SeatGap || m.Name == SeatScoreGap }

// Measure is Estimate for any of the layout's measures.
func (t *Tally) Measure(m Measure, alpha float64) (e Estimate, ok bool) {
	if !m.OfAgent() {
		return t.Estimate(m.Name, alpha)
	}
	all := t.ratios()
	a := &all.agents[m.agent]
	r := cmp.Or(map[string]*Ratio{winRate: &all.wins[m.agent], meanScore: &a.score}[m.Family], a.bluffs.of(m.Family))
	switch {
	case !r.defined():
		return e, false
	case m.Share:
		return r.Share(m.Scale, alpha), true
	case t.Layout.ScoreIsPayoff:
		return t.Payoff(m.agent, alpha), true
	}
	return r.Mean(m.Scale, alpha, m.Signed), true
}

// sums returns what a block adds to a measure's numerator and denominator, or
// nil for a gap between seats, which is no ratio.
func (m Measure) sums(l *Layout) func(*Block) (x, y int64) {
	switch i, per := l.Metric(m.Name), l.Metric(m.Per); {
	case m.OfAgent():
		return func(b *Block) (x, y int64) { return b.Agents[m.agent].sums(m.Family, b.Games) }
	case i >= 0 && per >= 0:
		return func(b *Block) (x, y int64) { return b.Metrics[i], b.Metrics[per] }
	case i >= 0:
		return func(b *Block) (x, y int64) { return b.Metrics[i], b.Games }
	case m.Member != "":
		ending := slices.Index(l.Endings, m.Member)
		return func(b *Block) (x, y int64) { return b.Endings[ending], b.Games }
	case m.IsSeatGap():
		return nil
	}
	return func(b *Block) (x, y int64) {
		for i := range b.Agents {
			dx, dy := b.Agents[i].sums(m.Family, b.Games)
			x, y = x+dx, y+dy
		}
		return x, y
	}
}

func (a *AgentSums) sums(family string, games int64) (x, y int64) {
	switch family {
	case winRate:
		return a.Wins, games
	case meanScore:
		return a.Score, a.Seats
	case BluffRate:
		return a.Bluffs, a.Chances
	case BluffCost:
		return a.Cost, a.Bluffs
	case HonestPaid:
		return a.HonestPaid, a.Chances - a.Bluffs
	}
	return a.Paid, a.Bluffs
}
