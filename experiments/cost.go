package experiments

import (
	"context"
	"slices"
	"time"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// A Cost is a rough forecast of the work that a Config asks for.
type Cost struct {
	Cells    int
	Games    int64
	Time     time.Duration // on this machine, without saving
	Learning time.Duration // the part of Time in which agents learn the rules
	// AtMost says that the experiment stops as soon as it knows, often far sooner.
	AtMost bool
}

// Estimate checks a Config as [Run] would, and times a few of its games, which
// takes a second or two. It is for the experiments that store their games.
func Estimate[R results.Result](ctx context.Context, config Config[R], o Options) (Cost, error) {
	in, err := begin(ctx, o)
	if err != nil {
		return Cost{}, asInputError(err)
	}
	defer in.close()
	cost, err := in.estimate(ctx, Of(config))
	return cost, asInputError(err)
}

func (in *invocation) estimate(ctx context.Context, config Any) (Cost, error) {
	if err := config.Options().Complete(); err != nil {
		return Cost{}, err
	}
	job := config.Job()
	if job.Do != nil {
		return Cost{}, usage.Errorf("the cost of %s cannot be told beforehand", job.Method.Name)
	}
	plan, err := in.plan(job)
	if err != nil {
		return Cost{}, err
	}
	cost := Cost{Cells: len(plan.Cells), AtMost: job.Method.Rounds}
	if cost.Learning, err = in.env.Catalog.LearningCost(slices.Concat(plan.Cells, plan.further)); err != nil {
		return Cost{}, err
	}
	cost.Time = cost.Learning
	for _, part := range job.Method.Work(plan.Plan) {
		const samples = 4
		picks := min(samples, len(part.Cells))
		for i := range picks {
			cell := part.Cells[(2*i+1)*len(part.Cells)/(2*picks)]
			pilot, err := runner.Pilot(ctx, in.env.Catalog.Rehearsing(), plan.Plan, cell, in.env.Workers, part.Games)
			if err != nil {
				return Cost{}, err
			}
			const century = 100 * 365 * 24 * time.Hour // a Duration cannot hold three
			cost.Time = time.Duration(min(float64(cost.Time)+float64(pilot.PerGame)*float64(part.Games)/float64(picks), float64(century)))
		}
		cost.Games += part.Games
	}
	return cost, nil
}
