package sim

import (
	"github.com/bluffsim/bluffsim/engine/kuhhandel"
	players "github.com/bluffsim/bluffsim/internal/agents/kuhhandel"
)

func addKuhhandel(c *Catalog) {
	c.AddGame(kuhhandel.Spec, players.Greedy, players.Tracker, players.Bluffer, players.Cautious, players.MCTS)
}
