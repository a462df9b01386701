// Package train learns a player for a game, its rules and a seat count.
package train

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/expert"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/agents/roster"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/policyfile"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/experiments/internal/training"
	"github.com/bluffsim/bluffsim/internal/inputs"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// shippedNetwork is what From says for that one.
const shippedNetwork = "expert"

// A Config asks for a network. Its setup has no agents.
type Config struct {
	sim.Setup `only:"game,players,rule,seed" players:"seats at the table (default: the game's minimum)"`
	Out       string   `option:"out,path,unstored" as:"FILE" help:"the network's file, with its report in FILE.report (default: both in a new folder under runs)"`
	Budget    int64    `option:"budget" help:"games to learn from (default: a few minutes' worth)"`
	From      string   `option:"from,path" as:"FILE" help:"a network to start from, or expert for the shipped one"`
	Against   []string `option:"against,agents" as:"A,B,..." help:"learn against these rivals alone (default: itself and, past two seats, now and then the scripted agents or random)"`
	Games     int64    `option:"n" default:"2000" label:"games" help:"fresh games to measure with, against each rival"`
}

var help = runner.Help{
	Summary: "Learn a player for a game, its rules and a seat count",
	Usage:   "--out FILE",
	Text: `The player is a small network, which plays itself or else the rivals of --against.
The agent policy:file=FILE plays it. To play changed rules you need not train:
expert learns them by itself.

The folder FILE.report gets the page and the learning curve. After Ctrl-C or a
crash, simulate resume FILE.report goes on. The same seed gives the same file on
any machine.

An existing file is replaced only when --out and --from both name it, and then
keeps its content under another name.`,
	Examples: `  simulate train --players 5 --rule cats=2 --rule bones=9 --out five.net
  simulate train --game kuhhandel --players 4 --from expert --against tracker --out trader.net
  simulate --agents policy:file=five.net,expert --players 5 --rule cats=2 --rule bones=9`,
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] {
	return runner.Job[*Result]{Method: runner.Method{Name: "train", Help: help}, Do: c.do}
}

func (c Config) do(ctx context.Context, env *runner.Env) (_ *results.Finding, err error) {
	defer engine.Catch(&err)
	course, err := c.course(ctx, env)
	if err != nil {
		return nil, err
	}
	if course.Target, err = c.target(env); err != nil {
		return nil, err
	}
	outcome, err := course.Run(ctx)
	if err != nil {
		return nil, err
	}
	if err := course.Save(outcome, "network"); err != nil {
		return nil, err
	}
	return c.conclude(course, outcome)
}

// target returns where the network goes, or nil, and sets the folder of the report.
func (c Config) target(env *runner.Env) (_ *policyfile.Target, err error) {
	const name = "network.net"
	from, fromCopy := "", ""
	if c.From != "" && c.From != shippedNetwork {
		if fromCopy, err = env.Catalog.Files().Path(c.From); err != nil {
			return nil, err
		}
		from = c.From
	}
	switch {
	case env.Resumed:
		return policyfile.Reclaim(policyfile.In(env.Dir, name), fromCopy), nil
	case c.Out != "":
		env.Dir = c.Out + policyfile.ReportSuffix
		target, err := policyfile.Claim(c.Out, from, fromCopy)
		return target, usage.At("out", "", err)
	}
	if err := env.NewFolder(); err != nil || env.Dir == "" {
		return nil, err
	}
	return &policyfile.Target{Path: filepath.Join(env.Dir, name)}, nil
}

func (c Config) course(ctx context.Context, env *runner.Env) (*training.Course, error) {
	if len(c.Agents) > 0 {
		return nil, usage.At("agents", "", usage.Errorf("train takes no agents; name its rivals with {against}"))
	}
	g, err := c.NewGame(env.Catalog)
	if err != nil {
		return nil, err
	}
	if err := neural.Learnable(g); err != nil {
		return nil, usage.At("game", "", err)
	}
	method, err := c.method(g)
	if err != nil {
		return nil, err
	}
	course := &training.Course{Env: env, Game: g, Config: method, Games: func(stage int) int64 {
		if stage == training.Stages {
			return c.Games
		}
		return max(c.Games/4, int64(g.Players))
	}}
	if course.Config.From, err = c.start(env.Catalog, g); err != nil {
		return nil, usage.At("from", "", err)
	}

	rivals, yardsticks := c.Against, c.Against
	if len(c.Against) == 0 {
		rivals, yardsticks = usualRivals(env.Catalog, g)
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

// usualRivals returns the agents that self-play is mixed with, and those that measure
// the network.
func usualRivals(catalog *sim.Catalog, g *engine.Game) (rivals, yardsticks []string) {
	for _, script := range catalog.Company(g.Spec) {
		rivals = append(rivals, script.Name)
	}
	yardsticks = []string{"random"}
	if slices.Contains(rivals, "greedy") {
		yardsticks = []string{"greedy"}
	}
	ours := func(a agents.Spec) bool { return a.Name == "expert" && expert.Learns(a) }
	if _, err := neural.Shipped(g); err == nil && slices.ContainsFunc(catalog.Agents(g.Spec), ours) {
		yardsticks = append(yardsticks, "expert:learn=0:as=expert")
	}
	return rivals, yardsticks
}

// start returns the network to go on from, or nil.
func (c Config) start(catalog *sim.Catalog, g *engine.Game) (*neural.Network, error) {
	switch c.From {
	case "":
		return nil, nil
	case shippedNetwork:
		if nearest := neural.Nearest(g); nearest != nil {
			return nearest, nil
		}
		return neural.Shipped(g) // which says that there is none
	}
	path, err := catalog.Files().Path(c.From)
	if err != nil {
		return nil, err
	}
	network, err := neural.Load(path)
	if err != nil {
		return nil, inputs.Named(err, path, c.From)
	}
	return network, network.Starts(g)
}

// method picks how to learn. docs/learning.md gives the reasons.
func (c Config) method(g *engine.Game) (neural.Config, error) {
	const usual = 34e6 // decisions to learn from
	length, err := training.Length(g)
	m, decisions, seats := neural.Config{Seed: c.SeedValue()}, usual, float64(g.Players) // that the network holds, about
	if len(c.Against) == 0 {
		m.Mix(g.Players)
	} else {
		seats, decisions = 1+seats/4, decisions/4
	}
	m.Games = cmp.Or(c.Budget, training.Budget(decisions, length*seats))
	return m, err
}
