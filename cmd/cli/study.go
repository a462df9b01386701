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
	root := cmd.Root()
	commands := []study.Command{{Name: study.Match, Options: optionsOf(root)}}
	for _, each := range root.Commands() {
		if options := optionsOf(each); options != nil && !each.Hidden {
			commands = append(commands, study.Command{Name: each.Name(), Options: options, TakesArgs: each.ValidateArgs([]string{"one"}) == nil})
		}
	}
	call, err := s.Fill(commands, a.catalog)
	if err != nil {
		return err
	}
	target, _, _ := root.Find([]string{call.Name}) // a match is the root
	target.InitDefaultHelpFlag()
	target.SetContext(cmd.Context())
	switch err := target.ParseFlags(args[1:]); {
	case err != nil:
		return flagError(target, err)
	case target.Flags().NArg() > 0:
		return usage.Errorf("unexpected argument %s; only flags follow the study's name", usage.Quote(target.Flags().Arg(0)))
	case target.Flags().Changed("help"):
		return target.Help()
	}
	if err := target.ValidateArgs(call.Args); err != nil {
		return call.Blame(err)
	}
	return call.Blame(target.RunE(target, call.Args))
}
