package parquet

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
)

// decode reads the rows from up to to of an inspected part, which holds these ranges.
func (t *table) decode(data []byte, ranges []runner.Range, from, to int) (b *batch, err error) {
	defer recoverMalformed(&err)
	footer, err := readFooter(data)
	if err != nil {
		return nil, err
	}
	b = &batch{hashes: make([]uint64, 0, to-from), values: make([][]int32, len(t.columns))}
	for c := range b.values {
		b.values[c] = make([]int32, 0, to-from)
	}
	page := &t.reader
	page.room = maxPartBytes
	// The metadata already says which cell and index each row has.
	for position := hashColumn; position < len(t.schema.Fields()); position++ {
		page.open(data, &footer.RowGroups[0].Columns[position].MetaData, partRows)
		for row := from; row < to && err == nil; row = page.end {
			err = page.read(row)
			for at, r := range pieces(ranges, row, min(page.end, to)) {
				if err == nil {
					err = t.take(b, position, t.layout(r.Cell), page.index[at-page.first:][:r.To-r.From], page.entries)
				}
			}
		}
		if err != nil {
			return nil, fmt.Errorf("column %s: %w", t.schema.Fields()[position].Name(), err)
		}
	}
	return b, nil
}

// take is the inverse of fill. No value that it lets through is out of range.
func (t *table) take(b *batch, position int, l *results.Layout, index []int32, entries [][]byte) error {
	switch c := position - firstColumn; {
	case position == hashColumn:
		for _, i := range index {
			b.hashes = append(b.hashes, binary.LittleEndian.Uint64(entries[i]))
		}
	case c == len(t.columns):
		for _, i := range index {
			if b.text += len(entries[i]); b.text > maxPartBytes {
				return errTooLarge
			}
			b.records = append(b.records, string(entries[i]))
		}
	default:
		at := len(b.values[c])
		b.values[c] = b.values[c][:at+len(index)]
		return t.columns[c].take(b.values[c][at:], l, index, entries)
	}
	return nil
}

func (c *Column) take(to []int32, l *results.Layout, index []int32, entries [][]byte) error {
	if c.Slot(l) < 0 {
		return nil
	}
	var words []string
	if c.Words != nil {
		words = c.Words(l)
	}
	for row, i := range index {
		switch {
		case i < 0:
			return errors.New("a value is missing")
		case c.Words != nil:
			if to[row] = int32(slices.IndexFunc(words, func(w string) bool { return w == string(entries[i]) })); to[row] < 0 {
				return fmt.Errorf("the run has no %.40q", entries[i])
			}
		case c.Flag:
			to[row] = int32(entries[i][0] & 1)
		default:
			to[row] = int32(binary.LittleEndian.Uint32(entries[i]))
		}
	}
	return nil
}
