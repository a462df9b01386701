package legacy

import (
	"math"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// buttOnTop returns how likely seat 2 thinks it is that seat 1's top card is a butt.
func buttOnTop(t *testing.T, moves string) float64 {
	t.Helper()
	g := agenttest.Setup(t, corgi.Spec, 2, nil)
	r, chance := newBeliefs(g), 0.0
	r.catchUp(agenttest.Play(t, g, strings.Split(moves, ", ")...).View(1).(*corgi.View))
	for _, s := range r.rivals[0].hypotheses {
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
	g, r := agenttest.Setup(t, corgi.Spec, 3, nil), engine.NewRand(1)
	var odd biases
	for q := range odd {
		odd[q] = 0.5 + float32(q%3)
	}
	for s := g.NewState().(*corgi.State); s.Turn() != engine.Nobody; s.Play(engine.RandomMove(s, r), nil) {
		if s.Phase() > corgi.Bidding {
			continue
		}
		var at decision
		at.set(&s.Board, s.Secrets(s.Turn()), &standing{features: features(r.Uint64()) & (buttless - 1), loses: 2})
		played, total := map[engine.Move]float64{}, 0.0
		for range draws {
			played[at.play(&corgiHabits, &odd, r)] += 1.0 / draws
		}
		for _, m := range s.Menu(nil) {
			explained := 1.0
			at.explain(m, func(q question, t features, yes bool) { explained *= chance(corgiHabits.odds(q, t)*odd[q], yes) })
			if total += explained; math.Abs(played[m]-explained) > 0.035 {
				t.Fatalf("%s is played with chance %.3f, but explained with %.3f", g.Format(m), played[m], explained)
			}
		}
		if math.Abs(total-1) > 1e-5 {
			t.Fatalf("the legal moves' chances sum to %v", total)
		}
	}
}

// The truth must always be among the hypotheses, and every hypothesis must fit the board.
func TestHypothesesCoverTheTruth(t *testing.T) {
	g, r := agenttest.Setup(t, corgi.Spec, 4, engine.Values{"raising": "shuffled", "own_butt": "choose"}), engine.NewRand(1)
	table, reading := engine.NewTable(g), newBeliefs(g)
	for range 20 {
		table.Reset()
		for s := table.State().(*corgi.State); s.Turn() != engine.Nobody; table.Play(engine.RandomMove(s, r)) {
			if reading.catchUp(table.View(0).(*corgi.View)); reading.past.Board != s.Board {
				t.Fatalf("the beliefs's board is %+v, want %+v", reading.past.Board, s.Board)
			}
			for seat := engine.Seat(1); seat < 4; seat++ {
				truth, found := s.Secrets(seat), false
				for _, hypothesis := range reading.rivals[seat].hypotheses {
					found = found || hypothesis.Secrets == truth && hypothesis.chance > 0
					if hypothesis.Hand.Len() != truth.Hand.Len() || hypothesis.Pile.Len() != truth.Pile.Len() {
						t.Fatalf("hypothesis %+v does not fit %+v", hypothesis.Secrets, truth)
					}
				}
				if !found {
					t.Fatalf("no hypothesis has seat %d's cards, %+v", seat+1, truth)
				}
			}
		}
	}
}

// A seat that lost an unseen card is doubted more with each round of faces.
func TestBeliefsOutlastTheRound(t *testing.T) {
	g := agenttest.Setup(t, corgi.Spec, 2, nil)
	hasButt := func(moves string) float64 {
		r := newBeliefs(g)
		r.catchUp(agenttest.Play(t, g, strings.Split(moves, ", ")...).View(1).(*corgi.View))
		return r.rivals[0].hasButt()
	}
	const lost = "place face, place butt, bet 2, flip 1, flip 2, discard face"
	if got := hasButt(lost); math.Abs(got-0.8) > 1e-9 {
		t.Errorf("after a random loss of one card in five, the butt is left with chance %v, want 0.8", got)
	}
	if got := hasButt(lost + ", place face, place face, bet 2, flip 2, flip 1"); got > 0.79 {
		t.Errorf("after a round that observeFlip a face, the butt is left with chance %v, want less than 0.8", got)
	}
}

// Odds of 0 would make a legal move impossible, and leave no hypothesis to explain it.
func TestNoHabitRulesOutAnAnswer(t *testing.T) {
	for name, h := range map[string]*habits{"plain": &plainHabits, "corgi": &corgiHabits, "skull": &skullHabits} {
		for q := range questions {
			if odds := h.odds(q, ^features(0)); !(odds > 0) || math.IsInf(float64(odds), 0) {
				t.Errorf("question %d of the %s habits has odds %v under all its shifts", q, name, odds)
			}
		}
	}
}
