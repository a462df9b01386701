// Package reply measures what a best reply wins, and trains one as a table for
// two seats. The commands exploit, solve and train share it.
package reply

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/cfr"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

// DefaultGames is how many games a reply is measured with, and the most that
// an agent is watched for, unless the user says otherwise.
const DefaultGames = 10_000

// Progress hears how each step of the work is getting on.
type Progress interface {
	Step(title, unit string, work int64)
	Played(work int64)
}

// A Trainer trains a reply to an agent, and measures it.
type Trainer struct {
	Game *engine.Game
	// Budget is the games to train on. If the agent's odds are not known, they
	// are against a model of it, made from Watch real games. 0 stands for the default.
	Budget, Watch int64
	Games         int64 // to measure with
	Seed          uint64
	Workers       int
	Progress      Progress
}

// TrainingGames returns the budget, or its default.
func (t Trainer) TrainingGames() int64 { return cmp.Or(t.Budget, cfr.UsualReplyGames(t.Game)) }

// The streams that derive from the seed. The measured games use the seed itself.
const (
	trainingStream = iota + 1
	watchingStream
)

// curiosity is the reply's share of random moves while the agent is watched.
const curiosity = 0.1

// Run trains against the agent that newPlayer makes.
func (t Trainer) Run(ctx context.Context, label string, newPlayer func() (agents.Agent, error)) (b *Bound, err error) {
	reply, err := cfr.NewReply(t.Game, newPlayer, engine.Mix(t.Seed, trainingStream), t.Workers)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, reply.Close()) }()
	table := Table{Game: t.Game, Label: "the reply", New: reply.NewAgent, Rival: label, NewRival: newPlayer, Workers: t.Workers, Progress: t.Progress}
	watched := table
	watched.Noise, watched.NewRival = curiosity, func() (agents.Agent, error) {
		player, err := newPlayer()
		if err != nil {
			return nil, err
		}
		return reply.Watch(player), nil
	}
	b = &Bound{Seed: t.Seed}

	// Watching and training take turns, so that the model is best where the reply goes.
	eighths := []int64{1, 2, 4, 8}
	t.Budget = t.TrainingGames()
	t.Watch = cmp.Or(t.Watch, min(t.Budget/4, DefaultGames))
	if !reply.Watches() {
		eighths, t.Watch = eighths[3:], 0
	}
	for round, share := range eighths {
		if games := t.Watch*share/8 - b.Watched; games > 0 && reply.Watches() {
			if _, err := watched.Play(ctx, "watching "+label, games, engine.Mix(t.Seed, uint64(watchingStream+round))); err != nil {
				return nil, err
			}
			b.Watched += games
		}
		t.Progress.Step("training a reply", "game", t.Budget*share/8-reply.Games())
		if err := reply.Train(ctx, t.Budget*share/8, t.Progress.Played); err != nil {
			return nil, err
		}
	}
	summary, err := table.Play(ctx, "measuring the reply", t.Games, t.Seed)
	if err != nil {
		return nil, err
	}
	b.Budget = reply.Games()
	if err := b.SumUp(ctx, table, summary); err != nil {
		return nil, err
	}
	if b.Budget < t.Budget {
		b.Warnings = append(b.Warnings, fmt.Sprintf("The reply's table was full after %s, so it trained on no more.", results.Plural(b.Budget, "game")))
	}
	return b, nil
}
