package corgi

import (
	"math"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/internal/gametest"
)

// buttOnTop returns how likely seat 2 thinks it is that seat 1's top card is a butt.
func buttOnTop(t *testing.T, moves string) float64 {
	t.Helper()
	g := gametest.Setup(t, corgi.Spec, 2, nil)
	r, chance := newReader(g), 0.0
	r.catchUp(gametest.Play(t, g, strings.Split(moves, ", ")...).View(1).(*corgi.View))
	for _, s := range r.rivals[0].stories {
		if s.Pile.Top() == corgi.Butt {
			chance += s.chance
		}
	}
	return chance
}

func TestReadsBetsAndLearnsHabits(t *testing.T) {
	silent, bold := buttOnTop(t, "place face, place face"), buttOnTop(t, "place face, place face, bet 2")
	if bold > silent/4 {
		t.Errorf("a bet that nobody can raise leaves a butt at %.2f, from %.2f", bold, silent)
	}
	// Two rounds after it bet honestly or was caught bluffing, seat 1 opens again.
	const again = "place face, place face, bet 1, bet 2, flip 1, flip 2, place face, place face, bet 1"
	honest := buttOnTop(t, "place face, place face, bet 1, pass, flip 1, "+again)
	caught := buttOnTop(t, "place butt, place face, bet 1, bet 2, flip 2, flip 1, discard face, "+again)
	if caught <= honest {
		t.Errorf("a known bluffer's bet hides a butt with chance %.2f, and an honest seat's with %.2f", caught, honest)
	}
}

// Beliefs are right only if explain gives each move the chance that play does.
func TestExplainIsTheInverseOfPlay(t *testing.T) {
	const draws = 4000
	g, r := gametest.Setup(t, corgi.Spec, 3, nil), engine.NewRand(1)
	for s := g.NewState().(*corgi.State); s.Turn() != engine.Nobody; s.Play(engine.RandomMove(s, r), nil) {
		if s.Phase() > corgi.Bidding {
			continue
		}
		var at spot
		at.set(&s.Board, s.Secrets(s.Turn()))
		played, total := map[engine.Move]float64{}, 0.0
		for range draws {
			played[at.play(&usual, r)] += 1.0 / draws
		}
		for _, m := range s.Menu(nil) {
			chance := 1.0
			at.explain(m, func(q question, yes bool) { chance *= usual.chance(q, yes) })
			if total += chance; math.Abs(played[m]-chance) > 0.035 {
				t.Fatalf("%s is played with chance %.3f, but explained with %.3f", g.Format(m), played[m], chance)
			}
		}
		if math.Abs(total-1) > 1e-5 {
			t.Fatalf("the legal moves' chances sum to %v", total)
		}
	}
}

// The truth must always be among the stories, and every story must fit the board.
func TestStoriesCoverTheTruth(t *testing.T) {
	g, r := gametest.Setup(t, corgi.Spec, 4, engine.Values{"raising": "shuffled", "own_butt": "choose"}), engine.NewRand(1)
	table, reading := engine.NewTable(g), newReader(g)
	for range 20 {
		table.Reset()
		for s := table.State().(*corgi.State); s.Turn() != engine.Nobody; table.Play(engine.RandomMove(s, r)) {
			if reading.catchUp(table.View(0).(*corgi.View)); reading.past.Board != s.Board {
				t.Fatalf("the reader's board is %+v, want %+v", reading.past.Board, s.Board)
			}
			for seat := engine.Seat(1); seat < 4; seat++ {
				truth, found := s.Secrets(seat), false
				for _, story := range reading.rivals[seat].stories {
					found = found || story.Secrets == truth && story.chance > 0
					if story.Hand.Len() != truth.Hand.Len() || story.Pile.Len() != truth.Pile.Len() {
						t.Fatalf("story %+v does not fit %+v", story.Secrets, truth)
					}
				}
				if !found {
					t.Fatalf("no story has seat %d's cards, %+v", seat+1, truth)
				}
			}
		}
	}
}
