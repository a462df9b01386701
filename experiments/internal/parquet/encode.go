package parquet

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/parquet-go/parquet-go"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// pageRows is the fewest rows that can be decoded on their own.
const pageRows = 8192

// The positions of the columns that every part starts with.
const (
	cellColumn = iota
	indexColumn
	hashColumn
	firstColumn // of table.columns
)

// A partMetadata says, in a part's footer under metadataKey, whose games it holds.
type partMetadata struct {
	Run    string         `json:"run"`
	Ranges []runner.Range `json:"ranges"`
}

const metadataKey = "bluffsim"

// A table turns the games of one run into Parquet and back.
type table struct {
	id       string
	plan     *runner.Plan
	columns  []Column
	counts   map[int]*counts // by position, for the columns of that type
	recorded bool
	schema   *parquet.Schema

	writer  *parquet.GenericWriter[any]
	out     bytes.Buffer
	scratch []parquet.Value
	reader  pageReader
}

// ordered keeps columns in order, where a Group would sort them by name.
type ordered struct {
	parquet.Group
	fields []parquet.Field
}

func (o *ordered) Fields() []parquet.Field { return o.fields }

func (o *ordered) add(name string, node parquet.Node) {
	o.Group[name] = node
	o.fields = append(o.fields, parquet.Group{name: node}.Fields()[0])
}

func newTable(id string, plan *runner.Plan) *table {
	t := &table{id: id, plan: plan, columns: Columns(plan), counts: map[int]*counts{}, scratch: make([]parquet.Value, pageRows)}
	root := &ordered{Group: parquet.Group{}}
	root.add("cell", parquet.Encoded(parquet.Int(32), &parquet.DeltaBinaryPacked))
	root.add("index", parquet.Encoded(parquet.Int(64), &parquet.DeltaBinaryPacked))
	root.add("hash", parquet.Compressed(parquet.Uint(64), &parquet.Uncompressed))
	for i, c := range t.columns {
		var node parquet.Node
		switch {
		case c.Flag:
			node = parquet.Leaf(parquet.BooleanType)
		case c.Words != nil:
			node = parquet.Encoded(parquet.String(), &parquet.RLEDictionary)
		default:
			t.counts[firstColumn+i] = newCounts()
			node = t.counts[firstColumn+i].node()
		}
		if slices.ContainsFunc(plan.Cells, func(cell sim.Cell) bool { return c.Slot(&cell.Layout) < 0 }) {
			node = parquet.Optional(node)
		}
		root.add(c.Name, node)
	}
	for cell := range plan.Cells {
		t.recorded = t.recorded || plan.Recorded(cell)
	}
	if t.recorded {
		root.add("record", parquet.Encoded(parquet.String(), &parquet.Plain))
	}
	t.schema = parquet.NewSchema("game", root)
	return t
}

func (t *table) layout(cell int) *results.Layout { return &t.plan.Cells[cell].Layout }

// encode returns a Parquet file, which is valid until the next call.
func (t *table) encode(b *batch, moves *moveWriter) ([]byte, error) {
	t.out.Reset()
	if t.writer == nil {
		t.writer = parquet.NewGenericWriter[any](&t.out, t.schema, parquet.Compression(repeats),
			parquet.PageBufferSize(10*pageRows), parquet.DataPageStatistics(false), parquet.SkipPageBounds("record"))
	}
	t.writer.Reset(&t.out)
	text, err := json.Marshal(partMetadata{t.id, b.ranges})
	if err != nil {
		return nil, err
	}
	t.writer.SetKeyValueMetadata(metadataKey, string(text))
	for position, column := range t.writer.ColumnWriters() {
		if counts := t.counts[position]; counts != nil {
			counts.prepare(t.given(b, position-firstColumn))
		}
		for at, r := range pieces(b.ranges, 0, b.len()) {
			values := t.scratch[:r.To-r.From]
			t.fill(values, b, position, at, r)
			_, err := column.WriteRowValues(values)
			if err == nil && (at+len(values))%pageRows == 0 {
				err = column.Flush()
			}
			if err != nil {
				return nil, err
			}
		}
	}
	if err = t.writer.Close(); err == nil && t.plan.MoveLists {
		err = moves.appendTo(&t.out)
	}
	return t.out.Bytes(), err
}

// given returns the pieces of one of the table's columns that are not null.
func (t *table) given(b *batch, column int) (values [][]int32) {
	for at, r := range pieces(b.ranges, 0, b.len()) {
		if t.columns[column].Slot(t.layout(r.Cell)) >= 0 {
			values = append(values, b.values[column][at:][:r.To-r.From])
		}
	}
	return values
}

// fill gives one column's values for the games r, which start at row at.
func (t *table) fill(values []parquet.Value, b *batch, position, at int, r runner.Range) {
	switch position {
	case cellColumn:
		for i := range values {
			values[i] = parquet.Int32Value(int32(r.Cell))
		}
	case indexColumn:
		for i := range values {
			values[i] = parquet.Int64Value(r.From + int64(i))
		}
	case hashColumn:
		for i := range values {
			values[i] = parquet.Int64Value(int64(b.hashes[at+i]))
		}
	case firstColumn + len(t.columns):
		for i := range values {
			values[i] = parquet.ByteArrayValue([]byte(b.records[at+i]))
		}
	default:
		t.columns[position-firstColumn].fill(values, b.values[position-firstColumn][at:], t.layout(r.Cell))
	}
}

// present is the definition level of a value in a column that has nulls.
const present = 1

// small holds the usual counts, because making a Value costs more than encoding it.
var small = func() (values [1024]parquet.Value) {
	for n := range values {
		values[n] = parquet.Int32Value(int32(n)).Level(0, present, 0)
	}
	return values
}()

func (c *Column) fill(values []parquet.Value, from []int32, l *results.Layout) {
	switch {
	case c.Slot(l) < 0:
		clear(values)
	case c.Words != nil || c.Flag:
		choices := []parquet.Value{parquet.BooleanValue(false), parquet.BooleanValue(true)}
		if c.Words != nil {
			choices = nil
			for _, word := range c.Words(l) {
				choices = append(choices, parquet.ByteArrayValue([]byte(word)))
			}
		}
		for i := range choices {
			choices[i] = choices[i].Level(0, present, 0)
		}
		for i := range values {
			values[i] = choices[from[i]]
		}
	default:
		for i := range values {
			if n := from[i]; uint32(n) < uint32(len(small)) {
				values[i] = small[n]
			} else {
				values[i] = parquet.Int32Value(n).Level(0, present, 0)
			}
		}
	}
}
