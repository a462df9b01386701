package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/bluffsim/bluffsim/internal/results"
	"github.com/bluffsim/bluffsim/internal/run"
)

// survive makes an error of a panic, which is how Parquet's decoders meet some
// malformed files.
func survive(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("it is malformed: %v", cause)
	}
}

// inspect checks that a Parquet file is a part of this run, and returns which
// games it holds.
func (t *table) inspect(data []byte) (ranges []run.Range, err error) {
	defer survive(&err)
	file, err := parquet.OpenFile(bytes.NewReader(data), int64(len(data)), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, err
	}
	var l label
	if text, _ := file.Lookup(labelKey); json.Unmarshal([]byte(text), &l) != nil || l.Run != t.id {
		return nil, errors.New("it belongs to another run")
	}
	for _, r := range l.Ranges {
		if r.Cell < 0 || r.Cell >= len(t.plan.Cells) || r.From < 0 || r.From >= r.To || r.To > run.MaxGames || r.To-r.From > partRows {
			return nil, errors.New("it names games that the run cannot have")
		}
	}
	if rows := run.Games(l.Ranges); rows == 0 || rows > partRows || rows != file.NumRows() || len(file.RowGroups()) != 1 {
		return nil, errors.New("it has the wrong number of rows")
	}
	if !slices.EqualFunc(file.Schema().Fields(), t.schema.Fields(), func(a, b parquet.Field) bool {
		return a.Name() == b.Name() && a.Leaf() && !a.Repeated() && a.Type().Kind() == b.Type().Kind()
	}) {
		return nil, errors.New("it has the wrong columns")
	}
	return l.Ranges, checkPages(data, file.Metadata().RowGroups[0].Columns)
}

// checkPages bounds the sizes that pages claim, which the decoders would
// allocate on trust.
func checkPages(data []byte, chunks []format.ColumnChunk) error {
	var size int64
	for i := range chunks {
		meta := &chunks[i].MetaData
		start := meta.DataPageOffset
		if meta.DictionaryPageOffset != 0 {
			start = meta.DictionaryPageOffset
		}
		for pages := data[start : start+meta.TotalCompressedSize]; len(pages) > 0; {
			var page format.PageHeader
			in := new(thrift.CompactProtocol).NewReaderFromBytes(pages)
			if err := thrift.NewDecoder(in).Decode(&page); err != nil {
				return err
			}
			size += int64(uint32(page.UncompressedPageSize))
			values := max(page.DataPageHeader.V.NumValues, page.DataPageHeaderV2.V.NumValues, page.DictionaryPageHeader.V.NumValues)
			if size > maxPartBytes || values > partRows {
				return errors.New("it is larger than a part can be")
			}
			pages = pages[in.BytesRead():][page.CompressedPageSize:]
		}
	}
	return nil
}

// decode reads the rows from up to to of an inspected part, which holds these ranges.
func (t *table) decode(in io.ReaderAt, size int64, ranges []run.Range, from, to int) (b *batch, err error) {
	defer survive(&err)
	file, err := parquet.OpenFile(in, size, parquet.SkipPageIndex(from == 0), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(32<<10))
	if err != nil {
		return nil, err
	}
	b = &batch{hashes: make([]uint64, 0, to-from), values: make([][]int32, len(t.columns))}
	for c := range b.values {
		b.values[c] = make([]int32, to-from)
	}
	// The label already says which cell and index each row has.
	for _, chunk := range file.RowGroups()[0].ColumnChunks()[hashColumn:] {
		if err := t.decodeColumn(b, chunk, ranges, from, to); err != nil {
			return nil, fmt.Errorf("column %s: %w", t.schema.Fields()[chunk.Column()].Name(), err)
		}
	}
	return b, nil
}

func (t *table) decodeColumn(b *batch, chunk parquet.ColumnChunk, ranges []run.Range, from, to int) error {
	reader := parquet.NewColumnChunkValueReader(chunk)
	defer func() { _ = reader.Close() }() // it was only read
	if from > 0 {
		if err := reader.SeekToRow(int64(from)); err != nil {
			return err
		}
	}
	c := chunk.Column() - firstColumn
	for at, r := range pieces(ranges, from, to) {
		for left := int(r.To - r.From); left > 0; {
			n, err := reader.ReadValues(t.scratch[:left])
			if n == 0 {
				return errors.Join(errors.New("rows are missing"), err)
			}
			switch values := t.scratch[:n]; {
			case chunk.Column() == hashColumn:
				for i := range values {
					b.hashes = append(b.hashes, values[i].Uint64())
				}
			case c == len(t.columns):
				for i := range values {
					if b.text += len(values[i].ByteArray()); b.text > maxPartBytes {
						return errors.New("it is larger than a part can be")
					}
					b.records = append(b.records, string(values[i].ByteArray()))
				}
			default:
				if err := t.columns[c].take(b.values[c][at-from:], values, t.layout(r.Cell)); err != nil {
					return err
				}
			}
			at, left = at+n, left-n
		}
	}
	return nil
}

// take is the inverse of fill. No value that it lets through is out of range.
func (c *Column) take(to []int32, values []parquet.Value, l *results.Layout) error {
	if c.Slot(l) < 0 {
		return nil
	}
	var words []string
	if c.Words != nil {
		words = c.Words(l)
	}
	for i := range values {
		switch v := &values[i]; {
		case v.IsNull():
			return errors.New("a value is missing")
		case c.Words != nil:
			word := v.ByteArray()
			if to[i] = int32(slices.IndexFunc(words, func(w string) bool { return w == string(word) })); to[i] < 0 {
				return fmt.Errorf("the run has no %.40q", word)
			}
		case !c.Flag:
			to[i] = v.Int32()
		case v.Boolean():
			to[i] = 1
		}
	}
	return nil
}
