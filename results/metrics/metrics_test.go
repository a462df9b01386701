package metrics

import (
	"maps"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

func measure(types []engine.EventType, events []engine.Event, row results.Row) map[string]int32 {
	meter, _ := NewMeter(&engine.Game{Spec: &engine.Spec{Events: types}, Players: 3}, First)
	row.Metrics = make([]int32, len(meter.metrics))
	meter.Measure(events, 7, &row)
	counts := map[string]int32{}
	for i, m := range meter.metrics {
		counts[m.Name] = row.Metrics[i]
	}
	return counts
}

func TestARaceByHand(t *testing.T) {
	round := engine.Event{Kind: engine.RoundBegan}
	score := func(seat engine.Seat, n int32) engine.Event {
		return engine.Event{Kind: engine.Scored, Seat: seat, N: n}
	}
	types := []engine.EventType{{Name: "round", Seconds: 10}, {Name: "score"}, {Name: "out"}}
	events := []engine.Event{
		round, score(0, 4), // seat 1 leads the winner by 4
		round, score(1, 4), // a tie changes no lead
		round, score(0, 5), // half-time, with the winner behind
		round, {Kind: engine.KnockedOut, Seat: 2}, // out for the last 20 seconds
		round, score(1, 7), // the lead changes
		round, score(0, 9), // and back, but seat 2 outlasts seat 1
	}
	got := measure(types, events, results.Row{Winners: engine.Only(1), Scores: [8]int32{9, 7, 0}})
	want := map[string]int32{
		"moves": 7, "rounds": 6, "minutes": 60, "lead_changes": 2,
		"winner_behind": 1, "comeback": 4, "margin": -2, "knocked_out": 20,
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyMetricsThatMakeSense(t *testing.T) {
	got := measure(nil, nil, results.Row{Winners: 0b101, Scores: [8]int32{3, 1, 3}})
	if want := map[string]int32{"moves": 7, "margin": 0}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Seat 1 loses a point, seat 2 gains one and loses it, and seat 3 stays at 0.
func TestLosingPointsIsScoring(t *testing.T) {
	types := []engine.EventType{{Name: "round"}, {Name: "score"}}
	events := []engine.Event{{Kind: engine.Scored, Seat: 0, N: -1}, {Kind: engine.Scored, Seat: 1, N: 1}, {Kind: engine.Scored, Seat: 1}}
	meter := &Meter{game: &engine.Game{Spec: &engine.Spec{Events: types}, Players: 3}, start: race{players: 3}}
	meter.ticks[engine.Scored].marks = 1
	var counts [numCommon]int32
	meter.followRace(events, &results.Row{Scores: [8]int32{-1}}, 1, &counts)
	if counts[scoreless] != 3 || counts[neverScored] != 1 {
		t.Errorf("%d seats are scoreless, and %d never scored", counts[scoreless], counts[neverScored])
	}
}
