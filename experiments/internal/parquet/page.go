package parquet

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go/format"
)

// A pageReader goes through the pages of one column after another.
type pageReader struct {
	// The page in hand holds the rows from first up to end. Each row's value is
	// the entry at its index, which is -1 for a null.
	first, end int
	index      []int32
	entries    [][]byte

	meta       *format.ColumnMetaData
	rest       []byte // of the column
	dictionary [][]byte
	maxWords   int // in the dictionary
	pages      int
	room       int // bytes that the part may yet inflate to

	plain  [][]byte
	levels []int32
	buffer []byte
	gzip   gzip.Reader
}

// open turns to a column of a file.
func (p *pageReader) open(data []byte, meta *format.ColumnMetaData, maxWords int) {
	start := meta.DataPageOffset
	if meta.DictionaryPageOffset != 0 {
		start = meta.DictionaryPageOffset
	}
	p.meta, p.rest, p.dictionary, p.pages, p.end = meta, data[start:][:meta.TotalCompressedSize], nil, 0, 0
	p.maxWords = maxWords
}

// seek goes on to the page that holds a row, and returns it undecoded.
func (p *pageReader) seek(row int) (h format.PageHeader, body []byte, err error) {
	for {
		h = format.PageHeader{}
		n, err := readThrift(p.rest, &h, 100)
		if err != nil {
			return h, nil, err
		}
		body = p.rest[n:][:h.CompressedPageSize]
		p.rest = p.rest[n+len(body):]
		words, rows := int(h.DictionaryPageHeader.V.NumValues), int(h.DataPageHeaderV2.V.NumRows)
		if p.pages++; p.pages > maxPages || uint(words) > uint(p.maxWords) || uint(rows) > partRows {
			return h, nil, errTooLarge
		}
		if h.Type == format.DictionaryPage {
			if body, err = p.inflate(nil, body, int(h.UncompressedPageSize)); err != nil {
				return h, nil, err
			}
			p.dictionary = split(nil, body, p.meta.Type, words)
		} else if p.first, p.end = p.end, p.end+rows; row < p.end {
			return h, body, nil
		}
	}
}

var flags = [][]byte{{0}, {1}}

// read decodes the page that holds a row, in a column of one value a row.
func (p *pageReader) read(row int) error {
	page, body, err := p.seek(row)
	if err != nil {
		return err
	}
	h, size := &page.DataPageHeaderV2.V, int(page.UncompressedPageSize)
	levels, body := body[:h.DefinitionLevelsByteLength], body[h.DefinitionLevelsByteLength:]
	if !h.IsCompressed.Valid || h.IsCompressed.V {
		if p.buffer, err = p.inflate(p.buffer, body, size-len(levels)); err != nil {
			return err
		}
		body = p.buffer
	}
	p.index = slices.Grow(p.index[:0], int(h.NumRows))[:h.NumRows]
	given := p.index[:h.NumRows-h.NumNulls]
	switch {
	case len(given) == 0:
	case h.Encoding == format.RLEDictionary:
		p.entries = p.dictionary
		unroll(given, body[1:], int(body[0]))
	case h.Encoding != format.Plain:
		return errors.New("it has an encoding that no part has")
	case p.meta.Type == format.Boolean:
		p.entries = flags
		unpack(given, body, 1)
	default:
		p.plain = split(p.plain[:0], body, p.meta.Type, len(given))
		p.entries = p.plain
		for i := range given {
			given[i] = int32(i)
		}
	}
	if len(given) < len(p.index) {
		p.levels = slices.Grow(p.levels[:0], len(p.index))[:len(p.index)]
		unroll(p.levels, levels, 1)
		for i, level := range slices.Backward(p.levels) {
			index := int32(-1)
			if level == present {
				index, given = given[len(given)-1], given[:len(given)-1]
			}
			p.index[i] = index
		}
	}
	return nil
}

// unzstd never writes past the capacity that it is given.
var unzstd = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
})

// inflate returns no more than size bytes, in the memory of to if they fit.
func (p *pageReader) inflate(to, body []byte, size int) ([]byte, error) {
	if p.room -= size; size < 0 || p.room < 0 {
		return nil, errTooLarge
	}
	to = slices.Grow(to[:0], size)[:size]
	switch {
	case size == 0 || p.meta.Codec == format.Uncompressed:
		return to[:copy(to, body)], nil
	case p.meta.Codec == format.Gzip:
		if err := p.gzip.Reset(bytes.NewReader(body)); err != nil {
			return nil, err
		}
		_, err := io.ReadFull(&p.gzip, to)
		return to, err
	}
	decoder, err := unzstd()
	if err != nil {
		return nil, err
	}
	if to, err = decoder.DecodeAll(body, to[:0]); len(to) > size {
		return nil, errTooLarge
	}
	return to, err
}

// split appends n values in Parquet's plain encoding.
func split(to [][]byte, data []byte, kind format.Type, n int) [][]byte {
	for range n {
		size := 4
		switch kind {
		case format.Int64:
			size = 8
		case format.ByteArray:
			size, data = int(binary.LittleEndian.Uint32(data)), data[4:]
		}
		to, data = append(to, data[:size]), data[size:]
	}
	return to
}

// unroll fills to from Parquet's mix of repeated and bit-packed runs.
func unroll(to []int32, data []byte, width int) {
	for len(to) > 0 {
		head, size := binary.Uvarint(data)
		if size <= 0 || width > 32 {
			panic("a run of values is cut short")
		}
		data = data[size:]
		n := int(min(head>>1, maxPageValues))
		if head&1 == 1 { // n groups of eight
			run := to[:min(8*n, len(to))]
			unpack(run, data, width)
			to, data = to[len(run):], data[min(n*width, len(data)):]
			continue
		}
		var value [1]int32
		unpack(value[:], data, width)
		run := to[:min(n, len(to))]
		for i := range run {
			run[i] = value[0]
		}
		to, data = to[len(run):], data[(width+7)/8:]
	}
}

// unpack fills to with values of width bits, the lowest first.
func unpack(to []int32, data []byte, width int) {
	var bits uint64
	var have, at int
	for i := range to {
		for ; have < width; have, at = have+8, at+1 {
			bits |= uint64(data[at]) << have
		}
		to[i] = int32(bits & (1<<width - 1))
		bits, have = bits>>width, have-width
	}
}
