package sim

import (
	"github.com/bluffsim/bluffsim/engine/gamefile"
	"github.com/bluffsim/bluffsim/engine/games"
)

// addGameFiles adds the shipped game files, and lets a path name the user's own.
func (c *Catalog) addGameFiles() {
	for _, game := range games.Specs() {
		c.AddGame(game)
	}
	c.AddGameFormat(gamefile.Extension, gamefile.Compile)
}
