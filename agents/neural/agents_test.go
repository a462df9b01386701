package neural_test

import (
	"math"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/engine/kuhhandel"
	"github.com/bluffsim/bluffsim/sim"
)

func TestExpertKeepsThePromisesOfAnAgent(t *testing.T) {
	for _, spec := range sim.Builtin().Games() {
		for _, players := range []int{spec.MinSeats, spec.MaxSeats} {
			agenttest.Agent(t, agenttest.Setup(t, spec, players, nil), neural.Expert, nil, 1)
		}
	}
}

func TestEveryTableGetsANetworkThatWasTrainedForIt(t *testing.T) {
	for _, spec := range sim.Builtin().Games() {
		for players := spec.MinSeats; players <= spec.MaxSeats; players++ {
			g := agenttest.Setup(t, spec, players, nil)
			if _, err := neural.Shipped(g); err != nil {
				t.Error(err)
			} else if warning := neural.Warn(g, nil); warning != "" {
				t.Errorf("%s: %s", spec.Name, warning)
			}
		}
	}
}

// watch plays games between copies of an agent, and shows each choice to see.
func watch(t *testing.T, g *engine.Game, spec agents.Spec, params engine.Values, games int, see func(engine.View, engine.Move)) {
	agent := agenttest.NewAgent(t, g, spec, params)
	watched := agents.Func(func(v engine.View, r *engine.Rand) engine.Move {
		_ = agent.(agents.Listener).Start(v.Seat()) // so that many people are met
		m, _ := agent.Move(v, r)
		see(v, m)
		return m
	})
	agenttest.WinRate(t, g, watched, watched, games)
}

func TestCasualPlayersMakeSense(t *testing.T) {
	raises := 0
	watch(t, agenttest.Setup(t, corgi.Spec, 5, nil), neural.Casual, nil, 40, func(view engine.View, m engine.Move) {
		v := view.(*corgi.View)
		for bet := v.Bet() + 1; bet <= v.OnTable(); bet++ {
			if m == corgi.Bet(bet) {
				if raises++; bet >= v.Bet()+3 && v.Own().Pile.Top() == corgi.Butt {
					t.Errorf("it leaps from %d to %d over its own butt", v.Bet(), bet)
				}
			}
		}
	})
	bids := 0
	watch(t, agenttest.Setup(t, kuhhandel.Spec, 4, nil), neural.Casual, nil, 4, func(view engine.View, m engine.Move) {
		if v := view.(*kuhhandel.View); v.Phase() == kuhhandel.Bidding && m != kuhhandel.Pass {
			if bids++; m > kuhhandel.Bid(v.Money().Total()) {
				t.Errorf("it bids more than its %d", v.Money().Total())
			}
		}
	})
	if raises < 100 || bids < 100 {
		t.Errorf("only %d raises and %d bids were seen", raises, bids)
	}
}

// If the model's chances are those of play, 1/chance of the move made averages
// the number of moves that have a chance.
func TestModelGivesTheChancesOfPlay(t *testing.T) {
	g := agenttest.Setup(t, corgi.Spec, 3, nil)
	params := engine.Values{"sight": 0.1, "memory": 0.5, "caution": 1.0, "habit": 0.5, "bluff": -1.0, "spread": 0}
	network, _ := neural.Shipped(g)
	model, err := network.NewModel(g)
	if err != nil {
		t.Fatal(err)
	}
	var got, want float64
	watch(t, g, neural.Casual, params, 30, func(v engine.View, made engine.Move) {
		total := 0.0
		for _, m := range v.Menu(nil) {
			choice := model.Choice(v, m)
			chance := choice.Chance(neural.TraitsOf(params))
			if total += chance; chance > 0 {
				want++
			}
			if m == made {
				got += 1 / chance
			}
		}
		if v.NumMoves() < 8 && math.Abs(total-1) > 1e-9 { // so that each move has a slot of its own
			t.Fatalf("the chances sum to %v", total)
		}
	})
	if math.Abs(got/want-1) > 0.06 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func BenchmarkExpert(b *testing.B) {
	g := agenttest.Setup(b, corgi.Spec, 4, nil)
	expert, decisions := agenttest.NewAgent(b, g, neural.Expert, nil), 0
	counted := agents.Func(func(v engine.View, r *engine.Rand) engine.Move {
		decisions++
		m, _ := expert.Move(v, r)
		return m
	})
	agenttest.WinRate(b, g, counted, counted, b.N)
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(decisions), "ns/decision")
}
