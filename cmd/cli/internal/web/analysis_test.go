package web

import (
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/sim/record"
)

func TestTheReviewFindsAThrownGame(t *testing.T) {
	// Ann bets on all the cards with her own butt on top. That is sure to fail, and
	// nobody can raise it.
	game, err := newServer(t, Options{}).replay(record.Record{
		Game: "corgi-butt", Players: 2, Rules: engine.Values{"bones": 1, "faces": 1, "cats": 0}, Agents: []string{"Ann", "greedy"}, People: []int{1},
		Moves: strings.Split("place face,place face,place butt,bet 1,bet 3,flip 1,discard face,place butt,place face,bet 1,pass,flip 1,discard butt", ","),
	})
	if err != nil {
		t.Fatal(err)
	}
	a, err := analyse(t.Context(), game)
	if err != nil {
		t.Fatal(err)
	}
	last := len(game.Moves)
	if ann, rival := a.Seats[0].Percents, a.Seats[1].Percents; len(ann) != last+1 || ann[last] != 0 || rival[last] != 100 || ann[2] <= ann[7] {
		t.Errorf("the chances are %v and %v", ann, rival)
	}
	if !slices.ContainsFunc(a.Mistakes, func(m mistake) bool { return m.At == 4 && m.Could > m.Had }) {
		t.Errorf("the mistakes are %+v", a.Mistakes)
	}
}
