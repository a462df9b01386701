package mcts_test

import (
	"math"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/agents/mcts"
	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/claims"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/engine/kuhn"
	"github.com/bluffsim/bluffsim/engine/leduc"
	"github.com/bluffsim/bluffsim/engine/liarsdice"
)

var both = []agents.Spec{mcts.Spec, mcts.Textbook}

func TestPlayAnyGame(t *testing.T) {
	for _, game := range []*engine.Spec{kuhn.Spec, leduc.Spec, liarsdice.Spec, claims.Spec, corgi.Skull} {
		for _, spec := range both {
			for _, sims := range []int{1, 30} {
				agenttest.Agent(t, agenttest.Setup(t, game, min(3, game.MaxSeats), nil), spec, engine.Values{"sims": sims}, 2)
			}
		}
	}
}

func TestBeatRandom(t *testing.T) {
	g := agenttest.Setup(t, claims.Spec, 2, nil)
	for _, spec := range both {
		agent := agenttest.NewAgent(t, g, spec, engine.Values{"sims": 200})
		if rate := agenttest.WinRate(t, g, agent, agenttest.NewAgent(t, g, random.Spec, nil), 100); rate < 0.8 {
			t.Errorf("%s wins %.2f of Claims games against random, want at least 0.8", spec.Name, rate)
		}
	}
}

// facingBet returns a game of Kuhn poker and the view of seat 2, which holds the
// lowest or the highest card and faces a bet.
func facingBet(t *testing.T, highest bool) (*engine.Game, engine.View) {
	g := agenttest.Setup(t, kuhn.Spec, 2, nil)
	table := engine.NewTable(g)
	table.Play(table.State().MoveAt(1))
	if highest {
		table.Play(table.State().MoveAt(1))
	} else {
		table.Play(table.State().MoveAt(0))
	}
	table.Play(kuhn.Bet)
	return g, table.View(1)
}

// share returns how often an agent plays a move in a view.
func share(agent agents.Agent, v engine.View, m engine.Move, tries int) float64 {
	r, hits := engine.NewRand(1), 0
	for range tries {
		if got, _ := agent.Move(v, r); got == m {
			hits++
		}
	}
	return float64(hits) / float64(tries)
}

// With the jack, folding and calling both lose; only the score tells them apart.
func TestPlayForTheScore(t *testing.T) {
	for highest, want := range map[bool]engine.Move{false: kuhn.Fold, true: kuhn.Call} {
		g, v := facingBet(t, highest)
		for _, spec := range both {
			if got := share(agenttest.NewAgent(t, g, spec, nil), v, want, 20); got != 1 {
				t.Errorf("%s plays %s %.2f of the time, want always", spec.Name, g.Format(want), got)
			}
		}
	}
}

// leaning is a guide that prefers to call, and mixes much.
type leaning struct{ mcts.Plain }

func (leaning) Begin(_ engine.View, buf []agents.Odds) ([]agents.Odds, float64) {
	return append(buf, agents.Odds{Move: kuhn.Fold, Chance: 1}, agents.Odds{Move: kuhn.Call, Chance: 3}), 2
}

func guided(t *testing.T, g *engine.Game, guide mcts.Guide, sims int) agents.Agent {
	spec := mcts.Guided("", mcts.Options{Sims: sims, Scale: 1}, func(*engine.Game, int) mcts.Guide { return guide })
	return agenttest.NewAgent(t, g, spec, nil)
}

func TestMixesByWeightAndPayoff(t *testing.T) {
	g, v := facingBet(t, false)
	// Folding pays -1 and calling -2, so calling has odds of 3 e^(-1/2) to 1.
	want := 3 * math.Exp(-0.5) / (1 + 3*math.Exp(-0.5))
	if got := share(guided(t, g, leaning{}, 10), v, kuhn.Call, 20_000); math.Abs(got-want) > 0.014 {
		t.Errorf("calls %.3f of the time, want %.3f", got, want)
	}
}

func TestKeepsToItsBudget(t *testing.T) {
	g := agenttest.Setup(t, liarsdice.Spec, 2, nil)
	table := engine.NewTable(g)
	for table.State().Turn() == engine.Chance {
		table.Play(table.State().MoveAt(0))
	}
	for _, sims := range []int{2, 5, 13, 100} {
		counter := new(counting)
		share(guided(t, g, counter, sims), table.View(0), 0, 1)
		if counter.sims > sims || counter.sims < sims-1 {
			t.Errorf("%d simulations for a budget of %d", counter.sims, sims)
		}
	}
}

// counting is a guide that calls every position even, and counts its simulations.
type counting struct {
	mcts.Plain
	sims int
}

func (c *counting) Evaluate(_ engine.State, _ int, payoffs []float64, _ *engine.Rand) bool {
	c.sims++
	clear(payoffs)
	return true
}

// BenchmarkLeduc times the first decision of a game, in simulations a second.
func BenchmarkLeduc(b *testing.B) {
	g := agenttest.Setup(b, leduc.Spec, 2, nil)
	table, r := engine.NewTable(g), engine.NewRand(1)
	for table.State().Turn() == engine.Chance {
		table.Play(engine.RandomMove(table.State(), r))
	}
	agent := agenttest.NewAgent(b, g, mcts.Textbook, engine.Values{"sims": 1000})
	b.ReportAllocs()
	for b.Loop() {
		if _, err := agent.Move(table.View(0), r); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(1000*float64(b.N)/b.Elapsed().Seconds(), "sims/s")
}
