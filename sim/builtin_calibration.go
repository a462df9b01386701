package sim

import (
	"github.com/bluffsim/bluffsim/engine/kuhn"
	"github.com/bluffsim/bluffsim/engine/leduc"
	"github.com/bluffsim/bluffsim/engine/liarsdice"
)

func addCalibration(c *Catalog) {
	c.AddGame(kuhn.Spec)
	c.AddGame(leduc.Spec)
	c.AddGame(liarsdice.Spec)
}
