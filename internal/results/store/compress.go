package store

import (
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/gzip"
	"github.com/parquet-go/parquet-go/compress/zstd"
	"github.com/parquet-go/parquet-go/encoding/rle"
)

var (
	// repeats suits text, and columns that follow a pattern.
	repeats = &zstd.Codec{Level: zstd.SpeedFastest}
	// huffman suits counts, in which some values are common but nothing repeats.
	huffman = &gzip.Codec{Level: gzip.HuffmanOnly}
)

// counts returns the type of a column of small numbers.
func counts() parquet.Node {
	return parquet.Compressed(parquet.Encoded(parquet.Int(32), new(byteDictionary)), huffman)
}

// byteDictionary is Parquet's dictionary encoding with a whole byte for each
// value, where that is enough. A Huffman code then comes near the entropy,
// which it cannot for bits that are packed across bytes.
type byteDictionary struct{ rle.DictionaryEncoding }

func (e *byteDictionary) EncodeInt32(dst []byte, src []int32) ([]byte, error) {
	const width = 8
	if slices.ContainsFunc(src, func(index int32) bool { return index >= 1<<width }) {
		return e.DictionaryEncoding.EncodeInt32(dst, src)
	}
	dst, err := (&rle.Encoding{BitWidth: width}).EncodeInt32(dst, src)
	return slices.Insert(dst, 0, width), err
}
