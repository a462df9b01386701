// Package rows is a hash table from keys to short rows of numbers, which many
// goroutines can add to with the same result as one.
//
// Work alternates between two phases. In the first the table is only read, and
// each task notes its additions in a [Journal] of its own. In the second each
// shard of the table takes its additions from the journals, in their order.
package rows

import (
	"cmp"
	"iter"
	"slices"
)

// Shards is the number of parts of a table that can be written at once.
const Shards = 1 << shardBits

const shardBits = 5

// A Table maps keys, which must be well mixed hashes, to rows. The zero value
// is empty.
type Table struct{ shards [Shards]shard }

type shard struct {
	slots []slot // open addressing; the length is a power of two
	used  int
	cells []float64
}

type slot struct {
	key       uint64
	at, width uint32 // a width of 0 marks a free slot
}

func shardOf(key uint64) int { return int(key >> (64 - shardBits)) }

func (s *shard) find(key uint64) *slot {
	// The lowest bits are left to callers, to mark kinds of row.
	for i := key >> 8; ; i++ {
		if p := &s.slots[i&uint64(len(s.slots)-1)]; p.key == key || p.width == 0 {
			return p
		}
	}
}

// Row returns the row of a key, or nil if there is none of that width.
func (t *Table) Row(key uint64, width int) []float64 {
	s := &t.shards[shardOf(key)]
	if s.used == 0 {
		return nil
	}
	if p := s.find(key); int(p.width) == width {
		return s.cells[p.at : p.at+p.width]
	}
	return nil
}

// Make returns the row of a key, which starts as zeros, or nil if it has
// another width. The row is valid until the next one is made.
func (t *Table) Make(key uint64, width int) []float64 {
	s := &t.shards[shardOf(key)]
	if 3*s.used >= 2*len(s.slots) {
		s.grow()
	}
	p := s.find(key)
	if p.width == 0 {
		*p = slot{key, uint32(len(s.cells)), uint32(width)}
		s.cells = append(s.cells, make([]float64, width)...)
		s.used++
	}
	if int(p.width) != width {
		return nil
	}
	return s.cells[p.at : p.at+p.width]
}

func (s *shard) grow() {
	old := s.slots
	s.slots = make([]slot, max(16, 2*len(old)))
	for _, p := range old {
		if p.width != 0 {
			*s.find(p.key) = p
		}
	}
}

// Size counts the rows, and the numbers in them.
func (t *Table) Size() (rows, cells int) {
	for i := range t.shards {
		rows, cells = rows+t.shards[i].used, cells+len(t.shards[i].cells)
	}
	return rows, cells
}

// Bytes returns about how much memory the rows take, on any machine the same.
func (t *Table) Bytes() int64 {
	rows, cells := t.Size()
	return 40*int64(rows) + 8*int64(cells)
}

// Sum adds up a count over all rows.
func (t *Table) Sum(count func(key uint64, row []float64) int) (n int) {
	for i := range t.shards {
		for _, p := range t.shards[i].slots {
			if p.width != 0 {
				n += count(p.key, t.shards[i].cells[p.at:p.at+p.width])
			}
		}
	}
	return n
}

// All yields the rows in the order of their keys.
func (t *Table) All() iter.Seq2[uint64, []float64] {
	return func(yield func(uint64, []float64) bool) {
		for i := range t.shards {
			s := &t.shards[i]
			used := slices.DeleteFunc(slices.Clone(s.slots), func(p slot) bool { return p.width == 0 })
			slices.SortFunc(used, func(a, b slot) int { return cmp.Compare(a.key, b.key) })
			for _, p := range used {
				if !yield(p.key, s.cells[p.at:p.at+p.width]) {
					return
				}
			}
		}
	}
}

// A Journal holds additions to rows. The zero value is empty.
type Journal struct {
	shards [Shards]struct {
		entries []entry
		cells   []float64
	}
}

type entry struct {
	key             uint64
	width, from, to int32
	replace         bool
}

// Add returns zeros for the caller to fill in at once. They will be added to
// cells from to to-1 of the key's row.
func (j *Journal) Add(key uint64, width, from, to int) []float64 {
	s := &j.shards[shardOf(key)]
	s.entries = append(s.entries, entry{key, int32(width), int32(from), int32(to), false})
	at := len(s.cells)
	s.cells = slices.Grow(s.cells, to-from)[:at+to-from]
	clear(s.cells[at:])
	return s.cells[at:]
}

// Set notes new values for a row, from one cell on. The last to be applied wins.
func (j *Journal) Set(key uint64, width, from int, cells []float64) {
	s := &j.shards[shardOf(key)]
	s.entries = append(s.entries, entry{key, int32(width), int32(from), int32(from + len(cells)), true})
	s.cells = append(s.cells, cells...)
}

// Apply moves a journal's additions for one shard into the table.
func (t *Table) Apply(j *Journal, shard int) {
	s := &j.shards[shard]
	cells := s.cells
	for _, e := range s.entries {
		if row := t.Make(e.key, int(e.width)); row != nil {
			if row = row[e.from:e.to]; e.replace {
				clear(row)
			}
			for i := range row {
				row[i] += cells[i]
			}
		}
		cells = cells[e.to-e.from:]
	}
	j.Drop(shard)
}

// Drop forgets a journal's additions for one shard.
func (j *Journal) Drop(shard int) {
	s := &j.shards[shard]
	s.entries, s.cells = s.entries[:0], s.cells[:0]
}
