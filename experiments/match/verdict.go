package match

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/results"
)

func verdict(t *results.Tally, s *results.Summary) []string {
	if len(s.Agents) == 1 {
		return []string{seatVerdict(s)}
	}
	return []string{agentVerdict(t, s), seatVerdict(s)}
}

// agentVerdict says whether the leader's lead is real. The leader was picked
// after the fact, so the error rate is shared out over all pairs of agents.
func agentVerdict(t *results.Tally, s *results.Summary) string {
	order := make([]int, len(s.Agents))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(s.Agents[b].WinRate, s.Agents[a].WinRate) })
	var weakest results.Test // a claim to beat them all is no stronger
	var beaten, level []string
	for _, other := range order[1:] {
		test := t.LeadTest(order[0], other)
		if test.P > weakest.P {
			weakest = test
		}
		if test.Real {
			beaten = append(beaten, s.Agents[other].Name)
		} else {
			level = append(level, s.Agents[other].Name)
		}
	}
	best := s.Agents[order[0]]
	rate, interval := results.Estimate{Mean: best.WinRate, CI: best.CI}.Percent()
	wins := fmt.Sprintf("wins %s of games (95%% interval %s) where a fair share is %.3g%%", rate, interval, 100/float64(len(order)))
	switch {
	case len(level) == 0:
		return fmt.Sprintf("%s beats %s, and the difference is real: it %s (%s).", best.Name, results.List(beaten), wins, weakest)
	case len(beaten) == 0:
		return fmt.Sprintf("These games show no clear winner: %s %s, and its lead could be chance.", best.Name, wins)
	}
	return fmt.Sprintf("%s %s: its lead over %s is real, but its lead over %s could be chance.",
		best.Name, wins, results.List(beaten), results.List(level))
}

func seatVerdict(s *results.Summary) string {
	gap := s.Metrics[results.SeatGap].Estimate
	points, interval := gap.Points()
	if !s.SeatTest.Real {
		most, _ := results.Estimate{Mean: gap.CI[1], CI: gap.CI}.Points()
		return fmt.Sprintf("No seat shows a real advantage: the best is at most %s points ahead of the worst (%s).", most, s.SeatTest)
	}
	byRate := func(a, b results.SeatSummary) int { return cmp.Compare(a.WinRate, b.WinRate) }
	return fmt.Sprintf("The seats are not equal: seat %d is %s points ahead of seat %d (95%% interval %s, %s).",
		slices.MaxFunc(s.Seats, byRate).Seat, points, slices.MinFunc(s.Seats, byRate).Seat, interval, s.SeatTest)
}
