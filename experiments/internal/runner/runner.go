package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// An Archive keeps the games that were played. The runner makes one call at a
// time, and rows are valid only during a call.
type Archive interface {
	// Missing returns the parts of r that the archive lacks, in order.
	Missing(r Range) []Range
	// Read passes on the rows of a range that it has, in order.
	Read(ctx context.Context, r Range, each func(rows []results.Row)) error
	// Write takes games of one cell with consecutive indices, and their moves. It
	// may hold them back for a few seconds.
	Write(cell int, rows []results.Row, played *Moves) error
	// Flush stores all that was held back. It is called at the end of a run.
	Flush() error
}

// Progress hears how a run is getting on, from one goroutine at a time.
type Progress interface {
	// Begin starts a round, counted from 1, that has this many games to play.
	Begin(round int, games int64)
	Played(games int64)
}

// A Dispatch has other machines put a round's missing games into the archive.
type Dispatch = func(ctx context.Context, round int, missing []Range) error

// A Runner runs experiments. Only Catalog must be set, and not even that if it
// is ReadOnly. None of its settings but Shard changes a finished result.
type Runner struct {
	Catalog  *sim.Catalog
	Workers  int // at least 1 is used
	Archive  Archive
	Shard    Shard
	Progress Progress
	// Say gets an Announcer's news, once there are games to wait for.
	Say func(sentence string)
	// ReadOnly plays nothing. The finding is partial if the archive lacks games.
	ReadOnly bool
	// Dispatch, if set, is called before a round that lacks games. The runner plays
	// those that are still missing after it.
	Dispatch Dispatch
	// Playable, if set, returns the cell to play in place of one of the plan's.
	// It may count more metrics, which are dropped. Many goroutines call it.
	Playable func(cell int) (*sim.Cell, error)
	// Watch, if set, sees every row that is counted, in order.
	Watch func(cell int, rows []results.Row)
}

// Run takes an experiment through its rounds and returns its finding. If ctx
// ends or an agent fails, it returns both the error and a partial finding from
// the games before that point, which the archive then holds.
func (r *Runner) Run(ctx context.Context, plan *Plan, e Experiment) (*results.Finding, error) {
	defer plan.SpareMemory()()
	tallies := addTallies(nil, plan, e)
	var asked, counted int64
	pool := r.newPool(ctx, plan, func(cell int, rows []results.Row) {
		tallies[cell].Add(rows)
		counted += int64(len(rows))
		if r.Watch != nil {
			r.Watch(cell, rows)
		}
	})
	var err error
	for round := 1; counted == asked; round++ {
		ranges := e.Next(tallies)
		if tallies = addTallies(tallies, plan, e); len(ranges) == 0 {
			break
		}
		// A run that was stopped between two rounds is partial too.
		if asked += Games(ranges); err != nil {
			break
		}
		ranges = r.Shard.Cut(plan, ranges)
		missing := r.missing(ranges)
		if announcer, ok := e.(Announcer); ok && r.Say != nil && len(missing) > 0 {
			for _, sentence := range announcer.News() {
				r.Say(sentence)
			}
		}
		if r.Dispatch != nil && len(missing) > 0 {
			if err := r.Dispatch(ctx, round, missing); err != nil {
				return nil, errors.Join(err, pool.close())
			}
		}
		err = pool.work(round, r.jobs(ranges))
	}
	if err = errors.Join(err, pool.close()); errors.Is(err, errImpossible) {
		return nil, err
	}

	f := e.Conclude(tallies)
	for i := range plan.Cells {
		f.Withhold(plan.Cells[i].Unfit)
	}
	if f.Partial = counted < asked; f.Partial {
		why := "the run is unfinished"
		if r.Shard.Count > 0 && err == nil {
			why = fmt.Sprint("this is shard ", r.Shard)
			f.Steps = append(f.Steps, results.Step{Purpose: "To join the shards", Command: "merge"})
		}
		warning := fmt.Sprintf("Partial result from %s of %s: %s.", results.Count(counted), results.Plural(asked, "game"), why)
		f.Warnings = slices.Insert(slices.Clone(f.Warnings), 0, warning)
	}
	return f, err
}

// addTallies appends a tally for each cell that lacks one.
func addTallies(tallies []*results.Tally, plan *Plan, e Experiment) []*results.Tally {
	for cell := len(tallies); cell < len(plan.Cells); cell++ {
		tally := results.NewTally(&plan.Cells[cell].Layout)
		if watcher, ok := e.(BlockWatcher); ok {
			at := cell
			tally.OnBlock = func(b *results.Block) { watcher.Block(at, b) }
		}
		if tracker, ok := e.(Tracker); ok {
			for _, metric := range tracker.Tracked() {
				tally.Track(metric)
			}
		}
		tallies = append(tallies, tally)
	}
	return tallies
}

// Fill plays those games of some ranges that the archive lacks, and counts
// nothing. It is what a task on a cluster does.
func (r *Runner) Fill(ctx context.Context, plan *Plan, ranges []Range) error {
	pool := r.newPool(ctx, plan, func(int, []results.Row) {})
	return errors.Join(pool.work(1, r.jobs(r.missing(ranges))), pool.close())
}

func (r *Runner) missing(ranges []Range) []Range {
	if r.Archive == nil {
		return ranges
	}
	var missing []Range
	for _, whole := range ranges {
		missing = append(missing, r.Archive.Missing(whole)...)
	}
	return missing
}

// jobs splits ranges into the parts to read and the parts to play, in order.
func (r *Runner) jobs(ranges []Range) []job {
	var jobs []job
	add := func(cell int, from, to int64, stored bool) {
		if from < to && (stored || !r.ReadOnly) {
			jobs = append(jobs, job{Range{cell, from, to}, stored})
		}
	}
	for _, whole := range ranges {
		at := whole.From
		for _, gap := range r.missing([]Range{whole}) {
			add(whole.Cell, at, gap.From, true)
			add(whole.Cell, gap.From, gap.To, false)
			at = gap.To
		}
		add(whole.Cell, at, whole.To, true)
	}
	return jobs
}
