package experiments

import (
	"context"
	"errors"
	"slices"

	"github.com/bluffsim/bluffsim/experiments/internal/run"
	"github.com/bluffsim/bluffsim/experiments/internal/runs"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// open begins a sitting on a stored run. It takes no lock.
func open(ctx context.Context, dir string, o Options) (*sitting, *runs.Folder, error) {
	s, err := begin(ctx, o)
	if err != nil {
		return nil, nil, err
	}
	folder, err := runs.Open(dir, s.say)
	return s, folder, err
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
	folder, err := runs.Open(dir, func(string, ...any) {}) // games that cannot be read make the result partial
	if err != nil {
		return nil, "", err
	}
	if err := folder.Games.Scan(ctx); err != nil {
		return nil, "", err
	}
	outcome, err := folder.Run(ctx, methods(), run.Runner{ReadOnly: true})
	if err != nil {
		return nil, "", err
	}
	r, err = storedResult(folder, outcome)
	return r, folder.Spec.Command, err
}

// More extends a run that is resumed. With the zero value it is only finished.
type More struct {
	Games  int64 // as if the run had begun with this many
	Budget int64 // the same for a search, such as balance or tune
	// AllowChange goes on even if a bot or an agent does not repeat the stored
	// games. The result then carries a warning.
	AllowChange bool
}

// Resume plays the games that a stored run lacks, and returns what [Run] would
// have returned without the break. A run with bots needs Options.Bots again,
// since a stored command is never run.
func Resume(ctx context.Context, dir string, more More, o Options) (results.Result, error) {
	r, err := resume(ctx, dir, more, o)
	return r, asInputError(err)
}

func resume(ctx context.Context, dir string, more More, o Options) (results.Result, error) {
	s, folder, err := open(ctx, dir, o)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	if err := s.Slurm.check(true, folder.Shard); err != nil {
		return nil, err
	}
	for _, bot := range o.Bots {
		if !slices.Contains(folder.Spec.Bots, bot) {
			s.say("Warning: the run did not begin with --bot %q. Its result holds only if the bot plays as before.", bot)
		}
	}
	if err := folder.Acquire(ctx); err != nil {
		return nil, err
	}
	if err := errors.Join(run.CheckCount("n", more.Games), run.CheckCount("budget", more.Budget)); err != nil {
		return nil, err
	}
	if more.Games != 0 {
		if err := folder.Extend(methods(), s.env.Catalog, more.Games); err != nil {
			return nil, usage.At("n", "", err)
		}
	}
	if more.Budget != 0 {
		if err := folder.SetBudget(methods(), s.env.Catalog, more.Budget); err != nil {
			return nil, usage.At("budget", "", err)
		}
	}
	folder.AllowChange = more.AllowChange
	return s.play(ctx, folder)
}

// Report writes a run's report, plots and summary again, from its stored games.
func Report(ctx context.Context, dir string, o Options) (results.Result, error) {
	s, folder, err := open(ctx, dir, o)
	if err != nil {
		return nil, asInputError(err)
	}
	defer folder.Close()
	if err := folder.Acquire(ctx); err != nil {
		return nil, asInputError(err)
	}
	r, err := s.conclude(ctx, folder, run.Runner{ReadOnly: true})
	return r, asInputError(err)
}

// Merge joins the shards of a run into Options.Dir, or a new folder under runs.
// It plays no game, and leaves the shards as they are.
func Merge(ctx context.Context, shards []string, o Options) (results.Result, error) {
	if len(shards) == 0 {
		return nil, asInputError(usage.Errorf("there are no shards to merge"))
	}
	s, err := begin(ctx, o)
	if err != nil {
		return nil, asInputError(err)
	}
	folder, err := runs.Merge(ctx, methods(), shards, o.Dir, s.say)
	if err != nil {
		return nil, asInputError(err)
	}
	defer folder.Close()
	s.say("Saving to %s", folder.Dir)
	r, err := s.conclude(ctx, folder, run.Runner{ReadOnly: true})
	return r, asInputError(err)
}
