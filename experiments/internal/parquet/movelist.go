package parquet

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/bluffsim/bluffsim/engine"
)

// The last column of a part holds each game's moves as a list of texts. Parquet
// keeps the distinct texts once, in a dictionary, and a move as its index there.
// The indices here are whole bytes, so that zstd finds the runs of moves that
// recur: a move then takes a few bits, and any Parquet reader shows its text.
//
// The column is written here because parquet-go packs indices across bytes, and
// spends about as long on a move as a scripted agent does.
const moveListColumn = "move_list"

// pageMoves is the number of moves after which a page is closed.
const pageMoves = 1 << 18

var moveListSchema = []format.SchemaElement{{
	Name: moveListColumn, RepetitionType: thrift.New(format.Required), NumChildren: thrift.New[int32](1),
	ConvertedType: thrift.New(deprecated.List), LogicalType: format.LogicalType{Value: &format.ListType{}},
}, {
	Name: "list", RepetitionType: thrift.New(format.Repeated), NumChildren: thrift.New[int32](1),
}, {
	Name: "element", RepetitionType: thrift.New(format.Required), Type: thrift.New(format.ByteArray),
	ConvertedType: thrift.New(deprecated.UTF8), LogicalType: format.LogicalType{Value: &format.StringType{}},
}}

// A moveWriter builds that column for one part.
type moveWriter struct {
	dictionary []byte            // the texts, each after its length
	indices    map[string]uint32 // by text
	closed     []*movePage
	size       int // of the dictionary and all pages, before compression

	moves   []uint32 // of the open page, as indices
	lengths []int    // of its games

	// recent spares nearly every move its text and a look into the map. It holds
	// moves of one cell, each at its hash.
	recent [1 << recentBits]recentMove
	cell   int
}

const recentBits = 12

type recentMove struct {
	move  engine.Move
	index uint32
	valid bool
}

// add appends a game of a cell as it was played.
func (w *moveWriter) add(cell int, game *engine.Game, moves []engine.Move) {
	if cell != w.cell {
		w.cell = cell
		clear(w.recent[:])
	}
	at := len(w.moves)
	w.moves = slices.Grow(w.moves, len(moves))[:at+len(moves)]
	indices := w.moves[at:]
	for i, move := range moves {
		r := &w.recent[move*0x9e3779b97f4a7c15>>(64-recentBits)]
		if r.move != move || !r.valid {
			*r = recentMove{move, w.index(game.Format(move)), true}
		}
		indices[i] = r.index
	}
	w.endGame(len(moves))
}

// addText appends a game whose moves are given one a line.
func (w *moveWriter) addText(text string) {
	before := len(w.moves)
	for line := range strings.Lines(text) {
		w.moves = append(w.moves, w.index(strings.TrimSuffix(line, "\n")))
	}
	w.endGame(len(w.moves) - before)
}

func (w *moveWriter) index(text string) uint32 {
	index, known := w.indices[text]
	if !known {
		if w.indices == nil {
			w.indices = map[string]uint32{}
		}
		index = uint32(len(w.indices))
		w.indices[strings.Clone(text)] = index
		w.dictionary = append(binary.LittleEndian.AppendUint32(w.dictionary, uint32(len(text))), text...)
		w.size += 4 + len(text)
	}
	return index
}

// width returns the bytes that an index takes.
func (w *moveWriter) width() int {
	switch {
	case len(w.indices) <= 1<<8:
		return 1
	case len(w.indices) <= 1<<16:
		return 2
	}
	return 3
}

func (w *moveWriter) endGame(moves int) {
	w.lengths, w.size = append(w.lengths, moves), w.size+moves*w.width()
	if len(w.moves) >= pageMoves {
		w.closed = append(w.closed, w.page())
		w.moves, w.lengths = w.moves[:0], w.lengths[:0]
	}
}

// reset starts the next part.
func (w *moveWriter) reset() {
	*w = moveWriter{moves: w.moves[:0], lengths: w.lengths[:0]}
}

// A movePage is a data page of the column.
type movePage struct {
	header format.DataPageHeaderV2
	levels []byte
	size   int // of the indices, before compression

	ready      chan struct{} // closed once the next two are set
	compressed []byte
	err        error
}

// page encodes the open page. It is compressed on another goroutine, since one
// goroutine at a time stores the games of all workers.
func (w *moveWriter) page() *movePage {
	// A repetition level of 0 starts a game. A definition level of 0 stands for
	// the moves of a game that has none.
	var repetitions, definitions []byte
	var defined, empty int
	for _, moves := range w.lengths {
		repetitions = appendRun(appendRun(repetitions, 1, 0), moves-1, 1)
		if defined += moves; moves == 0 {
			definitions = appendRun(appendRun(definitions, defined, 1), 1, 0)
			defined, empty = 0, empty+1
		}
	}
	definitions = appendRun(definitions, defined, 1)
	indices := packIndices(w.moves, w.width())
	p := &movePage{levels: append(repetitions, definitions...), size: len(indices), ready: make(chan struct{})}
	p.header = format.DataPageHeaderV2{
		NumValues: int32(len(w.moves) + empty), NumNulls: int32(empty), NumRows: int32(len(w.lengths)), Encoding: format.RLEDictionary,
		RepetitionLevelsByteLength: int32(len(repetitions)), DefinitionLevelsByteLength: int32(len(definitions)),
	}
	go func() {
		defer close(p.ready)
		p.compressed, p.err = repeats.Encode(nil, indices)
	}()
	return p
}

// appendRun appends a level that repeats n times, if n is above 0.
func appendRun(to []byte, n int, level byte) []byte {
	if n <= 0 {
		return to
	}
	return append(binary.AppendUvarint(to, uint64(n)<<1), level)
}

// packIndices writes the width in bits, and then one of Parquet's bit-packed
// runs, whose values come in groups of eight.
func packIndices(indices []uint32, width int) []byte {
	groups := (len(indices) + 7) / 8
	head := binary.AppendUvarint([]byte{byte(8 * width)}, uint64(groups)<<1|1)
	packed := make([]byte, len(head)+8*groups*width)
	body := packed[copy(packed, head):]
	for b := range width {
		for i, index := range indices {
			body[i*width+b] = byte(index >> (8 * b))
		}
	}
	return packed
}

// appendTo adds the column to the Parquet file that has all the others.
func (w *moveWriter) appendTo(file *bytes.Buffer) error {
	start, err := footerStart(file.Bytes())
	if err != nil {
		return err
	}
	var footer format.FileMetaData
	if err := thrift.Unmarshal(new(thrift.CompactProtocol), bytes.Clone(file.Bytes()[start:file.Len()-8]), &footer); err != nil {
		return err
	}
	file.Truncate(start)
	column, err := w.writePages(file)
	if err != nil {
		return err
	}
	group := &footer.RowGroups[0]
	group.Columns = append(group.Columns, format.ColumnChunk{MetaData: column})
	group.TotalByteSize += column.TotalUncompressedSize
	group.TotalCompressedSize += column.TotalCompressedSize
	footer.Schema[0].NumChildren.V++
	footer.Schema = append(footer.Schema, moveListSchema...)
	footer.ColumnOrders = append(footer.ColumnOrders, footer.ColumnOrders[0])
	text, err := thrift.Marshal(new(thrift.CompactProtocol), &footer)
	file.Write(append(binary.LittleEndian.AppendUint32(text, uint32(len(text))), magic...))
	return err
}

// writePages writes the dictionary and the data pages, and says where they lie.
func (w *moveWriter) writePages(file *bytes.Buffer) (format.ColumnMetaData, error) {
	column := format.ColumnMetaData{
		Type: format.ByteArray, Codec: format.Zstd, Encoding: []format.Encoding{format.Plain, format.RLE, format.RLEDictionary},
		PathInSchema: []string{moveListColumn, "list", "element"}, DictionaryPageOffset: int64(file.Len()),
	}
	write := func(header format.PageHeader, levels, compressed []byte, size int) error {
		header.UncompressedPageSize, header.CompressedPageSize = int32(len(levels)+size), int32(len(levels)+len(compressed))
		text, err := thrift.Marshal(new(thrift.CompactProtocol), &header)
		file.Write(slices.Concat(text, levels, compressed))
		column.TotalUncompressedSize += int64(len(text)) + int64(header.UncompressedPageSize)
		column.TotalCompressedSize += int64(len(text)) + int64(header.CompressedPageSize)
		return err
	}
	dictionary, err := repeats.Encode(nil, w.dictionary)
	if err != nil {
		return column, err
	}
	header := format.DictionaryPageHeader{NumValues: int32(len(w.indices)), Encoding: format.Plain}
	if err := write(format.PageHeader{Type: format.DictionaryPage, DictionaryPageHeader: thrift.New(header)}, nil, dictionary, len(w.dictionary)); err != nil {
		return column, err
	}
	column.DataPageOffset = int64(file.Len())
	pages := w.closed
	if len(w.lengths) > 0 {
		pages = append(slices.Clip(pages), w.page()) // which stays open, as the part may grow
	}
	for _, p := range pages {
		if <-p.ready; p.err != nil {
			return column, p.err
		}
		if err := write(format.PageHeader{Type: format.DataPageV2, DataPageHeaderV2: thrift.New(p.header)}, p.levels, p.compressed, p.size); err != nil {
			return column, err
		}
		column.NumValues += int64(p.header.NumValues)
	}
	return column, nil
}
