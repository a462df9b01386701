// Package solve trains a strategy, measures it on the way, and says what it does.
package solve

import (
	"cmp"
	"context"
	"errors"

	"github.com/bluffsim/bluffsim/agents/cfr/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/mccfr"
	"github.com/bluffsim/bluffsim/agents/cfr/strategy"
	"github.com/bluffsim/bluffsim/agents/cfr/tree"
	"github.com/bluffsim/bluffsim/experiments/exploit"
	"github.com/bluffsim/bluffsim/internal/roster"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// Auto picks CFR+ if the tree fits, and MCCFR otherwise.
const Auto = "auto"

// Algorithms lists what can be asked for.
var Algorithms = []string{Auto, tree.CFR, tree.CFRPlus, tree.DCFR, mccfr.Algorithm}

// treeIterations is the default for the algorithms that pass over the whole tree.
const treeIterations = 1000

// A Job is a request that has been checked.
type Job struct {
	Strategy *strategy.Strategy
	// Iterations is how many the strategy is to have had in all.
	Iterations int64

	trainer exploit.Trainer
	tree    *tree.Tree // nil if the game is too large
	curve   []results.Point
	full    bool
}

// New plans to solve the trainer's game. The trainer also measures the strategy
// if the game is too large to do that exactly. from, if not nil, is a strategy
// to go on with, and iterations may be 0 for the default.
func New(t exploit.Trainer, algorithm string, iterations int64, from *strategy.Strategy) (*Job, error) {
	j := &Job{Strategy: from, trainer: t}
	var err error
	if j.tree, err = tree.New(t.Game); err != nil && !errors.Is(err, tree.ErrTooLarge) {
		return nil, err
	}
	switch {
	case from != nil:
	case algorithm == mccfr.Algorithm, algorithm == Auto && j.tree == nil:
		j.Strategy = strategy.New(t.Game, abstraction.Of(t.Game), mccfr.Algorithm, t.Seed)
	case algorithm == Auto:
		j.Strategy = strategy.New(t.Game, abstraction.Exact, tree.CFRPlus, 0)
	default:
		j.Strategy = strategy.New(t.Game, abstraction.Exact, algorithm, 0)
	}
	s, byDefault := j.Strategy, int64(treeIterations)
	switch s.Algorithm {
	case mccfr.Algorithm:
		byDefault = s.Abstraction.Games
	case tree.CFR, tree.CFRPlus, tree.DCFR:
		if j.tree == nil || s.Abstraction != abstraction.Exact {
			return nil, usage.Errorf("the tree of %s under these rules is too large for %s: it has over %s positions. Use --algorithm %s",
				t.Game.Spec.Name, s.Algorithm, results.Count(tree.MaxPositions), mccfr.Algorithm)
		}
	default:
		return nil, usage.Unknown("algorithm", s.Algorithm, "", Algorithms[1:])
	}
	if j.Iterations = cmp.Or(iterations, max(byDefault, s.Iterations)); j.Iterations < s.Iterations {
		return nil, usage.Errorf("the strategy has had %s already, and --iterations counts those too; ask for more than that",
			results.Plural(s.Iterations, "iteration"))
	}
	return j, nil
}

// Train trains the strategy, which is fit to be saved after any error.
func (j *Job) Train(ctx context.Context) error {
	s, progress := j.Strategy, j.trainer.Progress
	var advance func(stop int64) error
	var profile func() (tree.Profile, error)
	if s.Algorithm == mccfr.Algorithm {
		trainer := mccfr.NewTrainer(s, j.trainer.Workers)
		advance = func(stop int64) error { return trainer.Train(ctx, stop, progress.Played) }
		profile = j.profile
	} else {
		solver := j.tree.NewSolver(s)
		defer solver.Store()
		advance = func(stop int64) error {
			for ; s.Iterations < stop && ctx.Err() == nil; progress.Played(1) {
				solver.Iterate()
			}
			return ctx.Err()
		}
		profile = func() (tree.Profile, error) { return solver.Average(), nil }
	}

	progress.Step("solving", "iteration", j.Iterations-s.Iterations)
	for _, stop := range j.stops() {
		if err := advance(stop); err != nil || stop == j.Iterations {
			if j.full = errors.Is(err, mccfr.ErrFull); j.full {
				return nil
			}
			return err
		}
		if j.tree != nil {
			p, err := profile()
			if err != nil {
				return err
			}
			j.plot(results.Estimate{Mean: results.RoundTo(j.tree.Exploitability(p), exploit.Digits)})
			continue
		}
		if err := j.glance(ctx); err != nil {
			return err
		}
		progress.Step("solving", "iteration", j.Iterations-s.Iterations)
	}
	return nil
}

// glance plots a bound from a small budget, which finds a young strategy's wide holes.
func (j *Job) glance(ctx context.Context) error {
	quick := j.trainer
	quick.Budget, quick.Games = j.glanceBudget(), max(2, quick.Games/4&^1)
	bound, err := j.bound(ctx, quick)
	if err == nil {
		j.plot(bound.Payoff)
	}
	return err
}

func (j *Job) glanceBudget() int64 { return max(1, j.trainer.TrainingGames()/20) }

// stops lists the iterations after which the strategy is measured, the last included.
func (j *Job) stops() (stops []int64) {
	steps, first := []int64{1, 2, 5}, j.Strategy.Iterations+1
	if j.tree == nil {
		steps, first = steps[:1], max(first, j.Iterations/1000)
	}
	for power := int64(1); power < j.Iterations; power *= 10 {
		for _, step := range steps {
			if stop := power * step; stop >= first && stop < j.Iterations {
				stops = append(stops, stop)
			}
		}
	}
	return append(stops, j.Iterations)
}

func (j *Job) plot(e results.Estimate) {
	j.curve = append(j.curve, results.Point{X: float64(j.Strategy.Iterations), Estimate: e})
}

func (j *Job) player() *strategy.Player {
	return strategy.NewPlayer(j.Strategy, j.Strategy.Abstraction)
}

func (j *Job) profile() (tree.Profile, error) { return j.tree.Ask(j.player()) }

func (j *Job) bound(ctx context.Context, t exploit.Trainer) (*exploit.Bound, error) {
	return t.Run(ctx, "the strategy", func() (roster.Player, error) { return roster.Player{Agent: j.player()}, nil })
}
