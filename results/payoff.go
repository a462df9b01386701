package results

// A game's payoff is what its seats play for: the score if the layout says so,
// and otherwise the win. Whatever ranks agents or seats goes by this file.

// PayoffName returns "mean score" or "win rate".
func (l *Layout) PayoffName() string {
	if l.ScoreIsPayoff {
		return "mean score"
	}
	return "win rate"
}

// PayoffKey returns the JSON key of the figure that is the payoff: "mean_score"
// or "win_rate".
func (l *Layout) PayoffKey() string {
	if l.ScoreIsPayoff {
		return meanScore
	}
	return winRate
}

// PayoffAxis returns the axis of a chart of payoffs.
func (l *Layout) PayoffAxis() Axis {
	if l.ScoreIsPayoff {
		return Axis{Label: "mean score in a game"}
	}
	return Axis{Label: "share of games won", Percent: true}
}

// PayoffWords writes a payoff as a number or a percentage.
func (l *Layout) PayoffWords(e Estimate) (mean, interval string) {
	if l.ScoreIsPayoff {
		return e.Score()
	}
	return e.Percent()
}

// PayoffMeasure returns the measure that is an agent's payoff.
func (l *Layout) PayoffMeasure(agent int) Measure {
	if l.ScoreIsPayoff {
		return l.Measures()[len(l.Agents)+agent]
	}
	return l.Measures()[agent]
}

// PayoffGap returns the name of the metric that is the best seat's payoff minus
// the worst's.
func (l *Layout) PayoffGap() string {
	if l.ScoreIsPayoff {
		return SeatScoreGap
	}
	return SeatGap
}

// Payoff returns an agent's mean score for one seat, or its win rate.
func (t *Tally) Payoff(agent int, alpha float64) Estimate {
	if t.scores == nil {
		return t.WinRate(agent, alpha)
	}
	return t.scores.agents[agent].Estimate(t.ratios().meanScore(agent), t.games, t.agentSpan(), alpha)
}

// SeatPayoff returns the mean score or the win rate of a seat, from 0.
func (t *Tally) SeatPayoff(seat int, alpha float64) Estimate {
	if t.scores == nil {
		return t.ratios().seats[seat].Share(1.0/WinUnit, alpha)
	}
	return t.scores.seats[seat].Estimate(t.perGame(t.scores.seatTotals[seat]), t.games, t.ScoreSpan(), alpha)
}

// Lead returns one agent's payoff minus another's.
func (t *Tally) Lead(agent, other int, alpha float64) Estimate {
	if agent < other {
		return t.Lead(other, agent, alpha).Negated()
	}
	return t.agentLeads(t.ratios())[pair(agent, other)](alpha)
}

// Edge returns how far an agent does better than is fair: its mean score minus
// that of the other agents, or its win rate minus a fair share. It needs two agents.
func (t *Tally) Edge(agent int, alpha float64) Estimate {
	agents := len(t.Layout.Agents)
	if t.scores == nil {
		e, fair := t.WinRate(agent, alpha), Round(1/float64(agents))
		return NewEstimate(e.Mean-fair, e.CI[0]-fair, e.CI[1]-fair)
	}
	r, leads := t.ratios(), 0.0
	for other := range agents {
		leads += r.meanScore(agent) - r.meanScore(other)
	}
	return t.scores.overRest[agent].Estimate(leads/float64(agents-1), t.games, t.ScoreSpan().Leads(), alpha)
}

// LeadTest asks whether two agents' payoffs differ, with the error rate shared
// out over all pairs.
func (t *Tally) LeadTest(agent, other int) Test {
	leads, i := t.agentLeads(t.ratios()), pair(max(agent, other), min(agent, other))
	return differ(leads[i:i+1], len(leads))
}

// A lead estimates the difference of two payoffs at any error rate.
type lead func(alpha float64) Estimate

// agentLeads returns the lead in payoff for each pair of agents.
func (t *Tally) agentLeads(r *ratios) []lead {
	if t.scores == nil {
		return winLeads(r.agentLead)
	}
	return t.scoreLeads(t.scores.agentLeads, len(r.agents), func(i, j int) float64 { return r.meanScore(i) - r.meanScore(j) })
}

// seatLeads returns the lead in payoff for each pair of seats.
func (t *Tally) seatLeads(r *ratios) []lead {
	if t.scores == nil {
		return winLeads(r.seatLead)
	}
	totals := t.scores.seatTotals
	return t.scoreLeads(t.scores.seatLeads, len(totals), func(i, j int) float64 { return t.perGame(totals[i] - totals[j]) })
}

func winLeads(ratios []Ratio) (leads []lead) {
	for i := range ratios {
		leads = append(leads, func(alpha float64) Estimate { return ratios[i].Lead(1.0/WinUnit, alpha) })
	}
	return leads
}

func (t *Tally) scoreLeads(samples []ScoreSample, n int, mean func(i, j int) float64) (leads []lead) {
	for i := range n {
		for j := range i {
			leads = append(leads, func(alpha float64) Estimate {
				return samples[pair(i, j)].Estimate(mean(i, j), t.games, t.ScoreSpan().Leads(), alpha)
			})
		}
	}
	return leads
}

func (t *Tally) perGame(total int64) float64 { return float64(total) / float64(max(t.games, 1)) }

// meanScore is not rounded, and is 0 without games.
func (r *ratios) meanScore(agent int) float64 {
	if score := &r.agents[agent].score; score.defined() {
		return score.mean()
	}
	return 0
}

// gap returns the best payoff minus the worst, given the leads of all pairs.
// Their intervals hold together by Bonferroni's bound, so whichever pair is
// truly furthest apart is covered.
func gap(leads []lead, alpha float64) Estimate {
	var mean, lo, hi float64
	for _, lead := range leads {
		e := lead(alpha / float64(len(leads)))
		mean = max(mean, e.Mean, -e.Mean)
		lo = max(lo, e.CI[0], -e.CI[1])
		hi = max(hi, e.CI[1], -e.CI[0])
	}
	return NewEstimate(mean, lo, hi)
}

// A Test asks whether payoffs differ at all.
type Test struct {
	Real bool    `json:"significant"` // at Alpha
	P    float64 `json:"p"`           // no less than leastP
}

// NonZero asks whether a lead, estimated at any error rate, is not 0.
func NonZero(estimate func(alpha float64) Estimate) Test { return differ([]lead{estimate}, 1) }

// differ asks whether any of some leads, out of this many pairs, is not 0.
func differ(leads []lead, pairs int) Test {
	test := Test{P: 1}
	for _, lead := range leads {
		rejects := func(alpha float64) bool { return lead(alpha/float64(pairs)).Sign() != 0 }
		test.Real = test.Real || rejects(Alpha)
		if rejects(test.P) {
			test.P = pValue(rejects)
		}
	}
	return test
}
