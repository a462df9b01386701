package corgi

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/agents/legacy"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// firstSearch is the first release's mcts.
var firstSearch = legacy.Revisions("corgi-butt", "mcts")[0]

func TestKeepTheirPromisesUnderHouseRules(t *testing.T) {
	for _, g := range []*engine.Game{
		agenttest.Setup(t, corgi.Spec, 3, engine.Values{"catch_up": 1000, "fine": 1000, "head_start.2": 14, "knockout": "end"}),
		agenttest.Setup(t, corgi.Spec, 4, engine.Values{"keep": 4, "round_limit": 6, "fine": 1}),
		agenttest.Setup(t, corgi.Spec, 3, engine.Values{"faces": 1, "cats": 0, "round_limit": 5, "head_start.1": 12}),
		agenttest.Setup(t, corgi.Skull, 2, engine.Values{"round_limit": 1}),
	} {
		t.Run(fmt.Sprint(g.Players, g.HouseRules()), func(t *testing.T) {
			for _, spec := range []agents.Spec{Greedy, Bluffer, Cautious} {
				agenttest.Agent(t, g, spec, nil, 3)
			}
			agenttest.Agent(t, g, firstSearch, engine.Values{"sims": 20}, 3)
		})
	}
}

// The floors are several standard errors from both a fair share and what is measured.
func TestGreedyBeatsATwinThatIgnoresTheHouseRules(t *testing.T) {
	for _, c := range []struct {
		players int
		rules   engine.Values
		least   float64
	}{
		{2, engine.Values{"keep": 1, "round_limit": 30}, 0.55},
		{4, engine.Values{"keep": 5, "fine": 2, "round_limit": 20}, 0.31},
		{4, engine.Values{"round_limit": 3}, 0.7},
		{2, engine.Values{"round_limit": 10, "bones": 1000}, 0.9},
	} {
		g := agenttest.Setup(t, corgi.Spec, c.players, c.rules)
		plain := agenttest.Setup(t, corgi.Spec, c.players, engine.Values{"bones": g.Rule("bones")})
		rate := agenttest.WinRate(t, g, agenttest.NewAgent(t, g, Greedy, nil), agenttest.NewAgent(t, plain, Greedy, nil), 1000)
		if rate < c.least {
			t.Errorf("with %v it wins %.2f of games of %d, want at least %v", c.rules, rate, c.players, c.least)
		}
	}
}

// In each position greedy makes the move under the house rule, and not without it.
func TestAHouseRuleChangesTheMove(t *testing.T) {
	for _, c := range []struct {
		rule        string
		value       any
		players     int
		others      engine.Values
		moves, want string
	}{
		{"catch_up", 14, 2, engine.Values{"head_start.2": 1}, "place face, place face", "bet 1"},
		{"fine", 9, 2, engine.Values{"head_start.2": 9}, "place face, place face, bet 1", "pass"},
	} {
		for _, on := range []bool{false, true} {
			if on {
				c.others[c.rule] = c.value
			}
			g := agenttest.Setup(t, corgi.Spec, c.players, c.others)
			table := agenttest.Play(t, g, strings.Split(c.moves, ", ")...)
			m, _ := agenttest.NewAgent(t, g, Greedy, nil).Move(table.View(table.State().Turn()), engine.NewRand(1))
			if got := g.Format(m); (got == c.want) != on {
				t.Errorf("with %v it plays %s", c.others, got)
			}
		}
	}
}

func TestOnlyTheLeaderWantsAKnockoutThatEndsTheGame(t *testing.T) {
	g := agenttest.Setup(t, corgi.Spec, 3, engine.Values{"faces": 1, "butts": 0, "cats": 0, "head_start.3": 5, "knockout": "end"})
	table, p := engine.NewTable(g), agenttest.NewAgent(t, g, Greedy, nil).(*player)
	costOfFailure := func(viewer engine.Seat) float64 { return p.outcome(table.View(viewer).(*corgi.View), 0, 1, 0) }
	if behind, ahead := costOfFailure(1), costOfFailure(2); behind <= 0 || ahead >= 0 {
		t.Errorf("a knockout of seat 1 costs the seat behind %v, and the leader %v", behind, ahead)
	}
}
