package match

import (
	"fmt"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
)

func charts(t *results.Tally, s *results.Summary) []results.Chart {
	played := fmt.Sprintf("%s, %d players, %s", t.Layout.Title, s.Players, results.Plural(s.Games, "game"))
	rates := func(name, title string, bars []results.Bar) results.Chart {
		return results.Chart{
			Name: name, Title: title, Note: played + "; whiskers are 95% intervals", Bars: bars,
			X:     results.Axis{Label: "share of games won", Percent: true},
			Marks: []results.Mark{{Label: "fair share", From: 1 / float64(len(bars))}},
		}
	}
	var agents, seats []results.Bar
	for _, a := range s.Agents {
		agents = append(agents, results.Bar{Label: a.Name, Estimate: results.Estimate{Mean: a.WinRate, CI: a.CI}})
	}
	for _, seat := range s.Seats {
		seats = append(seats, results.Bar{Label: fmt.Sprint("seat ", seat.Seat), Estimate: results.Estimate{Mean: seat.WinRate, CI: seat.CI}})
	}
	length := results.Chart{
		Name: "game-length", Title: "Game length", Note: played, Bins: t.Spread(metrics.Moves),
		X:     results.Axis{Label: "moves"},
		Y:     results.Axis{Label: "share of games", Percent: true},
		Marks: []results.Mark{{Label: "median", From: s.Metrics[metrics.Moves].P50}},
	}
	return []results.Chart{rates("win-rates", "Win rate by agent", agents), rates("seats", "Win rate by seat", seats), length}
}
