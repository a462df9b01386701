// Package train learns a player for a game, its rules and a seat count.
package train

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/agents/roster"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/policyfile"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/experiments/internal/training"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// DefaultGames is how many fresh games measure the network against each rival.
const DefaultGames = 2000

// A Config asks for a network. Its setup has no agents.
type Config struct {
	sim.Setup
	// Against names the rivals to learn against. Without any, the network plays
	// itself, and in a third of the games the game's scripted agents.
	Against []string
	Budget  int64  // games to learn from; a few minutes' worth if 0
	From    string // a network's file to start from, or "expert" for the shipped one
	// Out is the file to write, and Out.report the folder for the report. Without
	// it both go to the folder that the options ask for, if any.
	Out   string
	Games int64 // fresh games to measure with; DefaultGames if 0
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] {
	spec := runner.NewSpec("train", c.Setup, cmp.Or(c.Games, DefaultGames))
	spec.SetList("against", c.Against)
	spec.SetCount("budget", c.Budget)
	spec.Set("from", c.From)
	return runner.Job[*Result]{Spec: spec, Do: c.do, Err: runner.CheckCount("budget", c.Budget)}
}

func (c Config) do(ctx context.Context, env *runner.Env) (*results.Finding, error) {
	course, err := c.course(ctx, env)
	if err != nil {
		return nil, err
	}
	if c.Out != "" {
		if err := policyfile.Check(c.Out, c.From); err != nil {
			return nil, usage.At("out", "", err)
		}
		course.Path, env.Dir = c.Out, c.Out+".report"
	} else if err := env.NewFolder(); err != nil {
		return nil, err
	} else if env.Dir != "" {
		course.Path = filepath.Join(env.Dir, "network.net")
	}
	outcome, err := course.Run(ctx)
	if err != nil {
		return nil, err
	}
	if course.Path != "" {
		if err := policyfile.Save(outcome.Network, course.Path, c.From); err != nil {
			return nil, err
		}
		course.Done()
		env.Say("Saved the network: %s", course.Path)
	}
	return c.conclude(course, outcome)
}

// scripted are the rivals that self-play is mixed with, where a game has them.
// Pure self-play learns habits that pay only among its own kind.
var scripted = []string{"greedy", "tracker", "bluffer", "cautious"}

func (c Config) course(ctx context.Context, env *runner.Env) (*training.Course, error) {
	if len(c.Agents) > 0 {
		return nil, usage.At("agents", "", usage.Errorf("train takes no agents; name its rivals with --against"))
	}
	g, err := c.NewGame(env.Catalog)
	if err != nil {
		return nil, err
	}
	if err := neural.Learnable(g); err != nil {
		return nil, usage.At("game", "", err)
	}
	course := &training.Course{Env: env, Game: g, Config: c.method(g), Games: func(stage int) int64 {
		if stage == training.Stages {
			return env.Spec.N
		}
		return max(env.Spec.N/4, int64(g.Players))
	}}
	if course.Config.From, err = c.start(g); err != nil {
		return nil, usage.At("from", "", err)
	}

	rivals, yardsticks := c.Against, c.Against
	if len(c.Against) == 0 {
		rivals, yardsticks = builtIn(env.Catalog, g, scripted...), builtIn(env.Catalog, g, "greedy", "expert")
		if len(yardsticks) < 2 {
			yardsticks = append(builtIn(env.Catalog, g, "random"), yardsticks...)
		}
	}
	for _, list := range []struct {
		typed   []string
		entries *[]agents.Entry
	}{{rivals, &course.Rivals}, {yardsticks, &course.Yardsticks}} {
		*list.entries, err = roster.ParseAll(env.Catalog.Agents(g.Spec), g.Spec.Name, list.typed)
		if err = cmp.Or(err, course.Check(ctx, *list.entries)); err != nil {
			return nil, usage.At("against", "", err)
		}
	}
	return course, nil
}

// builtIn returns those of the names that the game has as agents of this program.
func builtIn(catalog *sim.Catalog, g *engine.Game, names ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !slices.ContainsFunc(catalog.Agents(g.Spec), func(a agents.Spec) bool { return a.Name == name && !a.Outside })
	})
}

// start returns the network to go on from, or nil.
func (c Config) start(g *engine.Game) (network *neural.Network, err error) {
	switch c.From {
	case "":
		return nil, nil
	case neural.Expert.Name:
		network, err = neural.Shipped(g)
	default:
		network, err = neural.Load(c.From)
	}
	if err == nil {
		_, err = network.NewPlayer(g)
	}
	return network, err
}

// method picks how to learn. docs/learning.md gives the reasons.
func (c Config) method(g *engine.Game) neural.Config {
	const (
		shortGame = 5    // decisions a seat
		usual     = 50e6 // decisions to learn from
	)
	length, decisions := training.Length(g), usual
	m := neural.Config{Rate: 0.002, Entropy: [2]float64{0.12, 0.03}}
	switch {
	case length < shortGame:
		m, decisions = neural.Config{Hidden: []int{128}, Rate: 0.006, Entropy: [2]float64{0.1, 0.012}, Magnet: 0.1, Barrier: 1}, usual/3
	case c.From != "":
		m = neural.Config{Rate: 0.0005, Entropy: [2]float64{0.05, 0.03}}
	}
	seats := float64(g.Players) // that the network holds, about
	if m.SelfPlay = 2.0 / 3; len(c.Against) > 0 {
		m.SelfPlay, seats, decisions = 0, 1+seats/4, decisions/4
	}
	m.Seed, m.Games = c.SeedValue(), cmp.Or(c.Budget, training.Budget(decisions, length*seats))
	return m
}
