// Package runner plays many games, and is the one place that knows of seating,
// seeds, workers and shards.
//
// A Config's [Job] turns what the user asked for into a [Plan]: a list of
// cells, each a game with its agents. An [Experiment] then asks for ranges of
// games in those cells, round by round, and concludes from the tallies. The
// [Runner] plays the ranges or reads them from an [Archive], so every
// experiment can be saved, resumed and spread over machines in the same way.
package runner

import (
	"cmp"
	"context"
	"fmt"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// Limits on one run.
const (
	MaxGames   = 1_000_000_000_000
	MaxCells   = 5_000
	MaxWorkers = 1024
)

// A Plan is a Config, with every default filled in, and its cells. A run folder stores it, and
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

// NewPlan returns the plan of a Config, which config points to, and its cells.
func (m Method) NewPlan(config any, cells ...sim.Cell) *Plan {
	return &Plan{Spec: NewSpec(m.Name, config), Cells: cells}
}

// MostGames returns how many games the plan plays, or may play if it is a search.
func (p *Plan) MostGames() int64 { return cmp.Or(p.Spec.Budget(), p.Spec.N*int64(len(p.Cells))) }

// NewCell checks the game, seats, rules and agents of a setup, and returns the
// cell that they make.
func NewCell(catalog *sim.Catalog, s sim.Setup) (sim.Cell, error) {
	if _, err := s.Entries(catalog); err != nil { // which, unlike Cell, refuses a person
		return sim.Cell{}, err
	}
	cell, err := s.Cell(catalog)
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
