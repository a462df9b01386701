package folder

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// recoverDamage makes an error of a panic. Experiments take their plans and rows
// on trust, and a folder can hold what no program would have written.
func (f *Folder) recoverDamage(err *error) {
	if cause := recover(); cause != nil {
		*err = usage.Errorf("%q holds a run that cannot be summed up: %v", f.Dir, cause)
	}
}

// firstRound starts the experiment of a plan, and returns what it asks for.
func (f *Folder) firstRound(method runner.Method, plan *runner.Plan) (ranges []runner.Range, err error) {
	defer f.recoverDamage(&err)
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

// An Outcome is what a run came to.
type Outcome struct {
	Finding *results.Finding
	// Unfinished says that resume has games to play. A finished shard's finding
	// is partial too.
	Unfinished bool

	Games int64   // that the finding counts
	picks *picker // nil if the finding is the stored one
}

// Run takes the run as far as the runner can, which gets the folder's catalog,
// games and shard. Like Runner.Run, it can return both an outcome and an error.
//
// A finished run needs no game or agent. Only when there is something to play
// must the catalog have the revisions that the run began with.
func (f *Folder) Run(ctx context.Context, r runner.Runner) (*Outcome, error) {
	if err := f.lostGames(); err != nil && r.ReadOnly {
		return nil, err
	}
	method, err := f.Method(f.Methods)
	if err != nil {
		switch finding := f.StoredFinding(); {
		case finding != nil && (r.ReadOnly || !finding.Partial && f.lostGames() == nil):
			// This program would ask for other games, so the stored finding stands.
			return &Outcome{Finding: finding, Unfinished: finding.Partial && f.Shard.Count == 0, Games: f.savedGames()}, nil
		case !f.CanAdopt(method):
			return nil, err
		case !r.ReadOnly:
			f.adopt(method)
		}
	}
	if !r.ReadOnly {
		r.Catalog, r.Playable, r.Dispatch = f.Catalog, f.CellToPlay, f.beforePlaying(r.Dispatch)
	}
	o := &Outcome{picks: newPicker(&f.Plan, exampleExtremes...)}
	byCell := cellPickers{}
	r.Watch = func(cell int, rows []results.Row) {
		if o.picks.watch(cell, rows); method.Rounds {
			byCell.watch(&f.Plan, cell, rows)
		}
		o.Games += int64(len(rows))
	}
	if o.Finding, err = f.run(ctx, method, &r); o.Finding == nil {
		return nil, err
	}
	if picks := byCell.of(o.Finding.ExampleCells); len(picks) > 0 {
		o.picks.picks = picks
	}
	if !r.ReadOnly {
		err = errors.Join(err, f.commit())
	}
	o.Unfinished = err != nil || o.Finding.Partial
	o.Finding.Warnings = append(slices.Clip(o.Finding.Warnings), f.History.Warnings...)
	if f.Shard.Count > 0 && err == nil {
		ranges, err := f.firstRound(method, &f.Plan)
		if err != nil {
			return nil, err
		}
		if o.Unfinished = o.Games < runner.Games(f.Shard.Cut(&f.Plan, ranges)); o.Unfinished {
			o.Finding.Warnings = slices.Insert(o.Finding.Warnings, 1, fmt.Sprintf("Shard %s is itself unfinished.", f.Shard))
		}
	}
	return o, err
}

// CellToPlay is a Runner's Playable.
func (f *Folder) CellToPlay(cell int) (*sim.Cell, error) { return f.PlayableCell(f.Catalog, cell) }

// beforePlaying returns what to do before each round that has games to play:
// check the agents once, store the manifest, and dispatch the games if they are played elsewhere.
func (f *Folder) beforePlaying(dispatch runner.Dispatch) runner.Dispatch {
	checked := f.fresh
	return func(ctx context.Context, round int, missing []runner.Range) error {
		if !checked {
			if _, err := f.Playable(f.Catalog); err != nil {
				return err
			}
			if err := f.spotCheck(ctx); err != nil {
				return err
			}
			checked = true
		}
		if err := f.commit(); err != nil || dispatch == nil {
			return err
		}
		if err := dispatch(ctx, round, missing); err != nil {
			return err
		}
		return f.Games.Scan(ctx)
	}
}

func (f *Folder) run(ctx context.Context, method runner.Method, r *runner.Runner) (finding *results.Finding, err error) {
	if !f.fresh { // where a panic is a bug, and wants its stack
		defer f.recoverDamage(&err)
	}
	experiment, err := method.New(&f.Plan)
	if err != nil {
		return nil, err
	}
	r.Archive, r.Shard = f.Games, f.Shard
	return r.Run(ctx, &f.Plan, experiment)
}

// Each passes on the games that the run counts, in the order it counts them,
// and warns if that is not all of them. It needs no catalog.
func (f *Folder) Each(ctx context.Context, watch func(cell int, rows []results.Row)) error {
	if err := f.Games.Scan(ctx); err != nil {
		return err
	}
	var games int64
	count := func(cell int, rows []results.Row) {
		games += int64(len(rows))
		watch(cell, rows)
	}
	var finding *results.Finding
	if method, err := f.Method(f.Methods); err == nil {
		if finding, err = f.run(ctx, method, &runner.Runner{ReadOnly: true, Watch: count}); err != nil {
			return err
		}
	} else {
		// This program would ask for other games, or has no such command.
		for _, r := range f.Games.AsWritten() {
			if err := f.Games.Read(ctx, r, func(rows []results.Row) { count(r.Cell, rows) }); err != nil {
				return err
			}
		}
		finding = f.StoredFinding()
	}
	switch saved := f.savedGames(); {
	case runner.Games(f.Games.Stored()) < saved:
		f.Say("Warning: games are missing from the folder, so these are only %s of the %s that its result counts.", results.Count(games), results.Count(saved))
	case finding != nil && !finding.Partial:
	case f.Shard.Count > 0:
		f.Say("Warning: these are only the %s of shard %s.", results.Plural(games, "game"), f.Shard)
	default:
		f.Say("Warning: the run is unfinished, so these are only the %s that it holds.", results.Plural(games, "game"))
	}
	return nil
}
