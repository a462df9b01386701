package runs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/bluffsim/bluffsim/experiments/internal/run"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// Methods are the experiments that this program has, by name.
type Methods map[string]run.Method

// method returns the run's method, if it still asks for the same games.
func (m *Manifest) method(methods Methods) (run.Method, error) {
	method, ok := methods[m.Spec.Command]
	if !ok {
		return method, usage.Errorf("the run was made by bluffsim %s with the command %s, which this program lacks", m.Version, usage.Quote(m.Spec.Command))
	}
	if method.Revision != m.Revision {
		return method, m.otherRevision(method.Name, m.Revision, method.Revision)
	}
	return method, nil
}

// impossible makes an error of a panic. Experiments take their plans and rows
// on trust, and a folder can hold what no program would have written.
func (f *Folder) impossible(err *error) {
	if cause := recover(); cause != nil {
		*err = usage.Errorf("%q holds a run that cannot be summed up: %v", f.Dir, cause)
	}
}

// firstRound starts the experiment of a plan, and returns what it asks for.
func (f *Folder) firstRound(method run.Method, plan *run.Plan) (ranges []run.Range, err error) {
	defer f.impossible(&err)
	e, err := method.New(plan)
	if err != nil {
		return nil, err
	}
	tallies := make([]*results.Tally, len(plan.Cells))
	for cell := range tallies {
		tallies[cell] = results.NewTally(&plan.Cells[cell].Layout)
	}
	return e.Next(tallies), nil
}

// Extend changes the run's number of games, to none below what was played, so
// that a slip can be taken back. It needs the lock, and the games scanned.
func (f *Folder) Extend(methods Methods, catalog *sim.Catalog, n int64) error {
	var reached int64
	for _, r := range f.Games.Stored() {
		reached = max(reached, r.To)
	}
	switch {
	case f.Spec.N == 0:
		return usage.Errorf("%s takes no --n, so its runs cannot be extended", usage.Quote(f.Spec.Command))
	case n < min(f.Spec.N, reached):
		return usage.Errorf("--n can only extend a run, and this one has reached %d", min(f.Spec.N, reached))
	case n > run.MaxGames/int64(len(f.Cells)):
		return usage.Errorf("--n %d makes more than the limit of %s games", n, results.Count(run.MaxGames))
	case n == f.Spec.N:
		return nil
	}
	method, err := f.method(methods)
	if err != nil {
		return err
	}
	plan, err := f.Playable(catalog)
	if err != nil {
		return err
	}
	plan.Spec.N = n
	if _, err := f.firstRound(method, plan); err != nil {
		return err
	}
	// A later release would take the stored finding for that of the longer run.
	if err := os.Remove(f.path(findingFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	f.Spec.N = n
	return f.writeManifest()
}

// An Outcome is what a run came to.
type Outcome struct {
	Finding *results.Finding
	// Unfinished says that resume has games to play. A finished shard's finding
	// is partial too.
	Unfinished bool

	picks *picker // nil if the finding is the stored one
	// unread says that it was cut short while it read the stored games, and so
	// knows less than the folder does.
	unread bool
}

// Run takes the run as far as the runner can, which gets the folder's games and
// shard. Like Runner.Run, it can return both an outcome and an error.
//
// A finished run needs no game or agent. Only when there is something to play
// must the catalog have the revisions that the run began with.
func (f *Folder) Run(ctx context.Context, methods Methods, runner run.Runner) (*Outcome, error) {
	method, err := f.method(methods)
	if err != nil {
		// This program would ask for other games, so the stored finding stands.
		finding := f.storedFinding()
		if finding == nil || finding.Partial && !runner.ReadOnly {
			return nil, err
		}
		return &Outcome{Finding: finding, Unfinished: finding.Partial && f.Shard.Count == 0}, nil
	}
	plan := &f.Plan
	if !runner.ReadOnly {
		if playable, refusal := f.Playable(runner.Catalog); refusal != nil {
			runner.Farm = func(context.Context, int, []run.Range) error { return refusal }
		} else {
			plan = playable
		}
	}
	o := &Outcome{picks: newPicker(&f.Plan, exampleTraits...)}
	counted, stored := int64(0), run.Games(f.Games.Stored())
	runner.Watch = func(cell int, rows []results.Row) {
		o.picks.watch(cell, rows)
		counted += int64(len(rows))
	}
	if o.Finding, err = f.run(ctx, method, &runner, plan); o.Finding == nil {
		return nil, err
	}
	o.Unfinished = err != nil || o.Finding.Partial
	o.unread = err != nil && counted < stored && stored == run.Games(f.Games.Stored())
	if f.Shard.Count > 0 && err == nil {
		ranges, err := f.firstRound(method, &f.Plan)
		if err != nil {
			return nil, err
		}
		if o.Unfinished = counted < run.Games(f.Shard.Cut(&f.Plan, ranges)); o.Unfinished {
			o.Finding.Warnings = slices.Insert(o.Finding.Warnings, 1, fmt.Sprintf("Shard %s is itself unfinished.", f.Shard))
		}
	}
	return o, err
}

func (f *Folder) run(ctx context.Context, method run.Method, runner *run.Runner, plan *run.Plan) (finding *results.Finding, err error) {
	if !f.fresh { // where a panic is a bug, and wants its stack
		defer f.impossible(&err)
	}
	experiment, err := method.New(&f.Plan)
	if err != nil {
		return nil, err
	}
	runner.Archive, runner.Shard = f.Games, f.Shard
	if farm := runner.Farm; farm != nil {
		runner.Farm = func(ctx context.Context, round int, missing []run.Range) error {
			if err := farm(ctx, round, missing); err != nil {
				return err
			}
			return f.Games.Scan(ctx)
		}
	}
	return runner.Run(ctx, plan, experiment)
}

// each passes on the games that the run counts, in the order it counts them,
// and warns if that is not all of them. It needs no catalog.
func (f *Folder) each(ctx context.Context, methods Methods, watch func(cell int, rows []results.Row)) error {
	if err := f.Games.Scan(ctx); err != nil {
		return err
	}
	var games int64
	count := func(cell int, rows []results.Row) {
		games += int64(len(rows))
		watch(cell, rows)
	}
	var finding *results.Finding
	if method, err := f.method(methods); err == nil {
		if finding, err = f.run(ctx, method, &run.Runner{ReadOnly: true, Watch: count}, &f.Plan); err != nil {
			return err
		}
	} else {
		for _, r := range f.Games.Stored() {
			if err := f.Games.Read(ctx, r, func(rows []results.Row) { count(r.Cell, rows) }); err != nil {
				return err
			}
		}
		finding = f.storedFinding()
	}
	switch {
	case finding != nil && !finding.Partial:
	case f.Shard.Count > 0:
		f.say("Warning: these are only the %s of shard %s.", results.Plural(games, "game"), f.Shard)
	default:
		f.say("Warning: the run is unfinished, so these are only the %s that it holds.", results.Plural(games, "game"))
	}
	return nil
}
