package sim

import (
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/internal/agents/mcts"
)

func addCorgi(c *Catalog) {
	c.AddGame(corgi.Spec)
	c.AddGame(corgi.Skull)
	c.AddAgent(mcts.Spec)
	c.AddAgent(mcts.Textbook)
}
