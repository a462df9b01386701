package leduc

import (
	"testing"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/enginetest"
)

func TestConforms(t *testing.T) { enginetest.Run(t, Spec, enginetest.Options{Games: 100}) }

func TestABluffThatPays(t *testing.T) {
	g := agenttest.Setup(t, Spec, 2, nil)
	table := agenttest.Play(t, g, "deal jack-hearts", "deal king-spades", "bet", "raise", "call", "deal queen-hearts", "check", "bet", "raise", "fold")
	// Seat 2 put in 1, 2 + 2 and 4, and seat 1 another 4.
	pot, bluffs := make([]int32, 1), make([]engine.Bluffs, 2)
	g.Rulebook.(engine.Watcher).Watch(table.Events(), pot, bluffs)
	if score := table.State().Score(0); score != 9 || pot[0] != 22 {
		t.Errorf("seat 1 wins %d from a pot of %d, want 9 from 22", score, pot[0])
	}
	if bluffs[0] != (engine.Bluffs{Chances: 2, Made: 2, Paid: 1}) || bluffs[1] != (engine.Bluffs{Chances: 2}) {
		t.Errorf("the bluffs are %+v", bluffs)
	}
}
