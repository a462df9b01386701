package parquet

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/gzip"
	"github.com/parquet-go/parquet-go/compress/zstd"
	"github.com/parquet-go/parquet-go/encoding"
)

var (
	// repeats suits text, and columns that follow a pattern.
	repeats = &zstd.Codec{Level: zstd.SpeedFastest}
	// huffman suits counts, in which some values are common but nothing repeats.
	huffman = &gzip.Codec{Level: gzip.HuffmanOnly}
)

// counts is the type of a column of small numbers. Parquet stores each as its
// index in a dictionary, and packs the indices across bytes, of which a Huffman
// code then makes little. But if common values have indices with few bits set,
// bytes with few bits set are common too, wherever in them an index starts.
type counts struct {
	parquet.Type
	dictionary parquet.Dictionary // the writer's
}

func newCounts() *counts { return &counts{Type: parquet.Int(32).Type()} }

func (c *counts) node() parquet.Node {
	return parquet.Compressed(parquet.Encoded(parquet.Leaf(c), &parquet.RLEDictionary), huffman)
}

// NewDictionary is how the writer gets its dictionary for the column.
func (c *counts) NewDictionary(column, size int, data encoding.Values) parquet.Dictionary {
	c.dictionary = c.Type.NewDictionary(column, size, data)
	return c.dictionary
}

// prepare fills the empty dictionary for a column that will hold these values.
func (c *counts) prepare(column [][]int32) {
	values := commonestFirst(column)
	indices := make([]int32, len(values))
	for i := range indices {
		indices[i] = int32(i)
	}
	slices.SortStableFunc(indices, func(a, b int32) int { return bits.OnesCount32(uint32(a)) - bits.OnesCount32(uint32(b)) })
	entries := make([]parquet.Value, len(values))
	for rank, value := range values {
		entries[indices[rank]] = parquet.Int32Value(value)
	}
	c.dictionary.Insert(indices, entries)
}

// commonestFirst lists the distinct values of a column. It leaves out those
// that are far from 0, which the writer adds as it meets them.
func commonestFirst(column [][]int32) (values []int32) {
	const least, most = -1 << 10, 1 << 16
	seen := make([]int32, -least+256) // by value, from the least
	for _, piece := range column {
		for _, value := range piece {
			at := int(value) - least
			if uint(at) >= uint(len(seen)) {
				if value < least || value > most {
					continue
				}
				seen = append(seen, make([]int32, at+1-len(seen))...)
			}
			seen[at]++
		}
	}
	for at, times := range seen {
		if times > 0 {
			values = append(values, int32(at+least))
		}
	}
	slices.SortStableFunc(values, func(a, b int32) int { return cmp.Compare(seen[b-least], seen[a-least]) })
	return values
}
