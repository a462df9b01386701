package parquet

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// mixedPlan has cells with different seats and metrics, a label twice, and a
// metric that is named like another column.
func mixedPlan() *runner.Plan {
	cell := func(players int, agents []string, metrics ...string) sim.Cell {
		c := sim.Cell{Layout: results.Layout{Players: players, Agents: agents, Endings: []string{"won", results.Forfeit}, Bluff: "any"}}
		for _, name := range metrics {
			c.Metrics = append(c.Metrics, results.Metric{Name: name, Scale: 1})
		}
		return c
	}
	return &runner.Plan{MoveLists: true, Spec: runner.Spec{Record: true, Forfeit: true}, Cells: []sim.Cell{
		cell(2, []string{"a", "a"}, "moves", "index"),
		cell(8, []string{"=1+1", "é,\"", "c"}, "price", "moves"),
	}}
}

// made returns the same made-up rows for a range every time.
func made(p *runner.Plan, r runner.Range) (rows []results.Row) {
	l := &p.Cells[r.Cell]
	for index := r.From; index < r.To; index++ {
		rng := rand.New(rand.NewPCG(uint64(r.Cell), uint64(index)))
		row := results.Row{
			Index: index, Hash: rng.Uint64(), Ending: uint8(rng.IntN(2)),
			Winners:  engine.SeatSet(rng.IntN(1 << l.Players)),
			Forfeits: engine.Only(engine.Seat(rng.IntN(l.Players))),
			Metrics:  []int32{int32(rng.Uint32()), rng.Int32N(200)},
			Moves:    strings.Join([]string{"bet", "é, \"x\"", fmt.Sprint("bid ", rng.IntN(300))}[:rng.IntN(4)], "\n"),
		}
		for seat := range l.Players {
			row.Lineup[seat], row.Scores[seat] = uint8(rng.IntN(len(l.Agents))), rng.Int32N(30)-15
			row.Bluffs[seat] = engine.Bluffs{Chances: 7, Made: rng.Int32N(7), Paid: int32(seat)}
		}
		rows = append(rows, row)
	}
	return rows
}

func games(cell int, from, to int64) runner.Range {
	return runner.Range{Cell: cell, From: from, To: to}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, dir string) *Store {
	t.Helper()
	s := New(dir, "id", mixedPlan())
	must(t, s.Scan(t.Context()))
	return s
}

func add(t testing.TB, s *Store, ranges ...runner.Range) {
	t.Helper()
	for _, r := range ranges {
		must(t, s.Write(r.Cell, made(s.table.plan, r), nil))
	}
	must(t, s.Flush())
}

// holds checks that a store gives back each game of the ranges, once.
func holds(t *testing.T, s *Store, ranges ...runner.Range) {
	t.Helper()
	s.WithMoves = true
	for _, r := range ranges {
		want := made(s.table.plan, r)
		must(t, s.Read(t.Context(), r, func(rows []results.Row) {
			if !reflect.DeepEqual(rows, want[:len(rows)]) {
				t.Fatalf("from game %d of cell %d, other rows came back", want[0].Index, r.Cell)
			}
			want = want[len(rows):]
		}))
		if len(want) > 0 {
			t.Fatalf("%d games of %v did not come back", len(want), r)
		}
	}
}

func lacks(t *testing.T, s *Store, r runner.Range, want ...runner.Range) {
	t.Helper()
	if got := s.Missing(r); !slices.Equal(got, want) {
		t.Errorf("of %v it lacks %v, want %v", r, got, want)
	}
}

func files(dir string) []string {
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	return paths
}

func TestRowsComeBack(t *testing.T) {
	dir := t.TempDir()
	ranges := []runner.Range{games(1, 5, 9000), games(0, 0, partRows), games(1, runner.MaxGames-3, runner.MaxGames)}
	add(t, open(t, dir), ranges...)
	if len(files(dir)) != 2 {
		t.Errorf("want a full part and the rest, got %v", files(dir))
	}
	s := open(t, dir)
	holds(t, s, games(1, 8500, 8600), games(0, 20_000, 20_001)) // past a part's first page
	holds(t, s, ranges...)
	lacks(t, s, games(1, 0, 10_000), games(1, 0, 5), games(1, 9000, 10_000))
}

func TestOverlapsCountOnce(t *testing.T) {
	for seed := range uint64(10) {
		dir, rng := t.TempDir(), rand.New(rand.NewPCG(seed, 0))
		var have [2][60]bool
		for range 6 {
			var ranges []runner.Range
			for cell := range have {
				from := rng.Int64N(40)
				ranges = append(ranges, games(cell, from, from+1+rng.Int64N(20)))
				for i := from; i < ranges[cell].To; i++ {
					have[cell][i] = true
				}
			}
			add(t, New(dir, "id", mixedPlan()), ranges...)
		}
		s := open(t, dir)
		holds(t, s, s.Stored()...)
		must(t, s.Tidy(t.Context()))

		s = open(t, dir)
		holds(t, s, s.Stored()...)
		rows := 0
		for _, p := range s.parts {
			rows += p.rows()
		}
		for cell := range have {
			for i, want := range have[cell] {
				if got := s.Missing(games(cell, int64(i), int64(i+1))) == nil; got != want {
					t.Fatalf("seed %d: has game %d of cell %d: %v", seed, i, cell, got)
				} else if want {
					rows--
				}
			}
		}
		if rows != 0 {
			t.Errorf("seed %d: after Tidy, %d rows are in the files twice", seed, rows)
		}
	}
}

func TestBadPartsAreNotCounted(t *testing.T) {
	all := games(0, 0, 100)
	rewrite := func(change func([]byte) []byte, renamed bool) func(*testing.T, string) {
		return func(t *testing.T, path string) {
			data, err := os.ReadFile(path)
			must(t, errors.Join(err, os.Remove(path)))
			if data = change(data); renamed {
				path = filepath.Join(filepath.Dir(path), partName([]runner.Range{all}, data))
			}
			must(t, os.WriteFile(path, data, 0o666))
		}
	}
	replace := func(id string, plan *runner.Plan, r runner.Range) func(*testing.T, string) {
		return func(t *testing.T, path string) {
			must(t, os.Remove(path))
			add(t, New(filepath.Dir(path), id, plan), r)
		}
	}
	longer, plain := mixedPlan(), mixedPlan()
	longer.Cells, plain.Spec.Forfeit = append(longer.Cells, longer.Cells[0]), false
	for name, c := range map[string]struct {
		harm func(*testing.T, string)
		why  string
	}{
		"flipped":       {rewrite(func(b []byte) []byte { b[500] ^= 1; return b }, false), "damaged"},
		"truncated":     {rewrite(func(b []byte) []byte { return b[:len(b)/2] }, false), "damaged"},
		"empty":         {rewrite(func([]byte) []byte { return nil }, false), "damaged"},
		"not Parquet":   {rewrite(func([]byte) []byte { return []byte("hello, world") }, true), "no Parquet"},
		"foreign":       {replace("other", mixedPlan(), all), "another run"},
		"unknown cell":  {replace("id", longer, games(2, 0, 5)), "cannot have"},
		"other columns": {replace("id", plain, all), "wrong columns"},
		"too large": {func(t *testing.T, path string) {
			must(t, os.Truncate(path, maxPartBytes+1))
		}, "larger than a part"},
		"renamed": {func(t *testing.T, path string) {
			must(t, os.Rename(path, strings.Replace(path, "000099_", "000999_", 1)))
		}, "renamed"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			add(t, open(t, dir), all)
			c.harm(t, files(dir)[0])
			s, said := New(dir, "id", mixedPlan()), ""
			s.Reject = func(_ string, why error) { said += why.Error() }
			must(t, errors.Join(s.Scan(t.Context()), s.Scan(t.Context())))
			if strings.Count(said, c.why) != 1 {
				t.Errorf("it said %q, want %q once", said, c.why)
			}
			lacks(t, s, all, all)
			add(t, s, all)
			holds(t, open(t, dir), all)
		})
	}
}

func TestValuesOutOfRangeAreRefused(t *testing.T) {
	dir, other := t.TempDir(), mixedPlan()
	other.Cells[0].Agents[1] = "stranger"
	add(t, New(dir, "id", other), games(0, 0, 20))
	err := open(t, dir).Read(t.Context(), games(0, 0, 20), func([]results.Row) { t.Error("rows were passed on") })
	if !usage.Is(err) || !strings.Contains(err.Error(), "stranger") {
		t.Errorf("got %v", err)
	}
}

func TestSlowGamesShareOnePart(t *testing.T) {
	dir := t.TempDir()
	writer, reader := open(t, dir), open(t, dir)
	for i := range int64(5) {
		writer.savedAt = time.Now().Add(-saveEvery)
		must(t, writer.Write(0, made(mixedPlan(), games(0, i, i+1)), nil))
		holds(t, reader, games(0, 0, i)) // from a part that is gone by now
		must(t, reader.Scan(t.Context()))
		lacks(t, reader, games(0, 0, 9), games(0, i+1, 9))
		clear(reader.ahead)
	}
	if len(files(dir)) != 1 {
		t.Errorf("got %v", files(dir))
	}
}

func TestFullDiskKeepsWhatWasSaved(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	s.savedAt = time.Time{}
	must(t, s.Write(0, made(mixedPlan(), games(0, 0, 10)), nil))
	s.WriteFile = func(string, []byte) error { return syscall.ENOSPC }
	must(t, s.Write(0, made(mixedPlan(), games(0, 10, 20)), nil))
	if err := s.Flush(); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v", err)
	}
	lacks(t, s, games(0, 0, 20), games(0, 10, 20))
	holds(t, open(t, dir), games(0, 0, 10))
}

func TestManyWritersAtOnce(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "games")
	var wg sync.WaitGroup
	for task := range int64(8) {
		wg.Go(func() {
			s, from := New(dir, "id", mixedPlan()), task/2*30 // each task runs twice
			for i := from; i < from+30; i += 10 {
				s.savedAt = time.Time{}
				if err := errors.Join(s.Scan(t.Context()), s.Write(1, made(mixedPlan(), games(1, i, i+10)), nil)); err != nil {
					t.Error(err)
				}
			}
		})
	}
	wg.Wait()
	holds(t, open(t, dir), games(1, 0, 120))

	s := New(dir, "id", mixedPlan())
	s.Only = []runner.Range{games(1, 30, 60)}
	must(t, s.Scan(t.Context()))
	lacks(t, s, games(1, 0, 120), games(1, 0, 30), games(1, 60, 120))
}

// FuzzPart gives the decoder files whose checksum would be right.
func FuzzPart(f *testing.F) {
	plan := mixedPlan()
	plan.Cells[1].Players = 3 // a small file that still has nulls
	table, b := newTable("id", plan), new(batch)
	moves := new(moveWriter)
	for _, r := range []runner.Range{games(0, 3, 12), games(1, 0, 9)} {
		b.add(table, r.Cell, made(plan, r))
		for _, row := range made(plan, r) {
			moves.addText(row.Moves)
		}
	}
	data, err := table.encode(b, moves)
	must(f, err)
	f.Add(slices.Clone(data))
	f.Fuzz(func(_ *testing.T, data []byte) {
		ranges, err := table.inspect(data)
		if err != nil {
			return
		}
		if moves := new(moveReader); moves.load(nil, data, 0) == nil {
			_, _ = moves.fill(make([]results.Row, runner.Games(ranges)), 0) // which must not panic
		}
		b, err := table.decode(data, ranges, 0, int(runner.Games(ranges)))
		if err != nil {
			return
		}
		for at, r := range pieces(ranges, 0, b.len()) {
			rows := make([]results.Row, r.To-r.From)
			b.get(table, at, r, rows)
			results.NewTally(table.layout(r.Cell)).Add(rows) // panics on a value out of range
		}
	})
}

func TestAStaleHandleIsAVanishedFile(t *testing.T) {
	dir := t.TempDir()
	add(t, open(t, dir), games(0, 0, 10))
	s := New(dir, "id", mixedPlan())
	plain, calls := s.open, 0
	s.open = func(path string, most int64) (*os.File, int64, error) {
		if calls++; calls%2 == 1 { // once in the scan, and once in the read
			return nil, 0, &os.PathError{Op: "read", Path: path, Err: syscall.ESTALE}
		}
		return plain(path, most)
	}
	must(t, s.Scan(t.Context()))
	holds(t, s, games(0, 0, 10))
}

func TestGamesComeInTheOrderThatTheyWereWrittenIn(t *testing.T) {
	dir := t.TempDir()
	s, want := open(t, dir), []runner.Range{games(1, 0, 4), games(1, 4, 6), games(0, 0, 3), games(1, 6, 9)}
	add(t, s, want[0])
	add(t, s, want[1:]...) // a part whose name comes first
	if got := open(t, dir).AsWritten(); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
