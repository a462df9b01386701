// Package metagame finds out which agents can invade which: whether one seat
// of an agent does better at a table of another than that other would. From that
// follow the stable agents, the cycles that a rating hides, each agent's alpha-rank
// and, at two seats, the Nash mixture.
package metagame

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

const (
	defaultGames = 4000
	// This and the ranges of the options keep the arithmetic of the ranking to seconds.
	maxAgents = 32
)

// A Config asks for the metagame of its agents.
type Config struct {
	sim.Setup  `players:"seats at the table (default: the game's minimum)"`
	Games      int64   `option:"n" label:"games" help:"games for a line-up, on average (default 4000)"`
	Budget     int64   `option:"budget" help:"the most games to play in all, in place of a number for each line-up"`
	Alpha      float64 `option:"alpha" default:"2" range:"..1000" help:"alpha-rank's intensity of selection: the higher, the more mass a small lead earns"`
	Population int     `option:"population" default:"50" range:"2..200" help:"the size of alpha-rank's population"`
}

var help = runner.Help{
	Summary: "Find which agents can invade which, the stable ones and the cycles",
	Usage:   "--agents A,B,C,... --players P",
	Text: `An agent invades another if one seat of it wins more than a fair share at a
table of that other or, in a game played for a score, scores more there than the
other would. Every way in which two agents can share a table is played, and most
games go where an invasion or the alpha-rank is in doubt. A table of two also
gets the Nash mixture of the agents.`,
	Examples: `  simulate metagame --agents greedy,bluffer,cautious --players 4
  simulate metagame --game skull --agents greedy:trap=0,greedy:trap=1,bluffer:rate=1 --budget 50k`,
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] { return runner.Job[*Result]{Method: method, Plan: c.plan} }

// The keys of a cell's setting: so many seats of one agent, among the other.
const (
	agentKey = "agent"
	amongKey = "among"
	seatsKey = "seats"
)

// payoffRole marks the cells of a run whose games go where the scores are in doubt.
// Stored runs without it go by the games won, and are then judged by the score.
const payoffRole = "payoff"

// The random streams that derive from the run's seed, apart from the runner's.
const (
	dealStream = iota + 101
	bootstrapStream
)

var method = runner.Method{Name: "metagame", Help: help, Revision: 1, Rounds: true, New: start}

// plan has a cell for each way in which two agents can share a table. Each has
// deals of its own, so that their errors are independent. Scores need not have a
// constant sum, so where they are the payoff each agent also plays by itself.
func (c Config) plan(catalog *sim.Catalog) (*runner.Plan, error) {
	game, err := c.NewGame(catalog)
	if err != nil {
		return nil, err
	}
	pool, err := c.Entries(catalog)
	if err != nil {
		return nil, err
	}
	if c.Game, c.Players = game.Spec.Name, game.Players; c.Budget == 0 {
		c.Games = cmp.Or(c.Games, defaultGames)
	}
	if len(pool) < 2 || len(pool) > maxAgents {
		err := usage.Errorf("a metagame needs 2 to %d agents, as in {agents} greedy,bluffer,cautious, not %d", maxAgents, len(pool))
		return nil, usage.At("agents", "", usage.See(err, "agents", c.Game))
	}
	if game.Players < 2 {
		return nil, usage.At("players", "", usage.Errorf("a metagame needs two or more seats"))
	}
	p := method.NewPlan(&c)
	for i, l := range lineups(len(pool), game.Players, game.Spec.ScoreIsPayoff) {
		entries := []agents.Entry{pool[l.agents[0]]}
		if l.rest > 0 {
			entries = append(copies(pool, l.agents[0], l.seats), copies(pool, l.agents[1], l.rest)...)
		}
		cell := sim.Seat(game, entries, engine.Mix(engine.Mix(c.SeedValue(), dealStream), uint64(i)))
		cell.Setting = engine.Values{agentKey: pool[l.agents[0]].Label, amongKey: pool[l.agents[1]].Label, seatsKey: l.seats}
		if game.Spec.ScoreIsPayoff {
			cell.Role = payoffRole
		}
		p.Cells = append(p.Cells, cell)
	}
	_, err = newMetagame(p)
	return p, err
}

// copies returns an agent n times, with labels that no other agent has.
func copies(pool []agents.Entry, agent, n int) []agents.Entry {
	list := []agents.Entry{pool[agent]}
	for number := 2; len(list) < n; number++ {
		twin := pool[agent]
		twin.Label = fmt.Sprint(twin.Label, "#", number)
		if !slices.ContainsFunc(pool, func(e agents.Entry) bool { return e.Label == twin.Label }) {
			list = append(list, twin)
		}
	}
	return list
}

// budget returns the most games that may be played in these cells.
func (c Config) budget(cells []sim.Cell) (int64, error) {
	lineups := int64(len(cells))
	name, each, games := "n", int64(1), c.Games*lineups
	if c.Budget != 0 {
		name, each, games = runner.Budget, lineups, c.Budget
	}
	switch least := int64(cells[0].Players); {
	case c.Budget != 0 && c.Games != 0:
		return 0, usage.At(name, "", usage.Errorf("{n} and {budget} both set the number of games; give only one"))
	case games > runner.MaxGames:
		return 0, usage.At(name, "", usage.Errorf("%s are too many; the limit is %s in all", results.Plural(games, "game"), results.Count(runner.MaxGames)))
	case games < least*lineups:
		return 0, usage.Errorf("%v must be at least %d, so that each of %s can rotate through the seats", usage.Option(name), least*each, results.Plural(lineups, "line-up"))
	}
	return games, nil
}

func (c Config) selection(seats int) (selection, error) {
	if c.Population < seats {
		return selection{}, usage.Errorf("{population} must be at least %d, which fills a table, not %d", seats, c.Population)
	}
	return newSelection(c.Alpha, c.Population, seats), nil
}
