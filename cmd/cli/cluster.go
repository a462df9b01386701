package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/internal/run"
	"github.com/bluffsim/bluffsim/internal/runs"
	"github.com/bluffsim/bluffsim/sim"
)

// errDetached, from a farm, ends the command with status 0 and no result.
var errDetached = errors.New("the run goes on elsewhere")

// clusterFlags send a run's games to other machines.
type clusterFlags struct{}

// register is called for every experiment, and for resume.
func (c *clusterFlags) register(*pflag.FlagSet) {}

// check is called before any folder is made or changed.
func (c *clusterFlags) check(_ bool, _ run.Shard) error { return nil } // whether the run is saved, and its shard

// farm returns the Runner.Farm for a run whose lock is held, or nil to play
// here. The catalog has the bots.
func (c *clusterFlags) farm(*app, *runs.Folder, *sim.Catalog, *botFlags, *progress) func(context.Context, int, []run.Range) error {
	return nil
}

func (a *app) clusterCommands() []*cobra.Command { return nil }
