// Package export writes the games of a stored run for other tools, in constant memory.
package export

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/bluffsim/bluffsim/experiments/internal/folder"
	"github.com/bluffsim/bluffsim/experiments/internal/replay"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
)

// writeRows has write add each lot of the run's games to w.
func writeRows(ctx context.Context, f *folder.Folder, w io.Writer, write func(out *bufio.Writer, cell int, rows []results.Row) error) error {
	out := bufio.NewWriterSize(w, 64<<10)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var failure error
	err := f.Each(ctx, func(cell int, rows []results.Row) {
		if failure = cmp.Or(failure, write(out, cell, rows)); failure != nil {
			stop()
		}
	})
	return cmp.Or(failure, err, out.Flush())
}

// A writeGame writes what an export has of one game.
type writeGame func(out *bufio.Writer) error

// writeGames has prepare work on many games at once, and writes them in order.
// Only a few are in hand at a time.
func writeGames(ctx context.Context, f *folder.Folder, workers int, w io.Writer, prepare func(*replay.Replayer, replay.Game) (writeGame, error)) (err error) {
	const gamesEach = 32
	replayers := make([]*replay.Replayer, workers)
	for i := range replayers {
		replayers[i] = f.Replayer()
		replayers[i].WithoutBots = true
		defer func() { err = errors.Join(err, replayers[i].Close()) }()
	}
	f.Games.WithMoves = true
	return writeRows(ctx, f, w, func(out *bufio.Writer, cell int, all []results.Row) error {
		for rows := range slices.Chunk(all, gamesEach*workers) {
			writes, failures := make([]writeGame, len(rows)), make([]error, len(rows))
			var group sync.WaitGroup
			for first, r := range replayers {
				group.Go(func() {
					for i := first; i < len(rows); i += workers {
						if writes[i], failures[i] = prepare(r, replay.Game{Cell: cell, Row: rows[i], HasMoves: f.StoresMoves(cell)}); failures[i] != nil {
							return
						}
					}
				})
			}
			group.Wait()
			for i, write := range writes {
				if failures[i] != nil {
					return failures[i]
				}
				if err := write(out); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// Records writes one record for each game. Games whose moves are not
// stored are played again, on this many goroutines.
func Records(ctx context.Context, f *folder.Folder, workers int, w io.Writer) error {
	return writeGames(ctx, f, workers, w, func(r *replay.Replayer, g replay.Game) (writeGame, error) {
		rec, err := r.Record(ctx, g)
		if err != nil {
			return nil, err
		}
		line, err := display.Marshal(rec)
		return func(out *bufio.Writer) error {
			_, err := out.Write(line)
			return err
		}, err
	})
}
