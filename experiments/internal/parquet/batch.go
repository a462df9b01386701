package parquet

import (
	"iter"
	"slices"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
)

// A batch is games in memory, column by column.
type batch struct {
	ranges  []runner.Range // which games, in the order of the rows
	hashes  []uint64
	values  [][]int32 // follow the columns
	records []string
	text    int // bytes in the records
}

func (b *batch) len() int { return len(b.hashes) }

func (b *batch) reset() {
	clear(b.records)
	b.ranges, b.hashes, b.records, b.text = nil, b.hashes[:0], b.records[:0], 0
	for i := range b.values {
		b.values[i] = b.values[i][:0]
	}
}

// add appends games of one cell with consecutive indices.
func (b *batch) add(t *table, cell int, rows []results.Row) {
	from := rows[0].Index
	if n := len(b.ranges); n == 0 || b.ranges[n-1].Cell != cell || b.ranges[n-1].To != from {
		b.ranges = append(b.ranges, runner.Range{Cell: cell, From: from, To: from})
	}
	b.ranges[len(b.ranges)-1].To += int64(len(rows))
	at := b.len()
	for i := range rows {
		b.hashes = append(b.hashes, rows[i].Hash)
		if t.recorded {
			b.records = append(b.records, rows[i].Moves)
			b.text += len(rows[i].Moves)
		}
	}
	if b.values == nil {
		b.values = make([][]int32, len(t.columns))
	}
	for c, column := range t.columns {
		b.values[c] = slices.Grow(b.values[c], len(rows))[:b.len()]
		if slot := column.Slot(t.layout(cell)); slot >= 0 {
			values := b.values[c][at:]
			for i := range rows {
				values[i] = column.Get(&rows[i], slot)
			}
		}
	}
}

// get fills in rows from position at, where the games r are.
func (b *batch) get(t *table, at int, r runner.Range, rows []results.Row) {
	l := t.layout(r.Cell)
	for i := range rows {
		metrics := slices.Grow(rows[i].Metrics[:0], len(l.Metrics))[:len(l.Metrics)]
		rows[i] = results.Row{Index: r.From + int64(i), Hash: b.hashes[at+i], Metrics: metrics}
		if t.recorded {
			rows[i].Moves = b.records[at+i]
		}
	}
	for c, column := range t.columns {
		if slot := column.Slot(l); slot >= 0 {
			for i, value := range b.values[c][at : at+len(rows)] {
				column.set(&rows[i], slot, value)
			}
		}
	}
}

// pieces cuts rows from up to to out of some ranges, into pieces that each lie
// within one range and one page. It yields the first row of each.
func pieces(ranges []runner.Range, from, to int) iter.Seq2[int, runner.Range] {
	return func(yield func(int, runner.Range) bool) {
		start := 0
		for _, r := range ranges {
			end := start + int(r.To-r.From)
			for at := max(start, from); at < min(end, to); {
				next := min(end, to, (at/pageRows+1)*pageRows)
				if !yield(at, runner.Range{Cell: r.Cell, From: r.From + int64(at-start), To: r.From + int64(next-start)}) {
					return
				}
				at = next
			}
			start = end
		}
	}
}
