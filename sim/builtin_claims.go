package sim

import (
	"github.com/bluffsim/bluffsim/engine/claims"
	players "github.com/bluffsim/bluffsim/internal/agents/claims"
)

func addClaims(c *Catalog) {
	c.AddGame(claims.Spec, players.Greedy, players.Bluffer, players.Cautious, players.MCTS)
}
