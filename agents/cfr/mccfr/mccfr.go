// Package mccfr learns by sampling games: a strategy, by Monte Carlo
// counterfactual regret minimisation, or a best reply to an agent.
//
// Games come in batches. While a batch is played the table is only read, and
// each game draws on a stream of its own. What the games teach is then added in
// their order, so the result is the same for any number of workers.
package mccfr

import (
	"sync"
	"sync/atomic"

	"github.com/bluffsim/bluffsim/agents/cfr/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/rows"
	"github.com/bluffsim/bluffsim/agents/cfr/strategy"
	"github.com/bluffsim/bluffsim/engine"
)

// MaxWorkers is the most workers that a batch can keep busy.
const MaxWorkers = largestBatch

// Larger batches act on stale regrets, and converge worse.
const largestBatch = 32

// batchAfter returns the end of the batch that starts after so many games.
// Early batches are small, as there is much to learn from each.
func batchAfter(games int64) int64 { return games + min(1+games/512, largestBatch) }

// A gym is where games are played, for either kind of training.
type gym struct {
	game        *engine.Game
	abstraction *abstraction.Abstraction
	table       *rows.Table
	seed        uint64
	// selfPlay makes both seats the hero, in turn, in every stage.
	selfPlay bool

	// now counts the games up to the end of this batch. What a game teaches is
	// weighted by it or by its square, so that early ignorance fades.
	now     float64
	workers []*worker
	notes   [MaxWorkers]notebook
}

// A notebook holds what the games of one task teach.
type notebook struct {
	lessons rows.Journal // whatever later games depend on
	sums    rows.Journal // the average strategy, on which none does
}

// A worker plays games on one goroutine.
type worker struct {
	*gym
	learner learner
	staged  bool

	book   *notebook
	hero   engine.Seat
	coach  abstraction.Coach // if set, it plays the games
	rand   engine.Rand
	stack  []*position
	log    engine.Log
	seen   [abstraction.Seats]engine.Log
	trail  []step
	worths [512]worth
}

func (g *gym) hire(newLearner func(*worker) learner) {
	w := &worker{gym: g}
	w.learner = newLearner(w)
	_, w.staged = w.at(0).notes.(abstraction.Staged)
	g.workers = append(g.workers, w)
}

// each shares n jobs among the workers.
func (g *gym) each(n int, job func(w *worker, i int)) {
	var (
		next atomic.Int64
		wg   sync.WaitGroup
	)
	work := func(w *worker) {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			job(w, i)
		}
	}
	for _, w := range g.workers[1:max(1, min(n, len(g.workers)))] {
		wg.Go(func() { work(w) })
	}
	work(g.workers[0])
	wg.Wait()
}

// playGames plays games from to to-1 of the batch that ends at end.
func (g *gym) playGames(from, to, end int64, keepSums, keepLessons bool) {
	g.now = float64(end)
	parts := min(to-from, MaxWorkers, 8*int64(len(g.workers)))
	g.each(int(parts), func(w *worker, part int) {
		w.book = &g.notes[part]
		for i := from + (to-from)*int64(part)/parts; i < from+(to-from)*int64(part+1)/parts; i++ {
			w.playGame(i)
		}
	})
	g.each(rows.Shards, func(_ *worker, shard int) {
		for i := range parts {
			book := &g.notes[i]
			if keepLessons {
				g.table.Apply(&book.lessons, shard)
			}
			if keepSums {
				g.table.Apply(&book.sums, shard)
			}
			book.lessons.Drop(shard)
			book.sums.Drop(shard)
		}
	})
}

// stray is the chance of a random move on the way from one stage to the next,
// so that stages off the usual path are learned too.
const stray = 0.03

// playGame searches each stage of one game, and then plays it to reach the next.
func (w *worker) playGame(index int64) {
	w.rand.Seed(engine.Mix(w.seed, uint64(index)))
	if w.coach != nil {
		w.coach.Play(&w.rand, w.now, &w.book.lessons)
		return
	}
	w.hero, w.trail = engine.Seat(index&1), w.trail[:0]
	w.rewind(0)
	p := w.at(0)
	p.state.Reset()
	p.notes.Reset()
	for p.state.Turn() != engine.Nobody {
		payoff := w.searchStage()
		if w.selfPlay {
			w.hero ^= 1
			payoff = (payoff - w.searchStage()) / 2
			w.hero ^= 1
		}
		if !w.staged {
			return
		}
		s := w.stepAt(p, payoff)
		s.strayed = w.playStage(p)
		w.trail = append(w.trail, s)
	}
	w.learnWorths()
}

func (w *worker) searchStage() float64 {
	w.at(1).copyFrom(w.at(0))
	defer w.rewind(len(w.log))
	return w.search(1, fullBreadth, luck{w.rand.Uint64(), w.rand.Uint64(), w.rand.Uint64(), w.rand.Below(minorOdds) == 0})
}

func (w *worker) playStage(p *position) (strayed bool) {
	for {
		m := engine.RandomMove(p.state, &w.rand)
		switch p.seat = p.state.Turn(); {
		case p.seat == engine.Chance || p.state.NumMoves() == 1:
		case (w.selfPlay || p.seat == w.hero) && w.rand.Float64() < stray:
			strayed = true
		default:
			p.listMoves(p.state)
			if p.seat == w.hero {
				w.learner.advise(p)
			} else {
				w.learner.rival(p, true)
			}
			m = p.moves[strategy.Pick(p.chances, w.rand.Float64())]
		}
		if w.play(p, m) {
			return strayed
		}
	}
}
