package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/experiments"
)

func (a *app) verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify RUN",
		Short: "Play a stored run again, and say whether every game is the same",
		Long: `Play a stored run again, and say whether every game is the same.

If one differs, the first is named, with the agent that has changed, and the
status is 1. The run is left as it is.
A run with bots needs --bot again.`,
		Example: `  simulate verify runs/first
  simulate verify runs/mine --bot "mine=python3 bot.py"`,
		Args: cobra.ExactArgs(1),
	}
	format, workers, bots := formatFlag(cmd.Flags()), workersFlag(cmd.Flags()), new(botFlags)
	bots.register(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		v, err := experiments.Verify(cmd.Context(), args[0], a.options(workers, bots))
		if a.bar.clear(); err != nil {
			return err
		}
		err = a.print(v.Finding, format)
		if a.say("Played %s.", a.bar); !v.Same {
			return errors.Join(err, errors.New("the run did not come out the same"))
		}
		return err
	}
	return cmd
}
