package folder

import (
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// earlier returns a run's manifest as a release that lacked something wrote it.
func earlier(t *testing.T, catalog *sim.Catalog, lacking func(*sim.Cell)) *Manifest {
	t.Helper()
	plan, err := plain.Plan(t.Context(), catalog, spec("own", "random"))
	must(t, err)
	lacking(&plan.Cells[0])
	m, err := NewManifest(catalog, plain, plan)
	must(t, err)
	return m
}

func TestALaterReleaseMayAddARuleOrAParameter(t *testing.T) {
	f := interrupt(t, create(t, earlier(t, with(nil), func(c *sim.Cell) { delete(c.Rules, "cats") })), with(nil))
	later := with(func(a *agents.Spec) { a.Params = []engine.Param{{Name: "style", Default: "plain"}} })
	must(t, finish(t, f, later).ExportRecords(t.Context(), methods, later, 1, io.Discard))
}

func TestALaterReleaseMayAddAMetric(t *testing.T) {
	catalog := with(nil)
	now := finish(t, create(t, manifest(t, catalog, spec("own", "random"))), catalog)
	f := create(t, earlier(t, catalog, func(c *sim.Cell) { c.Metrics = slices.Delete(c.Metrics, 1, 2) }))
	for index := range f.Spec.N {
		g, err := now.Game(t.Context(), 0, index)
		must(t, err)
		g.Metrics = slices.Delete(g.Metrics, 1, 2)
		must(t, f.Games.Write(0, []results.Row{g.Row}))
	}
	must(t, f.Games.Flush())

	f = finish(t, reopen(t, f), catalog)
	if read(t, f.Dir, examplesFile) != read(t, now.Dir, examplesFile) {
		t.Error("the examples were not played again")
	}
	must(t, f.ExportRecords(t.Context(), methods, catalog, 1, io.Discard))

	// The run goes on with the metrics that it began with.
	for _, folder := range []*Folder{f, now} {
		must(t, folder.Extend(methods, catalog, 210))
		finish(t, folder, catalog)
	}
	got, err := f.Game(t.Context(), 0, 209)
	must(t, err)
	want, err := now.Game(t.Context(), 0, 209)
	must(t, err)
	if !slices.Equal(got.Metrics, slices.Delete(want.Metrics, 1, 2)) {
		t.Errorf("the added game counts %v", got.Metrics)
	}

	gone := create(t, earlier(t, catalog, func(c *sim.Cell) { c.Metrics[1].Name = "gone" }))
	refused(t, gone.Extend(methods, catalog, 300), "other metrics")
}

func TestUnknownKeysArePassedOver(t *testing.T) {
	_, err := parseManifest([]byte(strings.ReplaceAll(read(t, fixture, "match", manifestFile), `"seed":`, `"later": [{}], "seed":`)))
	must(t, err)
}

func TestAnExtensionCanBeTakenBack(t *testing.T) {
	catalog := with(nil)
	start := func() *Folder { return finish(t, create(t, manifest(t, catalog, spec("own", "random"))), catalog) }
	f := start()
	must(t, f.Extend(methods, catalog, 1e9))
	must(t, f.commit())
	f = reopen(t, f)
	if o, err := f.Run(t.Context(), Methods{}, runner.Runner{ReadOnly: true}); err != nil || !o.Unfinished {
		t.Error("the finding of 200 games passed for that of a billion", err)
	}
	refused(t, f.Extend(methods, catalog, 199), "has reached 200")
	must(t, f.Extend(methods, catalog, 200))
	same(t, finish(t, f, catalog), start())
}

func TestThingsInTheWayAreBadInput(t *testing.T) {
	for _, name := range []string{gamesDir, plotsDir, summaryFile, lockFile} {
		f := &Folder{Dir: t.TempDir()}
		if strings.Contains(name, ".") {
			must(t, os.Mkdir(f.path(name), 0o777))
		} else {
			must(t, os.WriteFile(f.path(name), nil, 0o666))
		}
		refused(t, f.Lock(), "in the way")
	}
}

func TestALaterReleaseRepeatsARunWithItsRevisions(t *testing.T) {
	var first agents.Spec
	old := with(func(a *agents.Spec) { first = *a })
	later := with(func(a *agents.Spec) {
		a.Revision, a.Earlier = 2, []agents.Spec{first}
		a.New = func(*engine.Game, engine.Values) (agents.Agent, error) {
			return agents.Func(func(v engine.View, _ *engine.Rand) engine.Move { return v.MoveAt(0) }), nil
		}
	})
	s := spec("own", "own:noise=0.1:as=other", "random")
	whole := finish(t, create(t, manifest(t, old, s)), old)
	resumed := finish(t, interrupt(t, create(t, manifest(t, old, s)), old), later)
	repeated := finish(t, create(t, manifest(t, later, *resumed.Repeatable(later))), later)
	if want := csv(t, whole, methods); csv(t, resumed, methods) != want || csv(t, repeated, methods) != want {
		t.Errorf("resumed, or repeated as %q, it has other games", repeated.Spec.Agents)
	}
	if !strings.Contains(read(t, resumed.Dir, ReportFile), "revision=1") || strings.Contains(read(t, whole.Dir, ReportFile), "revision=1") {
		t.Error("only the later release's report must give the revision")
	}
}
