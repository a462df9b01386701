package sim

import "github.com/bluffsim/bluffsim/engine/corgi"

func addCorgi(c *Catalog) {
	c.AddGame(corgi.Spec)
	c.AddGame(corgi.Skull)
}
