package corgi_test

import (
	"fmt"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
	players "github.com/bluffsim/bluffsim/internal/agents/corgi"
	"github.com/bluffsim/bluffsim/internal/gametest"
)

var scripted = []agents.Spec{players.Greedy, players.Bluffer, players.Cautious}

func TestKeepTheirPromisesUnderEverySwitch(t *testing.T) {
	for _, g := range []*engine.Game{
		gametest.Setup(t, corgi.Spec, 2, nil),
		gametest.Setup(t, corgi.Spec, 8, engine.Values{"bones": 6}),
		gametest.Setup(t, corgi.Skull, 4, nil),
		gametest.Setup(t, corgi.Spec, 4, engine.Values{"raising": "shuffled", "own_flips": "all", "own_butt": "choose"}),
		gametest.Setup(t, corgi.Spec, 2, engine.Values{"faces": 4, "butts": 4, "cats": 4}),
		gametest.Setup(t, corgi.Spec, 3, engine.Values{"faces": 0, "cats": 2}),
		gametest.Setup(t, corgi.Spec, 3, engine.Values{"faces": 1, "butts": 0, "cats": 0, "bones": 3}),
		gametest.Setup(t, corgi.Spec, 2, engine.Values{"bones": 1000, "faces": 2}),
	} {
		t.Run(fmt.Sprint(g.Players, g.Rules), func(t *testing.T) {
			for _, spec := range scripted {
				gametest.Agent(t, g, spec, nil, 2)
			}
			gametest.Agent(t, g, players.MCTS, engine.Values{"sims": 20}, 2)
		})
	}
}
