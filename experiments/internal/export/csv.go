package export

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"encoding/hex"
	"io"
	"slices"
	"strconv"

	"github.com/bluffsim/bluffsim/experiments/internal/folder"
	"github.com/bluffsim/bluffsim/experiments/internal/manifest"
	"github.com/bluffsim/bluffsim/experiments/internal/parquet"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
)

// CSV writes one row for each game: the stored columns, what its cell
// sets, and the value of each metric that is stored as a raw count.
func CSV(ctx context.Context, f *folder.Folder, w io.Writer) error {
	s := sheet{columns: parquet.Columns(&f.Plan), cell: -1}
	for i := range f.Cells {
		for key := range f.Cells[i].Setting {
			if !slices.Contains(s.keys, key) && len(s.keys) < manifest.MaxParams {
				s.keys = append(s.keys, key)
			}
		}
	}
	slices.Sort(s.keys)
	header := []any{"cell", "index", "hash"}
	for _, c := range s.columns {
		if header = append(header, c.Name); c.Raw {
			header = append(header, c.Metric)
		}
	}
	for _, key := range s.keys {
		header = append(header, "setting_"+key)
	}
	if err := display.WriteSheet(w, [][]any{header}); err != nil {
		return err
	}
	return writeRows(ctx, f, w, func(out *bufio.Writer, cell int, rows []results.Row) error {
		if cell != s.cell {
			s.turnTo(f, cell)
		}
		for i := range rows {
			if _, err := out.Write(s.appendRow(out.AvailableBuffer(), &rows[i])); err != nil {
				return err
			}
		}
		return nil
	})
}

// A sheet writes CSV rows. All their text is quoted once for each cell.
type sheet struct {
	columns []parquet.Column
	keys    []string // of the settings

	cell    int
	fields  []field // follow the columns
	setting []byte  // the end of each row
}

type field struct {
	slot   int
	words  [][]byte
	metric folder.MetricReader
}

func quote(value any) []byte {
	var line bytes.Buffer
	_ = display.WriteSheet(&line, [][]any{{value}}) // a Buffer never fails
	return bytes.TrimSuffix(line.Bytes(), []byte("\n"))
}

func (s *sheet) turnTo(f *folder.Folder, cell int) {
	l := &f.Cells[cell].Layout
	s.cell, s.fields, s.setting = cell, nil, nil
	for _, c := range s.columns {
		field := field{slot: c.Slot(l), metric: folder.NewMetricReader(l, c.Metric)}
		if c.Words != nil {
			for _, word := range c.Words(l) {
				field.words = append(field.words, quote(word))
			}
		}
		s.fields = append(s.fields, field)
	}
	for _, key := range s.keys {
		value := f.Cells[cell].Setting[key]
		if _, isNumber := value.(float64); !isNumber && value != nil {
			value = f.Cells[cell].Setting.Text(key)
		}
		s.setting = append(append(s.setting, ','), quote(value)...)
	}
}

func (s *sheet) appendRow(line []byte, row *results.Row) []byte {
	line = append(strconv.AppendInt(line, int64(s.cell), 10), ',')
	line = append(strconv.AppendInt(line, row.Index, 10), ',')
	var hash [8]byte
	binary.BigEndian.PutUint64(hash[:], row.Hash)
	line = hex.AppendEncode(line, hash[:])
	for i := range s.columns {
		c, field := &s.columns[i], &s.fields[i]
		switch line = append(line, ','); {
		case field.slot < 0:
		case c.Words != nil:
			line = append(line, field.words[c.Get(row, field.slot)]...)
		default:
			line = strconv.AppendInt(line, int64(c.Get(row, field.slot)), 10)
		}
		if c.Raw {
			line = append(line, ',')
			if value, ok := field.metric.Read(row); ok {
				line = strconv.AppendFloat(line, value, 'g', 6, 64)
			}
		}
	}
	return append(append(line, s.setting...), '\n')
}
