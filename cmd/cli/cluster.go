package cli

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// clusterOptions send a run's games to a Slurm cluster.
func (a *app) clusterOptions() option.List { return append(a.shared("on"), option.Of(&a.slurm)...) }

func isForSlurm(name string) bool { return option.Of(new(experiments.Slurm)).Find(name) != nil }

// cluster returns the one that a command's options ask for, or nil to play here.
func (a *app) cluster(cmd *cobra.Command) (*experiments.Slurm, error) {
	if a.On == "slurm" {
		return &a.slurm, nil
	}
	for _, o := range optionsOf(cmd) {
		if o.Given && isForSlurm(o.Name) {
			return nil, usage.Errorf("%v needs {on} slurm", usage.Option(o.Name))
		}
	}
	return nil, nil
}

func (a *app) slurmTaskCommand() *cobra.Command {
	return a.command(&cobra.Command{
		Use:    experiments.TaskCommand + " RUN WAVE",
		Short:  "Play one task of a job array that --on slurm submitted",
		Hidden: true,
		Args:   cobra.ExactArgs(2),
	}, func(ctx context.Context, args []string) error {
		wave, err := strconv.Atoi(args[1])
		if err != nil {
			return usage.Errorf("%s is not the number of a wave", usage.Quote(args[1]))
		}
		return experiments.Task(ctx, args[0], wave, a.options())
	}, a.shared("bot", "bot-timeout"))
}
