package folder

import (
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

// earlier returns a run as a release that lacked something began it.
func earlier(t *testing.T, catalog *sim.Catalog, lacking func(*sim.Cell)) blueprint {
	return planned(t, catalog, withoutMoves(spec("own", "random")), lacking)
}

func withoutMoves(s runner.Spec) runner.Spec {
	s.NoMoves = true
	return s
}

func TestALaterReleaseMayAddARuleOrAParameter(t *testing.T) {
	f := interrupt(t, create(t, earlier(t, with(nil), func(c *sim.Cell) { delete(c.Rules, "cats") })), with(nil))
	later := with(func(a *agents.Spec) { a.Params = []engine.Param{{Name: "style", Default: "plain"}} })
	_, err := record(t, finish(t, f, later), 0)
	must(t, err)
}

func TestALaterReleaseMayAddAMetric(t *testing.T) {
	catalog := with(nil)
	now := finish(t, create(t, planned(t, catalog, spec("own", "random"))), catalog)
	f := create(t, earlier(t, catalog, func(c *sim.Cell) { c.Metrics = slices.Delete(c.Metrics, 1, 2) }))
	for index := range f.Spec.N {
		g, err := now.Game(t.Context(), 0, index)
		must(t, err)
		g.Metrics = slices.Delete(g.Metrics, 1, 2)
		must(t, f.Games.Write(0, []results.Row{g.Row}, nil))
	}
	must(t, f.Games.Flush())

	f = finish(t, reopen(t, f), catalog)
	if read(t, f.Dir, examplesFile) != read(t, now.Dir, examplesFile) {
		t.Error("the examples were not played again")
	}
	_, err := record(t, f, 199)
	must(t, err)

	// The run goes on with the metrics that it began with.
	for _, folder := range []*Folder{f, now} {
		must(t, folder.Extend(210))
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
	refused(t, gone.Extend(300), "other metrics")
}

func TestAnExtensionCanBeTakenBack(t *testing.T) {
	catalog := with(nil)
	start := func() *Folder { return finish(t, create(t, planned(t, catalog, spec("own", "random"))), catalog) }
	f := start()
	must(t, f.Extend(1e9))
	must(t, f.commit())
	f = reopen(t, f)
	f.Methods = nil
	if o, err := f.Run(t.Context(), runner.Runner{ReadOnly: true}); err != nil || !o.Unfinished {
		t.Error("the finding of 200 games passed for that of a billion", err)
	}
	f.Methods = methods
	refused(t, f.Extend(199), "has reached 200")
	must(t, f.Extend(200))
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
	whole := finish(t, create(t, planned(t, old, s)), old)
	resumed := finish(t, interrupt(t, create(t, planned(t, old, s)), old), later)
	repeated := finish(t, create(t, planned(t, later, *resumed.Repeatable(later, nil))), later)
	if want := rows(t, whole); rows(t, resumed) != want || rows(t, repeated) != want {
		t.Errorf("resumed, or repeated as %q, it has other games", repeated.Spec.Agents)
	}
	if !strings.Contains(read(t, resumed.Dir, ReportFile), "revision=1") || strings.Contains(read(t, whole.Dir, ReportFile), "revision=1") {
		t.Error("only the later release's report must give the revision")
	}
}
