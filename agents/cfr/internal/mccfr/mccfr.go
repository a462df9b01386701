// Package mccfr learns by sampling games: a strategy, by Monte Carlo
// counterfactual regret minimisation, or a best reply to an agent.
//
// Games come in batches. While a batch is played the table is only read, and
// each game draws on a stream of its own. What the games teach is then added in
// their order, so the result is the same for any number of workers.
package mccfr

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/rows"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/strategy"
	"github.com/bluffsim/bluffsim/engine"
)

// MaxWorkers is the most workers that a batch can keep busy.
const MaxWorkers = largestBatch

// Larger batches act on stale regrets, and converge worse.
const largestBatch = 32

// batchAfter returns the end of the batch that starts after so many games.
// Early batches are small, as there is much to learn from each.
func batchAfter(games int64) int64 { return games + min(1+games/512, largestBatch) }

// A pool is the workers of either kind of training, and what they share.
type pool struct {
	game        *engine.Game
	abstraction *abstraction.Abstraction
	table       *rows.Table
	seed        uint64
	// selfPlay makes both seats the traverser, in turn, in every stage.
	selfPlay bool

	// now counts the games up to the end of this batch. What a game teaches is
	// weighted by it or by its square, so that early ignorance fades.
	now      float64
	workers  []*worker
	journals [MaxWorkers]journal
}

// A journal holds the updates from the games of one task, until the batch ends.
type journal struct {
	updates rows.Journal // whatever later games depend on
	sums    rows.Journal // the average strategy, on which none does
}

// A worker plays games on one goroutine.
type worker struct {
	*pool
	learner learner
	staged  bool

	pending     *journal
	traverser   engine.Seat         // whose moves the search tries and learns from
	sampler     abstraction.Sampler // if set, it plays the games
	rand        engine.Rand
	stack       []*position
	log         engine.Log
	seen        [abstraction.Seats]engine.Log
	stages      []step
	stageValues [512]stageValue
}

// addWorker adds a worker, with a learner of its own.
func (pl *pool) addWorker(newLearner func(*worker) learner) {
	w := &worker{pool: pl}
	w.learner = newLearner(w)
	_, w.staged = w.at(0).tracker.(abstraction.Staged)
	pl.workers = append(pl.workers, w)
}

// each shares n jobs among the workers. It passes a game file's mistake on to its
// own goroutine, where the caller can catch it.
func (pl *pool) each(n int, job func(w *worker, i int)) {
	var (
		next    atomic.Int64
		wg      sync.WaitGroup
		mistake atomic.Pointer[engine.Mistake]
	)
	work := func(w *worker) {
		var err error
		defer func() {
			if m, ok := errors.AsType[*engine.Mistake](err); ok {
				mistake.CompareAndSwap(nil, m)
			}
		}()
		defer engine.Catch(&err)
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			job(w, i)
		}
	}
	for _, w := range pl.workers[1:max(1, min(n, len(pl.workers)))] {
		wg.Go(func() { work(w) })
	}
	work(pl.workers[0])
	wg.Wait()
	if m := mistake.Load(); m != nil {
		panic(m)
	}
}

// playGames plays the games numbered from up to, but not including, to. They
// belong to the batch that ends at game end. It then applies their updates.
func (pl *pool) playGames(from, to, end int64, keepSums, keepUpdates bool) {
	pl.now = float64(end)
	parts := min(to-from, MaxWorkers, 8*int64(len(pl.workers)))
	pl.each(int(parts), func(w *worker, part int) {
		w.pending = &pl.journals[part]
		for i := from + (to-from)*int64(part)/parts; i < from+(to-from)*int64(part+1)/parts; i++ {
			w.playGame(i)
		}
	})
	pl.each(rows.Shards, func(_ *worker, shard int) {
		for i := range parts {
			pending := &pl.journals[i]
			if keepUpdates {
				pl.table.Apply(&pending.updates, shard)
			}
			if keepSums {
				pl.table.Apply(&pending.sums, shard)
			}
			pending.updates.Drop(shard)
			pending.sums.Drop(shard)
		}
	})
}

// exploration is the chance of a random move on the way from one stage to the next,
// so that stages off the usual path are learned too.
const exploration = 0.03

// playGame searches each stage of one game, and then plays it to reach the next.
func (w *worker) playGame(index int64) {
	w.rand.Seed(engine.Mix(w.seed, uint64(index)))
	if w.sampler != nil {
		w.sampler.Play(&w.rand, w.now, &w.pending.updates)
		return
	}
	w.traverser, w.stages = engine.Seat(index%abstraction.Seats), w.stages[:0]
	w.rewind(0)
	p := w.at(0)
	p.state.Reset()
	p.tracker.Reset()
	for p.state.Turn() != engine.Nobody {
		payoff := w.searchStage()
		if w.selfPlay {
			// The other seat learns from the same stage, and its payoff is the opposite.
			w.traverser = abstraction.Opponent(w.traverser)
			payoff = (payoff - w.searchStage()) / 2
			w.traverser = abstraction.Opponent(w.traverser)
		}
		if !w.staged {
			return
		}
		s := w.stepAt(p, payoff)
		s.explored = w.playStage(p)
		w.stages = append(w.stages, s)
	}
	w.learnStageValues()
}

func (w *worker) searchStage() float64 {
	w.at(1).copyFrom(w.at(0))
	defer w.rewind(len(w.log))
	return w.search(1, fullBreadth, draws{w.rand.Uint64(), w.rand.Uint64(), w.rand.Uint64(), w.rand.Below(minorOdds) == 0})
}

func (w *worker) playStage(p *position) (explored bool) {
	for {
		m := engine.RandomMove(p.state, &w.rand)
		switch p.seat = p.state.Turn(); {
		case p.seat == engine.Chance || p.state.NumMoves() == 1:
		case (w.selfPlay || p.seat == w.traverser) && w.rand.Float64() < exploration:
			explored = true
		default:
			p.listMoves(p.state)
			if p.seat == w.traverser {
				w.learner.ownPolicy(p)
			} else {
				w.learner.opponentPolicy(p, true)
			}
			m = p.moves[strategy.Pick(p.chances, w.rand.Float64())]
		}
		if w.play(p, m) {
			return explored
		}
	}
}
