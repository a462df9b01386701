// Package training takes a network through its training for the commands train
// and exploit: with progress, a learning curve and checkpoints.
package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/policyfile"
	"github.com/bluffsim/bluffsim/experiments/internal/reply"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// Stages is how many equal parts a training has. The curve has a point before
// the first and after each.
const Stages = 8

// A Course is one training of one setting of a game.
type Course struct {
	Env    *runner.Env
	Game   *engine.Game
	Config neural.Config // without its settings and workers
	// The network learns against Rivals, and its curve is drawn against Yardsticks.
	Rivals, Yardsticks []agents.Entry
	// Games says how many fresh games measure the point after so many stages.
	Games func(stage int) int64
	// Target is where the network will be saved, with the checkpoint beside it. If it
	// is nil there is no checkpoint.
	Target *policyfile.Target
}

// A Curve says how one network did at a table of one rival, as it learned.
type Curve struct {
	Rival  string  `json:"rival"`
	Points []Point `json:"points"`
}

// A Point is a win rate or, in a game that is played for its score, a mean score.
type Point struct {
	Trained int64 `json:"after_games"`
	results.Estimate
}

// An Outcome is what a course came to.
type Outcome struct {
	Network          *neural.Network
	Games, Decisions int64
	Curves           []Curve
	Last             []*results.Summary // of each curve's last point
}

// The streams that derive from the seed. The last point uses the seed itself.
const (
	trainingStream = iota + 1
	curveStream
)

// Run trains, from the checkpoint if there is one. If it fails or is stopped, it
// leaves a checkpoint. Otherwise the caller calls [Course.Save].
func (c *Course) Run(ctx context.Context) (_ *Outcome, err error) {
	if err := c.Env.Catalog.Learn([]sim.Cell{sim.Seat(c.Game, c.Rivals, 0)}); err != nil {
		return nil, err
	}
	config, setting := c.Config, neural.Setting{Game: c.Game}
	for _, e := range c.Rivals {
		setting.Rivals = append(setting.Rivals, neural.Rival{Name: fmt.Sprintf("%s (revision %d)", e, e.Revision), New: c.maker(ctx, e)})
	}
	config.Settings, config.Workers, config.Seed = []neural.Setting{setting}, c.Env.Workers, engine.Mix(config.Seed, trainingStream)
	trainer, err := neural.NewTrainer(config)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, trainer.Close()) }()

	o := &Outcome{Curves: make([]Curve, len(c.Yardsticks)), Last: make([]*results.Summary, len(c.Yardsticks))}
	k := &keeper{Course: c, trainer: trainer, outcome: o}
	if err := k.restore(); err != nil {
		return nil, err
	}
	if c.Env.Dir != "" {
		if err := c.Env.Begin(c.Env.Dir); err != nil {
			return nil, usage.At("out", "", err)
		}
	}
	if err := c.train(ctx, k); err != nil {
		return nil, errors.Join(err, k.leave())
	}
	o.Network = trainer.Network()
	o.Games, o.Decisions = trainer.Played()
	return o, nil
}

func (c *Course) train(ctx context.Context, k *keeper) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	played, _ := k.trainer.Played()
	c.Env.Progress.Step("training", "game", c.Config.Games-played)
	for ; k.Stage <= Stages; k.Stage++ {
		err := k.trainer.Train(ctx, c.Config.Games*int64(k.Stage)/Stages, func(games int64) {
			c.Env.Progress.Played(games)
			if err := k.keep(games); err != nil {
				fail(err)
			}
		})
		if err == nil {
			err = c.measure(ctx, k.trainer, k.Stage, k.outcome)
		}
		if err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
	}
	return nil
}

// measure adds a point to every curve, or to none.
func (c *Course) measure(ctx context.Context, trainer *neural.Trainer, stage int, o *Outcome) (err error) {
	network := trainer.Network()
	for i, e := range c.Yardsticks {
		table, seed := c.Table(ctx, network, e), engine.Mix(c.Config.Seed, curveStream)
		if stage == Stages {
			seed, table.Progress = c.Config.Seed, c.Env.Progress
		}
		if o.Last[i], err = table.Play(ctx, "measuring against "+e.Label, c.Games(stage), seed); err != nil {
			return err
		}
	}
	for i, s := range o.Last {
		point := Point{Estimate: reply.PayoffOf(c.Game, s, 0)}
		point.Trained, _ = trainer.Played()
		o.Curves[i] = Curve{c.Yardsticks[i].Label, append(o.Curves[i].Points, point)}
	}
	return nil
}

// Table seats a network among copies of a rival.
func (c *Course) Table(ctx context.Context, network *neural.Network, rival agents.Entry) reply.Table {
	return reply.Table{
		Game: c.Game, Workers: c.Env.Workers, Rival: rival.Label, NewRival: c.maker(ctx, rival),
		Label: "the network", New: func() (agents.Agent, error) { return network.NewPlayer(c.Game) },
	}
}

func (c *Course) maker(ctx context.Context, e agents.Entry) func() (agents.Agent, error) {
	known := c.Env.Catalog.Agents(c.Game.Spec)
	return func() (agents.Agent, error) { return e.New(ctx, known, c.Game) }
}

// Check makes each agent once, so that one that cannot play is refused before any work.
func (c *Course) Check(ctx context.Context, entries []agents.Entry) error {
	for _, e := range entries {
		agent, err := e.New(ctx, c.Env.Catalog.Rehearsing().Agents(c.Game.Spec), c.Game)
		if err != nil {
			return err
		}
		if err := agents.Close(agent); err != nil {
			return err
		}
	}
	return nil
}

// Chart draws the curves.
func Chart(g *engine.Game, curves []Curve) results.Chart {
	chart := results.Chart{
		Name: "learning", Title: "One seat of the network, at a table of each rival", Note: "on fresh deals, with 95% intervals",
		X: results.Axis{Label: "games of training"}, Y: results.Axis{Label: "mean score"},
	}
	if !g.Spec.ScoreIsPayoff {
		chart.Y = results.Axis{Label: "win rate", Percent: true}
		chart.Marks = []results.Mark{{Label: "fair share", From: 1 / float64(g.Players), OnY: true}}
	}
	for _, c := range curves {
		curve := results.Curve{Label: c.Rival}
		for _, p := range c.Points {
			curve.Points = append(curve.Points, results.Point{X: float64(p.Trained), Estimate: p.Estimate})
		}
		chart.Curves = append(chart.Curves, curve)
	}
	return chart
}

// Length returns about how many decisions one seat makes in a game, as played by
// the shipped network or, if there is none, at random. Default budgets count
// decisions, which is what takes the time.
func Length(g *engine.Game) (float64, error) {
	const games = 100
	shipped, _ := neural.Shipped(g) // nil if there is none
	pilot, err := neural.NewPilot(g, shipped, games)
	return pilot.Decisions, err
}

// Budget returns the games that make so many decisions, to two digits.
func Budget(decisions, perGame float64) int64 {
	return int64(math.Ceil(results.RoundTo(decisions/perGame, 2)))
}
