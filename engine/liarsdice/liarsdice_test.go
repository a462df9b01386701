package liarsdice

import (
	"testing"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/enginetest"
)

func TestConforms(t *testing.T) { enginetest.Run(t, Spec, enginetest.Options{Games: 100}) }

func TestAWildSixBearsOutABluff(t *testing.T) {
	g := agenttest.Setup(t, Spec, 2, nil)
	table := agenttest.Play(t, g, "roll 2", "roll 6", "bid 1-1", "bid 1-3", "bid 1-5", "liar")
	bids, bluffs := make([]int32, 1), make([]engine.Bluffs, 2)
	g.Rulebook.(engine.Watcher).Watch(table.Events(), bids, bluffs)
	if score := table.State().Score(0); score != 1 || bids[0] != 3 {
		t.Errorf("seat 1 gets %d after %d bids, want 1 after 3", score, bids[0])
	}
	if bluffs[0] != (engine.Bluffs{Chances: 2, Made: 2, Paid: 1}) || bluffs[1] != (engine.Bluffs{Chances: 1}) {
		t.Errorf("the bluffs are %+v", bluffs)
	}
}
