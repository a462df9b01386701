package neural

import (
	"context"
	"fmt"
	"math"
	"sync"
	"sync/atomic"

	"github.com/bluffsim/bluffsim/agents/internal/mlp"
	"github.com/bluffsim/bluffsim/internal/portable"
)

const (
	// The actor's rate rises over this many steps, while the critic knows nothing.
	warmUp = 60
	// The magnet is an average over about this last share of the training so far.
	magnetAveraged = 0.05
	// replyBarrier takes the place of the pace's in a reply, which may play one move alone.
	replyBarrier = 0.05
)

// Train plays and learns until at least so many games have been played in all,
// or the budget. After each batch it calls progress, if that is not nil, with the
// games of that batch. Where it stops, or fails, never changes what it learns.
func (t *Trainer) Train(ctx context.Context, until int64, progress func(games int64)) error {
	for t.at.Games < until && t.Done() < 1 {
		done := t.Done()
		games := min(t.batchGames(done), t.config.Games-t.at.Games)
		t.prepare(done)
		if err := t.play(ctx, games); err != nil {
			return err
		}
		t.step(done)
		t.at.Games += games
		if progress != nil {
			progress(games)
		}
	}
	return nil
}

// Done returns the share of the budget that is used up.
func (t *Trainer) Done() float64 {
	if t.config.Decisions > 0 {
		return min(float64(t.at.Choices)/float64(t.config.Decisions), 1)
	}
	return float64(t.at.Games) / float64(t.config.Games)
}

// batchGames returns the size of the next batch. It grows fourfold during a
// training, and a longer training has both larger batches and more of them.
func (t *Trainer) batchGames(done float64) int64 {
	perGame := float64(t.at.Decisions+1) / float64(t.at.Games+1)
	if t.at.Games == 0 {
		return mlp.Shards
	}
	total := float64(t.at.Decisions+1) / done
	// A step costs more with more inputs, and should not outweigh its batch. A short
	// training needs some hundreds of steps all the same.
	first := max(math.Sqrt(total)/2, 1.5*float64(len(t.description.Entries)))
	first = min(max(min(first, total/800), 32), 8192)
	if t.config.Reply { // whose rivals stand still, so that more steps pay
		first = max(first/2, 32)
	}
	decisions := t.learner.pace.batch * first * (1 + float64(3*done))
	if perGame > max(decisions, 500) && !t.config.Reply {
		return 2 // or a very long game would get too few steps. Only two cores help then
	}
	return mlp.Shards * int64(min(math.Ceil(decisions/perGame/mlp.Shards), 4096))
}

// prepare sets the rule for a batch, when so large a share of the training is done.
func (t *Trainer) prepare(done float64) {
	c := &t.config
	first, last, stake, barrier := c.Temperature[0], c.Temperature[1], t.scale.stake, t.learner.pace.barrier
	short := t.scale.shortness()
	if c.Reply {
		first, barrier = first*short*short, min(replyBarrier*short, barrier)
	}
	temperature := first * portable.Exp(done*portable.Log(last/first)) * stake
	t.learner.rule = rule{temperature: temperature, magnet: c.Magnet * stake * short, barrier: barrier * temperature * short}
}

// play plays the next games, and sums their gradients. A game follows from the
// weights, the seed and its index, whoever plays it.
func (t *Trainer) play(ctx context.Context, games int64) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	for _, w := range t.workers {
		w.choices, w.student.decisions = 0, 0
	}
	t.inParallel(mlp.Shards, func(w *worker, shard int) {
		w.student.actor.Start(shard)
		w.student.critic.Start(shard)
		for i := int64(shard); i < games && ctx.Err() == nil; i += mlp.Shards {
			if err := w.play(ctx, t.at.Games+i); err != nil {
				fail(fmt.Errorf("in game %d of the training, %w", t.at.Games+i, err))
			}
		}
		w.student.actor.Flush()
		w.student.critic.Flush()
	})
	return context.Cause(ctx)
}

// step changes the actor and the critic once, by the gradients of the batch.
func (t *Trainer) step(done float64) {
	l, decisions := t.learner, 0
	for _, w := range t.workers {
		t.at.Choices, decisions = t.at.Choices+w.choices, decisions+w.student.decisions
	}
	t.at.Decisions += int64(decisions)
	warm := min(max(float64(l.optimisers[0].Steps+1)/warmUp, 10*done), 1)
	left := func(i int) float64 { return 1 - float64(done*l.pace.fall[i]) }
	rates := [2]float64{t.config.Rate * left(0) * warm * warm, l.pace.criticRate * left(1)}
	var updates []func(*mlp.Workspace)
	for i, o := range l.optimisers {
		for part := range o.Begin() {
			updates = append(updates, func(w *mlp.Workspace) { o.Update(part, rates[i], decisions, w) })
		}
	}
	t.inParallel(len(updates), func(w *worker, i int) {
		if w.workspace == nil {
			w.workspace = mlp.NewWorkspace()
		}
		updates[i](w.workspace)
	})
	for i, net := range []*mlp.Net{l.actor, l.critic} {
		net.Scale(float32(1 - float64(l.pace.decay*rates[i])))
		l.optimisers[i].End()
	}
	steps := float64(l.optimisers[0].Steps)
	l.average.Approach(l.actor, float32(min(1/(l.pace.averaged*steps), 1)))
	l.magnet.Approach(l.actor, float32(min(1/(magnetAveraged*steps), 1)))
}

// inParallel shares the jobs from 0 to n-1 among the workers.
func (t *Trainer) inParallel(n int, do func(w *worker, job int)) {
	var next atomic.Int64
	work := func(w *worker) {
		for job := int(next.Add(1)) - 1; job < n; job = int(next.Add(1)) - 1 {
			do(w, job)
		}
	}
	var wg sync.WaitGroup
	for _, w := range t.workers[1:min(len(t.workers), n)] {
		wg.Go(func() { work(w) })
	}
	work(t.workers[0])
	wg.Wait()
}
