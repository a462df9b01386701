// Package runner plays many games, and is the one place that knows of seating,
// seeds, workers and shards.
//
// A [Method] turns what the user asked for, a [Spec], into a [Plan]: a list of
// cells, each a game with its agents. Its [Experiment] then asks for ranges of
// games in those cells, round by round, and concludes from the tallies. The
// [Runner] plays the ranges or reads them from an [Archive], so every
// experiment can be saved, resumed and spread over machines in the same way.
package runner

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/roster"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// Limits on one run.
const (
	MaxGames   = 1_000_000_000_000
	MaxCells   = 5_000
	MaxWorkers = 1024
)

// Budget names the option in which a search keeps its budget of games, as a
// whole number. Like Spec.N it can be raised later.
const Budget = "budget"

// A Spec is what the user asked for: all that can change a result.
type Spec struct {
	Command string        `json:"command"` // a Method's name
	Game    string        `json:"game"`
	Players int           `json:"players,omitempty"` // 0 leaves it to the method
	Rules   engine.Values `json:"rules,omitempty"`   // only those given
	Agents  []string      `json:"agents,omitempty"`  // as typed
	N       int64         `json:"n,omitempty"`
	Seed    uint64        `json:"seed"`
	Record  bool          `json:"record,omitempty"`
	NoMoves bool          `json:"no_moves,omitempty"`
	Forfeit bool          `json:"forfeit,omitempty"` // an agent's fault ends its game, not the run
	// Bots holds each NAME=COMMAND, to be shown. A stored one is never run.
	Bots []string `json:"bots,omitempty"`
	// Options holds the method's own flags by name, as typed or by default.
	Options map[string][]string `json:"options,omitempty"`
}

// Option returns the value of a method's flag that takes only one.
func (s *Spec) Option(name string) string {
	if values := s.Options[name]; len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// Args returns the arguments of the command that asks for the spec.
func (s *Spec) Args() []string {
	var args []string
	if s.Command != Match {
		args = append(args, s.Command)
	}
	add := func(flag string, value any) { args = append(args, "--"+flag, fmt.Sprint(value)) }
	add("game", s.Game)
	if s.Players != 0 {
		add("players", s.Players)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Rules)) {
		add("rule", name+"="+s.Rules.Text(name))
	}
	for _, bot := range s.Bots {
		add("bot", bot)
	}
	if len(s.Agents) > 0 {
		add("agents", roster.Join(s.Agents))
	}
	for _, name := range slices.Sorted(maps.Keys(s.Options)) {
		if name == "against" { // a list of agents, which the flag splits at commas
			add(name, roster.Join(s.Options[name]))
			continue
		}
		for _, value := range s.Options[name] {
			add(name, value)
		}
	}
	if s.N != 0 {
		add("n", s.N)
	}
	add("seed", s.Seed)
	if s.Forfeit {
		add("on-fault", "forfeit")
	}
	if s.Record {
		args = append(args, "--record")
	}
	if s.NoMoves {
		args = append(args, "--no-moves")
	}
	return args
}

// A Plan is a spec with every default filled in. A run folder stores it, and
// it is enough to sum up the stored rows without a catalog.
type Plan struct {
	Spec  Spec       `json:"spec"`
	Cells []sim.Cell `json:"cells"`
	// Chosen says how many of the cells, the last ones, came from Add.
	Chosen int `json:"chosen,omitempty"`
	// MoveLists says that the run stores every game's moves as a list, as those
	// from format 3 on do unless they are told not to.
	MoveLists bool `json:"-"`

	keys []string // follow the cells, as far as Add has needed them
}

// NewCell checks the game, seats, rules and agents of a spec, and returns the
// cell that they make.
func NewCell(catalog *sim.Catalog, s Spec) (sim.Cell, error) {
	if _, err := s.Setup().Entries(catalog); err != nil { // which, unlike Cell, refuses a person
		return sim.Cell{}, err
	}
	cell, err := s.Setup().Cell(catalog)
	if err != nil {
		return sim.Cell{}, err
	}
	return *cell, nil
}

// StoresMoves reports whether the games of a cell are stored with their moves.
func (p *Plan) StoresMoves(cell int) bool { return p.MoveLists || p.Recorded(cell) }

// Recorded reports whether the rows of a cell have their moves as one text, for
// the column record.
func (p *Plan) Recorded(cell int) bool {
	return p.Spec.Record || hasBot(&p.Cells[cell])
}

// Check makes each agent of the plan once for each game setting, so that one
// that cannot play is refused before any work. It completes the cells of a
// new plan with the agents' warnings and the reasons for a forfeit.
func (p *Plan) Check(catalog *sim.Catalog) error {
	checked := map[string]bool{}
	for i := range p.Cells {
		cell := &p.Cells[i]
		game, err := cell.Setup(catalog)
		if err != nil {
			return err
		}
		if p.Spec.Forfeit {
			cell.AllowForfeits()
		}
		if err := cell.Warn(catalog, game); err != nil {
			return err
		}
		for _, entry := range cell.Entries {
			key := fmt.Sprint(cell.Game, cell.Players, cell.Rules, entry.Agent, entry.Revision, entry.Params)
			if checked[key] {
				continue
			}
			checked[key] = true
			agent, err := entry.New(context.Background(), catalog.Agents(game.Spec), game)
			if err != nil {
				return usage.At("agents", entry.Label, err)
			}
			if err := agents.Close(agent); err != nil {
				return err
			}
		}
	}
	return nil
}
