package match

import (
	"cmp"
	"slices"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
	"github.com/bluffsim/bluffsim/results/display"
)

// A Result says how each agent and each seat did, and what the games were like.
type Result struct {
	results.Outcome
	results.Summary
	// Leads set the agent with the best payoff against each other, the closest first.
	Leads     []Lead             `json:"leads"`
	Design    []design.Fault     `json:"design"`
	Playtests *results.Playtests `json:"playtests,omitempty"`
}

// A Lead is one agent's payoff minus another's. The leader is picked after the
// fact, so the test shares its error rate out over all pairs of agents.
type Lead struct {
	Agent string `json:"agent"`
	Over  string `json:"over"`
	results.Estimate
	results.Test
}

func newResult(t *results.Tally) *Result {
	l := t.Layout
	r := &Result{Summary: *t.Summary(), Leads: []Lead{}, Design: design.Check(t), Playtests: l.Playtests}
	order := make([]int, len(r.Agents))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return byMean(agentPayoff(l, r.Agents[a]), agentPayoff(l, r.Agents[b])) })
	for _, other := range order[1:] {
		best := order[0]
		r.Leads = append(r.Leads, Lead{l.Agents[best], l.Agents[other], t.Lead(best, other, results.Alpha), t.LeadTest(best, other)})
	}
	return r
}

// MarshalJSON leaves out the summary's warnings, which the finding gives with its own.
func (r *Result) MarshalJSON() ([]byte, error) {
	type plain Result // without this method
	return display.Marshal(struct {
		*plain
		Warnings []string `json:"warnings,omitempty"`
	}{plain: (*plain)(r)})
}

// byMean puts the highest first.
func byMean(a, b results.Estimate) int { return cmp.Compare(b.Mean, a.Mean) }

func agentPayoff(l *results.Layout, a results.AgentSummary) results.Estimate {
	if l.ScoreIsPayoff {
		return results.Estimate{Mean: a.MeanScore, CI: a.ScoreCI}
	}
	return results.Estimate{Mean: a.WinRate, CI: a.CI}
}

func seatPayoff(s results.SeatSummary) results.Estimate {
	if s.MeanScore != nil {
		return results.Estimate{Mean: *s.MeanScore, CI: *s.ScoreCI}
	}
	return results.Estimate{Mean: s.WinRate, CI: s.CI}
}
