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

// A gameConfig names a game, its seats and its rules.
type gameConfig struct {
	Game    string        `json:"game"`
	Players *int          `json:"players"`
	Rules   engine.Values `json:"rules"`
}

// setup returns the game. By default it has as near to so many seats as it allows.
func (c *gameConfig) setup(catalog *sim.Catalog, seats int) (*engine.Game, error) {
	spec, err := catalog.Game(c.Game)
	if err != nil {
		return nil, err
	}
	if c.Players != nil {
		return spec.Setup(*c.Players, c.Rules)
	}
	return spec.Setup(max(spec.MinSeats, min(seats, spec.MaxSeats)), c.Rules)
}

// What a table does when its game ends, in Gymnasium's words. With neither it waits for a reset.
const (
	nextStep = "NextStep" // the next step ignores its action, and starts a game
	sameStep = "SameStep" // the step that ends the game starts another
)

// A tablesConfig describes an environment.
type tablesConfig struct {
	gameConfig
	Count int `json:"count"`
	// Opponents fill all seats but one, in turn. With none, Python plays every seat.
	Opponents []string `json:"opponents"`
	Player    *int     `json:"player"` // Python's seat among opponents, from 0; by default drawn for each game
	Autoreset string   `json:"autoreset"`
	Workers   int      `json:"workers"`
}

// cell checks the config, and returns the cell that every table plays. Its
// seed is fixed: a table's own seed picks games among the cell's.
func (c *tablesConfig) cell(catalog *sim.Catalog) (cell *sim.Cell, game *engine.Game, err error) {
	if game, err = c.setup(catalog, len(c.Opponents)+1); err != nil {
		return nil, nil, err
	}
	if err := c.check(game); err != nil {
		return nil, nil, err
	}
	// The learner's entry is never asked for a move.
	entries := []string{learner: "random:as=Python"}
	for i := 0; i < game.Players-1 && len(c.Opponents) > 0; i++ {
		entries = append(entries, c.Opponents[i%len(c.Opponents)])
	}
	cell, err = sim.Setup{Game: c.Game, Players: game.Players, Rules: c.Rules, Agents: entries}.Cell(catalog)
	if err == nil && slices.ContainsFunc(cell.Entries, func(e agents.Entry) bool { return e.Agent == sim.Human && e.Outside }) {
		err = usage.Errorf("a person cannot take a seat here")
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
