// Package replay gives a stored game its moves and its agents' reasons. It takes
// the moves that the run holds, and otherwise plays the game again from its seed.
package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/experiments/internal/manifest"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
	"github.com/bluffsim/bluffsim/sim/record"
)

// A Game is one stored game.
type Game struct {
	Cell int
	results.Row
	// HasMoves says that Row.Moves was read from the run.
	HasMoves bool
}

// Keep returns a game that shares nothing with the row.
func Keep(cell int, row *results.Row, hasMoves bool) Game {
	g := Game{cell, *row, hasMoves}
	g.Metrics = slices.Clone(g.Metrics)
	return g
}

// A Record is a game of a run with its moves.
type Record struct {
	record.Record
	Cell   *int   `json:"cell,omitempty"` // if the run has several
	Ending string `json:"ending"`
	Hash   string `json:"hash"`
}

// A Replayer works on the games of one run, on one goroutine. It keeps its agents
// while the cell stays the same, and must be closed.
type Replayer struct {
	Run     *manifest.Manifest
	Catalog *sim.Catalog
	// WithoutBots takes the bots' moves from the run, so that no bot is needed.
	WithoutBots bool

	cell    int
	session *sim.Session
	row     results.Row // of the last game played
}

// turnTo makes the session that of a cell.
func (r *Replayer) turnTo(ctx context.Context, cell int) error {
	if r.session != nil && r.cell == cell {
		return nil
	}
	stored := r.Run.Cells[cell]
	stored.Entries = slices.Clone(stored.Entries)
	for i, e := range stored.Entries {
		if e.Outside && r.WithoutBots {
			stored.Entries[i] = agents.Entry{Label: e.Label, Agent: random.Spec.Name, Revision: random.Spec.Revision}
		}
	}
	playable, err := r.Run.Replayable(r.Catalog, stored)
	if err := errors.Join(err, r.Close()); err != nil {
		return err
	}
	if r.session, err = sim.NewSession(ctx, r.Catalog, &playable); err != nil {
		return err
	}
	r.cell, r.session.KeepMoves, r.session.Forfeit = cell, true, r.Run.Spec.Forfeit
	return nil
}

// Play has the agents play a game again, and returns its hash.
func (r *Replayer) Play(ctx context.Context, g Game) (uint64, error) {
	if err := r.turnTo(ctx, g.Cell); err != nil {
		return 0, err
	}
	err := r.session.Run(g.Index, &r.row)
	return r.row.Hash, err
}

// Changed names the agent that left the stored moves in the game that was played
// last, or returns "" if that cannot be told.
func (r *Replayer) Changed(g Game) string {
	return Compare(&r.Run.Cells[g.Cell], g, r.session.Game(), r.session.Moves()).Agent
}

// Record returns a game with its moves.
func (r *Replayer) Record(ctx context.Context, g Game) (*Record, error) {
	if !g.HasMoves {
		hash, err := r.Play(ctx, g)
		if err != nil {
			return nil, err
		}
		if err := r.checkHash(g, hash); err != nil {
			return nil, err
		}
		g.Moves = r.row.Moves
	}
	// Each move gains two quotes, and the other keys are far below a megabyte.
	if len(g.Moves)+2*strings.Count(g.Moves, "\n") > record.MaxLine-1<<20 {
		return nil, fmt.Errorf("the record of %s would be longer than the limit of %d MiB", r.Run.Name(g.Cell, g.Index), record.MaxLine>>20)
	}
	c := &r.Run.Cells[g.Cell]
	rec := &Record{Ending: c.Endings[g.Ending], Hash: results.FormatDigest(g.Hash), Record: record.Record{
		Game: c.Game, GameDigest: c.GameDigest, Players: c.Players, Rules: c.Rules, Moves: g.moveTexts(),
		Index: &g.Index, Winners: record.SeatNumbers(g.Winners), Faults: c.FaultsBySeat(&g.Row),
	}}
	if len(r.Run.Cells) > 1 {
		rec.Cell = &g.Cell
	}
	for seat := range c.Players {
		rec.Agents, rec.Scores = append(rec.Agents, c.Agents[g.Lineup[seat]]), append(rec.Scores, int(g.Scores[seat]))
	}
	return rec, nil
}

func (g *Game) moveTexts() []string {
	if g.Moves == "" {
		return []string{}
	}
	return strings.Split(g.Moves, "\n")
}

// PlayOut makes the moves of one of a cell's records on a table, to tell its story.
func (r *Replayer) PlayOut(cell int, rec *Record) (*record.Replay, error) {
	if _, err := r.Run.Game(r.Catalog, cell); err != nil {
		return nil, err
	}
	return rec.Replay(r.Catalog)
}

func (r *Replayer) checkHash(g Game, hash uint64) error {
	if hash == g.Hash {
		return nil
	}
	return fmt.Errorf("%s came out differently this time (hash %s, stored %s): a game or an agent has changed since bluffsim %s, or does not repeat",
		r.Run.Name(g.Cell, g.Index), results.FormatDigest(hash), results.FormatDigest(g.Hash), r.Run.Version)
}

// Close closes the agents.
func (r *Replayer) Close() error {
	session := r.session
	if r.session = nil; session == nil {
		return nil
	}
	return session.Close()
}
