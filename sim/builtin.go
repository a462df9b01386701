package sim

import "github.com/bluffsim/bluffsim/internal/agents/random"

// Builtin returns a new catalog with every game and agent of this module.
func Builtin() *Catalog {
	c := new(Catalog)
	c.AddAgent(random.Spec)
	addCorgi(c)
	addKuhhandel(c)
	addClaims(c)
	addCalibration(c)
	return c
}
