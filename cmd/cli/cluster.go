package cli

import (
	"context"
	"strconv"

	"github.com/google/shlex"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/experiments/run"
	"github.com/bluffsim/bluffsim/experiments/runs"
	"github.com/bluffsim/bluffsim/experiments/slurm"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// errDetached, from a farm, ends the command with status 0 and no result.
var errDetached = slurm.ErrDetached

// clusterFlags send a run's games to a Slurm cluster.
type clusterFlags struct {
	flags           *pflag.FlagSet
	on              choice
	detach          bool
	shards, retries count
	sbatch          []string
	options         slurm.Options // set by check
}

// sbatchFlags are ours and sbatch's alike.
var sbatchFlags = []string{"partition", "account", "cpus-per-task", "time"}

func (c *clusterFlags) register(flags *pflag.FlagSet) {
	c.flags, c.on = flags, oneOf("local", "slurm")
	c.shards, c.retries = count{least: 1, most: run.MaxShards}, count{5, 0, 1000}
	flags.Var(&c.on, "on", "where to play")
	flags.BoolVar(&c.detach, "detach", false, "Slurm: return once the tasks are submitted; resume attaches again")
	flags.String("partition", "", "Slurm: the partition's `name`")
	flags.String("account", "", "Slurm: the `name` of the account to charge")
	flags.Var(&count{least: 1, most: run.MaxWorkers}, "cpus-per-task", "Slurm: cores for each task (default 1)")
	flags.String("time", "", "Slurm: each task's time `limit`, as sbatch takes it (default: from a short timing)")
	flags.Var(&c.shards, "shards", "Slurm: how many tasks (default: from a short timing)")
	flags.Var(&c.retries, "retries", "Slurm: how often to submit again what failed")
	flags.StringArrayVar(&c.sbatch, "sbatch", nil, "Slurm: any other `options` of sbatch, as in --sbatch=--mem=2G; repeatable")
}

// resuming makes Slurm the default for a run that was submitted to it.
func (c *clusterFlags) resuming(folder *runs.Folder) {
	if !c.flags.Changed("on") && slurm.Submitted(folder) && slurm.Installed() == nil {
		c.on.word = "slurm"
	}
}

// check is called before any folder is made or changed.
func (c *clusterFlags) check(saved bool, shard run.Shard) error {
	if c.on.word != "slurm" {
		for _, name := range append([]string{"detach", "shards", "retries", "sbatch"}, sbatchFlags...) {
			if c.flags.Changed(name) {
				return usage.Errorf("--%s needs --on slurm", name)
			}
		}
		return nil
	}
	if !saved {
		return usage.Errorf("--on slurm needs a run folder that the nodes share; leave out --no-save")
	}
	if shard.Count > 0 {
		return usage.Errorf("--on slurm cuts the run into shards itself; leave out --shard, or set their number with --shards")
	}
	for _, name := range sbatchFlags {
		if f := c.flags.Lookup(name); f.Changed {
			c.options = append(c.options, "--"+name+"="+f.Value.String())
		}
	}
	for _, text := range c.sbatch {
		words, err := shlex.Split(text)
		if err != nil {
			return usage.Errorf("cannot read --sbatch %s: %w", usage.Quote(text), err)
		}
		if err := slurm.Options(words).Check(); err != nil {
			return err
		}
		c.options = append(c.options, words...)
	}
	return slurm.Installed()
}

// farm returns the Runner.Farm for a run whose lock is held, or nil to play
// here. The catalog has the bots.
func (c *clusterFlags) farm(a *app, folder *runs.Folder, catalog *sim.Catalog, bots *botFlags, p *progress) func(context.Context, int, []run.Range) error {
	if c.on.word != "slurm" {
		return nil
	}
	farm := &slurm.Farm{
		Folder: folder, Catalog: catalog, Options: c.options, Progress: p,
		Shards: int(c.shards.n), Retries: int(c.retries.n), Detach: c.detach,
		Say: func(format string, args ...any) {
			p.makeRoom()
			a.say(format, args...)
		},
	}
	for _, bot := range bots.bots {
		farm.TaskArgs = append(farm.TaskArgs, "--bot", bot)
	}
	if c.flags.Changed("bot-timeout") {
		farm.TaskArgs = append(farm.TaskArgs, "--bot-timeout", bots.timeout.String())
	}
	return farm.Play
}

func (a *app) slurmTaskCommand() *cobra.Command {
	var bots botFlags
	cmd := &cobra.Command{
		Use:    slurm.TaskCommand + " RUN WAVE",
		Short:  "Play one task of a job array that --on slurm submitted",
		Hidden: true,
		Args:   cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			wave, err := strconv.Atoi(args[1])
			if err != nil {
				return usage.Errorf("%s is not the number of a wave", usage.Quote(args[1]))
			}
			folder, err := runs.Open(args[0], a.say)
			if err != nil {
				return err
			}
			catalog, err := bots.addTo(cmd.Context(), a.catalog)
			if err != nil {
				return err
			}
			return slurm.Task(cmd.Context(), folder, catalog, wave, a.say)
		},
	}
	bots.register(cmd.Flags())
	return cmd
}
