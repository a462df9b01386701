package claims

import (
	"math"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/claims"
)

var styles = []agents.Spec{Greedy, Bluffer, Cautious}

func TestKeepThePromises(t *testing.T) {
	for _, spec := range styles {
		for _, scoring := range []string{"tricks", "most-cards"} {
			agenttest.Agent(t, agenttest.Setup(t, claims.Spec, 3, engine.Values{"scoring": scoring}), spec, nil, 4)
			// With the whole deck dealt, the last claims can all be seen through.
			whole := agenttest.Setup(t, claims.Spec, 2, engine.Values{"scoring": scoring, "hand": 20})
			agenttest.Agent(t, whole, spec, engine.Values{"adapt": "none", "lie": 1, "challenge": 1}, 1)
		}
		agenttest.Mirror(t, agenttest.Setup(t, claims.Spec, 4, nil), spec, nil, 1000, 0.02)
	}
}

func TestBeatRandomUnderBothScorings(t *testing.T) {
	for _, spec := range styles {
		for _, scoring := range []string{"tricks", "most-cards"} {
			g := agenttest.Setup(t, claims.Spec, 2, engine.Values{"scoring": scoring})
			rate := agenttest.WinRate(t, g, agenttest.NewAgent(t, g, spec, nil), agenttest.NewAgent(t, g, random.Spec, nil), 2000)
			t.Logf("%s wins %.3f under %s", spec.Name, rate, scoring)
			if rate < 0.6 {
				t.Errorf("%s wins only %.3f under %s", spec.Name, rate, scoring)
			}
		}
	}
}

func TestChances(t *testing.T) {
	const (
		deal     = "deal cow,deal pig,deal dog,deal dog"
		fourDogs = "deal cow,deal cow,deal cow,deal cow,deal dog,deal dog,deal dog,deal dog"
	)
	for _, c := range []struct {
		name        string
		spec        agents.Spec
		rules       engine.Values
		moves, move string
		want        float64
	}{
		{"the lie rate is the parameter", Bluffer, engine.Values{"hand": 2}, deal, "claim cow", 0.4},
		{"under most-cards nobody is honest", Cautious, engine.Values{"hand": 2, "scoring": "most-cards"}, deal, "claim cow", 0},
		// A liar names a dog 4 times in 40; an honest rival holds one 2 times in 38.
		{"its own cards raise doubt", Bluffer, engine.Values{"hand": 2}, deal + ",claim dog", "challenge", 1.9 / 2.9},
		{"a fifth dog is challenged", Cautious, engine.Values{"hand": 4}, fourDogs + ",claim dog", "challenge", 1},
		{"but not under most-cards", Bluffer, engine.Values{"hand": 4, "scoring": "most-cards"}, fourDogs + ",claim dog", "challenge", 0},
		{"a trusting rival is lied to", Greedy, engine.Values{"hand": 2}, deal + ",claim cow,accept,claim dog,accept", "claim pig", 0},
		{"a suspicious one is not", Greedy, engine.Values{"hand": 2}, deal + ",claim cow,challenge,claim dog,accept", "claim pig", 1},
		{"a liar is challenged", Greedy, engine.Values{"hand": 2}, deal + ",claim cat,accept,claim dog,accept,claim pig", "challenge", 1},
	} {
		g := agenttest.Setup(t, claims.Spec, 2, c.rules)
		table, got := agenttest.Play(t, g, strings.Split(c.moves, ",")...), 0.0
		for _, o := range agenttest.NewAgent(t, g, c.spec, nil).(agents.Mixer).Odds(table.View(table.State().Turn()), nil) {
			if g.Format(o.Move) == c.move {
				got = o.Chance
			}
		}
		if math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s: %s has the chance %v, want %v", c.name, c.move, got, c.want)
		}
	}
}
