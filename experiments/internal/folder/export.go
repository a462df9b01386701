package folder

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io"
	"slices"
	"strconv"
	"sync"

	"github.com/bluffsim/bluffsim/experiments/internal/parquet"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/sim"
)

// export has write add each lot of the run's games to w.
func (f *Folder) export(ctx context.Context, methods Methods, w io.Writer, write func(out *bufio.Writer, cell int, rows []results.Row) error) error {
	out := bufio.NewWriterSize(w, 64<<10)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var failure error
	err := f.each(ctx, methods, func(cell int, rows []results.Row) {
		if failure = cmp.Or(failure, write(out, cell, rows)); failure != nil {
			stop()
		}
	})
	return cmp.Or(failure, err, out.Flush())
}

// A writeGame writes what an export has of one game.
type writeGame func(out *bufio.Writer) error

// exportGames has prepare work on many games at once, and writes them in order.
// Only a few are in hand at a time.
func (f *Folder) exportGames(ctx context.Context, methods Methods, catalog *sim.Catalog, workers int, w io.Writer, prepare func(*replayer, Game) (writeGame, error)) (err error) {
	const gamesEach = 32
	replayers := make([]*replayer, workers)
	for i := range replayers {
		replayers[i] = f.newReplayer(catalog)
		replayers[i].withoutBots = true
		defer func() { err = errors.Join(err, replayers[i].close()) }()
	}
	return f.export(ctx, methods, w, func(out *bufio.Writer, cell int, all []results.Row) error {
		for rows := range slices.Chunk(all, gamesEach*workers) {
			writes, failures := make([]writeGame, len(rows)), make([]error, len(rows))
			var group sync.WaitGroup
			for first, r := range replayers {
				group.Go(func() {
					for i := first; i < len(rows); i += workers {
						if writes[i], failures[i] = prepare(r, Game{cell, rows[i]}); failures[i] != nil {
							return
						}
					}
				})
			}
			group.Wait()
			for i, write := range writes {
				if failures[i] != nil {
					return failures[i]
				}
				if err := write(out); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// ExportRecords writes one record for each game. Games whose moves are not
// stored are played again, on this many goroutines.
func (f *Folder) ExportRecords(ctx context.Context, methods Methods, catalog *sim.Catalog, workers int, w io.Writer) error {
	return f.exportGames(ctx, methods, catalog, workers, w, func(r *replayer, g Game) (writeGame, error) {
		rec, err := r.record(ctx, g)
		if err != nil {
			return nil, err
		}
		line, err := display.Marshal(rec)
		return func(out *bufio.Writer) error {
			_, err := out.Write(line)
			return err
		}, err
	})
}

// ExportCSV writes one row for each game: the stored columns, what its cell
// sets, and the value of each metric that is stored as a raw count.
func (f *Folder) ExportCSV(ctx context.Context, methods Methods, w io.Writer) error {
	s := sheet{columns: parquet.Columns(&f.Plan), cell: -1}
	for i := range f.Cells {
		for key := range f.Cells[i].Setting {
			if !slices.Contains(s.keys, key) && len(s.keys) < maxParams {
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
	return f.export(ctx, methods, w, func(out *bufio.Writer, cell int, rows []results.Row) error {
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
	metric metricReader
}

func quote(value any) []byte {
	var line bytes.Buffer
	_ = display.WriteSheet(&line, [][]any{{value}}) // a Buffer never fails
	return bytes.TrimSuffix(line.Bytes(), []byte("\n"))
}

func (s *sheet) turnTo(f *Folder, cell int) {
	l := &f.Cells[cell].Layout
	s.cell, s.fields, s.setting = cell, nil, nil
	for _, c := range s.columns {
		field := field{slot: c.Slot(l), metric: newMetricReader(l, c.Metric)}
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
			if value, ok := field.metric.read(row); ok {
				line = strconv.AppendFloat(line, value, 'g', 6, 64)
			}
		}
	}
	return append(append(line, s.setting...), '\n')
}
