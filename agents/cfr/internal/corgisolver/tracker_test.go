package corgisolver

import (
	"math"
	"testing"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// A trainer's tracker holds both seats' secrets. Its keys must be those that a
// player gets from its own view, or it would learn to cheat.
func TestKeysNeedNoSecrets(t *testing.T) {
	for _, rules := range []engine.Values{nil, {"own_butt": "choose", "own_flips": "all"}, {"faces": 6, "butts": 3, "cats": 3, "bones": 40}} {
		g := agenttest.Setup(t, corgi.Spec, 2, rules)
		a, table, r := Abstraction(g), engine.NewTable(g), engine.NewRand(1)
		all, own, widths := a.NewTracker(), a.NewTracker(), map[uint64]int{}
		for range 200 {
			table.Reset()
			for s := table.State(); s.Turn() != engine.Nobody; table.Play(engine.RandomMove(s, r)) {
				seat := s.Turn()
				if seat == engine.Chance || s.NumMoves() == 1 {
					continue
				}
				all.Reset()
				all.Observe(table.Events())
				own.Reset()
				own.Observe(table.View(seat).Seen())
				for level := range a.Finest + 1 {
					key := all.Key(seat, level)
					if key != own.Key(seat, level) {
						t.Fatalf("%v: a key of level %d depends on secrets", rules, level)
					}
					if width, seen := widths[key]; seen && width != s.NumMoves() {
						t.Fatalf("%v: a key of level %d has %d moves, and also %d", rules, level, width, s.NumMoves())
					}
					widths[key] = s.NumMoves()
				}
			}
		}
	}
}

func TestHandsAfterRandomLosses(t *testing.T) {
	g := agenttest.Setup(t, corgi.Spec, 2, nil)
	d := newDeck(g, corgi.CardsOf(3, 1, 1))
	// Of the 10 pairs from five cards, 3 are two faces and 1 is the butt and the cat.
	for cards, want := range map[corgi.Cards]float64{corgi.CardsOf(2, 0, 0): 0.3, corgi.CardsOf(0, 1, 1): 0.1, corgi.CardsOf(3, 0, 1): 0.2} {
		if got := d.hands[cards.Len()][d.hand(cards)].chance; math.Abs(got-want) > 1e-12 {
			t.Errorf("hand %03x has the chance %g, want %g", cards, got, want)
		}
	}
}

func TestEveryDeckFitsItsArrays(t *testing.T) {
	for faces := range mostCards + 1 {
		for butts := range mostCards + 1 - faces {
			cats := mostCards - faces - butts
			d := newDeck(agenttest.Setup(t, corgi.Spec, 2, engine.Values{"faces": faces, "butts": butts, "cats": cats}), corgi.CardsOf(faces, butts, cats))
			for size := range d.hands {
				if len(d.hands[size]) > mostHands || len(d.outcomes) > math.MaxUint16 {
					t.Errorf("%d, %d and %d cards leave %d hands and %d outcomes", faces, butts, cats, len(d.hands[size]), len(d.outcomes))
				}
			}
		}
	}
}

func TestGuideCountsWhatHappened(t *testing.T) {
	g := agenttest.Setup(t, corgi.Spec, 2, nil)
	survey := Abstraction(g).NewSurvey()
	survey.Watch(agenttest.Play(t, g, "place butt", "place face", "bet 1", "bet 2", "flip 2", "flip 1", "discard cat").Events())
	got := map[[2]string]int64{}
	for _, l := range survey.Tables() {
		for _, s := range l.Situations {
			for i, n := range s.Counts {
				got[[2]string{s.Name, l.Choices[i]}] += n
			}
		}
	}
	for _, want := range [][2]string{
		{"5 cards, you start", "butt"}, {"5 cards, you go second", "face"}, {"about level", "butt"}, {"about level", "face"},
		{"2 cards down, a butt on top of yours", "bet 1"}, {"a bet of 1, a face on top of yours", "raise by 1"}, {"a bet of 2", "rival's butt"},
	} {
		got[want]--
	}
	for what, n := range got {
		if n != 0 {
			t.Errorf("the count of %q is off by %d", what, n)
		}
	}
}
