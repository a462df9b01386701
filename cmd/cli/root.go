package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/cmd/internal/study"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// root returns the command tree. Without a command, simulate plays a match.
func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "simulate",
		Short: "Play bluffing and bidding games between agents, and say who wins",
		Long: `Play bluffing and bidding games between agents, and say who wins.

Without a command, simulate plays a match: --n games between --agents, rotated
through the seats. The same command always prints the same result.`,
		Example: `  simulate --agents mcts,greedy --n 100000
  simulate --agents greedy --players 5 --rule bones=12
  simulate --game kuhhandel --agents mcts:sims=200,tracker --players 4 --n 1000`,
		Version:       versions(a.catalog),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	n, config := games(match.DefaultGames), new(match.Config)
	flags := newRunFlags(root, n, "games to play", &config.Playtests)
	root.RunE = func(cmd *cobra.Command, _ []string) error {
		if cmd.Flags().NFlag() == 0 {
			return cmd.Help()
		}
		config.Games = n.n
		return perform(a, flags, &config.Setup, config)
	}
	root.Args = knownCommand
	root.PersistentPreRun = func(cmd *cobra.Command, _ []string) { study.ExpandHome(cmd.Flags(), a.catalog) }
	root.AddCommand(
		a.listCommand(), a.newCommand(), a.replayCommand(), a.playCommand(), a.serveCommand(), a.checkCommand(),
		a.sweepCommand(), a.balanceCommand(), a.tournamentCommand(), a.compareCommand(), a.studyCommand(),
		a.trainCommand(), a.solveCommand(), a.exploitCommand(), a.slurmTaskCommand(), a.pythonCommand(),
	)
	root.AddCommand(a.metagameCommand(), a.tuneCommand())
	root.AddCommand(a.runCommands()...)
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(flagError)
	for _, cmd := range root.Commands() {
		cmd.Args = asUsage(cmd.Args)
		a.detailsFlag(cmd)
		a.complete(cmd)
	}
	addHelp(root)
	a.detailsFlag(root)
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
		return usage.Errorf("--%s %w, not %s", invalid.GetFlag().Name, invalid.Unwrap(), usage.Quote(invalid.GetValue()))
	}
	return usage.Errorf("%w. See: %s --help", err, cmd.CommandPath())
}
