package sim

import (
	"github.com/bluffsim/bluffsim/engine/kuhn"
	"github.com/bluffsim/bluffsim/engine/leduc"
	"github.com/bluffsim/bluffsim/engine/liarsdice"
	"github.com/bluffsim/bluffsim/internal/agents/policy"
	_ "github.com/bluffsim/bluffsim/internal/solver/corgisolver" // offers its abstraction
)

func addCalibration(c *Catalog) {
	c.AddGame(kuhn.Spec)
	c.AddGame(leduc.Spec)
	c.AddGame(liarsdice.Spec)
	c.AddAgent(policy.Spec)
}
