package folder

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/experiments/match"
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

var methods = Methods{runner.Match: plain}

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

func manifest(t testing.TB, catalog *sim.Catalog, s runner.Spec) *Manifest {
	t.Helper()
	plan, err := plain.Plan(t.Context(), catalog, s)
	must(t, err)
	m, err := NewManifest(catalog, plain, plan)
	must(t, err)
	return m
}

func create(t *testing.T, m *Manifest) *Folder {
	t.Helper()
	f, err := Create(t.TempDir(), m, t.Logf)
	must(t, err)
	t.Cleanup(f.Close)
	return f
}

// reopen is what another process would do, after this one has ended.
func reopen(t *testing.T, f *Folder) *Folder {
	t.Helper()
	f.Close()
	f, err := Open(f.Dir, t.Logf)
	must(t, err)
	t.Cleanup(f.Close)
	must(t, f.Acquire(t.Context()))
	return f
}

// play runs and saves, as the command line does.
func play(ctx context.Context, t *testing.T, f *Folder, run runner.Runner) (*Outcome, error) {
	t.Helper()
	o, err := f.Run(ctx, methods, run)
	if o != nil {
		must(t, f.Save(ctx, run.Catalog, o))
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

func csv(t *testing.T, f *Folder, methods Methods) string {
	t.Helper()
	var out bytes.Buffer
	must(t, f.ExportCSV(t.Context(), methods, &out))
	return out.String()
}

func same(t *testing.T, got, want *Folder) {
	t.Helper()
	for _, name := range []string{summaryFile, examplesFile, ReportFile} {
		if read(t, got.Dir, name) != read(t, want.Dir, name) {
			t.Errorf("%s differs from that of the unbroken run", name)
		}
	}
	if csv(t, got, methods) != csv(t, want, methods) {
		t.Error("the export differs from that of the unbroken run")
	}
}
