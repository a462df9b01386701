package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
)

// runCommands work on run folders.
func (a *app) runCommands() []*cobra.Command {
	commands := []*cobra.Command{a.resumeCommand(), a.mergeCommand(), a.exportCommand(), a.reportCommand(), a.verifyCommand()}
	for _, cmd := range commands {
		cmd.Flags().SortFlags = false
		cmd.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	}
	return commands
}

// storedFormatFlag adds --format, whose default is the one that a run began with.
func storedFormatFlag(cmd *cobra.Command) func(experiments.Info) *choice {
	format := formatFlag(cmd.Flags())
	flag := cmd.Flags().Lookup("format")
	flag.Usage, flag.DefValue = flag.Usage+" (default: as the original command)", ""
	return func(info experiments.Info) *choice {
		if !flag.Changed {
			format.word = info.Format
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
for byte that of an unbroken run. A few stored games are played again first, to
notice an agent that has changed. A run with bots needs --bot again.

It also finishes an interrupted train, exploit or solve.`,
		Example: `  simulate resume runs/first
  simulate resume runs/first --n 1e6
  simulate resume runs/search --budget 5e6`,
		Args: cobra.ExactArgs(1),
	}
	n, budget := games(0), games(0)
	cmd.Flags().Var(n, "n", "extend the run, as if it had begun with this --n")
	cmd.Flags().Var(budget, "budget", "go on with a search, such as balance or tune, as if it had begun with this --budget")
	allowChange := cmd.Flags().Bool("allow-change", false, "go on, with a warning in the result, even if a bot or an agent plays differently now")
	format, workers := storedFormatFlag(cmd), workersFlag(cmd.Flags())
	bots, cluster := new(botFlags), new(clusterFlags)
	bots.register(cmd.Flags())
	cluster.register(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		info, err := experiments.Describe(args[0])
		if err != nil {
			return err
		}
		if info.OnSlurm && !cmd.Flags().Changed("on") {
			cluster.on.word = "slurm"
		}
		o := a.options(workers, bots)
		if o.Slurm, err = cluster.slurm(); err != nil {
			return err
		}
		result, err := experiments.Resume(cmd.Context(), args[0], experiments.More{Games: n.n, Budget: budget.n, AllowChange: *allowChange}, o)
		if info.NoGames {
			return a.showWork(outcome(result), err, format(info))
		}
		return a.showRun(outcome(result), err, format(info))
	}
	return cmd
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
		Args: cobra.RangeArgs(1, experiments.MaxShards),
	}
	to := outFlags{flags: cmd.Flags()}
	cmd.Flags().StringVar(&to.out, "out", "", outHelp)
	format := storedFormatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := to.check(); err != nil {
			return err
		}
		o := a.options(nil, nil)
		o.Dir = to.out
		result, err := experiments.Merge(cmd.Context(), args, o)
		if result == nil {
			return err
		}
		a.saySaved(result.Common(), err)
		info, describing := experiments.Describe(result.Common().Dir)
		return errors.Join(err, describing, a.print(result.Common().Finding, format(info)))
	}
	return cmd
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
	format := formatFlag(cmd.Flags())
	flag := cmd.Flags().Lookup("format")
	flag.Usage, flag.DefValue = "also print the result", ""
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		result, err := experiments.Report(cmd.Context(), args[0], a.options(nil, nil))
		if result == nil {
			return err
		}
		if a.saySaved(result.Common(), err); !flag.Changed {
			return err
		}
		return errors.Join(err, a.print(result.Common().Finding, format))
	}
	return cmd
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
	format := oneOf(experiments.ExportCSV, experiments.ExportRecords, experiments.ExportDecisions, display.JSON)
	cmd.Flags().Var(&format, "format", "one row, or one JSON record, for each game; or a row for each decision")
	workers := workersFlag(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if format.word == display.JSON {
			format.word = experiments.ExportRecords
		}
		return experiments.Export(cmd.Context(), a.stdout, args[0], format.word, a.options(workers, nil))
	}
	return cmd
}
