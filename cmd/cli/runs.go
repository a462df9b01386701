package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/experiments/run"
	"github.com/bluffsim/bluffsim/experiments/runs"
	"github.com/bluffsim/bluffsim/results/display"
)

// runCommands work on run folders.
func (a *app) runCommands() []*cobra.Command {
	commands := []*cobra.Command{a.resumeCommand(), a.mergeCommand(), a.exportCommand(), a.reportCommand()}
	for _, cmd := range commands {
		cmd.Flags().SortFlags = false
		cmd.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	}
	return commands
}

// storedFormatFlag adds --format, whose default is the one that a run began with.
func storedFormatFlag(cmd *cobra.Command) func(*runs.Folder) *choice {
	format := formatFlag(cmd.Flags())
	flag := cmd.Flags().Lookup("format")
	flag.Usage, flag.DefValue = flag.Usage+" (default: as the original command)", ""
	return func(folder *runs.Folder) *choice {
		if !flag.Changed {
			format.word = folder.Output
		}
		return format
	}
}

func (a *app) resumeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "resume RUN",
		Short: "Finish an interrupted run, or extend a finished one",
		Long: `Finish an interrupted run, or extend a finished one.

Only the games that are missing or damaged are played, and the result is byte
for byte that of an unbroken run. A run with bots needs --bot again.`,
		Example: `  simulate resume runs/first
  simulate resume runs/first --n 1e6`,
		Args: cobra.ExactArgs(1),
	}
	n := count{least: 1, most: run.MaxGames}
	cmd.Flags().Var(&n, "n", "extend the run, as if it had begun with this --n")
	format, workers := storedFormatFlag(cmd), workersFlag(cmd.Flags())
	s := sitting{bots: new(botFlags), cluster: new(clusterFlags)}
	s.bots.register(cmd.Flags())
	s.cluster.register(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		folder, err := runs.Open(args[0], a.say)
		if err != nil {
			return err
		}
		defer folder.Close()
		s.format, s.workers = format(folder), int(workers.n)
		return a.resume(cmd.Context(), s, folder, n.n)
	}
	return cmd
}

func (a *app) resume(ctx context.Context, s sitting, folder *runs.Folder, n int64) (err error) {
	s.cluster.resuming(folder)
	if err := s.cluster.check(true, folder.Shard); err != nil {
		return err
	}
	if s.catalog, err = s.bots.addTo(ctx, a.catalog); err != nil {
		return err
	}
	for _, bot := range s.bots.bots {
		if !slices.Contains(folder.Spec.Bots, bot) {
			a.say("Warning: the run did not begin with --bot %q. Its result holds only if the bot plays as before.", bot)
		}
	}
	if err := folder.Acquire(ctx); err != nil {
		return err
	}
	if n != 0 {
		if err := folder.Extend(a.methods, s.catalog, n); err != nil {
			return err
		}
	}
	return a.playSaved(ctx, s, folder)
}

func (a *app) mergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge RUN...",
		Short: "Join the shards of a run",
		Long: `Join the shards of a run, given in any order, into a new run folder.

The result is byte for byte that of the run without --shard. No game is played,
and the shards are left as they are.`,
		Example: `  simulate --agents greedy,random --shard 1/2 --out part1
  simulate --agents greedy,random --shard 2/2 --out part2
  simulate merge part1 part2 --out whole`,
		Args: cobra.RangeArgs(1, run.MaxShards),
	}
	to := outFlags{flags: cmd.Flags()}
	cmd.Flags().StringVar(&to.out, "out", "", outHelp)
	format := storedFormatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := to.check(); err != nil {
			return err
		}
		folder, err := runs.Merge(cmd.Context(), a.methods, args, to.out, a.say)
		if err != nil {
			return err
		}
		defer folder.Close()
		a.say("Saving to %s", folder.Dir)
		outcome, err := a.sumUp(cmd.Context(), folder)
		if outcome == nil {
			return err
		}
		return errors.Join(err, a.print(outcome.Finding, format(folder)))
	}
	return cmd
}

// sumUp saves what the games of a locked folder come to, and plays none.
func (a *app) sumUp(ctx context.Context, folder *runs.Folder) (*runs.Outcome, error) {
	outcome, err := folder.Run(ctx, a.methods, run.Runner{ReadOnly: true})
	if err != nil {
		return nil, err
	}
	if err := folder.Save(ctx, a.catalog, outcome); err != nil {
		return outcome, err
	}
	a.sayReport(folder.Dir)
	if outcome.Unfinished {
		a.sayUnfinished(folder)
	}
	return outcome, nil
}

func (a *app) reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report RUN",
		Short: "Write a run's report and plots again",
		Long: `Write a run's report.html, plots and summary.json again, from its stored games.

It works for an unfinished run, and for one that an earlier release made. With
--format, it also prints the result.`,
		Example: `  simulate report runs/first
  simulate report runs/first --format json`,
		Args: cobra.ExactArgs(1),
	}
	format := formatFlag(cmd.Flags())
	flag := cmd.Flags().Lookup("format")
	flag.Usage, flag.DefValue = "also print the result", ""
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		folder, err := runs.Open(args[0], a.say)
		if err != nil {
			return err
		}
		defer folder.Close()
		if err := folder.Acquire(cmd.Context()); err != nil {
			return err
		}
		outcome, err := a.sumUp(cmd.Context(), folder)
		if outcome == nil || !flag.Changed {
			return err
		}
		return errors.Join(err, a.print(outcome.Finding, format))
	}
	return cmd
}

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export RUN",
		Short: "Print a run's games as CSV rows or as game records",
		Long: `Print a run's games as CSV rows or as game records, which json also stands for.

Records hold every move. Unless the run stored them (--record, or a bot played),
each game is played again from its seed and checked against its stored hash.`,
		Example: `  simulate export runs/first > games.csv
  simulate export runs/first --format records > games.jsonl`,
		Args: cobra.ExactArgs(1),
	}
	format := oneOf(display.CSV, "records", display.JSON)
	cmd.Flags().Var(&format, "format", "one row, or one JSON record, for each game")
	workers := workersFlag(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		folder, err := runs.Open(args[0], a.say)
		if err != nil {
			return err
		}
		if format.word == display.CSV {
			return folder.ExportCSV(cmd.Context(), a.methods, a.stdout)
		}
		return folder.ExportRecords(cmd.Context(), a.methods, a.catalog, int(workers.n), a.stdout)
	}
	return cmd
}
