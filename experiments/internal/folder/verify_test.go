package folder

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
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

func TestVerifyNamesTheFirstGameThatDiffers(t *testing.T) {
	catalog := with(nil)
	m := manifest(t, catalog, spec("own", "random"))
	good := finish(t, create(t, m), catalog)
	verify := func(f *Folder, catalog *sim.Catalog, workers int) *Verdict {
		v, err := f.Verify(t.Context(), methods, runner.Runner{Catalog: catalog, Workers: workers})
		must(t, err)
		return v
	}
	v := verify(good, catalog, 3)
	if v.Difference != nil || v.Games != 200 || v.SavedDigest != "" || !strings.Contains(read(t, good.Dir, summaryFile), v.Digest) {
		t.Errorf("%+v", v)
	}

	for words, spoil := range map[string]func(*results.Row){
		"hash":    func(r *results.Row) { r.Hash++ },
		"winners": func(r *results.Row) { r.Winners ^= 3 },
		"scores":  func(r *results.Row) { r.Scores[1]++ },
		"moves,":  func(r *results.Row) { r.Metrics[0]++ },
	} {
		f := create(t, m)
		must(t, good.Games.Read(t.Context(), runner.Range{To: 200}, func(rows []results.Row) {
			spoil(&rows[77])
			spoil(&rows[78])
			must(t, f.Games.Write(0, rows))
		}))
		must(t, f.Games.Flush())
		if v := verify(f, catalog, 3); v.Difference == nil || v.Difference.Index != 77 || v.Games != 77 || !strings.Contains(v.Difference.How, words) {
			t.Errorf("with other %s: %+v, %v", words, v, v.Difference)
		}
	}

	failing := with(func(a *agents.Spec) {
		a.New = func(*engine.Game, engine.Values) (agents.Agent, error) {
			return &tiring{func(v engine.View, r *engine.Rand) engine.Move { return engine.RandomMove(v, r) }, 30}, nil
		}
	})
	if d := verify(good, failing, 1).Difference; d == nil || d.Index != 30 || !strings.Contains(d.How, "tired") {
		t.Errorf("with an agent that fails: %v", d)
	}

	must(t, os.WriteFile(good.path(summaryFile), []byte(`{"digest": "0123"}`), 0o666))
	if v := verify(good, catalog, 1); v.SavedDigest != "0123" {
		t.Errorf("with another run's summary: %+v", v)
	}
}
