package experiments

import (
	"context"
	"slices"

	"github.com/bluffsim/bluffsim/experiments/internal/folder"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// open begins an invocation on a stored run. It takes no lock.
func open(ctx context.Context, dir string, o Options) (*invocation, *folder.Folder, error) {
	in, err := begin(ctx, o)
	if err != nil {
		return nil, nil, err
	}
	in.folder, err = folder.Open(dir, in.program())
	return in, in.folder, err
}

// openQuietly opens a run to read what it holds, which needs none of its files.
func openQuietly(dir string) (*folder.Folder, error) {
	return folder.Open(dir, folder.Program{Catalog: sim.Builtin(), Methods: methods(), Say: func(string, ...any) {}})
}

// Open returns the result of a stored run, finished or not, from the games that
// it holds. It plays nothing and writes nothing, and needs no game or agent.
//
// R is the type of the result, such as *sweep.Result, or results.Result for any.
func Open[R results.Result](ctx context.Context, dir string) (R, error) {
	r, command, err := read(ctx, dir)
	result, ok := r.(R)
	if err == nil && !ok {
		err = usage.Errorf("%q holds a run of %s, whose result is a %T", dir, command, r)
	}
	return result, asInputError(err)
}

func read(ctx context.Context, dir string) (r results.Result, command string, err error) {
	f, err := openQuietly(dir) // games that cannot be read make the result partial
	if err != nil {
		return nil, "", err
	}
	if err := f.Games.Scan(ctx); err != nil {
		return nil, "", err
	}
	outcome, err := f.Run(ctx, runner.Runner{ReadOnly: true})
	if err != nil {
		return nil, "", err
	}
	r, err = storedResult(f, outcome)
	return r, f.Spec.Command, err
}

// More extends a run that is resumed. With the zero value it is only finished.
type More struct {
	Games       int64 `option:"n" help:"extend the run, as if it had begun with this many games"`
	Budget      int64 `option:"budget" help:"go on with a search, such as balance or tune, as if it had begun with this budget"`
	AllowChange bool  `option:"allow-change" help:"go on, with a warning in the result, even if a bot or an agent plays differently now"`
}

// Resume plays the games that a stored run lacks, and returns what [Run] would
// have returned without the break. It also finishes an interrupted train, exploit
// or solve. Bots need Options.Bots again, since a stored command is never run.
func Resume(ctx context.Context, dir string, more More, o Options) (results.Result, error) {
	r, err := resume(ctx, dir, more, o)
	return r, asInputError(err)
}

func resume(ctx context.Context, dir string, more More, o Options) (results.Result, error) {
	if work, err := folder.OpenWork(dir); err != nil {
		return nil, err
	} else if work != nil {
		return resumeWork(ctx, dir, work, more, o)
	}
	in, f, err := open(ctx, dir, o)
	if err != nil {
		return nil, err
	}
	defer in.close()
	if err := in.Slurm.check(true, f.Shard); err != nil {
		return nil, err
	}
	for _, bot := range o.Bots {
		if !slices.Contains(f.Spec.Bots, bot) {
			in.say("Warning: the run did not begin with the bot %q. Its result holds only if the bot plays as before.", bot)
		}
	}
	if err := f.Acquire(ctx); err != nil {
		return nil, err
	}
	if err := option.Of(&more).Complete(); err != nil {
		return nil, err
	}
	if more.Games != 0 {
		if err := f.Extend(more.Games); err != nil {
			return nil, usage.At("n", "", err)
		}
	}
	if more.Budget != 0 {
		if err := f.SetBudget(more.Budget); err != nil {
			return nil, usage.At("budget", "", err)
		}
	}
	f.AllowChange = more.AllowChange
	return in.play(ctx, f)
}

// Report writes a run's report, plots and summary again, from its stored games.
func Report(ctx context.Context, dir string, o Options) (results.Result, error) {
	in, f, err := open(ctx, dir, o)
	if err != nil {
		return nil, asInputError(err)
	}
	defer in.close()
	if err := f.Acquire(ctx); err != nil {
		return nil, asInputError(err)
	}
	r, err := in.conclude(ctx, f, runner.Runner{ReadOnly: true})
	return r, asInputError(err)
}

// Merge joins the shards of a run into Options.Dir, or a new folder under runs.
// It plays no game, and leaves the shards as they are.
func Merge(ctx context.Context, shards []string, o Options) (results.Result, error) {
	if len(shards) == 0 {
		return nil, asInputError(usage.Errorf("there are no shards to merge"))
	}
	in, err := begin(ctx, o)
	if err != nil {
		return nil, asInputError(err)
	}
	defer in.close()
	f, err := folder.Merge(ctx, shards, o.Dir, in.program())
	if err != nil {
		return nil, asInputError(err)
	}
	defer f.Close()
	in.say("Saving to %s", f.Dir)
	r, err := in.conclude(ctx, f, runner.Runner{ReadOnly: true})
	return r, asInputError(err)
}
