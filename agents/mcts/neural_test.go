package mcts

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/agenttest"
	bettors "github.com/bluffsim/bluffsim/agents/corgi"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/claims"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/engine/kuhhandel"
)

func TestNeuralKeepsThePromisesOfAnAgent(t *testing.T) {
	for _, spec := range []*engine.Spec{corgi.Spec, corgi.Skull, kuhhandel.Spec, claims.Spec} {
		agenttest.Agent(t, agenttest.Setup(t, spec, 3, nil), Neural(1), nil, 1)
	}
	g := agenttest.Setup(t, corgi.Spec, 3, engine.Values{"bones": 4})
	for _, off := range []string{"priors", "values", "beliefs", "mixing"} {
		agenttest.Agent(t, g, Neural(1), engine.Values{off: "off", "sims": 20}, 1)
	}
}

// With no butts in the game every bet of faces succeeds, so seat 1, which needs
// two bones, wins at once by betting both cards.
func winInOne(t *testing.T) (*engine.Game, *engine.Table) {
	g := agenttest.Setup(t, corgi.Spec, 2, engine.Values{"butts": 0, "cats": 0, "bones": 2})
	return g, agenttest.Play(t, g, "place face", "place face")
}

func TestSearchNeedsNoPriors(t *testing.T) {
	g, table := winInOne(t)
	for _, values := range []string{"on", "off"} {
		agent := agenttest.NewAgent(t, g, Neural(1), engine.Values{"priors": "off", "values": values, "sims": 200})
		for seed := range uint64(10) {
			if m, _ := agent.Move(table.View(0), engine.NewRand(seed)); m != corgi.Bet(2) {
				t.Errorf("with values=%s it plays %s", values, g.Format(m))
			}
		}
	}
}

func TestAnalystSeesAWinThrownAway(t *testing.T) {
	g, table := winInOne(t)
	network, _ := neural.Shipped(g)
	a, err := NewAnalyst(g, network)
	if err != nil {
		t.Fatal(err)
	}
	r := engine.NewRand(1)
	if w := a.Worths(table.View(0), corgi.Bet(1), 50, r); w[0].Win > 0.2 || w[1].Move != corgi.Bet(2) || w[1].Win < 0.99 {
		t.Errorf("%+v", w)
	}
}

func TestWorldsFollowTheBeliefs(t *testing.T) {
	g := agenttest.Setup(t, corgi.Spec, 3, nil)
	v := agenttest.Play(t, g, "place face", "place butt", "place face", "bet 1", "pass", "bet 2").View(0)
	network, _ := neural.Shipped(g)
	s, err := newSimulator(g, network)
	if err != nil {
		t.Fatal(err)
	}
	const draws = 1000
	for _, s.beliefs = range []bool{true, false} {
		root := s.begin(v)
		s.drawWorlds(root, draws, engine.NewRand(1))
		shares := map[int32]float64{}
		for range draws {
			for _, secret := range s.book.Reveal(s.nextWorld(), 0, nil) {
				shares[secret.Index] += float64(secret.Value) / draws
			}
		}
		for secret, got := range shares {
			want := 0.2 // of five cards, one is a butt and one a cat
			if s.beliefs {
				want = root.Belief(int(secret))
			}
			if math.Abs(got-want) > 0.04 {
				t.Errorf("with beliefs %v, %s in %v of the worlds, want %v", s.beliefs, s.book.Description().Secrets[secret], got, want)
			}
		}
		if len(shares) != 4 {
			t.Errorf("%d secrets are in doubt, want two of each rival", len(shares))
		}
	}
}

func TestNeuralCountsItsWorkAndStops(t *testing.T) {
	g := agenttest.Setup(t, corgi.Spec, 2, nil)
	v := agenttest.Play(t, g).View(0)
	agent := agenttest.NewAgent(t, g, Neural(1), engine.Values{"sims": 300})
	seed := uint64(0)
	for ; agent.(agents.Explainer).Explain().Simulations == 0 && seed < 20; seed++ { // until the draw is close
		if _, err := agent.Move(v, engine.NewRand(seed)); err != nil {
			t.Fatal(err)
		}
	}
	d, total := agent.(agents.Explainer).Explain(), 0.0
	for _, o := range d.Odds {
		total += o.Chance
	}
	if d.Simulations < 250 || d.Simulations > 300 || d.Evaluations < 10 || math.Abs(total-1) > 1e-9 || math.Abs(d.Value-0.5) > 0.1 {
		t.Errorf("%+v", d)
	}
	ctx, stop := context.WithCancel(t.Context())
	stop()
	agent.(agents.Interruptible).SetContext(ctx)
	if _, err := agent.Move(v, engine.NewRand(seed-1)); !errors.Is(err, context.Canceled) {
		t.Errorf("after Ctrl-C it returns %v", err)
	}
}

// However long it thinks, a search keeps the network's mix: a rival who knew its first
// card would know when to bet without fear.
func TestThinkingLongerKeepsTheMix(t *testing.T) {
	g := agenttest.Setup(t, corgi.Skull, 2, nil)
	v := agenttest.Play(t, g).View(0)
	prior := agenttest.NewAgent(t, g, neural.Expert, nil).(agents.Mixer).Odds(v, nil)
	agent, r := agenttest.NewAgent(t, g, Neural(1), engine.Values{"sims": 400}), engine.NewRand(1)
	const tries = 300
	shares := map[engine.Move]float64{}
	for range tries {
		m, _ := agent.Move(v, r)
		shares[m] += 1.0 / tries
	}
	for _, o := range prior {
		odds := o.Chance / (1 - o.Chance) * math.Exp(fullReach)
		if most := odds / (1 + odds); shares[o.Move] > most+0.04 || shares[o.Move] > 0.99 {
			t.Errorf("%s has a prior of %.2f, and is played %.2f of the time", g.Format(o.Move), o.Chance, shares[o.Move])
		}
	}
}

func TestReadsAScriptWithinAGame(t *testing.T) {
	g := agenttest.Setup(t, corgi.Spec, 2, nil)
	greedy := agenttest.NewAgent(t, g, bettors.Greedy, nil)
	rate := func(spec agents.Spec) float64 {
		return agenttest.WinRate(t, g, agenttest.NewAgent(t, g, spec, nil), greedy, 1000)
	}
	if search, plain := rate(Neural(1)), rate(neural.Expert); search < plain+0.04 {
		t.Errorf("against greedy it wins %.2f, and its network %.2f", search, plain)
	}
}
