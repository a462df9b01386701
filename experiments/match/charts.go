package match

import (
	"fmt"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
)

// charts leads with the agents or, if there is only one, with the seats.
func charts(t *results.Tally, s *results.Summary) []results.Chart {
	l := t.Layout
	played := fmt.Sprintf("%s, %d players, %s", l.Title, s.Players, results.Plural(s.Games, "game"))
	var byAgent, bySeat []results.Bar
	for _, a := range s.Agents {
		byAgent = append(byAgent, results.Bar{Label: a.Name, Estimate: agentPayoff(l, a)})
	}
	for _, seat := range s.Seats {
		bySeat = append(bySeat, results.Bar{Label: fmt.Sprint("seat ", seat.Seat), Estimate: seatPayoff(seat)})
	}
	agents, seats := PayoffChart(l, "agent", played, byAgent), PayoffChart(l, "seat", played, bySeat)
	seats.Name, agents.Detail, seats.Detail = "seats", len(byAgent) == 1, len(byAgent) > 1
	length := results.Chart{
		Name: "game-length", Title: "Game length", Note: played, Bins: t.Spread(metrics.Moves), Detail: true,
		X:     results.Axis{Label: "moves"},
		Y:     results.Axis{Label: "share of games", Percent: true},
		Marks: []results.Mark{{Label: "median", From: s.Metrics[metrics.Moves].P50}},
	}
	return []results.Chart{agents, seats, length}
}

// PayoffChart draws the payoffs of all the agents, or all the seats, of a table.
func PayoffChart(l *results.Layout, by, played string, bars []results.Bar) results.Chart {
	c := results.Chart{Note: played + "; whiskers are 95% intervals", Bars: bars, X: l.PayoffAxis()}
	if l.ScoreIsPayoff {
		c.Name, c.Title = "mean-scores", "Mean score by "+by
		return c
	}
	c.Name, c.Title = "win-rates", "Win rate by "+by
	c.Marks = []results.Mark{{Label: "fair share", From: 1 / float64(len(bars))}}
	return c
}
