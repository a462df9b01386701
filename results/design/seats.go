package design

import (
	"fmt"

	"github.com/bluffsim/bluffsim/results"
)

// seatAdvantage finds the seat that wins most, if that is surely more than 1.2
// times its share. The grade goes by the estimate.
func seatAdvantage(t *results.Tally, alpha float64) (Fault, bool) {
	const edge, poor, always = 1.2, 1.4, 0.9
	seats := float64(t.Layout.Players)
	if gap, _ := t.Estimate(results.SeatGap, alpha); gap.CI[0]*seats <= edge-1 {
		return Fault{}, false
	}
	var best int
	var wins results.Estimate
	for seat, s := range t.Summary().Seats {
		if s.WinRate > wins.Mean {
			best, wins = seat, results.Estimate{Mean: s.WinRate, CI: s.CI}
		}
	}
	if wins.CI[0]*seats <= edge {
		return Fault{}, false
	}
	f := Fault{
		Kind: "seat-advantage", Severity: Note, Claim: fmt.Sprintf("Seat %d has an edge", best+1),
		Evidence: fmt.Sprintf("it wins %s of games, where a fair share is %.0f%%", percent(wins), 100/seats),
	}
	switch {
	case wins.Mean >= always:
		f.Severity, f.Claim = Broken, fmt.Sprintf("Seat %d nearly always wins", best+1)
	case results.Round(wins.Mean*seats) >= poor:
		f.Severity = Poor
	}
	return f, true
}
