package python

import (
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

const (
	maxTables  = 16_384
	maxWorkers = 1024
)

// A tablesConfig describes an environment.
type tablesConfig struct {
	Count   int           `json:"count"`
	Game    string        `json:"game"`
	Players *int          `json:"players"` // by default, the fewest that the game and the opponents allow
	Rules   engine.Values `json:"rules"`
	// Opponents fill all seats but one, in turn. With none, Python plays every seat.
	Opponents []string `json:"opponents"`
	Player    *int     `json:"player"` // Python's seat among opponents, from 0; by default drawn for each game
	Autoreset bool     `json:"autoreset"`
	Workers   int      `json:"workers"`
}

// cell checks the config, and returns the cell that every table plays. Its
// seed is fixed: a table's own seed picks games among the cell's.
func (c *tablesConfig) cell(catalog *sim.Catalog) (cell *sim.Cell, game *engine.Game, err error) {
	spec, err := catalog.Game(c.Game)
	if err != nil {
		return nil, nil, err
	}
	players := max(spec.MinSeats, min(len(c.Opponents)+1, spec.MaxSeats))
	if c.Players != nil {
		players = *c.Players
	}
	if game, err = spec.Setup(players, c.Rules); err != nil {
		return nil, nil, err
	}
	if err := c.check(game); err != nil {
		return nil, nil, err
	}
	// The learner's entry is never asked for a move.
	entries := []string{learner: "random:as=Python"}
	for i := 0; i < players-1 && len(c.Opponents) > 0; i++ {
		entries = append(entries, c.Opponents[i%len(c.Opponents)])
	}
	cell, err = sim.Setup{Game: spec.Name, Players: players, Rules: c.Rules, Agents: entries}.Cell(catalog)
	if err == nil && slices.ContainsFunc(cell.Entries, func(e agents.Entry) bool { return e.Agent == sim.Human && e.Outside }) {
		err = usage.Errorf("a person can take a seat only in: simulate play")
	}
	return cell, game, err
}

func (c *tablesConfig) check(g *engine.Game) error {
	switch _, observable := g.Rulebook.(engine.Observable); {
	case !observable:
		return usage.Errorf("%s does not describe itself to a learner: its Rulebook is no engine.Observable", g.Spec.Name)
	case c.Count < 1 || c.Count > maxTables:
		return usage.Errorf("num_envs must be from 1 to %s, not %d", results.Count(maxTables), c.Count)
	case c.Workers < 0 || c.Workers > maxWorkers:
		return usage.Errorf("workers must be from 1 to %s, not %d", results.Count(maxWorkers), c.Workers)
	case len(c.Opponents) >= g.Players:
		return usage.Errorf("%d opponents leave no seat for Python at a table of %d", len(c.Opponents), g.Players)
	case c.Player != nil && len(c.Opponents) == 0:
		return usage.Errorf(`player picks Python's seat among opponents, but with opponents="self" it has every seat`)
	case c.Player != nil && (*c.Player < 0 || *c.Player >= g.Players):
		return usage.Errorf("player must be from 0 to %d, not %d", g.Players-1, *c.Player)
	}
	return nil
}
