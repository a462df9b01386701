package web

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/cmd/internal/web/scene"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/sim/record"
)

func reviewed(t *testing.T, rules engine.Values, moves string, viewer engine.Seat) *analysis {
	t.Helper()
	s := newServer(t, Options{})
	game, err := s.replay(record.Record{Game: "corgi-butt", Players: 2, Rules: rules, Agents: []string{"Ann", "greedy"}, People: []int{1}, Moves: strings.Split(moves, ",")})
	if err != nil {
		t.Fatal(err)
	}
	a, err := analyse(t.Context(), s.catalog, game, viewer)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestTheReviewFindsAThrownGame(t *testing.T) {
	// With no butt in the game, a bet on both cards is sure to win. Ann leaves it to her rival.
	a := reviewed(t, engine.Values{"bones": 2, "butts": 0, "cats": 0}, "place face,place face,bet 1,bet 2,flip 2,flip 1", scene.AllSeeing)
	ann, rival := a.Seats[0].Percents, a.Seats[1].Percents
	if len(ann) != 7 || ann[6] != 0 || rival[3] != 100 || rival[6] != 100 {
		t.Errorf("the chances are %v and %v", ann, rival)
	}
	if len(a.Mistakes) != 1 {
		t.Fatalf("there are %d mistakes", len(a.Mistakes))
	}
	if m := a.Mistakes[0]; m.At != 2 || m.Played != "Bet 1" || m.Better != "Bet 2" || m.Could != 100 || m.Had >= 50 || m.Had != ann[2] {
		t.Errorf("the mistake is %+v, and Ann's line %v", m, ann)
	}
}

// Ann's last flip wins one game and loses the other, by a card that she could not see.
func TestTheReviewGoesByWhatAPlayerKnew(t *testing.T) {
	rules := engine.Values{"bones": 2, "cats": 0}
	won := reviewed(t, rules, "place face,place face,bet 2,flip 1,flip 2", 0)
	lost := reviewed(t, rules, "place face,place butt,bet 2,flip 1,flip 2", 0)
	if len(won.Seats) != 1 || !slices.Equal(won.Seats[0].Percents[:5], lost.Seats[0].Percents[:5]) || !reflect.DeepEqual(won.Mistakes, lost.Mistakes) {
		t.Errorf("one game gives %+v, and the other %+v", won, lost)
	}
	if won.Seats[0].Percents[4] == 100 || won.Seats[0].Percents[5] != 100 {
		t.Errorf("Ann's line is %v", won.Seats[0].Percents)
	}
}
