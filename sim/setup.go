package sim

import (
	"cmp"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/roster"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// A Setup says what to play, in the words of the command line.
type Setup struct {
	Game    string
	Players int           // 0 gives each agent a seat, within the game's limits
	Rules   engine.Values // those left out have their defaults
	Agents  []string      // as typed, such as "mcts:sims=500"; they fill spare seats in turn
	Seed    *uint64       // nil stands for 1
}

// Cell checks the setup, and returns the cell that it makes.
func (s Setup) Cell(c *Catalog) (*Cell, error) {
	spec, err := c.Game(s.Game)
	if err != nil {
		return nil, err
	}
	entries, err := roster.ParseAll(withHuman(c.Agents(spec)), spec.Name, s.Agents)
	if err != nil {
		return nil, err
	}
	if len(entries) == 0 {
		return nil, usage.Errorf("no agents are given; try --agents mcts,greedy. See: simulate list agents --game %s", spec.Name)
	}
	players := cmp.Or(s.Players, min(max(len(entries), spec.MinSeats), spec.MaxSeats))
	game, err := spec.Setup(players, s.Rules)
	if err != nil {
		return nil, err
	}
	if len(entries) > players {
		return nil, usage.Errorf("%d agents do not fit in %d seats; to rate a pool, use: simulate tournament", len(entries), players)
	}
	cell := Seat(game, entries, *cmp.Or(s.Seed, new(uint64(1))))
	return &cell, cell.Warn(c, game)
}
