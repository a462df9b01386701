package web

import (
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/sim"
	"github.com/bluffsim/bluffsim/sim/record"
)

func TestTheReviewFindsAThrownGame(t *testing.T) {
	// With no butt in the game, a bet on both cards is sure to win. Ann leaves it to her rival.
	game, err := newServer(t, Options{}).replay(record.Record{
		Game: "corgi-butt", Players: 2, Rules: engine.Values{"bones": 2, "butts": 0, "cats": 0}, Agents: []string{"Ann", "greedy"}, People: []int{1},
		Moves: strings.Split("place face,place face,bet 1,bet 2,flip 2,flip 1", ","),
	})
	if err != nil {
		t.Fatal(err)
	}
	a, err := analyse(t.Context(), sim.Builtin().WithLearning(t.Context(), sim.Learning{Off: true}), game)
	if err != nil {
		t.Fatal(err)
	}
	last := len(game.Moves)
	if ann, rival := a.Seats[0].Percents, a.Seats[1].Percents; len(ann) != last+1 || ann[last] != 0 || rival[last] != 100 || ann[2] <= ann[3] {
		t.Errorf("the chances are %v and %v", ann, rival)
	}
	if !slices.ContainsFunc(a.Mistakes, func(m mistake) bool { return m.At == 2 && m.Could == 100 && m.Had < 50 }) {
		t.Errorf("the mistakes are %+v", a.Mistakes)
	}
}
