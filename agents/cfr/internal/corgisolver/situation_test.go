package corgisolver

import (
	"testing"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

func TestWhatFlipsRuleOut(t *testing.T) {
	g := agenttest.Setup(t, corgi.Spec, 2, nil)
	var moves []string
	for _, round := range []struct {
		moves []string
		could []corgi.Cards // for seat 1
		doubt int8
	}{
		{
			[]string{"place face", "place butt", "bet 2", "flip 1", "flip 2", "discard face"},
			[]corgi.Cards{corgi.CardsOf(2, 1, 1), corgi.CardsOf(3, 0, 1), corgi.CardsOf(3, 1, 0)}, 1,
		},
		{ // Its whole pile is a cat.
			[]string{"place face", "place cat", "bet 2", "flip 2", "flip 1", "discard cat"},
			[]corgi.Cards{corgi.CardsOf(1, 1, 1), corgi.CardsOf(2, 0, 1), corgi.CardsOf(2, 1, 0), corgi.CardsOf(3, 0, 0)}, 2,
		},
		{ // Two faces, and then a success.
			[]string{"place face", "place face", "place face", "place face", "bet 2", "pass", "flip 1", "flip 1"},
			[]corgi.Cards{corgi.CardsOf(2, 0, 1), corgi.CardsOf(2, 1, 0), corgi.CardsOf(3, 0, 0)}, 3,
		},
		{ // Its butt.
			[]string{"place face", "place butt", "bet 2", "flip 2", "flip 1", "discard cat"},
			[]corgi.Cards{corgi.CardsOf(2, 1, 0)}, 0,
		},
	} {
		moves = append(moves, round.moves...)
		n := Abstraction(g).NewTracker().(*tracker)
		n.Observe(agenttest.Play(t, g, moves...).View(1).Seen())
		var want handSet
		for _, hand := range round.could {
			want |= only(hand)
		}
		if got := n.public[0]; got.could != want || got.doubt != round.doubt {
			t.Errorf("after %v: hands %x and doubt %d, want %x and %d", moves, got.could, got.doubt, want, round.doubt)
		}
	}
}

// A bucket that ruled out the true hand would leave its seat without a strategy.
func TestEveryBlurAllowsTheTrueHands(t *testing.T) {
	for _, rules := range []engine.Values{nil, {"own_butt": "choose", "faces": 1, "butts": 2, "cats": 2, "bones": 60}} {
		g := agenttest.Setup(t, corgi.Spec, 2, rules)
		m, r := Abstraction(g).Method.(*method), engine.NewRand(1)
		for range 200 {
			for s, n := g.NewState(), m.start; ; {
				var log engine.Log
				if s.Play(engine.RandomMove(s, r), &log); s.Turn() == engine.Nobody {
					break
				}
				if !n.Observe(log) {
					continue
				}
				for bucketed := range m.buckets(n.public) {
					for seat, public := range bucketed {
						if hand := n.brought(engine.Seat(seat)); public.could&only(hand) == 0 || int(public.cards) != hand.Len() {
							t.Fatalf("%v: %+v rules out the hand %03x", rules, public, hand)
						}
					}
				}
			}
		}
	}
}

func TestPackedChances(t *testing.T) {
	at, secrets := node{table: 4}, []secret{{slot: 0}, {slot: 1}, {slot: 2}}
	row, chances := make(packed, packedWidth(len(secrets), at.moves())), make([]float64, at.moves())
	row.put(5, 255)
	row.put(2*at.moves(), 51)
	row.put(3*at.moves()-1, 204)
	for i, want := range [][7]float64{{5: 1}, {kinds: 1}, {0: 0.2, 6: 0.8}} {
		if row.read(at, &secrets[i], chances); [7]float64(chances) != want {
			t.Errorf("secret %d has %v, want %v", i, chances, want)
		}
	}
	if got := new(method).InfoSets(at.key(1), row); got != 2 {
		t.Errorf("%d information sets, want 2", got)
	}
}
