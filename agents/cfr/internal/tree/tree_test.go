package tree

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/strategy"
	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/engine/kuhn"
	"github.com/bluffsim/bluffsim/engine/leduc"
	"github.com/bluffsim/bluffsim/engine/liarsdice"
)

func build(t testing.TB, spec *engine.Spec, rules engine.Values) *Tree {
	t.Helper()
	tree, err := New(agenttest.Setup(t, spec, 2, rules))
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func (t *Tree) solve(algorithm string, iterations int) *Solver {
	s := t.NewSolver(strategy.New(t.game, abstraction.Exact, algorithm, 0))
	for range iterations {
		s.Iterate()
	}
	return s
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %.12g, want %.12g within %g", what, got, want, within)
	}
}

// The figures are OpenSpiel's, at commit 112b777. The value of Liar's Dice is
// from a linear program.
func TestPublishedValues(t *testing.T) {
	for _, c := range []struct {
		spec                               *engine.Spec
		sets, terminals, long              int
		value, randomValue                 float64
		ofRandom, after10CFR, after100Plus float64
	}{
		{kuhn.Spec, 12, 30, 100_000, -1.0 / 18, 1.0 / 8, 0.458333333, 0.068698794, 0.001194404},
		{leduc.Spec, 936, 5520, 10_000, -0.085606424078, -5.0 / 64, 2.373611111, 0.888578983, 0.013415995},
		{liarsdice.Spec, 24576, 147420, 800, -7.0 / 258, -7.0 / 216, 0.780744323, 0.183925618, 0.004908281},
	} {
		t.Run(c.spec.Name, func(t *testing.T) {
			tree := build(t, c.spec, nil)
			if tree.InfoSets() != c.sets || tree.Terminals() != c.terminals {
				t.Errorf("%d sets and %d terminals, want %d and %d", tree.InfoSets(), tree.Terminals(), c.sets, c.terminals)
			}
			even, err := tree.ProfileOf(agenttest.NewAgent(t, tree.game, random.Spec, nil).(agents.Mixer))
			if err != nil {
				t.Fatal(err)
			}
			near(t, "random against random", tree.Value(even), c.randomValue, 1e-12)
			near(t, "random's exploitability", tree.Exploitability(even), c.ofRandom, 1e-9)
			near(t, "after 10 of CFR", tree.Exploitability(tree.solve(CFR, 10).Average()), c.after10CFR, 1e-9)
			near(t, "after 100 of CFR+", tree.Exploitability(tree.solve(CFRPlus, 100).Average()), c.after100Plus, 1e-9)

			// The two best replies bracket the value of the game.
			p := tree.solve(DCFR, c.long).Average()
			low, high := -tree.BestReply(1, p), tree.BestReply(0, p)
			if c.value < low || c.value > high || high-low > 1e-3 {
				t.Errorf("the value lies between %g and %g, want a narrow range around %g", low, high, c.value)
			}
			near(t, "the value", tree.Value(p), c.value, 1e-5)
		})
	}
}

func TestStoredStrategyPlaysAndContinues(t *testing.T) {
	tree := build(t, leduc.Spec, nil)
	for _, algorithm := range []string{CFR, CFRPlus, DCFR} {
		first := tree.solve(algorithm, 7)
		first.Store()
		played, err := tree.ProfileOf(strategy.NewPlayer(first.from, abstraction.Exact))
		if want := first.Average(); err != nil || !slices.Equal(played[0], want[0]) || !slices.Equal(played[1], want[1]) {
			t.Errorf("%s: the stored strategy plays otherwise (%v)", algorithm, err)
		}
		second := tree.NewSolver(first.from)
		for range 5 {
			second.Iterate()
		}
		if got, want := tree.Exploitability(second.Average()), tree.Exploitability(tree.solve(algorithm, 12).Average()); got != want {
			t.Errorf("%s: 7 and 5 iterations give %v, 12 give %v", algorithm, got, want)
		}
	}
}

func TestSmallCorgiButt(t *testing.T) {
	tree := build(t, corgi.Spec, engine.Values{"faces": 1, "cats": 0, "bones": 1})
	if n := tree.Terminals(); n < 11_000 || n > 13_000 {
		t.Errorf("%d terminal histories, want about 12,000", n)
	}
	near(t, "exploitability", tree.Exploitability(tree.solve(CFRPlus, 500).Average()), 0, 2e-3)
}

func TestTooLarge(t *testing.T) {
	if _, err := New(agenttest.Setup(t, corgi.Spec, 2, engine.Values{"faces": 1, "bones": 1})); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v, want %v", err, ErrTooLarge)
	}
}

type halfHearted struct{}

func (halfHearted) Odds(v engine.View, buf []agents.Odds) []agents.Odds {
	return append(buf, agents.Odds{Move: v.MoveAt(0), Chance: 0.5})
}

func TestOddsMustSumToOne(t *testing.T) {
	if _, err := build(t, kuhn.Spec, nil).ProfileOf(halfHearted{}); err == nil {
		t.Error("odds that sum to a half were accepted")
	}
}

func BenchmarkLeducCFRPlus(b *testing.B) {
	s := build(b, leduc.Spec, nil).solve(CFRPlus, 0)
	for b.Loop() {
		s.Iterate()
	}
}
