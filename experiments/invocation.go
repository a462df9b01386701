package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/bluffsim/bluffsim/experiments/internal/folder"
	"github.com/bluffsim/bluffsim/experiments/internal/manifest"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/inputs"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// An invocation is one call of this package's functions. It must be closed.
type invocation struct {
	Options
	env    runner.Env
	meter  meter
	shard  runner.Shard
	files  inputs.Set     // that a new run reads
	folder *folder.Folder // the stored run that it has opened, if any
}

// begin fills in the defaults of the options.
func begin(ctx context.Context, o Options) (*invocation, error) {
	if err := option.Of(&o).Complete(); err != nil {
		return nil, err
	}
	if o.Catalog == nil {
		o.Catalog = sim.Builtin()
	}
	catalog, err := o.Catalog.WithBots(ctx, o.BotTimeout, o.Bots...)
	if err != nil {
		return nil, err
	}
	if o.Save = o.Save || o.Dir != ""; o.News == nil {
		o.News = o.Log
	}
	in := &invocation{Options: o, meter: meter{tell: o.Progress}}
	in.env = runner.Env{Catalog: catalog.WithFiles(&in.files), Workers: cmp.Or(o.Workers, min(runtime.GOMAXPROCS(0), MaxWorkers)), Progress: &in.meter, Say: in.tell}
	learning := catalog.Learning()
	learning.Workers, learning.Say, learning.Progress = in.env.Workers, in.tell, &in.meter
	in.env.Catalog = in.env.Catalog.WithLearning(ctx, learning)
	return in, nil
}

// close gives up the run's lock, and removes temporary copies of files.
func (in *invocation) close() {
	if in.files.Close(); in.folder != nil {
		in.folder.Close()
	}
}

func (in *invocation) program() folder.Program {
	return folder.Program{Catalog: in.env.Catalog, Methods: methods(), Say: in.say}
}

func (in *invocation) say(format string, args ...any) {
	if in.Log != nil {
		in.Log(fmt.Sprintf(format, args...))
	}
}

func (in *invocation) tell(format string, args ...any) {
	if in.News != nil {
		in.News(fmt.Sprintf(format, args...))
	}
}

func (in *invocation) runner() runner.Runner {
	return runner.Runner{Catalog: in.env.Catalog, Workers: in.env.Workers, Progress: &in.meter, Say: in.News}
}

// A checkedPlan is ready to be played, after its agents have learned and it is prepared.
type checkedPlan struct {
	*runner.Plan
	prepare func(context.Context) error // may be nil
	further []sim.Cell                  // that prepare plays
}

// plan checks a job's input, and that each of its agents can play.
func (in *invocation) plan(job runner.Job[results.Result]) (p checkedPlan, err error) {
	if p.Plan, err = job.Plan(in.env.Catalog); err != nil {
		return p, err
	}
	if p.Spec.Bots = in.Bots; p.Spec.Record && p.Spec.NoMoves {
		return p, usage.At("no-moves", "", usage.Errorf("{record} stores the moves and {no-moves} does not; give only one"))
	}
	if err = p.Check(in.env.Catalog.Rehearsing()); err == nil && job.Prepare != nil {
		p.prepare, p.further, err = job.Prepare(&in.env, p.Plan)
	}
	return p, err
}

// checkPlace checks the options that say where a new run is played and kept.
func (in *invocation) checkPlace(method runner.Method) (err error) {
	if in.Shard != "" {
		in.shard, err = runner.ParseShard(in.Shard)
		switch {
		case err != nil:
		case method.Rounds:
			err = usage.Errorf("%s decides what to play from the games so far, so it cannot be cut with {shard}; use {on} slurm", method.Name)
		case !in.Save:
			err = usage.Errorf("{shard} needs a run folder to merge later; leave out {no-save}")
		}
		if err != nil {
			return usage.At("shard", "", err)
		}
	}
	return cmp.Or(in.Slurm.check(in.Save, in.shard), usage.At("out", "", folder.CheckNew(in.Dir)))
}

// start plays a plan from its first game.
func (in *invocation) start(ctx context.Context, method runner.Method, plan *runner.Plan) (results.Result, error) {
	experiment, err := method.New(plan)
	if err != nil {
		return nil, err
	}
	if !in.Save {
		if plan.Spec.Record {
			in.say("Warning: the run is not saved, so nothing is recorded.")
		}
		run := in.runner()
		finding, stopped := run.Run(ctx, plan, experiment)
		if finding == nil {
			return nil, stopped
		}
		r, err := resultOf(finding, method.Name)
		return r, errors.Join(stopped, err)
	}
	m, err := manifest.New(method, plan, in.files.List())
	if err != nil {
		return nil, err
	}
	m.Shard, m.Output = in.shard, cmp.Or(in.Format, "table")
	f, err := folder.Create(in.Dir, m, in.program())
	if err != nil {
		return nil, usage.At("out", "", err)
	}
	defer f.Close()
	in.say("Saving to %s", f.Dir) // said first, because after kill -9 nothing is
	r, err := in.play(ctx, f)
	if usage.Is(err) && len(f.Games.Stored()) == 0 {
		f.Discard()
		return nil, err
	}
	return r, err
}

// play plays what a locked folder lacks, and saves the result.
func (in *invocation) play(ctx context.Context, f *folder.Folder) (results.Result, error) {
	in.env.Catalog, in.env.Dir, in.meter.now.Dir = f.Catalog, f.Dir, f.Dir
	in.meter.now.Stored, in.meter.now.Most, in.meter.now.AtMost = runner.Games(f.Games.Stored()), f.MostGames(), f.Methods[f.Spec.Command].Rounds
	run := in.runner()
	run.Dispatch = in.dispatch(f)
	r, err := in.conclude(ctx, f, run)
	if after := methods()[f.Spec.Command].After; after != nil && err == nil && !r.Common().Partial && in.meter.now.Sum > 0 {
		var plan *runner.Plan
		if plan, err = f.Playable(in.env.Catalog); err == nil {
			err = after(ctx, &in.env, plan, r.Common().Finding)
		}
	}
	return r, err
}

// conclude takes a locked folder as far as the runner can, and saves the result.
func (in *invocation) conclude(ctx context.Context, f *folder.Folder, run runner.Runner) (results.Result, error) {
	outcome, stopped := f.Run(ctx, run)
	if outcome == nil {
		return nil, stopped
	}
	saving := f.Save(ctx, outcome)
	r, err := storedResult(f, outcome)
	if err == nil && saving != nil {
		r.Common().Unfinished = true
	}
	return r, errors.Join(stopped, saving, err)
}

func storedResult(f *folder.Folder, outcome *folder.Outcome) (results.Result, error) {
	r, err := resultOf(outcome.Finding, f.Spec.Command)
	if err != nil {
		return nil, err
	}
	r.Common().Dir, r.Common().Unfinished = f.Dir, outcome.Unfinished
	return r, nil
}
