package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/bluffsim/bluffsim/experiments/internal/folder"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/sim"
)

// A sitting is one call's work on a run.
type sitting struct {
	Options
	env   runner.Env
	meter meter
	shard runner.Shard
}

// begin fills in the defaults of the options.
func begin(ctx context.Context, o Options) (*sitting, error) {
	if o.Workers < 0 || o.Workers > MaxWorkers {
		return nil, usage.At("workers", "", usage.Errorf("--workers must be a whole number from 1 to %d, not %d", MaxWorkers, o.Workers))
	}
	if o.Format != "" && !slices.Contains(display.Formats(), o.Format) {
		return nil, usage.At("format", "", usage.Unknown("format", o.Format, "", display.Formats()))
	}
	if o.Catalog == nil {
		o.Catalog = sim.Builtin()
	}
	catalog, err := o.Catalog.WithBots(ctx, o.BotTimeout, o.Bots...)
	if err != nil {
		return nil, err
	}
	o.Save = o.Save || o.Dir != ""
	s := &sitting{Options: o, meter: meter{tell: o.Progress}}
	s.env = runner.Env{Catalog: catalog, Workers: cmp.Or(o.Workers, min(runtime.GOMAXPROCS(0), MaxWorkers)), Progress: &s.meter, Say: s.say}
	return s, nil
}

func (s *sitting) say(format string, args ...any) {
	if s.Log != nil {
		s.Log(fmt.Sprintf(format, args...))
	}
}

func (s *sitting) runner() runner.Runner {
	return runner.Runner{Catalog: s.env.Catalog, Workers: s.env.Workers, Progress: &s.meter, Say: s.Log}
}

// plan checks a spec, and that each of its agents can play.
func (s *sitting) plan(ctx context.Context, method runner.Method, spec runner.Spec) (*runner.Plan, error) {
	if err := runner.CheckCount("n", spec.N); err != nil {
		return nil, err
	}
	plan, err := method.Plan(ctx, s.env.Catalog, spec)
	if err != nil {
		return nil, err
	}
	return plan, plan.Check(s.env.Catalog)
}

// checkPlace checks the options that say where a new run is played and kept.
func (s *sitting) checkPlace(method runner.Method) (err error) {
	if s.Shard != "" {
		s.shard, err = runner.ParseShard(s.Shard)
		switch {
		case err != nil:
		case method.Rounds:
			err = usage.Errorf("%s decides what to play from the games so far, so it cannot be cut with --shard; use --on slurm", method.Name)
		case !s.Save:
			err = usage.Errorf("--shard needs a run folder to merge later; leave out --no-save")
		}
		if err != nil {
			return usage.At("shard", "", err)
		}
	}
	return s.Slurm.check(s.Save, s.shard)
}

// start plays a plan from its first game.
func (s *sitting) start(ctx context.Context, method runner.Method, plan *runner.Plan) (results.Result, error) {
	experiment, err := method.New(plan)
	if err != nil {
		return nil, err
	}
	if !s.Save {
		if plan.Spec.Record {
			s.say("Warning: with --no-save, --record stores nothing.")
		}
		run := s.runner()
		finding, stopped := run.Run(ctx, plan, experiment)
		if finding == nil {
			return nil, stopped
		}
		r, err := resultOf(finding, method.Name)
		return r, errors.Join(stopped, err)
	}
	manifest, err := folder.NewManifest(s.env.Catalog, method, plan)
	if err != nil {
		return nil, err
	}
	manifest.Shard, manifest.Output = s.shard, cmp.Or(s.Format, "table")
	f, err := folder.Create(s.Dir, manifest, s.say)
	if err != nil {
		return nil, usage.At("out", "", err)
	}
	defer f.Close()
	s.say("Saving to %s", f.Dir) // said first, because after kill -9 nothing is
	r, err := s.play(ctx, f)
	if usage.Is(err) && len(f.Games.Stored()) == 0 {
		f.Discard()
		return nil, err
	}
	return r, err
}

// play plays what a locked folder lacks, and saves the result.
func (s *sitting) play(ctx context.Context, f *folder.Folder) (results.Result, error) {
	s.env.Dir, s.meter.now.Dir = f.Dir, f.Dir
	run := s.runner()
	run.Dispatch = s.dispatch(f)
	r, err := s.conclude(ctx, f, run)
	if after := methods()[f.Spec.Command].After; after != nil && err == nil && !r.Common().Partial && s.meter.now.Sum > 0 {
		var plan *runner.Plan
		if plan, err = f.Playable(s.env.Catalog); err == nil {
			err = after(ctx, &s.env, plan, r.Common().Finding)
		}
	}
	return r, err
}

// conclude takes a locked folder as far as the runner can, and saves the result.
func (s *sitting) conclude(ctx context.Context, f *folder.Folder, run runner.Runner) (results.Result, error) {
	outcome, stopped := f.Run(ctx, methods(), run)
	if outcome == nil {
		return nil, stopped
	}
	saving := f.Save(ctx, s.env.Catalog, outcome)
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
