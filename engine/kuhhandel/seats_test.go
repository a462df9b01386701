package kuhhandel_test

import (
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/agenttest"
	players "github.com/bluffsim/bluffsim/agents/kuhhandel"
	"github.com/bluffsim/bluffsim/agents/legacy"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/kuhhandel"
)

// firstSearch is the first release's mcts.
var firstSearch = legacy.Revisions("kuhhandel", "mcts")[0]

// The order of turns matters in this game, so equal win rates cannot show that
// seat numbers do not. This does: whoever starts, the same game is played.
func TestNeitherRulesNorAgentsFavourASeatNumber(t *testing.T) {
	for _, spec := range []agents.Spec{players.Greedy, players.Tracker, players.Bluffer, players.Cautious, firstSearch} {
		for n := 3; n <= 5; n++ {
			g := agenttest.Setup(t, kuhhandel.Spec, n, nil)
			agent := agenttest.NewAgent(t, g, spec, nil)
			play := func(starter engine.Seat) []engine.Event {
				table, r := engine.NewTable(g), engine.NewRand(uint64(n))
				s := table.State().(*kuhhandel.State)
				for s.StartWith(starter); s.Turn() != engine.Nobody; {
					m := engine.RandomMove(s, r)
					if s.Turn() != engine.Chance {
						m, _ = agent.Move(table.View(s.Turn()), r)
					}
					table.Play(m)
				}
				return table.Events()
			}
			usual, turned := play(0), play(2)
			for i, e := range usual {
				if got := turned[i]; got.Kind != e.Kind || got.Seat != (e.Seat+2)%engine.Seat(n) || got.N != e.N || got.Detail != e.Detail {
					t.Fatalf("%s at %d seats: event %d is %+v, but %+v when seat 3 starts", spec.Name, n, i, e, got)
				}
			}
		}
	}
}
