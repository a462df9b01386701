package experiments

import (
	"context"
	"fmt"
	"io"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/folder"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/sim"
	"github.com/bluffsim/bluffsim/sim/record"
)

// The formats of Export.
const (
	ExportCSV     = "csv"     // a row for each game
	ExportRecords = "records" // a line of JSON for each game, with its moves
	// ExportDecisions is a CSV row for each choice of a seat, with what the seat
	// could see and what its agent can tell of it.
	ExportDecisions = "decisions"
)

// Export writes the games of a stored run, in constant memory.
func Export(ctx context.Context, w io.Writer, dir, format string, o Options) error {
	s, f, err := open(ctx, dir, o)
	switch {
	case err != nil:
	case format == ExportCSV:
		err = f.ExportCSV(ctx, methods(), w)
	case format == ExportRecords:
		err = f.ExportRecords(ctx, methods(), s.env.Catalog, s.env.Workers, w)
	case format == ExportDecisions:
		err = f.ExportDecisions(ctx, methods(), s.env.Catalog, s.env.Workers, w)
	default:
		err = usage.At("format", "", usage.Unknown("format", format, "export", []string{ExportCSV, ExportRecords, ExportDecisions}))
	}
	return asInputError(err)
}

// A Pick chooses one game of a run: the one with the most of a metric or, if
// there is no Metric, the one at Index.
type Pick struct {
	Cell   *int // of a sweep, or line-up of a tournament; if nil, any for a Metric and the first for an Index
	Index  int64
	Metric string
	Least  bool // in place of the most
}

// A Game is one game of a stored run.
type Game struct {
	Name     string // such as "Game 7 of cell 2 (bones=9), with moves 80"
	Record   record.Record
	Forfeits engine.SeatSet // the seats that failed to move

	folder  *folder.Folder
	stored  *folder.Record
	cell    int
	catalog *sim.Catalog
}

// FindGame returns a game of a stored run with its moves. Unless the run stored
// those, the game is played again from its seed and checked against its hash.
func FindGame(ctx context.Context, dir string, pick Pick, o Options) (*Game, error) {
	s, f, err := open(ctx, dir, o)
	if err != nil {
		return nil, asInputError(err)
	}
	found, name, err := pick.find(ctx, f)
	if err != nil {
		return nil, asInputError(err)
	}
	stored, err := f.Record(ctx, s.env.Catalog, found)
	if err != nil {
		return nil, asInputError(err)
	}
	return &Game{name, stored.Record, found.Forfeits, f, stored, found.Cell, s.env.Catalog}, nil
}

func (p Pick) find(ctx context.Context, f *folder.Folder) (game folder.Game, name string, err error) {
	cell := -1
	if p.Cell != nil {
		if cell = *p.Cell; cell < 0 || cell >= len(f.Cells) {
			return game, "", usage.At("cell", "", usage.Errorf("the run has %s; --cell counts from 0", results.Plural(int64(len(f.Cells)), "cell")))
		}
	}
	if p.Metric == "" {
		game, err = f.Game(ctx, max(cell, 0), p.Index)
		return game, "G" + f.Name(game)[1:], usage.At("index", "", err)
	}
	game, value, err := f.Pick(ctx, methods(), cell, folder.Extreme{Metric: p.Metric, Least: p.Least})
	return game, fmt.Sprintf("G%s, with %s %v", f.Name(game)[1:], usage.Fold(p.Metric), value), err
}

// Replay plays the game's moves out, to tell its story.
func (g *Game) Replay() (*record.Replay, error) {
	replay, err := g.folder.Replay(g.catalog, g.cell, g.stored)
	return replay, asInputError(err)
}

// MarshalJSON writes the record as Export does.
func (g *Game) MarshalJSON() ([]byte, error) { return display.Marshal(g.stored) }
