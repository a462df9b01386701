package mccfr

import (
	"context"
	"errors"

	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/strategy"
)

// Algorithm is the name of training by self-play.
const Algorithm = "mccfr"

// ErrFull says that training stopped because the table reached strategy.MaxBytes.
var ErrFull = errors.New("the table is full")

// A Trainer improves a strategy by self-play. An iteration is one game.
type Trainer struct {
	pool
	strategy *strategy.Strategy
	// The batch under way starts after so many games.
	start int64
}

// NewTrainer goes on from a strategy, which may be new.
func NewTrainer(s *strategy.Strategy, workers int) *Trainer {
	t := &Trainer{strategy: s, pool: pool{game: s.Game, abstraction: s.Abstraction, table: s.Table, seed: s.Seed, selfPlay: true}}
	for range max(1, min(workers, MaxWorkers)) {
		t.addWorker(func(w *worker) learner {
			if method := s.Abstraction.Method; method != nil {
				w.sampler = method.NewSampler(s.Table)
			}
			return &regretMatcher{w, s}
		})
	}
	for batchAfter(t.start)-t.start < largestBatch && batchAfter(t.start) <= s.Iterations {
		t.start = batchAfter(t.start)
	}
	t.start += (s.Iterations - t.start) / largestBatch * largestBatch
	return t
}

// Train goes on until the strategy has had so many iterations in all, and
// calls progress after each batch. The strategy is sound after any error.
//
// Games that stop short of the end of a batch add only to the average strategy.
// They are played again, for their regrets, when the batch is finished. So
// stopping and going on gives the same as not stopping.
func (t *Trainer) Train(ctx context.Context, iterations int64, progress func(games int64)) error {
	for s := t.strategy; s.Iterations < iterations; {
		if err := ctx.Err(); err != nil {
			return err
		}
		if t.table.Bytes() > strategy.MaxBytes {
			return ErrFull
		}
		end := batchAfter(t.start)
		stop := min(end, iterations)
		if stop < end || s.Iterations > t.start {
			t.playGames(s.Iterations, stop, end, true, false)
		}
		if stop == end {
			t.playGames(t.start, end, end, s.Iterations == t.start, true)
			t.start = end
		}
		progress(stop - s.Iterations)
		s.Iterations = stop
	}
	return nil
}

// A decision starts with regrets of this size in favour of the fallback. They fade
// over so many visits.
const fallbackRegret, fallbackFade = 0.3, 30

// A regretMatcher plays by regret matching, with regrets weighted as in linear CFR.
type regretMatcher struct {
	*worker
	strategy *strategy.Strategy
}

// match sets the chances, and returns the decision's key.
func (r *regretMatcher) match(p *position) uint64 {
	key := p.tracker.Key(p.seat, abstraction.Ordinary)
	row := r.strategy.Decision(key, len(p.moves))
	if row == nil || row.Weight() == 0 {
		r.strategy.Fallback(p.tracker, p.seat, p.chances)
		return key
	}
	regrets := row.Regrets()
	if fresh := r.now - row.Weight()/fallbackFade; fresh > 0 {
		r.strategy.Fallback(p.tracker, p.seat, p.chances)
		for i, regret := range regrets {
			p.chances[i] = regret + float64(fallbackRegret*fresh*p.chances[i])
		}
		regrets = p.chances
	}
	best := 0
	for i, regret := range regrets {
		if regret > regrets[best] {
			best = i
		}
	}
	if regrets[best] > 0 {
		strategy.Normalise(regrets, p.chances)
	} else {
		clear(p.chances)
		p.chances[best] = 1
	}
	return key
}

func (r *regretMatcher) ownPolicy(p *position) { r.match(p) }

func (r *regretMatcher) learn(p *position) {
	n := len(p.moves)
	key := strategy.DecisionKey(p.tracker.Key(p.seat, abstraction.Ordinary))
	add := r.pending.updates.Add(key, strategy.DecisionWidth(n), 0, n+1)
	for i, gain := range p.gains {
		add[i] = r.now * gain
	}
	add[n] = r.now
}

func (r *regretMatcher) opponentPolicy(p *position, probing bool) {
	key := r.match(p)
	if probing || p.tracker.Minor() && r.rand.Below(minorOdds) > 0 {
		return
	}
	n := len(p.moves)
	add := r.pending.sums.Add(strategy.DecisionKey(key), strategy.DecisionWidth(n), n+1, 2*n+1)
	for i, chance := range p.chances {
		add[i] = r.now * chance
	}
	// Fallbacks are shared so widely that a sample of the visits will do.
	if r.abstraction.Finest > abstraction.Coarse && r.rand.Below(4) == 0 {
		copy(r.pending.updates.Add(strategy.FallbackKey(p.tracker.Key(p.seat, abstraction.Coarse)), n, 0, n), add)
	}
}
