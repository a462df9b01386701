package sim

import (
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
	players "github.com/bluffsim/bluffsim/internal/agents/corgi"
	"github.com/bluffsim/bluffsim/internal/agents/mcts"
)

func addCorgi(c *Catalog) {
	for _, game := range []*engine.Spec{corgi.Spec, corgi.Skull} {
		c.AddGame(game, players.Greedy, players.Bluffer, players.Cautious, players.MCTS)
	}
	c.AddAgent(mcts.Spec)
	c.AddAgent(mcts.Textbook)
}
