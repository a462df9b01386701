package parquet

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// rowsAtOnce is how many rows Read passes on in one call.
const rowsAtOnce = 512

// A readAhead is rows of a part that were decoded before they were asked for.
type readAhead struct {
	*batch
	first int // row of the part
}

// Read implements runner.Archive.
func (s *Store) Read(ctx context.Context, r runner.Range, each func([]results.Row)) error {
	if s.rows == nil {
		s.rows = make([]results.Row, rowsAtOnce)
	}
	for rescans := 0; r.From < r.To; {
		if err := ctx.Err(); err != nil {
			return err
		}
		rows, err := s.next(r)
		// Another process has replaced the part with a longer one.
		if vanished(err) && rescans < 3 {
			rescans++
			err = s.Scan(ctx)
		}
		if err != nil {
			return err
		}
		if len(rows) > 0 {
			r.From, rescans = r.From+int64(len(rows)), 0
			each(rows)
		}
	}
	return nil
}

// next returns the first few games of r.
func (s *Store) next(r runner.Range) ([]results.Row, error) {
	spans := s.from(r)
	if len(spans) == 0 || spans[0].From > r.From {
		return nil, fmt.Errorf("game %d is gone from %s: %w", r.From, s.dir, fs.ErrNotExist)
	}
	sp := spans[0]
	row := sp.row + int(r.From-sp.From)
	w, ok := s.ahead[sp.part]
	if !ok || row < w.first || row >= w.first+w.len() {
		var err error
		if w, err = s.load(sp.part, row); err != nil {
			return nil, err
		}
		s.ahead[sp.part] = w
	}
	left := w.first + w.len() - row
	rows := s.rows[:min(int(min(r.To, sp.To)-r.From), left, rowsAtOnce)]
	w.get(s.table, row-w.first, r, rows)
	if s.WithMoves && s.table.plan.MoveLists {
		n, err := s.fillMoves(rows, sp.part, row)
		if rows = rows[:n]; err != nil {
			return nil, err
		}
	}
	if len(rows) == left {
		delete(s.ahead, sp.part)
	}
	return rows, nil
}

// fillMoves gives some of the rows, the first at least, their moves.
func (s *Store) fillMoves(rows []results.Row, p *part, row int) (n int, err error) {
	if !s.movesAhead.holds(p, row) {
		data, err := s.readFile(p.path)
		if err != nil {
			return 0, fmt.Errorf("cannot read %s: %w", p.path, err)
		}
		if err := s.movesAhead.load(p, data, row); err != nil {
			return 0, undecodable(p, err)
		}
	}
	if n, err = s.movesAhead.fill(rows, row); err != nil {
		return 0, undecodable(p, err)
	}
	return n, nil
}

func undecodable(p *part, why error) error {
	return usage.Errorf("cannot read %s: %w. Delete it, and resume will play its games again", p.path, why)
}

// load decodes a part from a row on. Every shard of a sweep holds a slice of
// every cell, so many parts can be read by turns: the more, the less of each.
func (s *Store) load(p *part, row int) (readAhead, error) {
	data, err := s.readFile(p.path)
	if err != nil {
		return readAhead{}, fmt.Errorf("cannot read %s: %w", p.path, err)
	}
	delete(s.ahead, p)
	rows := p.rows()
	share := partRows / (len(s.ahead) + 1)
	if s.table.recorded {
		share = rows / (len(s.ahead) + 1) // a part of long games has few
	}
	b, err := s.table.decode(data, p.ranges, row, min(rows, row+max(share, 1)))
	if err != nil {
		return readAhead{}, undecodable(p, err)
	}
	return readAhead{b, row}, nil
}
