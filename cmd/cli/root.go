package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/cmd/internal/study"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/internal/version"
)

// root returns the command tree. Without a command, simulate plays a match.
func (a *app) root() *cobra.Command {
	var root *cobra.Command
	var commands []*cobra.Command
	for _, config := range experiments.Kinds() {
		if cmd := a.experimentCommand(config); config.Name() == study.Match {
			root = cmd
		} else {
			commands = append(commands, cmd)
		}
	}
	root.Use, root.Args, root.SilenceErrors, root.SilenceUsage = "simulate", knownCommand, true, true
	root.Version = version.String()
	root.AddCommand(commands...)
	root.AddCommand(a.listCommand(), a.newCommand(), a.replayCommand(), a.playCommand(), a.serveCommand(), a.studyCommand(), a.slurmTaskCommand(), a.pythonCommand())
	root.AddCommand(a.runCommands()...)
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(flagError)
	for _, cmd := range root.Commands() {
		cmd.Args = asUsage(cmd.Args)
		a.complete(cmd)
	}
	addHelp(root)
	a.complete(root)
	return root
}

// knownCommand refuses a word that no command has claimed.
func knownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if root.Flags().Changed("agents") && usage.Nearest(args[0], commandNames(root)) == "" {
		return usage.Errorf("unexpected argument %s; join agents with commas and no spaces, as in --agents mcts,greedy", usage.Quote(args[0]))
	}
	return usage.Errorf("%w See: simulate --help", usage.Unknown("command", args[0], "", commandNames(root)))
}

func commandNames(parent *cobra.Command) (names []string) {
	for _, cmd := range parent.Commands() {
		if !cmd.Hidden {
			names = append(names, cmd.Name())
		}
	}
	return names
}

// asUsage makes wrong arguments bad usage. A command that declares none takes none.
func asUsage(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if check == nil && len(args) > 0 {
			return usage.Errorf("unexpected argument %s. See: %s --help", usage.Quote(args[0]), cmd.CommandPath())
		}
		if check != nil {
			if err := check(cmd, args); err != nil {
				return usage.Errorf("%w. Usage: %s", err, cmd.UseLine())
			}
		}
		return nil
	}
}

func flagError(cmd *cobra.Command, err error) error {
	if missing, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		typed := missing.GetSpecifiedName()
		if short := missing.GetSpecifiedShortnames(); short != "" {
			typed = short
		}
		near := usage.Nearest(typed, names)
		if typed == "n" && near != "n" && slices.Contains(names, "budget") { // not --on
			near = "budget"
		}
		if near != "" {
			return usage.Errorf("%w; did you mean --%s? See: %s --help", err, near, cmd.CommandPath())
		}
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok && usage.Is(invalid.Unwrap()) {
		return invalid.Unwrap()
	}
	return usage.Errorf("%w. See: %s --help", err, cmd.CommandPath())
}
