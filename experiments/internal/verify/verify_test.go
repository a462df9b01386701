package verify

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/folder"
	"github.com/bluffsim/bluffsim/experiments/internal/manifest"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// tiring plays at random for so many games, and then fails.
type tiring struct {
	agents.Func
	left int
}

func (a *tiring) Start(engine.Seat) error {
	if a.left--; a.left < 0 {
		return errors.New("tired")
	}
	return nil
}

func (*tiring) End(engine.View, engine.SeatSet, []int) error { return nil }

// with returns a catalog whose agent "own" is made by this function.
func with(own func() agents.Agent) *sim.Catalog {
	catalog := sim.Builtin()
	catalog.AddAgent(agents.Spec{Name: "own", New: func(*engine.Game, engine.Values) (agents.Agent, error) { return own(), nil }})
	return catalog
}

func TestVerifyNamesTheFirstGameThatDiffers(t *testing.T) {
	atRandom := agents.Func(func(v engine.View, r *engine.Rand) engine.Move { return engine.RandomMove(v, r) })
	catalog := with(func() agents.Agent { return atRandom })
	config := match.Config{Setup: sim.Setup{Agents: []string{"random", "own"}}, Games: 200}
	good := finish(t, start(t, catalog, config))
	verify := func(f *folder.Folder, catalog *sim.Catalog, workers int) *Verdict {
		f.Catalog = catalog
		v, err := Run(t.Context(), f, workers, nil)
		must(t, err)
		return v
	}
	var digest uint64
	must(t, good.Games.Read(t.Context(), runner.Range{To: 200}, func(rows []results.Row) {
		for _, row := range rows {
			digest += row.Hash
		}
	}))
	if v := verify(good, catalog, 3); v.Difference != nil || v.Games != 200 || v.SavedDigest != "" || v.Digest != results.FormatDigest(digest) {
		t.Errorf("%+v", v)
	}

	for words, spoil := range map[string]func(*results.Row){
		"hash":         func(r *results.Row) { r.Hash++ },
		"stored moves": func(r *results.Row) { r.Moves += "\npass" },
		"winners":      func(r *results.Row) { r.Winners ^= 3 },
		"scores":       func(r *results.Row) { r.Scores[1]++ },
		"moves,":       func(r *results.Row) { r.Metrics[0]++ },
	} {
		f := start(t, catalog, config)
		must(t, good.Games.Read(t.Context(), runner.Range{To: 200}, func(rows []results.Row) {
			spoil(&rows[77])
			spoil(&rows[78])
			must(t, f.Games.Write(0, rows, nil))
		}))
		must(t, f.Games.Flush())
		if v := verify(f, catalog, 3); v.Difference == nil || v.Difference.Index != 77 || v.Games != 77 || !strings.Contains(v.Difference.How, words) {
			t.Errorf("with other %s: %+v, %v", words, v, v.Difference)
		}
	}

	cautious := agents.Func(func(v engine.View, _ *engine.Rand) engine.Move { return v.MoveAt(0) })
	if d := verify(good, with(func() agents.Agent { return cautious }), 1).Difference; d == nil || d.Agent != "own" || !strings.HasPrefix(d.How, "move ") {
		t.Errorf("with an agent that has changed: %v", d)
	}
	failing := with(func() agents.Agent { return &tiring{atRandom, 30} })
	if d := verify(good, failing, 1).Difference; d == nil || d.Index != 30 || !strings.Contains(d.How, "tired") {
		t.Errorf("with an agent that fails: %v", d)
	}

	must(t, os.WriteFile(filepath.Join(good.Dir, "summary.json"), []byte(`{"games": 200, "digest": "0123"}`), 0o666))
	if v := verify(good, catalog, 1); v.SavedDigest != "0123" {
		t.Errorf("with another run's summary: %+v", v)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start makes the folder of a match, and plays nothing.
func start(t testing.TB, catalog *sim.Catalog, config match.Config) *folder.Folder {
	t.Helper()
	job := config.Job()
	plan, err := job.Plan(catalog)
	must(t, err)
	must(t, plan.Check(catalog))
	m, err := manifest.New(job.Method, plan, nil)
	must(t, err)
	f, err := folder.Create(t.TempDir(), m, folder.Program{Catalog: catalog, Methods: manifest.Methods{runner.Match: job.Method}, Say: t.Logf})
	must(t, err)
	t.Cleanup(f.Close)
	return f
}

func finish(t testing.TB, f *folder.Folder) *folder.Folder {
	t.Helper()
	_, err := f.Run(t.Context(), runner.Runner{Workers: 2})
	must(t, err)
	return f
}
