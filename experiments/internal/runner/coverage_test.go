package runner_test

import (
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/kuhn"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// The truths are worked out from the rules. "mine" always bets and calls.
func TestIntervalsCoverTheTruth(t *testing.T) {
	catalog := withAgent(func(v engine.View, _ *engine.Rand) engine.Move {
		if v.Allows(kuhn.Bet) {
			return kuhn.Bet
		}
		return kuhn.Call
	})
	seatOne := func(s *results.Summary) [2]float64 { return s.Seats[0].CI }
	agentOne := func(s *results.Summary) [2]float64 { return s.Agents[0].CI }
	metric := func(name string) func(*results.Summary) [2]float64 {
		return func(s *results.Summary) [2]float64 { return s.Metrics[name].CI }
	}
	type truth struct {
		of    func(*results.Summary) [2]float64
		value float64
	}
	for name, c := range map[string]struct {
		spec   runner.Spec
		truths []truth
	}{
		// Seat 1 wins half of the 5/8 that are shown down, and the 1/4 that seat 2 folds.
		"random play": {runner.Spec{Game: "kuhn", Agents: []string{"random"}, N: 400},
			[]truth{{seatOne, 9.0 / 16}, {metric("moves"), 4.25}, {metric(results.SeatGap), 1.0 / 8}}},
		// The deal decides, so both games of a block go the same way. Counting
		// them as independent would cover 83%.
		"twin games": {runner.Spec{Game: "kuhn", Agents: []string{"mine"}, N: 400}, []truth{{seatOne, 0.5}}},
		// random folds to half the bets as seat 2, and to a quarter as seat 1.
		"a real lead": {runner.Spec{Game: "kuhn", Agents: []string{"mine", "random"}, N: 400}, []truth{{agentOne, 11.0 / 16}}},
		// Two of three seats go to each agent in turn.
		"uneven seats": {runner.Spec{Game: "claims", Rules: engine.Values{"hand": 1}, Players: 3, Agents: []string{"random", "random"}, N: 900},
			[]truth{{agentOne, 0.5}}},
	} {
		const runs = 600 // so that a true 95% comes out between 92% and 98%
		covered := make([]int, len(c.truths))
		for seed := range uint64(runs) {
			c.spec.Seed = seed
			s := summarise(t, catalog, c.spec)
			for i, truth := range c.truths {
				if ci := truth.of(s); ci[0] <= truth.value && truth.value <= ci[1] {
					covered[i]++
				}
			}
		}
		for i, n := range covered {
			if n < runs*92/100 || n > runs*98/100 {
				t.Errorf("%s: interval %d covers the truth in %d of %d runs", name, i, n, runs)
			}
		}
	}
}

func summarise(t *testing.T, catalog *sim.Catalog, spec runner.Spec) *results.Summary {
	cell, err := runner.NewCell(catalog, spec.Setup())
	if err != nil {
		t.Fatal(err)
	}
	session, err := sim.NewSession(t.Context(), catalog, &cell)
	if err != nil {
		t.Fatal(err)
	}
	tally, row := results.NewTally(&cell.Layout), make([]results.Row, 1)
	for index := range spec.N {
		if err := session.Run(index, &row[0]); err != nil {
			t.Fatal(err)
		}
		tally.Add(row)
	}
	return tally.Summary()
}
