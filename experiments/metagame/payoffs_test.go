package metagame

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// pretendScores runs a metagame of two agents at two seats, where a scores about
// scores[a][b] against b. Agent 1 is said to win every game. A stored run is one
// of an earlier release.
func pretendScores(t *testing.T, scores [2][2]int32, stored bool) *Result {
	t.Helper()
	p, err := planOf(Config{Games: 400, Setup: sim.Setup{Game: "kuhn", Agents: []string{"random:as=0", "random:as=1"}}})
	if err != nil {
		t.Fatal(err)
	}
	if stored {
		p.Cells = p.Cells[:1]
		p.Cells[0].Role = ""
	}
	m, _ := newMetagame(p)
	var tallies []*results.Tally
	for cell := range p.Cells {
		tallies = append(tallies, results.NewTally(&p.Cells[cell].Layout))
		tallies[cell].OnBlock = func(b *results.Block) { m.Block(cell, b) }
	}
	luck := engine.NewRand(1)
	for ranges := m.Next(tallies); len(ranges) > 0; ranges = m.Next(tallies) {
		for _, r := range ranges {
			l := &m.lineups[r.Cell]
			a, b := l.agents[0], l.agents[1]
			for index := r.From; index < r.To; index++ {
				row, swing := results.Row{Index: index, Winners: engine.Only(1)}, int32(luck.Below(21)-10)
				row.Lineup[1], row.Scores[0], row.Scores[1] = uint8(l.rest), scores[a][b]+swing, scores[b][a]-swing
				tallies[r.Cell].Add([]results.Row{row})
			}
		}
	}
	return m.Conclude(tallies).Data.(*Result)
}

func TestScoresDecideInvasions(t *testing.T) {
	for name, c := range map[string]struct {
		scores [2][2]int32
		stored bool
		stable []string
		nash   float64 // of agent 0
	}{
		"zero-sum":            {[2][2]int32{{0, 5}, {-5, 0}}, false, []string{"0"}, 1},
		"zero-sum and stored": {[2][2]int32{{0, 5}, {-5, 0}}, true, []string{"0"}, 1},
		// With a prize of 20 and an injury of 80, a quarter are hawks.
		"hawk and dove": {[2][2]int32{{-30, 20}, {0, 10}}, false, []string{}, 0.25},
		// Hare outscores stag at their table, but less than a second stag would.
		"stag hunt": {[2][2]int32{{1090, 1000}, {1030, 1020}}, false, []string{"0", "1"}, 1},
	} {
		r := pretendScores(t, c.scores, c.stored)
		share := r.Nash[slices.IndexFunc(r.Nash, func(share Rank) bool { return share.Name == "0" })]
		if !reflect.DeepEqual(r.Stable, c.stable) || share.CI[0] > c.nash || share.CI[1] < c.nash || math.Abs(share.Mass-c.nash) > 0.03 {
			t.Errorf("%s: %+v", name, r)
		}
		if lead, want := r.Invasions[0].ScoreLead, float64(c.scores[0][1]-c.scores[1][1]); lead.CI[0] > want || lead.CI[1] < want {
			t.Errorf("%s: agent 0 leads by %v, want %v", name, lead, want)
		}
	}
}

// No strategy does better against an equilibrium than those in it. Payoffs of 0 to 2
// make many ties.
func TestNashMixtures(t *testing.T) {
	biased := [][]float64{{0, -25, 50}, {25, 0, -5}, {-50, 5, 0}} // rock, paper, scissors, solved by hand
	if got := nashMixture(biased, 0); !floats.EqualApprox(got, []float64{1.0 / 16, 10.0 / 16, 5.0 / 16}, 1e-9) {
		t.Errorf("the mixture is %v", got)
	}
	r := engine.NewRand(1)
	for trial := range 2000 {
		payoffs := make([][]float64, 2+r.Below([]int{5, 5, 31}[trial%3]))
		for a := range payoffs {
			for range payoffs {
				payoffs[a] = append(payoffs[a], float64(r.Below([]int{3, 1000}[trial%2])))
			}
		}
		mixture := nashMixture(payoffs, r.Below(len(payoffs)))
		var gets []float64
		for _, row := range payoffs {
			gets = append(gets, floats.Dot(row, mixture))
		}
		if !(math.Abs(floats.Sum(mixture)-1) < 1e-9 && slices.Max(gets) < floats.Dot(gets, mixture)+1e-6) {
			t.Fatalf("%v is no equilibrium of %v", mixture, payoffs)
		}
	}
}
