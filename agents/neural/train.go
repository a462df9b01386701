package neural

import (
	"context"
	"math"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/internal/mlp"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/portable"
)

// This file is the learning rule: proximal policy optimisation (Schulman et al.
// 2017) with generalised advantage estimation (Schulman et al. 2016), and the
// large, slowly falling entropy bonus that makes it work in games of hidden
// information (Rudolph et al. 2025, arXiv 2502.08938). The magnet is that of
// magnetic mirror descent (Sokota et al. 2023, arXiv 2206.05825).

const (
	batchDecisions = 32768 // about how many are played between updates
	leastGames     = 64    // in a batch, since the decisions of one game share their luck
	leastBatches   = 3000  // in a training, since self-play needs many small steps to settle
	minibatch      = 2048
	clip           = 0.2 // how far one update may change the chance of a move
	beliefWeight   = 0.1 // of the loss on secrets, beside 1 for the policy and the value
)

// A decision is one example to learn from.
type decision struct {
	engine.Observation
	secrets   []engine.Entry
	seat      engine.Seat
	chosen    int     // among the options
	chance    float64 // that it had
	value     float64 // as the network then saw it
	advantage float64 // how much better than that value things went
}

// Train plays and learns until at least so many games have been played in all,
// or the budget. After each batch it calls progress, if that is not nil, with the
// games of that batch. Where it stops, or fails, never changes what it learns.
func (t *Trainer) Train(ctx context.Context, until int64, progress func(games int64)) error {
	for t.at.Games < min(until, t.config.Games) {
		games := min(t.at.NextBatch, t.config.Games-t.at.Games)
		batch, err := t.play(ctx, games)
		if err != nil {
			return err
		}
		t.learn(batch, (float64(t.at.Games)+float64(float64(games)/2))/float64(t.config.Games))
		t.at.Games += games
		t.at.Decisions += int64(len(batch))
		t.at.NextBatch = max(min(games*batchDecisions/int64(len(batch)+1), batchDecisions, t.config.Games/leastBatches), leastGames)
		if progress != nil {
			progress(games)
		}
	}
	return nil
}

// credit works out the advantage of each decision of a game, from the last to the
// first. A seat's next decision stands in for what follows with weight 1-lambda.
func credit(game []decision, payoffs [engine.MaxSeats]float64, lambda float64) {
	returns := payoffs
	for i := len(game) - 1; i >= 0; i-- {
		d := &game[i]
		d.advantage = returns[d.seat] - d.value
		returns[d.seat] = d.value + float64(lambda*d.advantage)
	}
}

// learn updates the network from a batch, when so large a share of the training is done.
func (t *Trainer) learn(batch []*decision, done float64) {
	if len(batch) == 0 {
		return
	}
	c, l := &t.config, t.newLoss(batch, done)
	shuffler := engine.NewRand(engine.Mix(engine.Mix(c.Seed, shuffleStream), uint64(t.at.Games)))
	parts := max((len(batch)+minibatch/2)/minibatch, 1)
	for range c.Epochs {
		shuffle(batch, shuffler)
		for i := range parts {
			t.step(part(batch, i, parts), &l, c.Rate*(1-done))
		}
	}
	weight := float32(min(float64(c.Epochs*parts)/float64(c.Averaged*float64(t.at.Steps)), 1))
	for i, w := range t.net.Weights {
		t.average.Weights[i] += float32(weight * (w - t.average.Weights[i]))
	}
}

// step makes one step of Adam down the loss of some examples.
func (t *Trainer) step(examples []*decision, l *loss, rate float64) {
	t.inParallel(mlp.Shards, func(w *worker, shard int) {
		g := t.adam.Gradients[shard]
		for _, d := range part(examples, shard, mlp.Shards) {
			var magnet []float32
			if l.magnet > 0 {
				magnet = w.magnet.Forward(d.Entries)
			}
			w.errors = l.derivative(w.errors[:0], d, g.Forward(d.Entries), magnet, &w.odds)
			g.Backward(w.errors)
		}
		g.Flush()
	})
	t.at.Steps++
	t.inParallel(mlp.Shards, func(_ *worker, shard int) { t.adam.Step(shard, t.at.Steps, rate, len(examples)) })
	t.adam.Refresh()
}

func shuffle(batch []*decision, r *engine.Rand) {
	for i := range batch {
		j := r.Below(i + 1)
		batch[i], batch[j] = batch[j], batch[i]
	}
}

// part returns the ith of n nearly equal parts.
func part[T any](all []T, i, n int) []T { return all[len(all)*i/n : len(all)*(i+1)/n] }

// A loss is, for one decision,
//
//   - min(ratio A, clipped(ratio) A)
//   - entropy H(policy) + barrier KL(uniform, policy) + magnet KL(policy, averaged policy)
//   - scale (value - return)^2 / 2 + beliefWeight crossEntropy(beliefs, secrets)
//
// where A is the advantage as a standard score, and ratio is the chosen move's
// chance over the one that it had in play.
type loss struct {
	description              *engine.Description
	mean, scale              float64 // that turn advantages into standard scores
	entropy, barrier, magnet float64
}

func (t *Trainer) newLoss(batch []*decision, done float64) loss {
	var sum, squares float64
	for _, d := range batch {
		sum, squares = sum+d.advantage, squares+float64(d.advantage*d.advantage)
	}
	// The floor keeps a game that is always won, or lost, from learning its rounding errors.
	const leastVariance = 1e-4
	c, mean := &t.config, sum/float64(len(batch))
	entropy := float64(c.Entropy[0] * portable.Exp(done*portable.Log(c.Entropy[1]/c.Entropy[0])))
	return loss{
		description: t.description,
		mean:        mean,
		scale:       1 / math.Sqrt(max(squares/float64(len(batch))-float64(mean*mean), leastVariance)),
		entropy:     entropy, barrier: c.Barrier * entropy, magnet: c.Magnet,
	}
}

// derivative appends the loss's derivative by each output that it depends on.
// magnet holds the outputs of the averaged network, if the loss needs them.
func (l *loss) derivative(errors []engine.Entry, d *decision, outputs, magnet []float32, buf *[]agents.Odds) []engine.Entry {
	odds, top := softmax((*buf)[:0], outputs, d.Options)
	*buf = odds
	advantage, ratio := float64((d.advantage-l.mean)*l.scale), odds[d.chosen].Chance/d.chance
	push := float64(advantage * ratio)
	if advantage > 0 && ratio > 1+clip || advantage < 0 && ratio < 1-clip {
		push = 0
	}
	// The entropy's derivative is a chance times its logit's distance from the mean
	// logit. The divergence's is the same, with each logit less the magnet's.
	logit := func(i int) float64 { return float64(max(outputs[d.Options[i].Slot]-top, -farthest)) }
	away := func(i int) float64 {
		if magnet == nil {
			return 0
		}
		return float64(outputs[d.Options[i].Slot] - magnet[d.Options[i].Slot])
	}
	var meanLogit, meanAway float64
	for i, o := range odds {
		meanLogit, meanAway = meanLogit+float64(o.Chance*logit(i)), meanAway+float64(o.Chance*away(i))
	}
	uniform := 1 / float64(len(odds))
	for i, o := range odds {
		slope := push + float64(l.entropy*(logit(i)-meanLogit)) + float64(l.magnet*(away(i)-meanAway))
		e := float64(o.Chance*slope) + float64(l.barrier*(o.Chance-uniform))
		if i == d.chosen {
			e -= push
		}
		errors = append(errors, engine.Entry{Index: d.Options[i].Slot, Value: float32(e)})
	}

	at := valueOutput(l.description)
	errors = append(errors, engine.Entry{Index: int32(at), Value: float32((float64(outputs[at]) - d.value - d.advantage) * l.scale)})
	for _, secret := range d.secrets {
		at := int32(secretOutput(l.description)) + secret.Index
		errors = append(errors, engine.Entry{Index: at, Value: float32(beliefWeight * (sigmoid(outputs[at]) - float64(secret.Value)))})
	}
	return errors
}
