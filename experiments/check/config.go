package check

import (
	"cmp"
	"context"
	"errors"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// defaultGames is how many an agent plays, before those for rare decisions.
const defaultGames = 40

// A Config asks for each of its agents to be checked on its own. With no agents it
// asks for the game itself to be checked.
type Config struct {
	sim.Setup `only:"game,players,rule,agents,seed" agents:"who is checked" players:"seats at the table (default: for a game all, and for an agent the fewest)"`
	// A check keeps every answer, and so has a limit.
	Games int64 `option:"n" range:"1..100k" label:"games" help:"games to play (default: up to 1,000 at each seat count, or for an agent 40)"`
}

var method = runner.Method{Name: "check", Help: help, Without: []string{"workers", "out"}}

var help = runner.Help{
	Summary: "Test a game file, or that an agent plays legally and repeatably",
	Text: `Without --agents, random games at every seat count look for leaked secrets,
lost cards, a seat with no move, and a game that never ends.

With --agents, each plays --n games against random play, and more if some kind
of decision has hardly come up. A new copy of it then gets the same games in
reverse order, and must give the same answers.

The exit status is 1 if the check fails.`,
	Examples: `  simulate check --game mine.star
  simulate check --agents mcts --game kuhhandel --players 4
  simulate check --bot "mine=python3 bot.py" --agents mine`,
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

	digest string // of the game's file, if it has one
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] { return runner.Job[*Result]{Method: method, Do: c.do} }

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
	r := &Result{Game: game.Spec.Name, Players: game.Players, Rules: game.Rules, Seed: c.SeedValue(), Passed: true, digest: game.Spec.PlayDigest}
	for _, entry := range entries {
		newAgent := func() (agents.Agent, error) { return entry.New(ctx, env.Catalog.Agents(game.Spec), game) }
		report, err := (&checker{ctx: ctx, session: session, game: game, newAgent: newAgent, seed: r.Seed}).run(int(cmp.Or(c.Games, defaultGames)))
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
