package run

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A job is a range of games to read from the archive, or to play.
type job struct {
	Range
	stored bool
}

// A chunk is the piece of a job that one worker takes at a time.
type chunk struct {
	job
	rows   []results.Row
	played int
	err    error       // why fewer games were played
	done   bool        // the worker has handed it in
	drop   atomic.Bool // an earlier chunk failed, so nobody wants it
}

// Chunks grow until they take about this long. Their size never shows in a result.
const (
	chunkTime = 20 * time.Millisecond
	maxChunk  = 1024
)

// A crew plays chunks on many goroutines, and counts them strictly in order.
// So a partial result is the start of the whole one, with no bias toward short
// games, and the first fault is the same for any number of workers. Whichever
// worker finds the next chunk ready counts it, so one worker is one core.
type crew struct {
	*Runner
	ctx     context.Context
	plan    *Plan
	count   func(cell int, rows []results.Row)
	workers []worker
	sizes   []int64 // the next chunk's, by cell

	mu       sync.Mutex
	room     sync.Cond // the queue got shorter, or no more chunks will be given out
	jobs     []job
	queue    []*chunk // given out and not yet counted, in order
	spare    []*chunk
	counting bool
	err      error
	unsaved  bool // the archive has failed, and err says so
}

// A worker keeps its session from chunk to chunk while the cell stays the same.
type worker struct {
	cell    int
	session *sim.Session
	// kept, unless nil, has the positions of the plan's metrics among the session's.
	kept    []int
	counted []int32
}

func (r *Runner) newCrew(ctx context.Context, plan *Plan, count func(int, []results.Row)) *crew {
	c := &crew{
		Runner: r, ctx: ctx, plan: plan, count: count,
		workers: make([]worker, max(r.Workers, 1)),
	}
	c.room.L = &c.mu
	return c
}

// work does the jobs of one round.
func (c *crew) work(round int, jobs []job) error {
	if c.Progress != nil {
		var games int64
		for _, j := range jobs {
			if !j.stored {
				games += j.To - j.From
			}
		}
		c.Progress.Begin(round, games)
	}
	c.jobs = jobs
	c.sizes = append(c.sizes, make([]int64, len(c.plan.Cells)-len(c.sizes))...)
	var wg sync.WaitGroup
	for i := range c.workers {
		wg.Go(func() {
			for ch := c.take(); ch != nil; ch = c.take() {
				start := time.Now()
				if !ch.stored {
					ch.played, ch.err = c.play(&c.workers[i], ch)
				}
				c.handIn(ch, time.Since(start))
			}
		})
	}
	wg.Wait()
	return c.err
}

// take returns the next chunk, or nil if there are no more. It waits while too
// many are uncounted, which bounds the memory.
func (c *crew) take() *chunk {
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(c.jobs) > 0 && len(c.queue) >= 16+4*len(c.workers) {
		c.room.Wait()
	}
	if len(c.jobs) == 0 {
		return nil
	}
	ch := new(chunk)
	if n := len(c.spare); n > 0 {
		ch, c.spare = c.spare[n-1], c.spare[:n-1]
	}
	next := &c.jobs[0]
	ch.job, ch.played, ch.done = *next, 0, false
	if !ch.stored {
		ch.To = min(ch.To, ch.From+max(c.sizes[ch.Cell], 1))
	}
	if next.From = ch.To; next.From == next.To {
		c.jobs = c.jobs[1:]
	}
	c.queue = append(c.queue, ch)
	return ch
}

func (c *crew) play(w *worker, ch *chunk) (played int, err error) {
	if w.session == nil || w.cell != ch.Cell {
		if err := w.close(); err != nil {
			return 0, err
		}
		cell := &c.plan.Cells[ch.Cell]
		if c.Playable != nil {
			if cell, err = c.Playable(ch.Cell); err != nil {
				return 0, err
			}
		}
		session, err := sim.NewSession(c.ctx, c.Catalog, cell)
		if err != nil {
			return 0, err
		}
		session.KeepMoves = c.Archive != nil && c.plan.Recorded(ch.Cell)
		session.Forfeit = c.plan.Spec.Forfeit
		w.cell, w.session, w.kept = ch.Cell, session, positions(&c.plan.Cells[ch.Cell].Layout, &cell.Layout)
	}
	games := int(ch.To - ch.From)
	if games > len(ch.rows) {
		ch.rows = append(ch.rows, make([]results.Row, games-len(ch.rows))...)
	}
	// The count stays local, because chunks of other workers may share a cache line with this one.
	session, rows := w.session, ch.rows[:games]
	for i := range rows {
		if ch.drop.Load() {
			return i, nil
		}
		if err := session.Run(ch.From+int64(i), &rows[i]); err != nil {
			return i, err
		}
		if w.kept != nil {
			w.dropMetrics(&rows[i])
		}
	}
	return games, nil
}

// positions says where the wanted metrics are among the counted ones, or returns
// nil if they are the same.
func positions(wanted, counted *results.Layout) (at []int) {
	if slices.EqualFunc(wanted.Metrics, counted.Metrics, func(a, b results.Metric) bool { return a.Name == b.Name }) {
		return nil
	}
	for _, metric := range wanted.Metrics {
		at = append(at, counted.Metric(metric.Name))
	}
	return at
}

// dropMetrics leaves a row with the metrics that its run began with.
func (w *worker) dropMetrics(row *results.Row) {
	w.counted, row.Metrics = append(w.counted[:0], row.Metrics...), row.Metrics[:0]
	for _, at := range w.kept {
		row.Metrics = append(row.Metrics, w.counted[at])
	}
}

// handIn marks a chunk as done, and counts all that are now next in order.
func (c *crew) handIn(ch *chunk, took time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	ch.done = true
	if ch.err != nil {
		c.stopAfter(ch)
	} else if played := int64(ch.played); played > 0 {
		fits := played * int64(chunkTime) / int64(took+1)
		c.sizes[ch.Cell] = min(fits, 2*max(played, c.sizes[ch.Cell]), maxChunk)
	}
	if c.counting {
		return
	}
	c.counting = true
	for len(c.queue) > 0 && c.queue[0].done {
		first := c.queue[0]
		if c.err == nil {
			c.mu.Unlock()
			err := c.deliver(first)
			c.mu.Lock()
			if c.err = err; err != nil {
				c.stopAfter(first)
			}
		}
		c.queue = c.queue[:copy(c.queue, c.queue[1:])]
		c.spare = append(c.spare, first)
		c.room.Broadcast()
	}
	c.counting = false
}

// stopAfter lets the chunks before this one finish, and no others.
func (c *crew) stopAfter(last *chunk) {
	c.jobs = nil
	for i := len(c.queue) - 1; c.queue[i] != last; i-- {
		c.queue[i].drop.Store(true)
	}
	c.room.Broadcast()
}

func (c *crew) deliver(ch *chunk) error {
	if ch.stored {
		return c.read(ch.Range)
	}
	rows := ch.rows[:ch.played]
	if len(rows) == 0 {
		return ch.err
	}
	c.count(ch.Cell, rows)
	if c.Progress != nil {
		c.Progress.Played(int64(len(rows)))
	}
	if c.Archive != nil {
		if err := c.Archive.Write(ch.Cell, rows); err != nil {
			c.unsaved = true
			return err
		}
	}
	if ch.err != nil {
		return ch.err
	}
	return c.ctx.Err() // a game with no decisions never looks
}

// errImpossible leaves a tally in the middle of a game, so there is no finding.
var errImpossible = errors.New("the stored games cannot be summed up")

// read counts stored games. Experiments take rows on trust, and an archive can
// hold what no game would give.
func (c *crew) read(r Range) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = usage.Errorf("%w: %v", errImpossible, cause)
		}
	}()
	return c.Archive.Read(c.ctx, r, func(rows []results.Row) { c.count(r.Cell, rows) })
}

// close stores what the archive held back, and closes the agents.
func (c *crew) close() error {
	errs := make([]error, len(c.workers)+1)
	if c.Archive != nil {
		if err := c.Archive.Flush(); !c.unsaved {
			errs[len(c.workers)] = err
		}
	}
	var wg sync.WaitGroup
	for i := range c.workers {
		wg.Go(func() { errs[i] = c.workers[i].close() }) // a stubborn bot takes a while
	}
	wg.Wait()
	return errors.Join(errs...)
}

func (w *worker) close() error {
	if w.session == nil {
		return nil
	}
	session := w.session
	w.session = nil
	return session.Close()
}
