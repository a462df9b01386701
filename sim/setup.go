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
	Game    string        `option:"game,filled" as:"NAME" help:"a game's name, or a game file (default corgi-butt)"`
	Players int           `option:"players" range:"1..1000" label:"seats" help:"seats at the table (default: one per agent, and at least the game's minimum)"`
	Rules   engine.Values `option:"rule,table" as:"KEY=VALUE" label:"rules" help:"change a rule"`
	Agents  []string      `option:"agents,agents" as:"A,B,..." help:"who plays, each as name or name:key=value; they fill spare seats in turn"`
	// Seed is a pointer, since 0 is a seed too: new(uint64(7)).
	Seed    *uint64 `option:"seed" help:"the seed of all chance; another one deals other games (default 1)"`
	Forfeit bool    `option:"on-fault" choices:"stop,forfeit" label:"on a fault" help:"whether an agent that fails stops the run or loses that game"`
	Record  bool    `option:"record" help:"also store each game's moves as one text, in the column record"`
	NoMoves bool    `option:"no-moves" help:"store no moves; telling a game then needs its agents"`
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
		return nil, usage.At("agents", "", usage.See(usage.Errorf("no agents are given; try {agents} mcts,greedy"), "agents", spec.Name))
	}
	s.Players = cmp.Or(s.Players, min(max(len(entries), spec.MinSeats), spec.MaxSeats))
	game, err := s.NewGame(catalog)
	if err != nil {
		return nil, err
	}
	if len(entries) > s.Players {
		return nil, usage.At("agents", "", usage.Advise(usage.Errorf("%d agents do not fit in %d seats", len(entries), s.Players), "To rate a pool", "tournament"))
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
