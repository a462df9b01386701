package design

import (
	"fmt"
	"math"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

// WinsPerPoint turns a difference in one seat's payoff into one in its share of
// wins. In a game played for a score, a lead counts as the lead in wins that is
// as many standard deviations, which is exact if the winner takes all.
func WinsPerPoint(t *results.Tally) float64 {
	if !t.Layout.ScoreIsPayoff {
		return 1
	}
	seats := float64(t.Layout.Players)
	return results.Round(math.Sqrt(seats-1) / seats / t.ScoreDeviation())
}

func scaled(e results.Estimate, by float64) results.Estimate {
	return results.NewEstimate(e.Mean*by, e.CI[0]*by, e.CI[1]*by)
}

// SeatGap returns the best seat's payoff minus the worst's, as a share of wins.
func SeatGap(t *results.Tally, alpha float64) (e results.Estimate, ok bool) {
	e, ok = t.Estimate(t.Layout.PayoffGap(), alpha)
	e = scaled(e, WinsPerPoint(t))
	return results.NewEstimate(min(e.Mean, 1), min(e.CI[0], 1), min(e.CI[1], 1)), ok
}

// BestSeat returns the seat with the highest payoff.
func BestSeat(t *results.Tally) engine.Seat {
	best := 0
	for seat := range t.Layout.Players {
		if t.SeatPayoff(seat, results.Alpha).Mean > t.SeatPayoff(best, results.Alpha).Mean {
			best = seat
		}
	}
	return engine.Seat(best)
}

// seatAdvantage finds the best seat, if it surely wins more than 1.2 times its
// share. The grade goes by the estimate.
func seatAdvantage(t *results.Tally, alpha float64) (Fault, bool) {
	const edge, poor, always = 1.2, 1.4, 0.9
	seats := float64(t.Layout.Players)
	each := results.Round(1 - math.Pow(1-alpha, 1/seats)) // Šidák's share of the error rate
	best := BestSeat(t)
	payoff := t.SeatPayoff(int(best), each)
	var fair float64
	for seat := range t.Layout.Players {
		fair += t.SeatPayoff(seat, each).Mean / seats
	}
	timesItsShare := func(payoff float64) float64 {
		return results.Round(1 + float64(seats*WinsPerPoint(t)*(payoff-fair)))
	}
	if timesItsShare(payoff.CI[0]) <= edge {
		return Fault{}, false
	}
	f := Fault{
		Kind: SeatAdvantage, Severity: Note, Claim: fmt.Sprintf("Seat %d has an edge", best+1),
		Evidence: fmt.Sprintf("it wins %s of games, where a fair share is %.0f%%", percent(payoff), 100/seats),
	}
	if t.Layout.ScoreIsPayoff {
		f.Evidence = fmt.Sprintf("it scores %s a game more than the average seat",
			number(results.NewEstimate(payoff.Mean-fair, payoff.CI[0]-fair, payoff.CI[1]-fair)))
	}
	switch times := timesItsShare(payoff.Mean); {
	case times >= always*seats:
		f.Severity, f.Claim = Broken, fmt.Sprintf("Seat %d nearly always wins", best+1)
	case times >= poor:
		f.Severity = Poor
	}
	return f, true
}
