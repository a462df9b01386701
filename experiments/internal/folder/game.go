package folder

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
	"github.com/bluffsim/bluffsim/sim/record"
)

// A Game is one stored game.
type Game struct {
	Cell int
	results.Row
}

func keep(cell int, row *results.Row) Game {
	g := Game{cell, *row}
	g.Metrics = slices.Clone(g.Metrics)
	return g
}

// Game finds a game by its index. It scans just the parts that may hold it.
func (f *Folder) Game(ctx context.Context, cell int, index int64) (g Game, err error) {
	r := runner.Range{Cell: cell, From: index, To: index + 1}
	f.Games.Only = []runner.Range{r}
	defer func() { f.Games.Only = nil }()
	if err := f.Games.Scan(ctx); err != nil {
		return g, err
	}
	switch {
	case f.Games.Missing(r) == nil:
		err = f.Games.Read(ctx, r, func(rows []results.Row) { g = keep(cell, &rows[0]) })
		return g, err
	case f.Spec.N > 0 && index >= f.Spec.N:
		return g, usage.Errorf("the run has no game %d; --index counts from 0, up to %d", index, f.Spec.N-1)
	case f.Shard.Count > 0:
		return g, usage.Errorf("shard %s does not hold game %d", f.Shard, index)
	}
	return g, usage.Errorf("game %d has not been played: the run stopped before it, or is unfinished", index)
}

// Name says which game of the run this is, as replay would ask for it.
func (f *Folder) Name(g Game) string {
	name := fmt.Sprint("game ", g.Index)
	if len(f.Cells) > 1 {
		name += fmt.Sprint(" of cell ", g.Cell)
		if setting := results.Setting(f.Cells[g.Cell].Setting); setting != "" {
			name += " (" + setting + ")"
		}
	}
	return name
}

// A Record is a game of a run with its moves.
type Record struct {
	record.Record
	Cell   *int   `json:"cell,omitempty"` // if the run has several
	Ending string `json:"ending"`
	Hash   string `json:"hash"`
}

func (f *Folder) record(g Game, moves string) *Record {
	c := &f.Cells[g.Cell]
	r := &Record{Ending: c.Endings[g.Ending], Hash: results.FormatDigest(g.Hash), Record: record.Record{
		Game: c.Game, Players: c.Players, Rules: c.Rules, Moves: []string{},
		Index: &g.Index, Winners: record.SeatNumbers(g.Winners), Faults: c.FaultsBySeat(&g.Row),
	}}
	if moves != "" {
		r.Moves = strings.Split(moves, "\n")
	}
	if len(f.Cells) > 1 {
		r.Cell = &g.Cell
	}
	for seat := range c.Players {
		r.Agents, r.Scores = append(r.Agents, c.Agents[g.Lineup[seat]]), append(r.Scores, int(g.Scores[seat]))
	}
	return r
}

// Record returns a game with its moves: the stored ones or, if there are none,
// those from playing it again.
func (f *Folder) Record(ctx context.Context, catalog *sim.Catalog, g Game) (*Record, error) {
	r := f.newReplayer(catalog)
	rec, err := r.record(ctx, g)
	return rec, errors.Join(err, r.close())
}

// Replay plays out the moves of one of a cell's games.
func (f *Folder) Replay(catalog *sim.Catalog, cell int, r *Record) (*record.Replay, error) {
	if _, err := f.game(catalog, &f.Cells[cell]); err != nil {
		return nil, err
	}
	return r.Replay(catalog)
}
