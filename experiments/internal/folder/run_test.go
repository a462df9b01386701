package folder

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/manifest"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/sim"
)

// with returns the built-in catalog and the agent "own", which plays at random
// unless it is changed.
func with(change func(*agents.Spec)) *sim.Catalog {
	own := agents.Spec{Name: "own", Revision: 1, New: func(*engine.Game, engine.Values) (agents.Agent, error) {
		return agents.Func(func(v engine.View, r *engine.Rand) engine.Move { return engine.RandomMove(v, r) }), nil
	}}
	if change != nil {
		change(&own)
	}
	catalog := sim.Builtin()
	catalog.AddAgent(own)
	return catalog
}

// stopper is a Progress that interrupts the run after some games.
type stopper struct {
	left int64
	stop func()
}

func (*stopper) Begin(int, int64) {}
func (s *stopper) Played(games int64) {
	if s.left -= games; s.left <= 0 {
		s.stop()
	}
}

func interrupt(t *testing.T, f *Folder, catalog *sim.Catalog) *Folder {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	o, err := play(ctx, t, f, runner.Runner{Catalog: catalog, Progress: &stopper{20, stop}})
	if !errors.Is(err, context.Canceled) || !o.Unfinished || !strings.Contains(read(t, f.Dir, summaryFile), `"partial": true`) {
		t.Fatalf("no partial result was saved: %v", err)
	}
	return reopen(t, f)
}

func TestResumeGivesTheSameBytes(t *testing.T) {
	catalog := with(nil)
	start := func() *Folder { return create(t, planned(t, catalog, spec("own", "random", "random"))) }
	whole := finish(t, start(), catalog)

	t.Run("interrupted twice", func(t *testing.T) {
		same(t, finish(t, interrupt(t, interrupt(t, start(), catalog), catalog), catalog), whole)
	})
	t.Run("full disk", func(t *testing.T) {
		f := interrupt(t, start(), catalog)
		f.Games.WriteFile = func(string, []byte) error { return syscall.ENOSPC }
		if o, err := play(t.Context(), t, f, runner.Runner{Catalog: catalog}); !errors.Is(err, syscall.ENOSPC) || !o.Unfinished {
			t.Errorf("got %v", err)
		}
		same(t, finish(t, reopen(t, f), catalog), whole)
	})
	t.Run("damaged and foreign parts", func(t *testing.T) {
		f := finish(t, interrupt(t, start(), catalog), catalog)
		parts, _ := filepath.Glob(f.path("games/*"))
		must(t, os.Truncate(parts[0], 100))
		other := finish(t, create(t, planned(t, catalog, spec("random", "own", "random"))), catalog)
		must(t, os.CopyFS(f.path(gamesDir), os.DirFS(other.path(gamesDir))))
		same(t, finish(t, reopen(t, f), catalog), whole)
		if aside, _ := os.ReadDir(f.path(asideDir)); len(aside) != 2 {
			t.Errorf("set aside: %v", aside)
		}
	})
	t.Run("played by tasks, one of them twice", func(t *testing.T) {
		f := start()
		_, err := play(t.Context(), t, f, runner.Runner{Catalog: catalog, Progress: &stopper{1, func() { t.Error("it played here") }},
			Dispatch: func(ctx context.Context, _ int, missing []runner.Range) (err error) {
				for _, shard := range []runner.Shard{{Index: 2, Count: 2}, {Index: 2, Count: 3}, {Index: 1, Count: 2}} {
					task, failure := Open(f.Dir, f.Program)
					must(t, failure)
					err = errors.Join(err, (&runner.Runner{Catalog: catalog, Archive: task.Games}).Fill(ctx, &task.Plan, shard.Cut(&task.Plan, missing)))
				}
				return err
			}})
		must(t, err)
		same(t, f, whole)
	})
	t.Run("merged without a catalog", func(t *testing.T) {
		var dirs []string
		for i := range 3 {
			m := planned(t, catalog, whole.Spec)
			m.Shard = runner.Shard{Index: i + 1, Count: 3}
			dirs = append(dirs, finish(t, create(t, m), catalog).Dir)
		}
		f, err := Merge(t.Context(), dirs, t.TempDir(), program(t, new(sim.Catalog)))
		must(t, err)
		defer f.Close()
		same(t, finish(t, f, new(sim.Catalog)), whole)
	})
	t.Run("interrupted while reading", func(t *testing.T) {
		f := reopen(t, finish(t, start(), catalog))
		ctx, stop := context.WithCancel(t.Context())
		stop()
		if _, err := play(ctx, t, f, runner.Runner{Catalog: catalog}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		same(t, f, whole)
	})
}

func TestOneProcessHoldsTheLock(t *testing.T) {
	f := create(t, planned(t, sim.Builtin(), spec("random")))
	second, err := Open(f.Dir, f.Program)
	must(t, err)
	if err := second.Acquire(t.Context()); err == nil || !strings.Contains(err.Error(), "another process") {
		t.Errorf("got %v", err)
	}
	f.Close()
	must(t, second.Acquire(t.Context()))
	second.Close()
}

func TestNothingIsWrittenThroughLinks(t *testing.T) {
	f := create(t, planned(t, sim.Builtin(), spec("random")))
	if f.Close(); os.Symlink(t.TempDir(), f.path(plotsDir)) != nil {
		t.Skip("no links here")
	}
	refused(t, f.Lock(), "is a link")
}

func TestOtherRevisionsOpenButDoNotPlay(t *testing.T) {
	old, improved := with(nil), with(func(a *agents.Spec) { a.Revision++ })
	m := planned(t, old, spec("own", "random"))
	m.Version = "v0.0.7"
	f := interrupt(t, create(t, m), old)
	_, err := play(t.Context(), t, f, runner.Runner{Catalog: improved})
	refused(t, err, "the agent own has changed since the run was made: it had revision 1 in bluffsim v0.0.7")
	refused(t, err, "report, replay and export still work")

	f = reopen(t, finish(t, f, old))
	summary, page, games := read(t, f.Dir, summaryFile), read(t, f.Dir, ReportFile), rows(t, f)
	refused(t, using(f, improved).Extend(300), "v0.0.7")
	if f = reopen(t, f); f.Spec.N != 200 {
		t.Errorf("a refused extension left n at %d", f.Spec.N)
	}

	later := plain
	later.Revision++
	for _, methods := range []manifest.Methods{methods, {runner.Match: later}, {}} {
		f = using(reopen(t, f), improved)
		f.Methods = methods
		o, err := f.Run(t.Context(), runner.Runner{})
		must(t, errors.Join(err, os.Remove(f.path(summaryFile)), os.Remove(f.path(ReportFile))))
		must(t, using(f, new(sim.Catalog)).Save(t.Context(), o))
		if read(t, f.Dir, summaryFile) != summary || read(t, f.Dir, ReportFile) != page || rows(t, f) != games {
			t.Error("a later release shows another result")
		}
	}

	other := create(t, planned(t, improved, spec("own", "random")))
	_, err = Merge(t.Context(), []string{f.Dir, other.Dir}, t.TempDir(), program(t, old))
	refused(t, err, "different revisions")
}

func TestStoredMovesNeedNoAgentOrGame(t *testing.T) {
	s := spec("own", "random")
	s.N = 10
	stored := using(finish(t, create(t, planned(t, with(nil), s)), with(nil)), new(sim.Catalog))
	seeded := finish(t, create(t, planned(t, with(nil), withoutMoves(s))), with(nil))
	for index := range s.N {
		got, err := record(t, stored, index)
		must(t, err)
		if want, err := record(t, seeded, index); err != nil || len(got.Moves) == 0 || !reflect.DeepEqual(got, want) {
			t.Errorf("stored is %v, and played again %v (%v)", got, want, err)
		}
	}

	_, err := record(t, using(seeded, with(func(a *agents.Spec) { a.Revision++ })), 7)
	refused(t, err, "holds its results but no moves")
	changed := with(func(a *agents.Spec) {
		a.New = func(*engine.Game, engine.Values) (agents.Agent, error) {
			return agents.Func(func(v engine.View, _ *engine.Rand) engine.Move { return v.MoveAt(0) }), nil
		}
	})
	if _, err := record(t, using(seeded, changed), 7); err == nil || !strings.Contains(err.Error(), "came out differently") {
		t.Errorf("got %v", err)
	}
}

func TestBotsAreAlwaysRecordedAndNeverRun(t *testing.T) {
	catalog, s := with(func(a *agents.Spec) { a.Outside = true }), withoutMoves(spec("own", "random"))
	s.Bots = []string{"own=./bot"}
	f := interrupt(t, create(t, planned(t, catalog, s)), catalog)
	_, err := play(t.Context(), t, f, runner.Runner{Catalog: sim.Builtin()})
	refused(t, err, "give bot again")
	using(finish(t, f, catalog), new(sim.Catalog))
	for _, index := range []int64{0, 199} {
		if r, err := record(t, f, index); err != nil || !strings.HasPrefix(r.Moves[0], "place") {
			t.Errorf("game %d is %v (%v)", index, r, err)
		}
	}
}

func TestPickFindsTheExtremes(t *testing.T) {
	s := spec("random")
	f := finish(t, create(t, planned(t, sim.Builtin(), s)), sim.Builtin())
	var lengths []int
	for index := range s.N {
		g, err := f.Game(t.Context(), 0, index)
		must(t, err)
		lengths = append(lengths, strings.Count(g.Moves, "\n")+1)
	}
	for least, length := range map[bool]int{false: slices.Max(lengths), true: slices.Min(lengths)} {
		g, value, err := f.Pick(t.Context(), -1, Extreme{Metric: "moves", Least: least})
		if err != nil || int(g.Index) != slices.Index(lengths, length) || value != float64(length) {
			t.Errorf("least %v: game %d with %v moves, want the first with %d (%v)", least, g.Index, value, length, err)
		}
	}
}
