package sim

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/roster"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// The defaults of a Setup.
const (
	DefaultGame        = "corgi-butt"
	DefaultSeed uint64 = 1
)

// A Setup says what is played, and by whom. Every experiment's Config has one.
type Setup struct {
	Game string // DefaultGame if empty
	// Players is the number of seats. With 0 there is one for each agent, and
	// at least the game's minimum.
	Players int
	Rules   engine.Values // those that differ from the game's own
	Agents  []string      // as typed, such as "mcts:sims=500"; they fill spare seats in turn
	Seed    *uint64       // DefaultSeed if nil; write new(uint64(7))
	Record  bool          // also store each game's moves as one text, in the column record
	NoMoves bool          // store no moves, so that telling a game needs its agents
	Forfeit bool          // an agent that fails loses that game, and the run goes on
}

// SeedValue returns the seed, or its default.
func (s Setup) SeedValue() uint64 {
	if s.Seed == nil {
		return DefaultSeed
	}
	return *s.Seed
}

// Spec finds the setup's game.
func (s Setup) Spec(catalog *Catalog) (*engine.Spec, error) {
	spec, err := catalog.Game(cmp.Or(s.Game, DefaultGame))
	return spec, usage.At("game", "", err)
}

// Cell checks the game, seats, rules and agents, and returns the cell that they make.
func (s Setup) Cell(catalog *Catalog) (*Cell, error) {
	spec, err := s.Spec(catalog)
	if err != nil {
		return nil, err
	}
	entries, err := s.parse(withHuman(catalog.Agents(spec)), spec)
	if err != nil {
		return nil, err
	}
	if len(entries) == 0 {
		return nil, usage.At("agents", "", usage.Errorf("no agents are given; try --agents mcts,greedy. See: simulate list agents --game %s", spec.Name))
	}
	s.Players = cmp.Or(s.Players, min(max(len(entries), spec.MinSeats), spec.MaxSeats))
	game, err := s.NewGame(catalog)
	if err != nil {
		return nil, err
	}
	if len(entries) > s.Players {
		return nil, usage.At("agents", "", usage.Errorf("%d agents do not fit in %d seats; to rate a pool, use: simulate tournament", len(entries), s.Players))
	}
	cell := Seat(game, entries, s.SeedValue())
	if s.Forfeit {
		cell.AllowForfeits()
	}
	return &cell, cell.Warn(catalog, game)
}

// NewGame checks the seats and rules. With no Players it takes the game's minimum.
func (s Setup) NewGame(catalog *Catalog) (*engine.Game, error) {
	spec, err := s.Spec(catalog)
	if err != nil {
		return nil, err
	}
	players := cmp.Or(s.Players, spec.MinSeats)
	game, err := spec.Setup(players, s.Rules)
	if err == nil {
		return game, nil
	}
	if players < spec.MinSeats || players > spec.MaxSeats {
		return nil, usage.At("players", "", err)
	}
	// Blame a rule that is wrong on its own. If none is, they clash.
	for _, name := range slices.Sorted(maps.Keys(s.Rules)) {
		if _, alone := spec.Setup(players, engine.Values{name: s.Rules[name]}); alone != nil && alone.Error() == err.Error() {
			return nil, usage.At("rule", name, err)
		}
	}
	return nil, usage.At("rule", "", err)
}

// Entries checks the agents, and labels repeats apart: greedy, greedy#2.
func (s Setup) Entries(catalog *Catalog) ([]agents.Entry, error) {
	spec, err := s.Spec(catalog)
	if err != nil {
		return nil, err
	}
	return s.parse(catalog.Agents(spec), spec)
}

func (s Setup) parse(known []agents.Spec, spec *engine.Spec) ([]agents.Entry, error) {
	entries, err := roster.ParseAll(known, spec.Name, s.Agents)
	if err == nil {
		return entries, nil
	}
	for _, text := range s.Agents {
		if _, alone := agents.Parse(known, spec.Name, text); alone != nil {
			return nil, usage.At("agents", text, err)
		}
	}
	return nil, usage.At("agents", "", err)
}
