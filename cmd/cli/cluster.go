package cli

import (
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// clusterFlags send a run's games to a Slurm cluster.
type clusterFlags struct {
	experiments.Slurm
	flags                 *pflag.FlagSet
	on                    choice
	cpus, shards, retries count
}

func (c *clusterFlags) register(flags *pflag.FlagSet) {
	c.flags, c.on = flags, oneOf("local", "slurm")
	c.cpus, c.shards = count{least: 1, most: experiments.MaxWorkers}, count{least: 1, most: experiments.MaxShards}
	c.retries = count{experiments.DefaultRetries, 0, 1000}
	flags.Var(&c.on, "on", "where to play")
	flags.BoolVar(&c.Detach, "detach", false, "Slurm: return once the tasks are submitted; resume attaches again")
	flags.StringVar(&c.Partition, "partition", "", "Slurm: the partition's `name`")
	flags.StringVar(&c.Account, "account", "", "Slurm: the `name` of the account to charge")
	flags.Var(&c.cpus, "cpus-per-task", "Slurm: cores for each task (default 1)")
	flags.StringVar(&c.Time, "time", "", "Slurm: each task's time `limit`, as sbatch takes it (default: from a short timing)")
	flags.Var(&c.shards, "shards", "Slurm: how many tasks (default: from a short timing)")
	flags.Var(&c.retries, "retries", "Slurm: how often to submit again what failed")
	flags.StringArrayVar(&c.Sbatch, "sbatch", nil, "Slurm: any other `options` of sbatch, as in --sbatch=--mem=2G; repeatable")
}

// slurm returns the cluster that the flags ask for, or nil to play here.
func (c *clusterFlags) slurm() (*experiments.Slurm, error) {
	if c.on.word == "slurm" {
		c.CPUsPerTask, c.Shards, c.Retries = int(c.cpus.n), int(c.shards.n), new(int(c.retries.n))
		return &c.Slurm, nil
	}
	for _, name := range []string{"detach", "shards", "retries", "sbatch", "partition", "account", "cpus-per-task", "time"} {
		if c.flags.Changed(name) {
			return nil, usage.At(name, "", usage.Errorf("--%s needs --on slurm", name))
		}
	}
	return nil, nil
}

func (a *app) slurmTaskCommand() *cobra.Command {
	var bots botFlags
	cmd := &cobra.Command{
		Use:    experiments.TaskCommand + " RUN WAVE",
		Short:  "Play one task of a job array that --on slurm submitted",
		Hidden: true,
		Args:   cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			wave, err := strconv.Atoi(args[1])
			if err != nil {
				return usage.Errorf("%s is not the number of a wave", usage.Quote(args[1]))
			}
			return experiments.Task(cmd.Context(), args[0], wave, a.options(nil, &bots))
		},
	}
	bots.register(cmd.Flags())
	return cmd
}
