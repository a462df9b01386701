package parquet

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim/record"
)

// saveEvery bounds the work that a crash can lose.
const saveEvery = 4 * time.Second

// Write implements runner.Archive. Without played, it takes the rows' own Moves.
func (s *Store) Write(cell int, rows []results.Row, played *runner.Moves) error {
	if i := slices.IndexFunc(rows, func(r results.Row) bool { return len(r.Moves) > record.MaxLine }); i >= 0 {
		return fmt.Errorf("the moves of game %d are longer than the limit of %d MiB, so they cannot be stored", rows[i].Index, record.MaxLine>>20)
	}
	for from := 0; from < len(rows); {
		to, text := from, s.filling.text
		full := func() bool { return s.filling.len()+to-from == partRows || text+s.moves.size >= partText }
		for ; to < len(rows) && !full(); to++ {
			if s.table.recorded {
				text += len(rows[to].Moves)
			}
			switch {
			case !s.table.plan.MoveLists:
			case played != nil:
				s.moves.add(cell, played.Game, played.Of(to))
			default:
				s.moves.addText(rows[to].Moves)
			}
		}
		if to > from {
			s.filling.add(s.table, cell, rows[from:to])
		}
		if from = to; full() {
			if err := s.Flush(); err != nil {
				return err
			}
		}
	}
	if time.Since(s.savedAt) < saveEvery {
		return nil
	}
	// Slow games would leave a heap of tiny files, each mostly footer. So a small
	// part stays open, and each save replaces the last.
	if s.filling.len() < partRows/8 && s.filling.text+s.moves.size < partText/8 {
		return s.save()
	}
	return s.Flush()
}

// Flush implements runner.Archive.
func (s *Store) Flush() error {
	if err := s.save(); err != nil {
		return err
	}
	s.filling.reset()
	s.moves.reset()
	s.checkpoint = nil
	return nil
}

// save writes the open part as it stands.
func (s *Store) save() error {
	old := s.checkpoint
	if s.filling.len() == 0 || old != nil && old.rows() == s.filling.len() {
		return nil
	}
	data, err := s.table.encode(&s.filling, &s.moves)
	if err != nil {
		return err
	}
	p := &part{ranges: append(s.filling.ranges[:0:0], s.filling.ranges...)}
	if err := s.put(p, data); err != nil {
		return err
	}
	s.checkpoint, s.savedAt = p, time.Now()
	if old != nil {
		// Windows keeps a file that is being read. Then Tidy gets it.
		_ = s.remove(old)
	}
	return nil
}

// put writes a part into the folder, and sets its path.
func (s *Store) put(p *part, data []byte) error {
	p.path = filepath.Join(s.dir, partName(p.ranges, data))
	// Not MkdirAll, which would bring back a run that its owner has deleted.
	err := os.Mkdir(s.dir, 0o777)
	if err == nil || errors.Is(err, fs.ErrExist) {
		err = s.WriteFile(p.path, data)
	}
	if err != nil {
		return fmt.Errorf("cannot save the games: %w", err)
	}
	s.parts[p.path], s.index = p, nil
	return nil
}

func (s *Store) remove(p *part) error {
	if err := os.Remove(p.path); err != nil && !vanished(err) {
		return err
	}
	s.forget(p)
	return nil
}

// used returns the spans that each part is read for.
func (s *Store) used() map[*part][]span {
	used := map[*part][]span{}
	for _, spans := range s.spans() {
		for _, sp := range spans {
			used[sp.part] = append(used[sp.part], sp)
		}
	}
	return used
}

// Gather copies the games of another store of the same run.
func (s *Store) Gather(ctx context.Context, from *Store) error {
	used := from.used()
	for _, p := range from.sorted() {
		if used[p] == nil || s.parts[filepath.Join(s.dir, filepath.Base(p.path))] != nil {
			continue
		}
		again, data, err := s.readPart(p.path)
		if err != nil {
			return fmt.Errorf("cannot copy %s: %w", p.path, err)
		}
		if err := errors.Join(s.put(again, data), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// Tidy leaves each game in just one part, as other tools expect. It is for the
// holder of the run's lock, once nothing is left to play.
func (s *Store) Tidy(ctx context.Context) error {
	atomicfile.Sweep(s.dir)
	defer func(before bool) { s.WithMoves = before }(s.WithMoves)
	s.WithMoves = true
	var spare []*part
	used := s.used()
	for _, p := range s.sorted() {
		var games int
		for _, sp := range used[p] {
			games += int(sp.To - sp.From)
		}
		if games == p.rows() {
			continue
		}
		spare = append(spare, p)
		for _, sp := range used[p] {
			var writing error
			reading := s.Read(ctx, sp.Range, func(rows []results.Row) {
				if writing == nil {
					writing = s.Write(sp.Cell, rows, nil)
				}
			})
			if err := errors.Join(reading, writing); err != nil {
				return err
			}
		}
	}
	if err := s.Flush(); err != nil {
		return err
	}
	for _, p := range spare {
		if s.parts[p.path] == p { // else a new part has the same bytes, and so the same name
			if err := s.remove(p); err != nil {
				return err
			}
		}
	}
	return nil
}
