package runs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/run"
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
	r := run.Range{Cell: cell, From: index, To: index + 1}
	f.Games.Only = []run.Range{r}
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
		Index: &g.Index, Winners: record.SeatNumbers(g.Winners),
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
	r := f.newRecorder(catalog)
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

// A recorder finds the moves of games, and keeps its session while the cell
// stays the same.
type recorder struct {
	*Folder
	catalog *sim.Catalog
	found   map[string]string
	cell    int
	session *sim.Session
	row     results.Row
}

func (f *Folder) newRecorder(catalog *sim.Catalog) *recorder {
	return &recorder{Folder: f, catalog: catalog, found: map[string]string{}}
}

func (r *recorder) record(ctx context.Context, g Game) (*Record, error) {
	if r.Recorded(g.Cell) {
		return r.Folder.record(g, g.Moves), nil
	}
	if r.session == nil || r.cell != g.Cell {
		cell, err := r.playable(r.catalog, r.Cells[g.Cell], r.found)
		if err := errors.Join(err, r.close()); err != nil {
			return nil, err
		}
		if r.session, err = sim.NewSession(ctx, r.catalog, &cell); err != nil {
			return nil, err
		}
		r.cell, r.session.KeepMoves, r.session.Forfeit = g.Cell, true, r.Spec.Forfeit
	}
	if err := r.session.Run(g.Index, &r.row); err != nil {
		return nil, err
	}
	if r.row.Hash != g.Hash {
		return nil, fmt.Errorf("%s came out differently this time (hash %s, stored %s). A game or an agent has changed since bluffsim %s "+
			"without a new revision, or does not repeat; --record stores the moves of such agents",
			r.Name(g), results.FormatDigest(r.row.Hash), results.FormatDigest(g.Hash), r.Version)
	}
	return r.Folder.record(g, r.row.Moves), nil
}

func (r *recorder) close() error {
	session := r.session
	if r.session = nil; session == nil {
		return nil
	}
	return session.Close()
}
