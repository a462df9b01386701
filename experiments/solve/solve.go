// Package solve trains a strategy, measures it on the way, and says what it does.
package solve

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/bluffsim/bluffsim/agents/cfr"
	"github.com/bluffsim/bluffsim/experiments/internal/reply"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// A job is a request that has been checked.
type job struct {
	solver *cfr.Solver
	until  int64 // the iterations that the strategy is to have had in all
	// trainer measures the strategy if the game is too large to do that exactly.
	trainer reply.Trainer
	curve   []results.Point
	first   int64 // the least iterations that are plotted
	full    bool
	// save, if set, is called between iterations once it is due.
	save func() error
	due  time.Time
}

// newJob plans to solve the trainer's game. iterations may be 0 for the default.
func newJob(t reply.Trainer, algorithm string, iterations int64, from *cfr.Strategy) (*job, error) {
	solver, err := cfr.NewSolver(t.Game, cfr.Options{Algorithm: algorithm, Seed: t.Seed, Workers: t.Workers, From: from})
	if err != nil {
		return nil, err
	}
	j := &job{solver: solver, trainer: t, first: solver.Info().Iterations + 1}
	if j.until = cmp.Or(iterations, max(solver.Usual(), j.done())); j.until < j.done() {
		return nil, usage.At("iterations", "", usage.Errorf("the strategy has had %s already, and {iterations} counts those too; ask for more than that",
			results.Plural(j.done(), "iteration")))
	}
	return j, nil
}

// done counts the iterations so far.
func (j *job) done() int64 { return j.solver.Info().Iterations }

// train trains the strategy, which is fit to be saved after any error.
func (j *job) train(ctx context.Context) error {
	progress := j.trainer.Progress
	progress.Step("solving", "iteration", j.until-j.done())
	for _, stop := range j.stops() {
		if err := j.trainUntil(ctx, stop); err != nil || stop == j.until {
			if j.full = errors.Is(err, cfr.ErrFull); j.full {
				return nil
			}
			return err
		}
		if j.solver.Tree != nil {
			exact, err := j.solver.Evaluate()
			if err != nil {
				return err
			}
			j.plot(results.Estimate{Mean: results.RoundTo(exact.Exploitability, reply.Digits)})
			continue
		}
		if err := j.plotQuickBound(ctx); err != nil {
			return err
		}
		progress.Step("solving", "iteration", j.until-j.done())
	}
	return nil
}

// trainUntil pauses the solver whenever the strategy is due to be saved.
func (j *job) trainUntil(ctx context.Context, stop int64) error {
	for {
		stretch, pause := context.WithCancel(ctx)
		err := j.solver.Train(stretch, stop, func(iterations int64) {
			if j.trainer.Progress.Played(iterations); j.save != nil && time.Now().After(j.due) {
				pause()
			}
		})
		if pause(); !errors.Is(err, context.Canceled) || ctx.Err() != nil {
			return err
		}
		if err := j.save(); err != nil {
			return err
		}
	}
}

// plotQuickBound plots a bound from a small budget, which finds a young strategy's wide holes.
func (j *job) plotQuickBound(ctx context.Context) error {
	quick := j.trainer
	quick.Budget, quick.Games = j.quickBudget(), max(2, quick.Games/4&^1)
	bound, err := quick.Run(ctx, "the strategy", j.solver.NewAgent)
	if err == nil {
		j.plot(bound.Payoff)
	}
	return err
}

func (j *job) quickBudget() int64 { return max(1, j.trainer.TrainingGames()/20) }

// stops lists the iterations after which the strategy is measured, the last included.
func (j *job) stops() (stops []int64) {
	steps, first := []int64{1, 2, 5}, j.first
	if j.solver.Tree == nil {
		steps, first = steps[:1], max(first, j.until/1000)
	}
	for power := int64(1); power < j.until; power *= 10 {
		for _, step := range steps {
			if stop := power * step; stop >= first && stop < j.until {
				stops = append(stops, stop)
			}
		}
	}
	return append(stops, j.until)
}

func (j *job) plot(e results.Estimate) {
	j.curve = append(j.curve, results.Point{X: float64(j.done()), Estimate: e})
}
