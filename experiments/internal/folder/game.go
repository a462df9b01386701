package folder

import (
	"context"

	"github.com/bluffsim/bluffsim/experiments/internal/replay"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// Game finds a game by its index, with its moves if the run has them. It scans
// just the parts that may hold it.
func (f *Folder) Game(ctx context.Context, cell int, index int64) (g replay.Game, err error) {
	r := runner.Range{Cell: cell, From: index, To: index + 1}
	f.Games.Only = []runner.Range{r}
	defer func() { f.Games.Only = nil }()
	if err := f.Games.Scan(ctx); err != nil {
		return g, err
	}
	switch {
	case f.Games.Missing(r) == nil:
		return f.withMoves(ctx, replay.Game{Cell: cell, Row: results.Row{Index: index}})
	case f.Spec.N > 0 && index >= f.Spec.N:
		return g, usage.Errorf("the run has no game %d; they count from 0, up to %d", index, f.Spec.N-1)
	case f.Shard.Count > 0:
		return g, usage.Errorf("shard %s does not hold game %d", f.Shard, index)
	}
	return g, usage.Errorf("game %d has not been played: the run stopped before it, or is unfinished", index)
}

// withMoves reads a game again, with its moves. One that was counted but could
// not be stored comes back as it is.
func (f *Folder) withMoves(ctx context.Context, g replay.Game) (replay.Game, error) {
	r := runner.Range{Cell: g.Cell, From: g.Index, To: g.Index + 1}
	if f.Games.Missing(r) != nil {
		return g, nil
	}
	games, err := f.read(ctx, r)
	if err != nil {
		return g, err
	}
	return games[0], nil
}

// read returns a few stored games, with their moves if the run has them.
func (f *Folder) read(ctx context.Context, r runner.Range) (games []replay.Game, err error) {
	defer func(before bool) { f.Games.WithMoves = before }(f.Games.WithMoves)
	f.Games.WithMoves = true
	err = f.Games.Read(ctx, r, func(rows []results.Row) {
		for i := range rows {
			games = append(games, replay.Keep(r.Cell, &rows[i], f.StoresMoves(r.Cell)))
		}
	})
	return games, err
}

// Replayer returns one for the run's games.
func (f *Folder) Replayer() *replay.Replayer {
	return &replay.Replayer{Run: f.Manifest, Catalog: f.Catalog}
}
