package legacy

import (
	"math"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/agenttest"
	claimers "github.com/bluffsim/bluffsim/agents/claims"
	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/claims"
	kh "github.com/bluffsim/bluffsim/engine/kuhhandel"
)

// The golden digests of package sim pin every move of these agents.

func TestWinOddsStartEvenAndFollowTheCards(t *testing.T) {
	g := agenttest.Setup(t, kh.Spec, 3, nil)
	if got := allMoney(g); got != 3*(90+850) {
		t.Errorf("all the money is %d", got)
	}
	odds := make([]float64, 3)
	if kuhhandelOdds(g.NewState().(*kh.State), allMoney(g), odds); math.Abs(odds[0]-1.0/3) > 1e-9 || odds[1] != odds[0] || odds[2] != odds[0] {
		t.Errorf("the odds at the start are %v", odds)
	}
	moves := "auction,draw rooster,pass,pass,auction,draw horse,pass,pass"
	if kuhhandelOdds(agenttest.Play(t, g, strings.Split(moves, ",")...).State().(*kh.State), allMoney(g), odds); odds[1] <= odds[0] || odds[0] <= odds[2] {
		t.Errorf("the odds of a rooster, a horse and nothing are %v", odds)
	}
}

func TestClaimsSearch(t *testing.T) {
	few := engine.Values{"sims": 100}
	for _, scoring := range []string{"tricks", "most-cards"} {
		agenttest.Agent(t, agenttest.Setup(t, claims.Spec, 3, engine.Values{"scoring": scoring}), claimsSearch, few, 2)
		agenttest.Agent(t, agenttest.Setup(t, claims.Spec, 2, engine.Values{"scoring": scoring, "hand": 20}), claimsSearch, few, 1)
	}
	// It must see through a rival that nearly always lies, and believe one that seldom does.
	g := agenttest.Setup(t, claims.Spec, 2, nil)
	for rival, least := range map[*agents.Spec]float64{&random.Spec: 0.8, &claimers.Cautious: 0.5} {
		if rate := agenttest.WinRate(t, g, agenttest.NewAgent(t, g, claimsSearch, nil), agenttest.NewAgent(t, g, *rival, nil), 120); rate < least {
			t.Errorf("mcts wins only %.3f against %s", rate, rival.Name)
		}
	}
}
