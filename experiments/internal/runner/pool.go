package runner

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
	moves  Moves // if there is an archive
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

// A pool of workers plays chunks on many goroutines, and counts them strictly in order.
// So a partial result is the start of the whole one, with no bias toward short
// games, and the first fault is the same for any number of workers. Whichever
// worker finds the next chunk ready counts it, so one worker is one core.
type pool struct {
	*Runner
	ctx     context.Context
	plan    *Plan
	count   func(cell int, rows []results.Row)
	workers []worker
	efforts efforts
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
	last    int64 // the index of the session's last game, or -1 if the run was cut short
	// kept, unless nil, has the positions of the plan's metrics among the session's.
	kept    []int
	counted []int32
}

func (r *Runner) newPool(ctx context.Context, plan *Plan, count func(int, []results.Row)) *pool {
	p := &pool{
		Runner: r, ctx: ctx, plan: plan, count: count,
		workers: make([]worker, max(r.Workers, 1)),
	}
	p.room.L = &p.mu
	return p
}

// work does the jobs of one round.
func (p *pool) work(round int, jobs []job) error {
	if p.Progress != nil {
		var games int64
		for _, j := range jobs {
			if !j.stored {
				games += j.To - j.From
			}
		}
		p.Progress.Begin(round, games)
	}
	p.jobs = jobs
	p.sizes = append(p.sizes, make([]int64, len(p.plan.Cells)-len(p.sizes))...)
	var wg sync.WaitGroup
	for i := range p.workers {
		wg.Go(func() {
			for ch := p.take(); ch != nil; ch = p.take() {
				start := time.Now()
				if !ch.stored {
					ch.played, ch.err = p.play(&p.workers[i], ch)
				}
				p.handIn(ch, time.Since(start))
			}
		})
	}
	wg.Wait()
	return p.err
}

// take returns the next chunk, or nil if there are no more. It waits while too
// many are uncounted, which bounds the memory.
func (p *pool) take() *chunk {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.jobs) > 0 && len(p.queue) >= 16+4*len(p.workers) {
		p.room.Wait()
	}
	if len(p.jobs) == 0 {
		return nil
	}
	ch := new(chunk)
	if n := len(p.spare); n > 0 {
		ch, p.spare = p.spare[n-1], p.spare[:n-1]
	}
	next := &p.jobs[0]
	ch.job, ch.played, ch.done = *next, 0, false
	if !ch.stored {
		ch.To = min(ch.To, ch.From+max(p.sizes[ch.Cell], 1))
	}
	if next.From = ch.To; next.From == next.To {
		p.jobs = p.jobs[1:]
	}
	p.queue = append(p.queue, ch)
	return ch
}

func (p *pool) play(w *worker, ch *chunk) (played int, err error) {
	if w.session == nil || w.cell != ch.Cell {
		if err := p.release(w); err != nil {
			return 0, err
		}
		cell := &p.plan.Cells[ch.Cell]
		if p.Playable != nil {
			if cell, err = p.Playable(ch.Cell); err != nil {
				return 0, err
			}
		}
		session, err := sim.NewSession(p.ctx, p.Catalog, cell)
		if err != nil {
			return 0, err
		}
		session.KeepMoves = p.Archive != nil && p.plan.Recorded(ch.Cell)
		session.Forfeit = p.plan.Spec.Forfeit
		w.last = -1
		w.cell, w.session, w.kept = ch.Cell, session, positions(&p.plan.Cells[ch.Cell].Layout, &cell.Layout)
	}
	games := int(ch.To - ch.From)
	if games > len(ch.rows) {
		ch.rows = append(ch.rows, make([]results.Row, games-len(ch.rows))...)
	}
	// The count and the moves stay local, because chunks of other workers may share a cache line with this one.
	session, rows := w.session, ch.rows[:games]
	moves := ch.moves
	moves.reset(session.Game())
	defer func() { ch.moves = moves }()
	for i := range rows {
		if ch.drop.Load() {
			w.last = -1
			return i, nil
		}
		if err := session.Run(ch.From+int64(i), &rows[i]); err != nil {
			w.last = -1
			return i, err
		}
		if p.Archive != nil {
			moves.Add(session.Moves())
		}
		if w.kept != nil {
			w.dropMetrics(&rows[i])
		}
	}
	w.last = ch.To - 1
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
func (p *pool) handIn(ch *chunk, took time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	ch.done = true
	if ch.err != nil {
		p.stopAfter(ch)
	} else if played := int64(ch.played); played > 0 {
		fits := played * int64(chunkTime) / int64(took+1)
		p.sizes[ch.Cell] = min(fits, 2*max(played, p.sizes[ch.Cell]), maxChunk)
	}
	if p.counting {
		return
	}
	p.counting = true
	for len(p.queue) > 0 && p.queue[0].done {
		first := p.queue[0]
		if p.err == nil {
			p.mu.Unlock()
			err := p.deliver(first)
			p.mu.Lock()
			if p.err = err; err != nil {
				p.stopAfter(first)
			}
		}
		p.queue = p.queue[:copy(p.queue, p.queue[1:])]
		p.spare = append(p.spare, first)
		p.room.Broadcast()
	}
	p.counting = false
}

// stopAfter lets the chunks before this one finish, and no others.
func (p *pool) stopAfter(last *chunk) {
	p.jobs = nil
	for i := len(p.queue) - 1; p.queue[i] != last; i-- {
		p.queue[i].drop.Store(true)
	}
	p.room.Broadcast()
}

func (p *pool) deliver(ch *chunk) error {
	if ch.stored {
		return p.read(ch.Range)
	}
	rows := ch.rows[:ch.played]
	if len(rows) == 0 {
		return ch.err
	}
	p.count(ch.Cell, rows)
	if p.Progress != nil {
		p.Progress.Played(int64(len(rows)))
	}
	if p.Archive != nil {
		if err := p.Archive.Write(ch.Cell, rows, &ch.moves); err != nil {
			p.unsaved = true
			return err
		}
	}
	if ch.err != nil {
		return ch.err
	}
	return p.ctx.Err() // a game with no decisions never looks
}

// errImpossible leaves a tally in the middle of a game, so there is no finding.
var errImpossible = errors.New("the stored games cannot be summed up")

// read counts stored games. Experiments take rows on trust, and an archive can
// hold what no game would give.
func (p *pool) read(r Range) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = usage.Errorf("%w: %v", errImpossible, cause)
		}
	}()
	return p.Archive.Read(p.ctx, r, func(rows []results.Row) { p.count(r.Cell, rows) })
}

// close stores what the archive held back, and closes the agents.
func (p *pool) close() error {
	errs := make([]error, len(p.workers)+1)
	if p.Archive != nil {
		if err := p.Archive.Flush(); !p.unsaved {
			errs[len(p.workers)] = err
		}
	}
	var wg sync.WaitGroup
	for i := range p.workers {
		wg.Go(func() { errs[i] = p.release(&p.workers[i]) }) // a stubborn bot takes a while
	}
	wg.Wait()
	p.efforts.tell(p.Say)
	return errors.Join(errs...)
}

// release closes a worker's session.
func (p *pool) release(w *worker) error {
	if w.session == nil {
		return nil
	}
	session := w.session
	w.session = nil
	if w.last >= 0 {
		p.efforts.add(session, &p.plan.Cells[w.cell], w.last)
	}
	return session.Close()
}
