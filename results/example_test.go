package results_test

import (
	"fmt"
	"log"
	"os"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
)

// A tally sums up games from anywhere. Here two agents swap seats, and the
// first of them wins three games in four.
func ExampleTally() {
	tally := results.NewTally(&results.Layout{Players: 2, Agents: []string{"a", "b"}, Endings: []string{"won"}})
	for index := range int64(400) {
		row := results.Row{Index: index}
		seatOfA := index % 2
		row.Lineup[1-seatOfA] = 1
		winner := seatOfA
		if index%4 == 3 {
			winner = 1 - seatOfA
		}
		row.Winners = engine.SeatSet(1 << winner)
		tally.Add([]results.Row{row})
	}
	s := tally.Summary()
	fmt.Println(s.Agents[0].WinRate, s.AgentTest.Real)
	// Output: 0.75 true
}

func ExampleEstimate_Percent() {
	fmt.Println(results.Estimate{Mean: 0.701, CI: [2]float64{0.698, 0.704}}.Percent())
	// Output: 70.1% 69.8% to 70.4%
}

// Every result has a finding, and one of your own is written in the same way.
func ExampleFinding() {
	f := &results.Finding{
		Title:  "Bone targets",
		Tables: []results.Table{{Columns: []string{"bones", "minutes"}, Rows: [][]string{{"12", "21.9"}}}},
	}
	if err := display.Write(os.Stdout, f, display.Markdown); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ## Bone targets
	//
	// | bones | minutes |
	// | :-- | --: |
	// | 12 | 21.9 |
}
