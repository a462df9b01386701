package cfr_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/agents/cfr"
	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/engine/kuhn"
	"github.com/bluffsim/bluffsim/internal/usage"
)

func saved(t *testing.T, learner agents.Learner) string {
	t.Helper()
	var file bytes.Buffer
	path := filepath.Join(t.TempDir(), "a.policy")
	n, err := learner.WriteTo(&file)
	if err := errors.Join(err, os.WriteFile(path, file.Bytes(), 0o600)); err != nil || n != int64(file.Len()) {
		t.Fatalf("wrote %d of %d bytes: %v", n, file.Len(), err)
	}
	return path
}

func load(path string, g *engine.Game) (*cfr.Strategy, error) {
	return cfr.Load(path, func(string, engine.Values) (*engine.Game, error) { return g, nil })
}

func TestHouseRulesAreSolvedOrRefused(t *testing.T) {
	small := engine.Values{"faces": 1, "cats": 0, "bones": 2}
	plain := agenttest.Setup(t, corgi.Spec, 2, small)
	for _, rule := range []string{"head_start.2", "round_limit"} {
		rules := maps.Clone(small)
		rules[rule] = 1
		g := agenttest.Setup(t, corgi.Spec, 2, rules)
		solver, err := cfr.NewSolver(g, cfr.Options{})
		if err != nil {
			t.Fatal(err)
		}
		err = solver.Train(t.Context(), 200, nil)
		if e, _ := solver.Evaluate(); err != nil || e.Exploitability > 0.01 {
			t.Errorf("%s: exploitability %v, %v", rule, e.Exploitability, err)
		}
		if _, err := load(saved(t, solver), plain); !usage.Is(err) || !strings.Contains(err.Error(), rule+"=1") {
			t.Errorf("%s: without the rule, the file gives %v", rule, err)
		}
	}
	if _, err := cfr.NewSolver(agenttest.Setup(t, corgi.Spec, 2, engine.Values{"fine": 1}), cfr.Options{}); !usage.Is(err) || !strings.Contains(err.Error(), "house rule fine") {
		t.Errorf("the whole game gives %v", err)
	}
}

func TestAFileThatLacksARuleHasItsDefault(t *testing.T) {
	solver, err := cfr.NewSolver(agenttest.Setup(t, kuhn.Spec, 2, nil), cfr.Options{})
	if err != nil {
		t.Fatal(err)
	}
	path, later := saved(t, solver), *kuhn.Spec
	later.Rules = []engine.Param{{Name: "ante", Default: 1, Max: 5}}
	if _, err := load(path, agenttest.Setup(t, &later, 2, nil)); err != nil {
		t.Error(err)
	}
	if _, err := load(path, agenttest.Setup(t, &later, 2, engine.Values{"ante": 2})); !strings.Contains(fmt.Sprint(err), `"ante=1", not "ante=2"`) {
		t.Errorf("got %v", err)
	}
}

func TestASavedReplyStillWins(t *testing.T) {
	g := agenttest.Setup(t, corgi.Spec, 2, engine.Values{"bones": 4})
	reply, err := cfr.NewReply(g, func() (agents.Agent, error) { return random.Spec.Make(g, nil) }, 1, 1)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(reply.Train(t.Context(), 500, nil), reply.Close()); err != nil {
		t.Fatal(err)
	}
	s, err := load(saved(t, reply), g)
	if err != nil {
		t.Fatal(err)
	}
	agent, _ := s.NewAgent()
	if rate := agenttest.WinRate(t, g, agent, agenttest.NewAgent(t, g, random.Spec, nil), 1000); rate < 0.8 {
		t.Errorf("it wins %g against random", rate)
	}
}
