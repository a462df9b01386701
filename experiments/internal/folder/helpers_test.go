package folder

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/experiments/internal/manifest"
	"github.com/bluffsim/bluffsim/experiments/internal/replay"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/internal/inputs"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// plain is a match that draws nothing, which would take most of the tests' time.
var plain = func() runner.Method {
	m := (match.Config{}).Job().Method
	m.New = func(p *runner.Plan) (runner.Experiment, error) {
		e, err := (match.Config{}).Job().Method.New(p)
		return undrawn{e}, err
	}
	return m
}()

type undrawn struct{ runner.Experiment }

func (u undrawn) Conclude(tallies []*results.Tally) *results.Finding {
	f := u.Experiment.Conclude(tallies)
	f.Charts = nil
	return f
}

var methods = manifest.Methods{runner.Match: plain}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err error, words string) {
	t.Helper()
	if !usage.Is(err) || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want bad input with %q", err, words)
	}
}

func spec(agents ...string) runner.Spec {
	return runner.Spec{Command: runner.Match, Game: "corgi-butt", Agents: agents, N: 200, Seed: 1<<64 - 1}
}

// A blueprint is a run that is about to start.
type blueprint struct {
	*manifest.Manifest
	catalog *sim.Catalog
}

func planned(t testing.TB, catalog *sim.Catalog, s runner.Spec, changes ...func(*sim.Cell)) blueprint {
	t.Helper()
	files := new(inputs.Set)
	t.Cleanup(files.Close)
	catalog = catalog.WithFiles(files)
	plan, err := match.Config{Setup: s.Setup(), Games: s.N}.Job().Plan(catalog)
	must(t, err)
	plan.Spec.Bots = s.Bots
	must(t, plan.Check(catalog))
	for _, change := range changes {
		change(&plan.Cells[0])
	}
	m, err := manifest.New(plain, plan, files.List())
	must(t, err)
	return blueprint{m, catalog}
}

func program(t testing.TB, catalog *sim.Catalog) Program { return Program{catalog, methods, t.Logf} }

func create(t *testing.T, b blueprint) *Folder {
	t.Helper()
	f, err := Create(t.TempDir(), b.Manifest, program(t, b.catalog))
	must(t, err)
	t.Cleanup(f.Close)
	return f
}

func open(t *testing.T, dir string, p Program) *Folder {
	t.Helper()
	f, err := Open(dir, p)
	must(t, err)
	t.Cleanup(f.Close)
	must(t, f.Acquire(t.Context()))
	return f
}

// reopen is what another process would do, after this one has ended.
func reopen(t *testing.T, f *Folder) *Folder {
	t.Helper()
	f.Close()
	return open(t, f.Dir, f.Program)
}

// using hands the run to a program with another catalog.
func using(f *Folder, catalog *sim.Catalog) *Folder {
	f.Catalog = catalog.WithFiles(f.Catalog.Files())
	return f
}

// play runs and saves, as the command line does.
func play(ctx context.Context, t *testing.T, f *Folder, run runner.Runner) (*Outcome, error) {
	t.Helper()
	if run.Catalog != nil {
		using(f, run.Catalog)
	}
	o, err := f.Run(ctx, run)
	if o != nil {
		must(t, f.Save(ctx, o))
	}
	return o, err
}

func finish(t *testing.T, f *Folder, catalog *sim.Catalog) *Folder {
	t.Helper()
	o, err := play(t.Context(), t, f, runner.Runner{Catalog: catalog, Workers: 2})
	if err != nil || o.Unfinished {
		t.Fatalf("it did not finish: %v", err)
	}
	return f
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(text)
}

// rows writes out the games that a run counts, with their moves.
func rows(t *testing.T, f *Folder) string {
	t.Helper()
	var out strings.Builder
	f.Games.WithMoves = true
	must(t, f.Each(t.Context(), func(cell int, rows []results.Row) {
		for _, r := range rows {
			fmt.Fprintln(&out, cell, r.Index, r.Hash, r.Lineup, r.Winners, r.Scores, r.Metrics, r.Moves)
		}
	}))
	return out.String()
}

// record returns a game of a run's first cell with its moves.
func record(t *testing.T, f *Folder, index int64) (*replay.Record, error) {
	t.Helper()
	g, err := f.Game(t.Context(), 0, index)
	must(t, err)
	r := f.Replayer()
	defer func() { must(t, r.Close()) }()
	return r.Record(t.Context(), g)
}

func same(t *testing.T, got, want *Folder) {
	t.Helper()
	for _, name := range []string{summaryFile, examplesFile, ReportFile} {
		if read(t, got.Dir, name) != read(t, want.Dir, name) {
			t.Errorf("%s differs from that of the unbroken run", name)
		}
	}
	if rows(t, got) != rows(t, want) {
		t.Error("the games differ from those of the unbroken run")
	}
}
