package match

import (
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

func TestBeatingSeveralHasThePOfTheClosest(t *testing.T) {
	tally := results.NewTally(&results.Layout{Players: 3, Agents: []string{"a", "b", "c"}, Endings: []string{"won"}})
	for index := range int64(3000) {
		winner := engine.Seat(1)
		if index/3 < 545 { // of 1,000 blocks; c never wins
			winner = 0
		}
		tally.Add([]results.Row{{Index: index, Lineup: [engine.MaxSeats]uint8{0, 1, 2}, Winners: engine.Only(winner)}})
	}
	// z is 2.85, whose two-sided p of 0.0045 counts three times.
	short, details := newResult(tally).verdict(tally.Layout)
	if !strings.HasPrefix(short[0], "a beats b and c") || !strings.Contains(details[len(details)-1], "p = 0.014 for the lead of a") {
		t.Error(short, details)
	}
}

// Agent a takes three small pots in four, and b the fourth, which is large.
func TestTheScoreDecidesWhereItIsThePayoff(t *testing.T) {
	for want, forScore := range map[string]bool{"a beats b": false, "b beats a, and the difference is real: it scores 1.2": true} {
		l := &results.Layout{Players: 2, Agents: []string{"a", "b"}, Endings: []string{"won"}, ScoreIsPayoff: forScore}
		tally := results.NewTally(l)
		for index := range int64(800) {
			a := engine.Seat(index % 2)
			row := results.Row{Index: index, Winners: engine.Only(a)}
			row.Lineup[1-a], row.Scores[a] = 1, 1
			if index%8 < 2 {
				row.Winners, row.Scores[a] = engine.Only(1-a), -8
			}
			row.Scores[1-a] = -row.Scores[a]
			tally.Add([]results.Row{row})
		}
		if got := newResult(tally).agentVerdict(l); !strings.HasPrefix(got, want) {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}
