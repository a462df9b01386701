package match

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
)

// verdict says who wins, whether the seats are fair, what a game is like and
// what is wrong with it.
func (r *Result) verdict(l *results.Layout) (short, details []string) {
	if len(r.Agents) > 1 {
		short = append(short, r.agentVerdict(l))
	}
	for _, fault := range r.Design {
		if fault.Serious() {
			short = append(short, fault.String())
		} else {
			details = append(details, fault.String())
		}
	}
	short = append(short, r.seatVerdict(l))
	if game := strings.TrimSpace(r.length() + " " + r.course()); game != "" {
		short = append(short, game)
	}
	if r.Playtests != nil {
		short = append(short, r.Playtests.Claim)
	}
	return short, append(details, r.tests(l))
}

func (r *Result) agentVerdict(l *results.Layout) string {
	var beaten, level []string
	for _, lead := range r.Leads {
		if lead.Real {
			beaten = append(beaten, lead.Over)
		} else {
			level = append(level, lead.Over)
		}
	}
	best := r.Agents[slices.IndexFunc(r.Agents, func(a results.AgentSummary) bool { return a.Name == r.Leads[0].Agent })]
	mean, interval := l.PayoffWords(agentPayoff(l, best))
	does := fmt.Sprintf("wins %s of games (95%% interval %s) where a fair share is %.3g%%", mean, interval, 100/float64(len(r.Agents)))
	if l.ScoreIsPayoff {
		lead, interval := r.Leads[0].Score()
		does = fmt.Sprintf("scores %s a game, %s more than %s (95%% interval %s)", mean, lead, r.Leads[0].Over, interval)
	}
	switch {
	case len(level) == 0:
		return fmt.Sprintf("%s beats %s, and the difference is real: it %s.", best.Name, results.List(beaten), does)
	case len(beaten) == 0:
		return fmt.Sprintf("These games show no clear winner: %s %s, and its lead could be chance.", best.Name, does)
	}
	return fmt.Sprintf("%s %s. Its lead over %s is real, but its lead over %s could be chance.",
		best.Name, does, results.List(beaten), results.List(level))
}

func (r *Result) seatVerdict(l *results.Layout) string {
	gap := r.Metrics[l.PayoffGap()].Estimate
	words, unit := results.Estimate.Points, "wins %s%s points more often"
	if l.ScoreIsPayoff {
		words, unit = results.Estimate.Score, "scores %s%s more a game"
	}
	if !r.SeatTest.Real {
		most, _ := words(results.Estimate{Mean: gap.CI[1], CI: gap.CI})
		return fmt.Sprintf("No seat has a clear advantage: the best "+unit+" than the worst.", "at most ", most)
	}
	seats := slices.Clone(r.Seats)
	slices.SortStableFunc(seats, func(a, b results.SeatSummary) int { return byMean(seatPayoff(a), seatPayoff(b)) })
	mean, interval := words(gap)
	return fmt.Sprintf("The seats are not equal: seat %d "+unit+" than seat %d (95%% interval %s).",
		seats[0].Seat, "", mean, seats[len(seats)-1].Seat, interval)
}

// length says how long a game takes, in minutes if the game has them.
func (r *Result) length() string {
	m, unit, pace := r.Metrics[metrics.Minutes], "minutes", ""
	scale := 1.0
	switch {
	case m.Percentiles == nil:
		m, unit = r.Metrics[metrics.Moves], "moves"
	case m.Mean < 1.5:
		scale, unit = 60, "seconds"
	}
	if m.Percentiles == nil {
		return ""
	}
	if m.Assumed {
		pace = " at an assumed pace"
	}
	whole := func(x float64) string { return results.Count(int64(math.Round(x * scale))) }
	sentence := fmt.Sprintf("A game takes about %s %s%s", whole(m.Mean), unit, pace)
	if whole(m.P10) == whole(m.P90) {
		return sentence + "."
	}
	return fmt.Sprintf("%s, and eight in ten take %s to %s.", sentence, whole(m.P10), whole(m.P90))
}

// course says whether a game stays open, and whether everybody stays in it.
func (r *Result) course() string {
	var parts []string
	if m, ok := r.Metrics["winner_behind"]; ok {
		parts = append(parts, fmt.Sprintf("the winner is behind at half-time in %.0f%%", 100*m.Mean))
	}
	// At two seats a knockout ends the game, and nobody sits out.
	if m, ok := r.Metrics["any_knockout"]; ok && r.Players > 2 {
		parts = append(parts, fmt.Sprintf("somebody is knocked out in %.0f%%", 100*m.Mean))
	}
	if len(parts) == 0 {
		return ""
	}
	parts[0] = strings.ToUpper(parts[0][:1]) + parts[0][1:] + " of games"
	return strings.Join(parts, ", and ") + "."
}

// tests gives the p-values. A claim to beat several agents is only as strong as
// the closest lead.
func (r *Result) tests(l *results.Layout) string {
	if len(r.Leads) == 0 {
		return fmt.Sprintf("The test for a gap in %s between seats gives %s.", l.PayoffName(), r.SeatTest)
	}
	var weakest results.Test
	for _, lead := range r.Leads {
		weakest.P = max(weakest.P, lead.P)
	}
	return fmt.Sprintf("The tests of %s give %s for the lead of %s, and %s for a gap between seats.", l.PayoffName(), weakest, r.Leads[0].Agent, r.SeatTest)
}
