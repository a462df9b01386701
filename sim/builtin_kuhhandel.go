package sim

import "github.com/bluffsim/bluffsim/engine/kuhhandel"

func addKuhhandel(c *Catalog) {
	c.AddGame(kuhhandel.Spec)
}
