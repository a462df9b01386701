package cli

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/internal/run"
	"github.com/bluffsim/bluffsim/sim"
)

// playtestFlags calibrate minutes against real games.
type playtestFlags struct{}

func (p *playtestFlags) register(*pflag.FlagSet) {}

// calibrate sets the scale of minutes in the plan's cells.
func (p *playtestFlags) calibrate(context.Context, *sim.Catalog, *run.Plan, int) error { return nil }
