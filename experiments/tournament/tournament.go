// Package tournament rates a pool of agents by playing its line-ups, one a
// cell, on the same deals.
package tournament

import (
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/roster"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/rating"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// The random streams that derive from the run's seed, apart from the runner's.
const (
	sampleStream = iota + 101
	bootstrapStream
)

var method = runner.Method{Name: "tournament", Help: help, Revision: 1, New: start, After: saveTimes}

func (c Config) plan(catalog *sim.Catalog) (*runner.Plan, error) {
	game, err := c.NewGame(catalog)
	if err != nil {
		return nil, err
	}
	pool, err := c.Entries(catalog)
	if err != nil {
		return nil, err
	}
	if c.Game, c.Players = game.Spec.Name, game.Players; len(pool) < 2 {
		return nil, usage.At("agents", "", usage.See(usage.Errorf("a tournament needs two or more agents, as in {agents} mcts,greedy,random"), "agents", c.Game))
	}
	if least := min(int64(len(pool)), possible(len(pool), c.Players)); int64(c.Lineups) < least {
		return nil, usage.Errorf("{lineups} must be at least %d, so that each of the %d agents plays equally often, not %d", least, len(pool), c.Lineups)
	}
	p := method.NewPlan(&c)
	for _, lineup := range lineups(len(pool), c.Players, c.Lineups, engine.Mix(c.SeedValue(), sampleStream)) {
		var entries []agents.Entry
		for _, agent := range lineup {
			entries = append(entries, pool[agent])
		}
		p.Cells = append(p.Cells, sim.Seat(game, entries, c.SeedValue()))
	}
	return p, nil
}

type tournament struct {
	runner.OneRound
	plan    *runner.Plan
	entries []agents.Entry
	lineups [][]int // by cell, as indices into entries
	pool    *rating.Pool
	scores  *rating.Scores // nil unless the score is the payoff
}

func start(p *runner.Plan) (runner.Experiment, error) {
	t := &tournament{OneRound: runner.OneRound{N: p.Spec.N}, plan: p}
	t.entries, t.lineups = poolOf(p)
	sound := len(t.entries) >= 2 && len(t.entries) <= roster.MaxEntries
	for cell, lineup := range t.lineups {
		different := len(slices.Compact(slices.Sorted(slices.Values(lineup))))
		sound = sound && different >= 2 && different == len(lineup) && different == len(p.Cells[cell].Agents)
	}
	if !sound {
		return nil, usage.Errorf("a plan for a tournament must have 2 to %d agents, and different ones in each line-up", roster.MaxEntries)
	}
	t.pool = rating.NewPool(len(t.entries), t.lineups)
	if p.Cells[0].ScoreIsPayoff {
		t.scores = rating.NewScores(len(t.entries), t.lineups)
	}
	return t, nil
}

// poolOf returns the agents of a plan, and the line-up of each cell.
func poolOf(p *runner.Plan) (entries []agents.Entry, lineups [][]int) {
	numbers := map[string]int{}
	for i := range p.Cells {
		var lineup []int
		for _, e := range p.Cells[i].Entries {
			if _, known := numbers[e.Label]; !known {
				numbers[e.Label], entries = len(entries), append(entries, e)
			}
			lineup = append(lineup, numbers[e.Label])
		}
		lineups = append(lineups, lineup)
	}
	return entries, lineups
}

// Block implements runner.BlockWatcher.
func (t *tournament) Block(cell int, b *results.Block) {
	t.pool.Add(cell, b)
	if t.scores != nil {
		t.scores.Add(cell, b)
	}
}
