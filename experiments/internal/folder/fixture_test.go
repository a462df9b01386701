package folder

import (
	"encoding/json"
	"errors"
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
	"github.com/bluffsim/bluffsim/experiments/internal/manifest"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/experiments/sweep"
	"github.com/bluffsim/bluffsim/experiments/tournament"
	"github.com/bluffsim/bluffsim/sim"
)

// fixture holds runs in format 1. Every later release must open them, so they are
// never made again: a new format adds its own.
var fixture = filepath.Join("testdata", "format1")

// Between them they have every kind of column, and all that a manifest's checksum covers.
var fixtures = []string{"match", "sweep", "compare", "tournament", "balance"}

var fixtureMethods = manifest.Methods{
	runner.Match: (match.Config{}).Job().Method, "sweep": (sweep.Config{}).Job().Method, "compare": (compare.Config{}).Job().Method,
	"tournament": (tournament.Config{}).Job().Method, "balance": (balance.Config{}).Job().Method,
}

// The run has all that format 2 adds: chosen cells, a raised budget, a later
// method, a warning and the reasons for forfeits.
func TestFormat2Opens(t *testing.T) {
	original, dir := filepath.Join("testdata", "format2", "search"), t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(original)))
	f := open(t, dir, Program{new(sim.Catalog), searching(2), t.Logf})
	_, err := play(t.Context(), t, f, runner.Runner{ReadOnly: true})
	must(t, err)
	if read(t, dir, summaryFile) != read(t, original, summaryFile) || f.Chosen == 0 || f.History.Revision != 2 || f.History.FirstBudget == nil {
		t.Errorf("the summary is %s, and the history %+v", read(t, dir, summaryFile), f.History)
	}
}

// TestFixturesOpen uses an empty catalog, so no change to a game or an agent can touch it.
func TestFixturesOpen(t *testing.T) {
	for _, name := range fixtures {
		t.Run(name, func(t *testing.T) {
			original, dir := filepath.Join(fixture, name), t.TempDir()
			must(t, os.CopyFS(dir, os.DirFS(original)))
			f := open(t, dir, Program{new(sim.Catalog), fixtureMethods, t.Logf})
			var finding strings.Builder
			must(t, encodeFinding(&finding, *f.StoredFinding(), 0))
			holdsAll(t, finding.String(), read(t, original, findingFile))

			o, err := f.Run(t.Context(), runner.Runner{ReadOnly: true})
			must(t, err)
			must(t, f.Save(t.Context(), o))
			holdsAll(t, read(t, dir, summaryFile), corrected(name, read(t, original, summaryFile)))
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

// corrected frees the figures that the first release got wrong: it judged these
// two runs of poker by the games won, and not by the score.
func corrected(name, summary string) string {
	wrong := map[string]string{"compare": "better|needed|not_better|margin", "tournament": "elo|mean"}[name]
	return regexp.MustCompile(`"(`+wrong+`)": [-0-9.]+`).ReplaceAllString(summary, `"$1": "corrected"`)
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
	case string:
		return want == "corrected" || got == want
	case []any:
		got, _ := got.([]any)
		return slices.EqualFunc(got, want, agrees)
	}
	return reflect.DeepEqual(got, want)
}
