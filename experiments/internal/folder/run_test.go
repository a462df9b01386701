package folder

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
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
	start := func() *Folder { return create(t, manifest(t, catalog, spec("own", "random", "random"))) }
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
		other := finish(t, create(t, manifest(t, catalog, spec("random", "own", "random"))), catalog)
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
					task, failure := Open(f.Dir, t.Logf)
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
			m := manifest(t, catalog, whole.Spec)
			m.Shard = runner.Shard{Index: i + 1, Count: 3}
			dirs = append(dirs, finish(t, create(t, m), catalog).Dir)
		}
		f, err := Merge(t.Context(), methods, dirs, t.TempDir(), t.Logf)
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
	f := create(t, manifest(t, sim.Builtin(), spec("random")))
	second, err := Open(f.Dir, t.Logf)
	must(t, err)
	if err := second.Acquire(t.Context()); err == nil || !strings.Contains(err.Error(), "another process") {
		t.Errorf("got %v", err)
	}
	f.Close()
	must(t, second.Acquire(t.Context()))
	second.Close()
}

func TestNothingIsWrittenThroughLinks(t *testing.T) {
	f := create(t, manifest(t, sim.Builtin(), spec("random")))
	if f.Close(); os.Symlink(t.TempDir(), f.path(plotsDir)) != nil {
		t.Skip("no links here")
	}
	refused(t, f.Lock(), "is a link")
}

func TestOtherRevisionsOpenButDoNotPlay(t *testing.T) {
	old, improved := with(nil), with(func(a *agents.Spec) { a.Revision++ })
	m := manifest(t, old, spec("own", "random"))
	m.Version = "v0.0.7"
	f := interrupt(t, create(t, m), old)
	_, err := play(t.Context(), t, f, runner.Runner{Catalog: improved})
	refused(t, err, "bluffsim v0.0.7 with revision 1 of the agent own")

	f = reopen(t, finish(t, f, old))
	summary, page, rows := read(t, f.Dir, summaryFile), read(t, f.Dir, ReportFile), csv(t, f, methods)
	refused(t, f.Extend(methods, improved, 300), "v0.0.7")
	refused(t, f.ExportRecords(t.Context(), methods, improved, 1, io.Discard), "v0.0.7")
	if reopen(t, f).Close(); f.Spec.N != 200 {
		t.Errorf("a refused extension left n at %d", f.Spec.N)
	}

	later := plain
	later.Revision++
	for _, methods := range []Methods{methods, {runner.Match: later}, {}} {
		f = reopen(t, f)
		o, err := f.Run(t.Context(), methods, runner.Runner{Catalog: improved})
		must(t, errors.Join(err, os.Remove(f.path(summaryFile)), os.Remove(f.path(ReportFile))))
		must(t, f.Save(t.Context(), new(sim.Catalog), o))
		if read(t, f.Dir, summaryFile) != summary || read(t, f.Dir, ReportFile) != page || csv(t, f, methods) != rows {
			t.Error("a later release shows another result")
		}
	}

	m = manifest(t, improved, spec("own", "random"))
	_, err = Merge(t.Context(), methods, []string{f.Dir, create(t, m).Dir}, t.TempDir(), t.Logf)
	refused(t, err, "different revisions")
}

func TestAChangedAgentFailsTheHash(t *testing.T) {
	f := finish(t, create(t, manifest(t, with(nil), spec("own", "random"))), with(nil))
	changed := with(func(a *agents.Spec) {
		a.New = func(*engine.Game, engine.Values) (agents.Agent, error) {
			return agents.Func(func(v engine.View, _ *engine.Rand) engine.Move { return v.MoveAt(0) }), nil
		}
	})
	g, err := f.Game(t.Context(), 0, 7)
	must(t, err)
	if _, err := f.Record(t.Context(), changed, g); err == nil || !strings.Contains(err.Error(), "came out differently") {
		t.Errorf("got %v", err)
	}
}

func TestBotsAreRecordedAndNeverRun(t *testing.T) {
	catalog, s := with(func(a *agents.Spec) { a.Outside = true }), spec("own", "random")
	s.Bots = []string{"own=./bot"}
	f := interrupt(t, create(t, manifest(t, catalog, s)), catalog)
	_, err := play(t.Context(), t, f, runner.Runner{Catalog: sim.Builtin()})
	refused(t, err, "give --bot again")
	var out strings.Builder
	must(t, finish(t, f, catalog).ExportRecords(t.Context(), methods, new(sim.Catalog), 3, &out))
	if n := strings.Count(out.String(), `"moves":["place`); n != 200 {
		t.Errorf("got %d records", n)
	}
}

func TestFilesAreFoundAndChecked(t *testing.T) {
	catalog := with(func(a *agents.Spec) {
		random := a.New
		a.Params = []engine.Param{{Name: "file", Default: "", File: true}}
		a.New = func(g *engine.Game, params engine.Values) (agents.Agent, error) {
			if _, err := os.Stat(params.Text("file")); err != nil {
				return nil, err
			}
			return random(g, params)
		}
	})
	home := t.TempDir()
	t.Chdir(home)
	must(t, os.WriteFile("policy", []byte("one"), 0o666))
	s := spec("own:file=policy", "random")
	whole, f := finish(t, create(t, manifest(t, catalog, s)), catalog), interrupt(t, create(t, manifest(t, catalog, s)), catalog)

	t.Chdir(t.TempDir())
	must(t, os.WriteFile("policy", []byte("a namesake"), 0o666))
	same(t, finish(t, f, catalog), whole)
	must(t, os.WriteFile(filepath.Join(home, "policy"), []byte("two"), 0o666))
	refused(t, f.Extend(methods, catalog, 300), "has changed")
}

func TestPickFindsTheExtremes(t *testing.T) {
	s := spec("random")
	s.Record = true
	f := finish(t, create(t, manifest(t, sim.Builtin(), s)), sim.Builtin())
	var lengths []int
	for index := range s.N {
		g, err := f.Game(t.Context(), 0, index)
		must(t, err)
		lengths = append(lengths, strings.Count(g.Moves, "\n")+1)
	}
	for least, length := range map[bool]int{false: slices.Max(lengths), true: slices.Min(lengths)} {
		g, value, err := f.Pick(t.Context(), methods, -1, Extreme{Metric: "moves", Least: least})
		if err != nil || int(g.Index) != slices.Index(lengths, length) || value != float64(length) {
			t.Errorf("least %v: game %d with %v moves, want the first with %d (%v)", least, g.Index, value, length, err)
		}
	}
}
