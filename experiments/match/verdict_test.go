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
	if got := agentVerdict(tally, tally.Summary()); !strings.HasPrefix(got, "a beats b and c") || !strings.HasSuffix(got, "(p = 0.014).") {
		t.Error(got)
	}
}
