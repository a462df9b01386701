package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
)

// runCommands work on run folders.
func (a *app) runCommands() []*cobra.Command {
	commands := []*cobra.Command{a.resumeCommand(), a.mergeCommand(), a.exportCommand(), a.reportCommand(), a.verifyCommand()}
	for _, cmd := range commands {
		cmd.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	}
	return commands
}

// formatOption returns the shared one, with help of its own.
func (a *app) formatOption(help string) option.List {
	format := a.shared("format")
	format[0].Help = help
	return format
}

const asOriginal = "how to print the result (default: as the original command)"

func (a *app) resumeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "resume RUN",
		Short: "Finish an interrupted run, or extend a finished one",
		Long: `Finish an interrupted run, or extend a finished one.

Only the games that are missing or damaged are played, and the result is byte
for byte that of an unbroken run. A few stored games are played again first, to
notice an agent that has changed. A run with bots needs --bot again.

It also finishes an interrupted train, exploit or solve.`,
		Example: `  simulate resume runs/first
  simulate resume runs/first --n 1e6
  simulate resume runs/search --budget 5e6`,
		Args: cobra.ExactArgs(1),
	}
	var more experiments.More
	return a.command(cmd, func(ctx context.Context, args []string) error {
		info, err := experiments.Describe(args[0])
		if err != nil {
			return err
		}
		if a.Format = cmp.Or(a.Format, info.Format); info.OnSlurm {
			a.On = cmp.Or(a.On, "slurm")
		}
		o := a.options()
		if o.Slurm, err = a.cluster(cmd); err != nil {
			return err
		}
		if info.NoGames {
			return a.showWork(experiments.Resume(ctx, args[0], more, o))
		}
		return a.showRun(experiments.Resume(ctx, args[0], more, o))
	}, option.Of(&more), a.formatOption(asOriginal), a.shared("workers", "bot", "bot-timeout"), a.clusterOptions())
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
		Args: cobra.MinimumNArgs(1),
	}
	return a.command(cmd, func(ctx context.Context, args []string) error {
		result, err := experiments.Merge(ctx, args, a.options())
		if result == nil {
			return err
		}
		a.saySaved(result.Common(), err)
		info, describing := experiments.Describe(result.Common().Dir)
		a.Format = cmp.Or(a.Format, info.Format)
		return errors.Join(err, describing, a.print(result.Common().Finding))
	}, a.shared("out"), a.formatOption(asOriginal))
}

// saySaved follows a command that sums a run up and plays nothing.
func (a *app) saySaved(o *results.Outcome, err error) {
	if err != nil {
		return
	}
	if a.sayReport(o.Dir); o.Unfinished {
		a.sayUnfinished(o.Dir)
	}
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
	return a.command(cmd, func(ctx context.Context, args []string) error {
		result, err := experiments.Report(ctx, args[0], a.options())
		if result == nil {
			return err
		}
		if a.saySaved(result.Common(), err); a.Format == "" {
			return err
		}
		return errors.Join(err, a.print(result.Common().Finding))
	}, a.formatOption("also print the result"))
}

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export RUN",
		Short: "Print a run's games as CSV rows or as game records, or their decisions",
		Long: `Print a run's games as CSV rows or as game records, which json also stands for.

Records hold every move. If the run stored none, each game is played again from
its seed and checked against its stored hash.

Decisions are a CSV row for each choice, with what that seat could see and, where
the agent has them, its probabilities, value and simulations.`,
		Example: `  simulate export runs/first > games.csv
  simulate export runs/first --format records > games.jsonl
  simulate export runs/first --format decisions > decisions.csv`,
		Args: cobra.ExactArgs(1),
	}
	var o struct {
		Format string `option:"format" choices:"csv,records,decisions,json" help:"one row, or one JSON record, for each game; or a row for each decision"`
	}
	return a.command(cmd, func(ctx context.Context, args []string) error {
		if o.Format == display.JSON {
			o.Format = experiments.ExportRecords
		}
		return experiments.Export(ctx, a.stdout, args[0], cmp.Or(o.Format, experiments.ExportCSV), a.options())
	}, option.Of(&o), a.shared("workers"))
}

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
	return a.command(cmd, func(ctx context.Context, args []string) error {
		v, err := experiments.Verify(ctx, args[0], a.options())
		if err != nil {
			return a.showRun(nil, err)
		}
		if err = a.showRun(v, nil); !v.Same {
			return errors.Join(err, errors.New("the run did not come out the same"))
		}
		return err
	}, a.shared("format", "workers", "bot", "bot-timeout"))
}
