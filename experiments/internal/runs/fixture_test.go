package runs

import (
	"encoding/json"
	"errors"
	"flag"
	"html"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/experiments/balance"
	"github.com/bluffsim/bluffsim/experiments/compare"
	"github.com/bluffsim/bluffsim/experiments/internal/run"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/experiments/sweep"
	"github.com/bluffsim/bluffsim/experiments/tournament"
	"github.com/bluffsim/bluffsim/sim"
)

// fixture holds runs as this format's first release made them. Every later release
// must open them, so once released they are never made again: a new format adds its own.
var fixture = filepath.Join("testdata", "format1")

var remake = flag.Bool("remake", false, "make the fixtures of the current format again")

// Between them they have every experiment, every kind of column, and all that a manifest's checksum covers.
var fixtures = map[string]run.Spec{
	"match": {Command: run.Match, Game: "corgi-butt", Players: 3, Rules: map[string]any{"bones": "5"}, Agents: []string{"bluffer", "random:as==<b>"}, N: 60, Seed: 1},
	"sweep": {Command: "sweep", Game: "corgi-butt", Rules: map[string]any{"bones": "1"}, Agents: []string{"random:noise=1e-7"}, N: 6, Seed: 1<<64 - 1,
		Record: true, Forfeit: true, Options: map[string][]string{"vary": {"players=2,3", "cats=0,1"}, "metric": {"moves"}}},
	"compare": {Command: "compare", Game: "kuhn", Agents: []string{"mcts:sims=10", "random"}, N: 40, Seed: 1,
		Options: map[string][]string{"margin": {"0.1"}}},
	"tournament": {Command: "tournament", Game: "leduc", Agents: []string{"mcts:sims=10", "random", "random"}, N: 8, Seed: 1,
		Options: map[string][]string{"lineups": {"200"}}},
	"balance": {Command: "balance", Game: "claims", Agents: []string{"random"}, Seed: 1,
		Options: map[string][]string{"vary": {"hand=1,2"}, "want": {"moves=10..14"}, "budget": {"200"}}},
}

var fixtureMethods = Methods{
	run.Match: (match.Config{}).Job().Method, "sweep": (sweep.Config{}).Job().Method, "compare": (compare.Config{}).Job().Method,
	"tournament": (tournament.Config{}).Job().Method, "balance": (balance.Config{}).Job().Method,
}

func remakeFixture(t *testing.T, dir string, s run.Spec) {
	catalog, method := sim.Builtin(), fixtureMethods[s.Command]
	plan, err := method.Plan(t.Context(), catalog, s)
	must(t, err)
	m, err := NewManifest(catalog, method, plan)
	must(t, err)
	if m.Output = "table"; s.Record {
		m.Files = []File{{"policy.json", "/study/policy.json", strings.Repeat("0", 64)}}
		m.Check, m.ID, err = m.sums()
	}
	must(t, errors.Join(err, os.RemoveAll(dir)))
	f, err := Create(dir, m, t.Logf)
	must(t, err)
	o, err := f.Run(t.Context(), fixtureMethods, run.Runner{Catalog: catalog})
	must(t, err)
	must(t, f.Save(t.Context(), catalog, o))
	f.Close()
	must(t, os.WriteFile(dir+".csv", []byte(csv(t, f, fixtureMethods)), 0o666))
	for _, name := range []string{ReportFile, plotsDir, lockFile} {
		must(t, os.RemoveAll(f.path(name)))
	}
}

// TestFixturesOpen uses an empty catalog, so no change to a game or an agent can touch it.
func TestFixturesOpen(t *testing.T) {
	for name, s := range fixtures {
		t.Run(name, func(t *testing.T) {
			original, dir := filepath.Join(fixture, name), t.TempDir()
			if *remake {
				remakeFixture(t, original, s)
			}
			must(t, os.CopyFS(dir, os.DirFS(original)))
			f := reopen(t, &Folder{Dir: dir})
			if csv(t, f, fixtureMethods) != read(t, original+".csv") {
				t.Error("the export has changed")
			}
			var finding strings.Builder
			must(t, encodeFinding(&finding, *f.storedFinding(), 0))
			holdsAll(t, finding.String(), read(t, original, findingFile))

			o, err := f.Run(t.Context(), fixtureMethods, run.Runner{ReadOnly: true})
			must(t, err)
			must(t, f.Save(t.Context(), new(sim.Catalog), o))
			holdsAll(t, read(t, dir, summaryFile), read(t, original, summaryFile))
			page, examples := html.UnescapeString(read(t, dir, ReportFile)), readExamples(original)
			if len(examples) < 2 {
				t.Fatalf("%d examples", len(examples))
			}
			for _, e := range examples {
				if !strings.Contains(page, e.Story[len(e.Story)-1]) {
					t.Errorf("the report lacks %q", e.Title)
				}
			}
		})
	}
}

func holdsAll(t *testing.T, gotText, wantText string) {
	t.Helper()
	var got, want map[string]any
	must(t, errors.Join(json.Unmarshal([]byte(gotText), &got), json.Unmarshal([]byte(wantText), &want)))
	for key := range want {
		if !agrees(got, map[string]any{key: want[key]}) {
			t.Errorf("%s is %v, want %v", key, got[key], want[key])
		}
	}
}

// free matches the keys whose values a later release may word or work out otherwise.
var free = regexp.MustCompile(`^(.*ci95|p|significant|finding|notes|warnings)$`)

// agrees lets a later release add keys.
func agrees(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		got, _ := got.(map[string]any)
		for key := range want {
			if _, ok := got[key]; !ok || !free.MatchString(key) && !agrees(got[key], want[key]) {
				return false
			}
		}
		return true
	case []any:
		got, _ := got.([]any)
		return slices.EqualFunc(got, want, agrees)
	}
	return reflect.DeepEqual(got, want)
}
