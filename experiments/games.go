package experiments

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/export"
	"github.com/bluffsim/bluffsim/experiments/internal/folder"
	"github.com/bluffsim/bluffsim/experiments/internal/replay"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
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
	in, f, err := open(ctx, dir, o)
	if err != nil {
		return asInputError(err)
	}
	defer in.close()
	switch format {
	case ExportCSV:
		err = export.CSV(ctx, f, w)
	case ExportRecords:
		err = export.Records(ctx, f, in.env.Workers, w)
	case ExportDecisions:
		err = export.Decisions(ctx, f, in.env.Workers, w)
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

	stored     *replay.Record
	played     *record.Replay
	unplayable error // why played is nil
}

// FindGame returns a game of a stored run with its moves. If the run holds none,
// the game is played again from its seed and checked against its hash.
func FindGame(ctx context.Context, dir string, pick Pick, o Options) (*Game, error) {
	in, f, err := open(ctx, dir, o)
	if err != nil {
		return nil, asInputError(err)
	}
	defer in.close()
	found, name, err := pick.find(ctx, f)
	if err != nil {
		return nil, asInputError(err)
	}
	replayer := f.Replayer()
	stored, err := replayer.Record(ctx, found)
	if err := errors.Join(err, replayer.Close()); err != nil {
		return nil, asInputError(err)
	}
	played, unplayable := replayer.PlayOut(found.Cell, stored)
	return &Game{name, stored.Record, found.Forfeits, stored, played, unplayable}, nil
}

func (p Pick) find(ctx context.Context, f *folder.Folder) (game replay.Game, name string, err error) {
	cell := -1
	if p.Cell != nil {
		if cell = *p.Cell; cell < 0 || cell >= len(f.Cells) {
			return game, "", usage.At("cell", "", usage.Errorf("the run has %s; {cell} counts from 0", results.Plural(int64(len(f.Cells)), "cell")))
		}
	}
	if p.Metric == "" {
		game, err = f.Game(ctx, max(cell, 0), p.Index)
		return game, "G" + f.Name(game.Cell, game.Index)[1:], usage.At("index", "", err)
	}
	game, value, err := f.Pick(ctx, cell, folder.Extreme{Metric: p.Metric, Least: p.Least})
	return game, fmt.Sprintf("G%s, with %s %v", f.Name(game.Cell, game.Index)[1:], usage.Fold(p.Metric), value), err
}

// Replay returns the game's moves played out on a table, to tell its story.
func (g *Game) Replay() (*record.Replay, error) { return g.played, asInputError(g.unplayable) }

// MarshalJSON writes the record as Export does.
func (g *Game) MarshalJSON() ([]byte, error) { return display.Marshal(g.stored) }
