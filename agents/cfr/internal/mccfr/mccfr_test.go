package mccfr_test

import (
	"bytes"
	"context"
	"errors"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/corgisolver"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/mccfr"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/strategy"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/tree"
	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/claims"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/engine/kuhn"
	"github.com/bluffsim/bluffsim/engine/leduc"
)

func fresh(g *engine.Game) *strategy.Strategy {
	return strategy.New(g, corgisolver.Abstraction(g), mccfr.Algorithm, 1)
}

func train(t *testing.T, s *strategy.Strategy, iterations int64, workers int) *strategy.Strategy {
	t.Helper()
	if err := mccfr.NewTrainer(s, workers).Train(t.Context(), iterations, func(int64) {}); err != nil {
		t.Fatal(err)
	}
	return s
}

func file(t *testing.T, s *strategy.Strategy) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := s.Write(&b); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func exploitability(t *testing.T, s *strategy.Strategy) float64 {
	t.Helper()
	whole, err := tree.New(s.Game)
	if err != nil {
		t.Fatal(err)
	}
	p, err := whole.ProfileOf(strategy.NewPlayer(s, s.Abstraction))
	if err != nil {
		t.Fatal(err)
	}
	return whole.Exploitability(p)
}

func TestConverges(t *testing.T) {
	tiny := func(rules engine.Values) engine.Values {
		rules["faces"], rules["cats"], rules["bones"] = 1, 0, 1
		return rules
	}
	for _, c := range []struct {
		spec       *engine.Spec
		rules      engine.Values
		iterations int64
		most       float64
	}{
		{kuhn.Spec, nil, 50_000, 0.02},
		{leduc.Spec, nil, 50_000, 0.15},
		{corgi.Spec, tiny(engine.Values{}), 20_000, 0.01},
		{corgi.Spec, tiny(engine.Values{"raising": "shuffled", "starter": "bettor"}), 20_000, 0.01},
		{corgi.Skull, engine.Values{"faces": 1}, 50_000, 0.03},
	} {
		if got := exploitability(t, train(t, fresh(agenttest.Setup(t, c.spec, 2, c.rules)), c.iterations, 1)); got > c.most {
			t.Errorf("%s %v: exploitability %g, want at most %g", c.spec.Name, c.rules, got, c.most)
		}
	}
}

// Larger decks are trained by sampled lines over the same tracker, which a small
// game can check.
func TestConvergesOnStages(t *testing.T) {
	g := agenttest.Setup(t, corgi.Spec, 2, engine.Values{"faces": 1, "cats": 0, "bones": 1})
	sampled := *corgisolver.Abstraction(g)
	sampled.Method = nil
	if got := exploitability(t, train(t, strategy.New(g, &sampled, mccfr.Algorithm, 1), 30_000, 1)); got > 0.08 {
		t.Errorf("exploitability %g, want at most 0.08", got)
	}
}

func TestSameForAnyWorkersAndStops(t *testing.T) {
	for _, c := range []struct {
		spec  *engine.Spec
		rules engine.Values
		stops []int64
	}{
		{leduc.Spec, nil, []int64{1, 3001, 3002, 18_001, 19_003}},
		{corgi.Skull, engine.Values{"faces": 1}, []int64{1, 3001, 3002, 18_001, 19_003}},
		{corgi.Spec, engine.Values{"faces": 2, "bones": 2}, []int64{1, 1101, 1201}},
		{corgi.Spec, engine.Values{"faces": 7, "cats": 0, "bones": 1}, []int64{1, 551, 601}},
		{claims.Spec, engine.Values{"hand": 1}, []int64{1, 1101, 1201}},
	} {
		g := agenttest.Setup(t, c.spec, 2, c.rules)
		s := fresh(g)
		for i, stop := range c.stops {
			saved := file(t, train(t, s, stop, 2+3*i))
			var err error
			if s, err = strategy.Read(bytes.NewReader(saved), int64(len(saved)), func(strategy.Header) (*engine.Game, *abstraction.Abstraction, error) {
				return g, corgisolver.Abstraction(g), nil
			}); err != nil {
				t.Fatal(err)
			}
		}
		if !bytes.Equal(file(t, s), file(t, train(t, fresh(g), s.Iterations, 1))) {
			t.Errorf("%s %v: stopping at %v gives another file than one run on one worker", c.spec.Name, c.rules, c.stops)
		}
	}
}

func TestInterruptedTrainingGoesOn(t *testing.T) {
	g := agenttest.Setup(t, kuhn.Spec, 2, nil)
	s := fresh(g)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := mccfr.NewTrainer(s, 2).Train(ctx, 5000, func(int64) {
		if s.Iterations > 2000 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) || s.Iterations >= 5000 {
		t.Fatalf("got %v after %d iterations", err, s.Iterations)
	}
	if !bytes.Equal(file(t, train(t, s, 5000, 1)), file(t, train(t, fresh(g), 5000, 1))) {
		t.Error("an interruption changes the result")
	}
}

func TestStrategyKeepsAnAgentsPromises(t *testing.T) {
	for _, c := range []struct {
		spec  *engine.Spec
		rules engine.Values
	}{
		{corgi.Spec, nil},
		{corgi.Skull, nil},
		{corgi.Spec, engine.Values{"faces": 2, "butts": 2, "cats": 2, "bones": 3, "own_butt": "choose"}},
		{corgi.Spec, engine.Values{"faces": 4, "butts": 4, "cats": 4, "bones": 1000, "own_butt": "choose", "raising": "shuffled"}},
		{corgi.Spec, engine.Values{"faces": 0, "cats": 0}},
		{corgi.Spec, engine.Values{"butts": 0, "own_flips": "all", "reward": "one"}},
		{claims.Spec, nil},
		{leduc.Spec, nil},
	} {
		g := agenttest.Setup(t, c.spec, 2, c.rules)
		s := train(t, fresh(g), 2, 1)
		agenttest.Agent(t, g, agents.Spec{Name: "policy", New: func(*engine.Game, engine.Values) (agents.Agent, error) {
			return strategy.NewPlayer(s, s.Abstraction), nil
		}}, nil, 3)
	}
}

func TestReplyBeatsRandom(t *testing.T) {
	g := agenttest.Setup(t, corgi.Spec, 2, engine.Values{"bones": 4})
	rival := agenttest.NewAgent(t, g, random.Spec, nil)
	reply := mccfr.NewReply(g, corgisolver.Abstraction(g), 1, []agents.Mixer{rival.(agents.Mixer)})
	if err := reply.Train(t.Context(), 1000, func(int64) {}); err != nil {
		t.Fatal(err)
	}
	if rate := agenttest.WinRate(t, g, reply.NewPlayer(rival.(agents.Mixer)), rival, 1000); rate < 0.8 {
		t.Errorf("the reply wins %g", rate)
	}
}
