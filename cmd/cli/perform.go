package cli

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/experiments/run"
	"github.com/bluffsim/bluffsim/experiments/runs"
	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// saveFlags say where a run is played and kept.
type saveFlags struct {
	outFlags
	shard   string
	cluster clusterFlags
}

const outHelp = "the run's `folder`, new or empty (default: a new one under runs)"

func (s *saveFlags) register(flags *pflag.FlagSet) {
	s.outFlags.register(flags, outHelp)
	flags.StringVar(&s.shard, "shard", "", "play only part `I/N`, from 1; see: simulate merge")
	s.cluster.register(flags)
}

// check returns the shard to play, if the flags go together.
func (s *saveFlags) check(r *request) (shard run.Shard, err error) {
	if s.shard != "" || s.flags.Changed("shard") {
		if shard, err = run.ParseShard(s.shard); err != nil {
			return shard, err
		}
	}
	switch {
	case shard.Count > 0 && r.method.Rounds:
		return shard, usage.Errorf("%s decides what to play from the games so far, so it cannot be cut with --shard; use --on slurm", r.method.Name)
	case s.noSave && shard.Count > 0:
		return shard, usage.Errorf("--shard needs a run folder to merge later; leave out --no-save")
	}
	return shard, errors.Join(s.outFlags.check(), s.cluster.check(!s.noSave, shard))
}

// perform runs a plan, and prints its finding even if it is partial.
func (a *app) perform(ctx context.Context, r *request, catalog *sim.Catalog, plan *run.Plan) error {
	shard, err := r.save.check(r)
	if err != nil {
		return err
	}
	experiment, err := r.method.New(plan)
	if err != nil {
		return err
	}
	s := sitting{catalog: catalog, workers: int(r.workers.n), format: r.format, bots: &r.bots, cluster: &r.save.cluster}
	if r.save.noSave {
		if r.record {
			a.say("Warning: with --no-save, --record stores nothing.")
		}
		return a.playUnsaved(ctx, s, plan, experiment)
	}
	manifest, err := runs.NewManifest(catalog, r.method, plan)
	if err != nil {
		return err
	}
	manifest.Shard, manifest.Output = shard, r.format.word
	folder, err := runs.Create(r.save.out, manifest, a.say)
	if err != nil {
		return err
	}
	defer folder.Close()
	// Said first, because after kill -9 nothing is.
	a.say("Saving to %s", folder.Dir)
	s.fresh = true
	return a.playSaved(ctx, s, folder)
}

// A sitting is one command's work on a run.
type sitting struct {
	catalog *sim.Catalog // with the bots
	workers int
	format  *choice
	bots    *botFlags
	cluster *clusterFlags
	fresh   bool // it made the folder
}

func (a *app) playUnsaved(ctx context.Context, s sitting, plan *run.Plan, experiment run.Experiment) error {
	progress := a.progress("game")
	runner := run.Runner{Catalog: s.catalog, Workers: s.workers, Progress: progress}
	finding, err := runner.Run(ctx, plan, experiment)
	progress.clear()
	if finding == nil {
		return err
	}
	err = errors.Join(err, a.print(finding, s.format))
	a.say("Played %s.", progress)
	return err
}

// playSaved plays what a locked folder lacks. It saves before it prints, so
// that a closed pipe loses nothing.
func (a *app) playSaved(ctx context.Context, s sitting, folder *runs.Folder) error {
	progress := a.progress("game")
	outcome, err := folder.Run(ctx, a.methods, run.Runner{
		Catalog: s.catalog, Workers: s.workers, Progress: progress,
		Farm: s.cluster.farm(a, folder, s.catalog, s.bots, progress),
	})
	progress.clear()
	played := progress.String()
	switch {
	case errors.Is(err, errDetached):
		return nil
	case s.fresh && usage.Is(err) && len(folder.Games.Stored()) == 0:
		folder.Discard()
		return err
	case outcome == nil:
		return err
	}
	saving := folder.Save(ctx, s.catalog, outcome)
	err = errors.Join(err, saving, a.print(outcome.Finding, s.format))
	if progress.total > 0 {
		a.say("Played %s.", played)
	}
	if outcome.Unfinished || saving != nil {
		a.sayUnfinished(folder)
	} else {
		a.sayReport(folder.Dir)
	}
	if err != nil || progress.total == 0 {
		return err
	}
	return a.timeAgents(ctx, s.catalog, folder, outcome.Finding)
}

func (a *app) sayReport(dir string) {
	a.say("Report: %s", filepath.Join(dir, runs.ReportFile))
}

func (a *app) sayUnfinished(folder *runs.Folder) {
	command := "simulate resume " + pathWord(folder.Dir)
	if len(folder.Spec.Bots) > 0 {
		command += " --bot NAME=COMMAND"
	}
	a.say("The run is unfinished. To go on: %s", command)
}

// pathWord writes a path so that a shell passes it on as one argument, and not as a flag.
func pathWord(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return shell.Quote(path)
}
