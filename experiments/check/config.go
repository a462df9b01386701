package check

import (
	"cmp"
	"context"
	"errors"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// The number of games. A check keeps every answer, so it has a limit.
const (
	DefaultGames = 40
	MaxGames     = 100_000
)

// A Config asks for each of its agents to be checked on its own, at the game's
// fewest seats unless it has Players. With no agents it asks for the game itself to
// be checked, at every seat count unless it has Players.
type Config struct {
	sim.Setup
	Games int64 // for an agent, before those for rare decisions; DefaultGames if 0
}

// A Result has a report on each agent. One that fails is no error of the check.
type Result struct {
	results.Outcome
	Game    string        `json:"game"`
	Players int           `json:"players"`
	Rules   engine.Values `json:"rules"`
	Seed    uint64        `json:"seed"`
	Passed  bool          `json:"passed"` // by all
	Agents  []Report      `json:"agents"`
	// Report is on the game itself, if no agents were given.
	Report *GameReport `json:"report,omitempty"`
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] {
	job := runner.Job[*Result]{Spec: runner.NewSpec("check", c.Setup, cmp.Or(c.Games, DefaultGames)), Do: c.do}
	if c.Games < 0 || c.Games > MaxGames {
		job.Err = usage.At("n", "", usage.Errorf("--n must be a whole number from 1 to %s, not %d", results.Count(MaxGames), c.Games))
	}
	return job
}

func (c Config) do(ctx context.Context, env *runner.Env) (_ *results.Finding, err error) {
	if len(c.Agents) == 0 {
		return c.doGame(ctx, env)
	}
	game, err := c.NewGame(env.Catalog)
	if err != nil {
		return nil, err
	}
	entries, err := c.Entries(env.Catalog)
	if err != nil {
		return nil, err
	}
	session, err := randomTable(ctx, game, c.SeedValue())
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	if err := env.NewFolder(); err != nil {
		return nil, err
	}
	r := &Result{Game: game.Spec.Name, Players: game.Players, Rules: game.Rules, Seed: c.SeedValue(), Passed: true}
	for _, entry := range entries {
		newAgent := func() (agents.Agent, error) { return entry.New(ctx, env.Catalog.Agents(game.Spec), game) }
		report, err := (&checker{ctx: ctx, session: session, game: game, newAgent: newAgent, seed: r.Seed}).run(int(env.Spec.N))
		if err != nil {
			return nil, err
		}
		report.Name = entry.Label
		r.Agents, r.Passed = append(r.Agents, report), r.Passed && report.Passed
	}
	return r.finding(cmp.Or(game.Spec.Title, game.Spec.Name)), nil
}

func (c Config) doGame(ctx context.Context, env *runner.Env) (*results.Finding, error) {
	game, report, err := c.checkGame(ctx, env.Catalog)
	if err == nil {
		err = env.NewFolder()
	}
	if err != nil {
		return nil, err
	}
	r := &Result{Game: game.Spec.Name, Players: c.Players, Rules: game.Rules, Seed: c.SeedValue(), Passed: report.Problem == nil, Agents: []Report{}, Report: report}
	return r.gameFinding(cmp.Or(game.Spec.Title, game.Spec.Name)), nil
}

// randomTable returns a session with random play in every seat. It has a catalog
// of its own, since the user's need not have that agent.
func randomTable(ctx context.Context, g *engine.Game, seed uint64) (*sim.Session, error) {
	var catalog sim.Catalog
	catalog.AddGame(g.Spec, random.Spec)
	cell, err := sim.Setup{Game: g.Spec.Name, Players: g.Players, Rules: g.Rules, Agents: []string{random.Spec.Name}, Seed: &seed}.Cell(&catalog)
	if err != nil {
		return nil, err
	}
	return sim.NewSession(ctx, &catalog, cell)
}
