package runs

import (
	"encoding/json"
	"flag"
	"html"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/internal/experiments/match"
	"github.com/bluffsim/bluffsim/internal/run"
	"github.com/bluffsim/bluffsim/sim"
)

// fixture is a run as this format's first release made it. Every later release
// must open it, so once released it is never made again: a new format adds its own.
var fixture = filepath.Join("testdata", "format1")

var remake = flag.Bool("remake", false, "make the fixture of the current format again")

func remakeFixture(t *testing.T) {
	s := run.Spec{Command: run.Match, Game: "corgi-butt", Players: 3, Rules: map[string]any{"bones": "5"}, Agents: []string{"bluffer", "random:as==<b>"}, N: 60, Seed: 1}
	m := manifest(t, sim.Builtin(), s)
	m.Output = "table"
	must(t, os.RemoveAll(fixture))
	f, err := Create(filepath.Join(fixture, "run"), m, t.Logf)
	must(t, err)
	finish(t, f, sim.Builtin()).Close()
	must(t, os.WriteFile(filepath.Join(fixture, "games.csv"), []byte(csv(t, f, methods)), 0o666))
	for _, name := range []string{ReportFile, plotsDir, lockFile} {
		must(t, os.RemoveAll(f.path(name)))
	}
}

// TestFixtureOpens uses an empty catalog, so no change to a game or an agent can touch it.
func TestFixtureOpens(t *testing.T) {
	if *remake {
		remakeFixture(t)
	}
	dir, methods := t.TempDir(), Methods{run.Match: match.Method}
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join(fixture, "run"))))
	f := reopen(t, &Folder{Dir: dir})
	if csv(t, f, methods) != read(t, fixture, "games.csv") {
		t.Error("the export has changed")
	}
	o, err := f.Run(t.Context(), methods, run.Runner{ReadOnly: true})
	must(t, err)
	must(t, f.Save(t.Context(), new(sim.Catalog), o))

	var got, want map[string]any
	must(t, json.Unmarshal([]byte(read(t, dir, summaryFile)), &got))
	must(t, json.Unmarshal([]byte(read(t, fixture, "run", summaryFile)), &want))
	for _, key := range []string{"game", "players", "rules", "seed", "games", "digest", "agents", "seats", "endings", "metrics", "partial"} {
		if !agrees(got[key], want[key]) {
			t.Errorf("%s is %v, want %v", key, got[key], want[key])
		}
	}
	page, examples := html.UnescapeString(read(t, dir, ReportFile)), readExamples(filepath.Join(fixture, "run"))
	if len(examples) < 2 {
		t.Fatalf("%d examples", len(examples))
	}
	for _, e := range examples {
		if !strings.Contains(page, e.Story[len(e.Story)-1]) {
			t.Errorf("the report lacks %q", e.Title)
		}
	}
}

// agrees lets a later release add keys, and work out its intervals otherwise.
func agrees(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		got, _ := got.(map[string]any)
		for key := range want {
			if _, ok := got[key]; !ok || !strings.HasSuffix(key, "ci95") && !agrees(got[key], want[key]) {
				return false
			}
		}
		return true
	case []any:
		got, _ := got.([]any)
		return slices.EqualFunc(got, want, agrees)
	}
	return want != nil && reflect.DeepEqual(got, want)
}
