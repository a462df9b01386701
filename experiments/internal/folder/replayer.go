package folder

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
	"github.com/bluffsim/bluffsim/sim/record"
)

// A replayer plays stored games again from their seed. It keeps its session
// while the cell stays the same.
type replayer struct {
	*Folder
	catalog *sim.Catalog
	found   map[string]string // where the agents' files are
	// withoutBots leaves the bots' seats to the caller, so that no bot is needed.
	withoutBots bool

	cell    int
	session *sim.Session
	row     results.Row // of the last game played
}

func (f *Folder) newReplayer(catalog *sim.Catalog) *replayer {
	return &replayer{Folder: f, catalog: catalog, found: map[string]string{}}
}

// turnTo makes the session that of a cell.
func (r *replayer) turnTo(ctx context.Context, cell int) error {
	if r.session != nil && r.cell == cell {
		return nil
	}
	stored := r.Cells[cell]
	stored.Entries = slices.Clone(stored.Entries)
	for i, e := range stored.Entries {
		if e.Outside && r.withoutBots {
			stored.Entries[i] = agents.Entry{Label: e.Label, Agent: random.Spec.Name, Revision: random.Spec.Revision}
		}
	}
	playable, err := r.playable(r.catalog, stored, r.found)
	if err := errors.Join(err, r.close()); err != nil {
		return err
	}
	if r.session, err = sim.NewSession(ctx, r.catalog, &playable); err != nil {
		return err
	}
	r.cell, r.session.KeepMoves, r.session.Forfeit = cell, true, r.Spec.Forfeit
	return nil
}

// play fills in the row with what the agents make of a game now.
func (r *replayer) play(ctx context.Context, g Game) error {
	if err := r.turnTo(ctx, g.Cell); err != nil {
		return err
	}
	return r.session.Run(g.Index, &r.row)
}

// record returns a game with its moves: the stored ones, or those from playing it.
func (r *replayer) record(ctx context.Context, g Game) (*Record, error) {
	moves := g.Moves
	if !r.Recorded(g.Cell) {
		if err := r.play(ctx, g); err != nil {
			return nil, err
		}
		if err := r.checkHash(g, r.row.Hash); err != nil {
			return nil, err
		}
		moves = r.row.Moves
	}
	// Each move gains two quotes, and the other keys are far below a megabyte.
	if len(moves)+2*strings.Count(moves, "\n") > record.MaxLine-1<<20 {
		return nil, fmt.Errorf("the record of %s would be longer than the limit of %d MiB", r.Name(g), record.MaxLine>>20)
	}
	return r.Folder.record(g, moves), nil
}

func (f *Folder) checkHash(g Game, hash uint64) error {
	if hash == g.Hash {
		return nil
	}
	return fmt.Errorf("%s came out differently this time (hash %s, stored %s). A game or an agent has changed since bluffsim %s "+
		"without a new revision, or does not repeat; --record stores the moves of such agents",
		f.Name(g), results.FormatDigest(hash), results.FormatDigest(g.Hash), f.Version)
}

func (r *replayer) close() error {
	session := r.session
	if r.session = nil; session == nil {
		return nil
	}
	return session.Close()
}
