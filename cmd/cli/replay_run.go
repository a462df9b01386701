package cli

import (
	"errors"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// replayRunFlags pick one game of a run.
type replayRunFlags struct{}

func (f *replayRunFlags) register(*pflag.FlagSet) {}

func (a *app) replayRun(*cobra.Command, string, *replayRunFlags, *telling) error {
	return errors.ErrUnsupported
}
