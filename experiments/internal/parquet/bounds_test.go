package parquet

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/bluffsim/bluffsim/results"
)

// modest fails if reading takes much memory, and returns its error.
func modest(t *testing.T, read func() error) (err error) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err = read()
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 2<<20 {
		t.Errorf("it took %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
	return err
}

func TestFootersGetNoMemoryOnTrust(t *testing.T) {
	table := newTable("id", mixedPlan())
	for name, footer := range map[string][]byte{
		"a list of two billion": {0x29, 0xfc, 0xff, 0xff, 0xff, 0xff, 0x07, 0},
		"a million deep":        bytes.Repeat([]byte{0x1c}, 1<<20),
		"a million empty items": slices.Concat([]byte{0x29, 0xfc, 0x80, 0x80, 0x40}, make([]byte, 1<<20+1)),
	} {
		data := append(binary.LittleEndian.AppendUint32(append([]byte("PAR1"), footer...), uint32(len(footer))), "PAR1"...)
		if modest(t, func() error { _, err := table.inspect(data); return err }) == nil {
			t.Errorf("%s passed", name)
		}
	}
}

func TestPagesGetNoMemoryOnTrust(t *testing.T) {
	zeros := make([]byte, 16<<20)
	for codec, encode := range map[format.CompressionCodec]func(dst, src []byte) ([]byte, error){format.Zstd: repeats.Encode, format.Gzip: parquet.Gzip.Encode} {
		bomb, err := encode(nil, zeros)
		must(t, err)
		p := pageReader{meta: &format.ColumnMetaData{Codec: codec}, room: maxPartBytes}
		for _, claimed := range []int{-1, 100, maxPartBytes + 1} {
			_ = modest(t, func() error { _, err := p.inflate(nil, bomb, claimed); return err })
		}
	}
	few := make([]int32, 3)
	if unroll(few, append(binary.AppendUvarint(nil, 1<<40), 7), 8); !slices.Equal(few, []int32{7, 7, 7}) {
		t.Errorf("a long run gave %v", few)
	}
}

// TestAnotherReaderAgrees guards against a fault that writer and reader share.
func TestAnotherReaderAgrees(t *testing.T) {
	table, b := newTable("id", mixedPlan()), new(batch)
	var want []results.Row
	moves := new(moveWriter)
	for cell := range 2 {
		rows := made(table.plan, games(cell, 0, 300))
		b.add(table, cell, rows)
		want = append(want, rows...)
		for _, row := range rows {
			moves.addText(row.Moves)
		}
	}
	data, err := table.encode(b, moves)
	must(t, err)
	type row struct {
		Index int64    `parquet:"index"`
		Hash  uint64   `parquet:"hash"`
		Score int32    `parquet:"score_2"`
		Moves string   `parquet:"record"`
		List  []string `parquet:"move_list,list"`
	}
	got, err := parquet.Read[row](bytes.NewReader(data), int64(len(data)))
	must(t, err)
	var expected []row
	for _, r := range want {
		expected = append(expected, row{r.Index, r.Hash, r.Scores[1], r.Moves, append([]string{}, strings.FieldsFunc(r.Moves, func(c rune) bool { return c == '\n' })...)})
	}
	if !reflect.DeepEqual(got, expected) {
		t.Error("parquet-go reads other rows")
	}
}
