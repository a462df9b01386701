package parquet

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
)

// Limits on one part.
const (
	partRows      = 1 << 16
	partText      = 8 << 20       // it is closed once its records and moves take this many bytes
	maxPartBytes  = 96 << 20      // compressed or not; far above what is written
	maxPages      = 1000          // in a column
	maxPageValues = 1 << 22       // moves in a page, or distinct ones in a part; a game has up to 1<<20
	maxMetadata   = 80 * partRows // a range for each row
)

// A part is one Parquet file that passed its checks.
type part struct {
	path   string
	ranges []runner.Range
}

func (p *part) rows() int { return int(runner.Games(p.ranges)) }

// bounds are the first and last cell and game index of a part. They stand
// in the file's name, so that most parts can be passed over unopened.
type bounds struct {
	firstCell, lastCell int
	first, last         int64
}

const nameFormat = "c%04d-%04d_g%012d-%012d_%08x.parquet"

func checksum(data []byte) uint32 { return crc32.ChecksumIEEE(data) }

// partName ends in the file's checksum. So writers that pick one name write the
// same bytes, and any damage shows.
func partName(ranges []runner.Range, data []byte) string {
	b := bounds{firstCell: runner.MaxCells, first: runner.MaxGames}
	for _, r := range ranges {
		b = bounds{min(b.firstCell, r.Cell), max(b.lastCell, r.Cell), min(b.first, r.From), max(b.last, r.To-1)}
	}
	return fmt.Sprintf(nameFormat, b.firstCell, b.lastCell, b.first, b.last, checksum(data))
}

func parseName(name string) (b bounds, sum uint32, ok bool) {
	_, err := fmt.Sscanf(name, nameFormat, &b.firstCell, &b.lastCell, &b.first, &b.last, &sum)
	return b, sum, err == nil
}

func (b bounds) touches(ranges []runner.Range) bool {
	return slices.ContainsFunc(ranges, func(r runner.Range) bool {
		return r.Cell >= b.firstCell && r.Cell <= b.lastCell && r.From <= b.last && r.To > b.first
	})
}

// A corruptError is what is wrong with a file itself, as opposed to a failure to read it.
type corruptError struct{ error }

// readPart checks a whole file. Its bytes are valid until the next read.
func (s *Store) readPart(path string) (*part, []byte, error) {
	data, err := s.readFile(path)
	if err != nil {
		return nil, nil, err
	}
	ranges, err := s.table.inspect(data)
	if err != nil {
		return nil, nil, corruptError{err}
	}
	if partName(ranges, data) != filepath.Base(path) {
		return nil, nil, corruptError{errors.New("it was renamed")}
	}
	return &part{path, ranges}, data, nil
}

// readFile returns a file's bytes, if they have the checksum in its name.
func (s *Store) readFile(path string) ([]byte, error) {
	_, sum, ok := parseName(filepath.Base(path))
	if !ok {
		return nil, corruptError{errors.New("its name is not that of a part")}
	}
	file, size, err := s.open(path, maxPartBytes)
	if errors.As(err, new(syscall.Errno)) {
		return nil, err
	} else if err != nil {
		return nil, corruptError{errors.New("it is no plain file, or larger than a part can be")}
	}
	defer func() { _ = file.Close() }() // it was only read
	s.bytes = slices.Grow(s.bytes[:0], int(size))[:size]
	if _, err := io.ReadFull(file, s.bytes); err != nil {
		return nil, err
	}
	if checksum(s.bytes) != sum {
		return nil, corruptError{errors.New("it is damaged")}
	}
	return s.bytes, nil
}
