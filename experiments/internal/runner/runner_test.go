package runner_test

import (
	"context"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A shelf is an Archive of one cell, in memory.
type shelf struct {
	rows    map[int64]results.Row
	written int
}

func (s *shelf) Missing(r runner.Range) (gaps []runner.Range) {
	for i := r.From; i < r.To; i++ {
		if _, ok := s.rows[i]; ok {
			continue
		}
		if n := len(gaps); n > 0 && gaps[n-1].To == i {
			gaps[n-1].To++
		} else {
			gaps = append(gaps, runner.Range{From: i, To: i + 1})
		}
	}
	return gaps
}

func (s *shelf) Read(_ context.Context, r runner.Range, each func([]results.Row)) error {
	for i := r.From; i < r.To; i++ {
		each([]results.Row{s.rows[i]})
	}
	return nil
}

func (s *shelf) Write(_ int, rows []results.Row, _ *runner.Moves) error {
	if s.rows == nil {
		s.rows = map[int64]results.Row{}
	}
	for _, row := range rows {
		row.Metrics = slices.Clone(row.Metrics)
		s.rows[row.Index] = row
		s.written++
	}
	return nil
}

func (s *shelf) Flush() error { return nil }

var mixed = runner.Spec{Game: "corgi-butt", Players: 3, Agents: []string{"greedy:noise=0.1", "random"}, N: 1001, Seed: 7}

func TestWorkersChangeNothing(t *testing.T) {
	want := play(t, runner.Runner{Workers: 1}, mixed)
	for _, workers := range []int{2, 17} {
		if got := play(t, runner.Runner{Workers: workers}, mixed); !reflect.DeepEqual(got, want) {
			t.Errorf("%d workers: got %+v, want %+v", workers, got, want)
		}
	}
}

func TestAnyGameAlone(t *testing.T) {
	rows := rowsOf(t, runner.Runner{Workers: 2}, mixed)
	cell, err := runner.NewCell(sim.Builtin(), mixed.Setup())
	if err != nil {
		t.Fatal(err)
	}
	session, err := sim.NewSession(t.Context(), sim.Builtin(), &cell)
	if err != nil {
		t.Fatal(err)
	}
	for _, index := range []int64{1000, 3, 500} {
		var row results.Row
		if err := session.Run(index, &row); err != nil || !reflect.DeepEqual(row, rows[index]) {
			t.Errorf("game %d: %v\ngot  %+v\nwant %+v", index, err, row, rows[index])
		}
	}
	var row results.Row
	if n := testing.AllocsPerRun(20, func() { err = session.Run(3, &row) }); n > 0 || err != nil {
		t.Errorf("a game allocates %v times: %v", n, err)
	}
}

func TestInterruptedRunsGoOn(t *testing.T) {
	long := mixed
	long.N = 30_000
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	archive := new(shelf)
	f, err := try(ctx, t, runner.Runner{Workers: 3, Archive: archive, Watch: func(_ int, rows []results.Row) {
		if rows[len(rows)-1].Index >= 100 {
			interrupt()
		}
	}}, long)
	if gaps := archive.Missing(runner.Range{To: long.N}); !errors.Is(err, context.Canceled) || !f.Partial || len(gaps) != 1 {
		t.Fatalf("error %v, partial %v, missing %v; want the start of the run", err, f.Partial, gaps)
	}

	delete(archive.rows, 50)
	if f := play(t, runner.Runner{Archive: archive, ReadOnly: true}, mixed); !f.Partial || archive.rows[50].Hash != 0 {
		t.Error("a read-only run with a gap is not partial, or played")
	}
	got, want := play(t, runner.Runner{Workers: 2, Archive: archive}, mixed), play(t, runner.Runner{}, mixed)
	if !reflect.DeepEqual(got, want) || archive.written != len(archive.rows)+1 {
		t.Errorf("wrote %d rows for %d games\ngot  %+v\nwant %+v", archive.written, len(archive.rows), got, want)
	}
}

// withAgent returns the catalog with an agent "mine".
func withAgent(move agents.Func) *sim.Catalog {
	c := sim.Builtin()
	c.AddAgent(agents.Spec{Name: "mine", New: func(*engine.Game, engine.Values) (agents.Agent, error) { return move, nil }})
	return c
}

func rarely(fail func() engine.Move) *sim.Catalog {
	return withAgent(func(v engine.View, r *engine.Rand) engine.Move {
		if r.Below(3000) == 0 {
			return fail()
		}
		return engine.RandomMove(v, r)
	})
}

func TestTheFirstFaultStopsTheRun(t *testing.T) {
	spec := runner.Spec{Game: "corgi-butt", Agents: []string{"random", "mine"}, N: 1e6}
	for want, catalog := range map[string]*sim.Catalog{
		`panicked at \S+runner_test.go:\d+: oops$`:     rarely(func() engine.Move { panic("oops") }),
		`played the illegal move .*0xffffffffffffffff`: rarely(func() engine.Move { return 1<<64 - 1 }),
	} {
		var first string
		for _, workers := range []int{1, 17} {
			archive := new(shelf)
			f, err := try(t.Context(), t, runner.Runner{Catalog: catalog, Workers: workers, Archive: archive}, spec)
			fault, ok := errors.AsType[*sim.Fault](err)
			if !ok || !regexp.MustCompile(`^agent mine in seat \d failed in game \d+, at move \d+: it `+want).MatchString(err.Error()) {
				t.Fatalf("got %v, want %s", err, want)
			}
			if !f.Partial || fault.Game == 0 || int64(len(archive.rows)) != fault.Game {
				t.Errorf("%d games are kept before game %d", len(archive.rows), fault.Game)
			}
			if first != "" && err.Error() != first {
				t.Errorf("one worker: %s\n17 workers: %v", first, err)
			}
			first = err.Error()
		}
	}
}

func TestAForfeitLosesTheGame(t *testing.T) {
	spec := runner.Spec{Game: "corgi-butt", Players: 4, Agents: []string{"random", "mine"}, N: 8, Forfeit: true}
	var rows []results.Row
	catalog := withAgent(func(engine.View, *engine.Rand) engine.Move { panic("oops") })
	f := play(t, runner.Runner{Catalog: catalog, Watch: keep(&rows)}, spec)
	for _, row := range rows {
		if row.Lineup[row.Forfeits.At(0)] != 1 || row.Winners == 0 || row.Winners&row.Forfeits != 0 {
			t.Errorf("got %+v", row)
		}
	}
	if warnings := strings.Join(f.Warnings, " "); f.Partial || !strings.Contains(warnings, "mine forfeited 8 games") {
		t.Errorf("partial %v: %s", f.Partial, warnings)
	}
}
