package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/experiments"
)

// experimentCommand returns the command of a Config, whose flags are its options.
func (a *app) experimentCommand(config experiments.Any) *cobra.Command {
	job := config.Job()
	help, storesGames := job.Method.Help, job.Plan != nil
	cmd := &cobra.Command{
		Use:   strings.TrimSpace(job.Method.Name + " " + help.Usage),
		Short: help.Summary, Long: help.Summary + ".\n\n" + help.Text, Example: help.Examples,
	}
	options := config.Options()
	if job.DryRun != nil {
		options = append(options, a.shared("dry-run")...)
	}
	shared := a.shared("format", "workers", "bot", "bot-timeout", "out").Without(job.Method.Without...)
	saves := shared.Find("out") != nil
	if options.Find("out") != nil { // a file of its own, in place of a folder
		shared = shared.Without("out")
	}
	if saves {
		shared = append(shared, a.shared("no-save")...)
	}
	if storesGames {
		shared = slices.Concat(shared, a.shared("shard"), a.clusterOptions())
	}
	a.command(cmd, func(ctx context.Context, _ []string) (err error) {
		o := a.options()
		if o.Slurm, err = a.cluster(cmd); err != nil {
			return err
		}
		if a.DryRun {
			o.Dir, o.Shard, o.Slurm = "", "", nil
			return a.showWork(experiments.Run(ctx, config.DryRun(), o))
		}
		if o.Save = saves && !a.NoSave; storesGames {
			return a.showRun(experiments.Run(ctx, config, o))
		}
		return a.showWork(experiments.Run(ctx, config, o))
	}, options, shared)
	if job.Method.Rounds { // the flag stays, to be refused with the reason
		cmd.Flags().Lookup("shard").Hidden = true
	}
	return cmd
}

// options returns the settings as the library takes them, and starts a progress bar.
func (a *app) options() experiments.Options {
	a.bar = newBar(a.stderr)
	o := a.Options
	o.Catalog, o.Log, o.Progress = a.catalog, func(line string) { a.say("%s", line) }, a.showProgress
	return o
}
