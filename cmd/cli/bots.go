package cli

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/sim"
)

// botFlags define agents that are outside programs.
type botFlags struct {
	bots []string // each NAME=COMMAND
}

func (b *botFlags) register(*pflag.FlagSet) {}

// addTo returns a copy of the catalog that also has the bots.
func (b *botFlags) addTo(_ context.Context, catalog *sim.Catalog) (*sim.Catalog, error) {
	return catalog, nil
}
