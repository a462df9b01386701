// Package parquet keeps the games of a run in a folder of Parquet files, its parts.
//
// A part is written whole under a temporary name and never changed. So any
// number of processes can add to one folder without a lock, and a crash leaves
// nothing half done. Where parts overlap, each game is counted once.
package parquet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"syscall"
	"time"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// A Store is a runner.Archive, for one goroutine at a time. It knows the parts
// that it wrote, and those that the last Scan found.
type Store struct {
	// Only, if set, lets Scan pass over parts that hold none of these games.
	Only []runner.Range
	// WithMoves has Read give each row its moves, if the run stores them.
	WithMoves bool
	// Reject, if set, hears once of each file that is not counted, and why.
	Reject func(path string, why error)
	// WriteFile can be replaced to make a test's disk fail.
	WriteFile func(path string, data []byte) error

	open     func(path string, most int64) (*os.File, int64, error) // replaced by tests
	dir      string
	table    *table
	parts    map[string]*part // by path
	rejected map[string]bool
	index    [][]span // by cell; nil after the parts have changed

	filling    batch      // the next part
	moves      moveWriter // of those games
	checkpoint *part      // what was last saved of it
	savedAt    time.Time

	ahead      map[*part]readAhead
	movesAhead moveReader
	rows       []results.Row
	bytes      []byte
}

// A span is games that are read from one part, starting at a row. The spans of
// a cell are in order and never overlap.
type span struct {
	runner.Range
	part *part
	row  int
}

// New returns the store in dir for the run with this plan and identity. It
// touches no file.
func New(dir, id string, plan *runner.Plan) *Store {
	return &Store{
		WriteFile: atomicfile.Write, open: plainfile.Open, dir: filepath.Clean(dir), table: newTable(id, plan), savedAt: time.Now(),
		parts: map[string]*part{}, rejected: map[string]bool{}, ahead: map[*part]readAhead{},
	}
}

// Scan catches up with the folder. It lists it, and reads only the parts that
// are new, so it can be called often.
func (s *Store) Scan(ctx context.Context) error { return s.Include(ctx, s.dir) }

// Include is Scan for another folder with parts of the same run. See Gather.
func (s *Store) Include(ctx context.Context, dir string) (err error) {
	// A part vanishes when its writer has saved a longer one, which the next listing has.
	for range 5 {
		if err = s.scan(ctx, filepath.Clean(dir)); !vanished(err) {
			return err
		}
	}
	return nil
}

// vanished reports whether a file was removed while it was being looked for or
// read. NFS says that its handle is stale.
func vanished(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ESTALE)
}

func (s *Store) scan(ctx context.Context, dir string) (again error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, syscall.ESTALE) {
		return err
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return usage.Errorf("cannot read the stored games: %w", err)
	}
	listed := map[string]bool{}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		listed[path] = true
		if s.parts[path] != nil || strings.HasPrefix(name, ".") || filepath.Ext(name) != ".parquet" {
			continue
		}
		if b, _, ok := parseName(name); ok && s.Only != nil && !b.touches(s.Only) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		switch p, _, err := s.readPart(path); {
		case err == nil:
			s.parts[path], s.index = p, nil
		case vanished(err):
			again = err
		case !errors.As(err, new(corruptError)):
			return fmt.Errorf("cannot read the stored games: %w", err)
		case s.Reject != nil && !s.rejected[path]:
			s.rejected[path] = true
			s.Reject(path, err)
		}
	}
	for path, p := range s.parts {
		if !listed[path] && filepath.Dir(path) == dir {
			s.forget(p)
		}
	}
	return again
}

func (s *Store) forget(p *part) {
	delete(s.parts, p.path)
	delete(s.ahead, p)
	s.index = nil
}

// sorted returns the parts in the order of their paths.
func (s *Store) sorted() []*part {
	return slices.SortedFunc(maps.Values(s.parts), func(a, b *part) int { return cmp.Compare(a.path, b.path) })
}

// spans returns the index, by cell.
func (s *Store) spans() [][]span {
	if len(s.index) == len(s.table.plan.Cells) { // which a search may add to
		return s.index
	}
	s.index = make([][]span, len(s.table.plan.Cells))
	for _, p := range s.sorted() {
		row := 0
		for _, r := range p.ranges {
			s.index[r.Cell] = append(s.index[r.Cell], span{r, p, row})
			row += int(r.To - r.From)
		}
	}
	for cell, all := range s.index {
		slices.SortStableFunc(all, func(a, b span) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(b.To, a.To)) })
		kept, end := all[:0], int64(0)
		for _, sp := range all {
			if sp.To > end {
				overlap := max(end-sp.From, 0)
				sp.From, sp.row = sp.From+overlap, sp.row+int(overlap)
				kept, end = append(kept, sp), sp.To
			}
		}
		s.index[cell] = kept
	}
	return s.index
}

// from returns the spans of r's cell that end after its start.
func (s *Store) from(r runner.Range) []span {
	spans := s.spans()[r.Cell]
	return spans[sort.Search(len(spans), func(i int) bool { return spans[i].To > r.From }):]
}

// Missing implements runner.Archive.
func (s *Store) Missing(r runner.Range) (gaps []runner.Range) {
	for _, sp := range s.from(r) {
		if sp.From >= r.To {
			break
		}
		if sp.From > r.From {
			gaps = append(gaps, runner.Range{Cell: r.Cell, From: r.From, To: sp.From})
		}
		r.From = sp.To
	}
	if r.From < r.To {
		gaps = append(gaps, r)
	}
	return gaps
}

// Lacks is Missing for several ranges.
func (s *Store) Lacks(ranges []runner.Range) (gaps []runner.Range) {
	for _, r := range ranges {
		gaps = append(gaps, s.Missing(r)...)
	}
	return gaps
}

// Stored returns all the games that the store has, by cell and index.
func (s *Store) Stored() (ranges []runner.Range) {
	for _, spans := range s.spans() {
		for _, sp := range spans {
			ranges = append(ranges, sp.Range)
		}
	}
	return ranges
}

// AsWritten is Stored in the order in which the games were written, as far as the
// parts tell: each keeps its own order, and a cell's games stay in theirs.
func (s *Store) AsWritten() (ranges []runner.Range) {
	byCell, byPart, parts := slices.Clone(s.spans()), s.used(), s.sorted()
	for _, spans := range byPart {
		slices.SortFunc(spans, func(a, b span) int { return a.row - b.row })
	}
	for before := -1; before < len(ranges); {
		before = len(ranges)
		for _, p := range parts {
			for ; len(byPart[p]) > 0 && byPart[p][0] == byCell[byPart[p][0].Cell][0]; byPart[p] = byPart[p][1:] {
				next := byPart[p][0].Range
				ranges, byCell[next.Cell] = append(ranges, next), byCell[next.Cell][1:]
			}
		}
	}
	for _, sp := range slices.Concat(byCell...) { // where parts disagree
		ranges = append(ranges, sp.Range)
	}
	return ranges
}
