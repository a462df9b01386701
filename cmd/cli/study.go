package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/cmd/internal/study"
	"github.com/bluffsim/bluffsim/internal/usage"
)

func (a *app) studyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "run STUDY.toml",
		Short: "Run any command from a file",
		Long: `Run any command from a file that can be kept under version control.

The file's keys are the command's flags, and a KEY=VALUE flag is a table:

  command = "sweep"    # without it, a match
  agents = ["bluffer", "greedy"]
  n = 5000

  [rules]
  cats = 0

  [vary]
  players = "3..6"
  bones = [10, 15, 20]

Paths in the file start from its folder. Flags after the file's name override it.`,
		Example: `  simulate run experiments/bone-target.toml
  simulate run experiments/does-bluffing-pay.toml --n 1000 --rule cats=0 --format json`,
		DisableFlagParsing: true, // the flags are those of the study's command
		Args:               cobra.ArbitraryArgs,
		RunE:               a.runStudy,
		ValidArgsFunction:  cobra.FixedCompletions([]string{"toml"}, cobra.ShellCompDirectiveFilterFileExt),
	}
}

func (a *app) runStudy(cmd *cobra.Command, args []string) error {
	if len(args) > 0 && (args[0] == "--help" || args[0] == "-h") {
		return cmd.Help()
	}
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return usage.Errorf("the study's file comes first. Usage: %s", cmd.UseLine())
	}
	s, err := study.Read(args[0])
	if err != nil {
		return err
	}
	call, err := s.Call(a.root(), a.catalog, args[1:])
	if err != nil {
		return err
	}
	return call.Blame(a.execute(cmd.Context(), call.Args()))
}
