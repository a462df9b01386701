package folder

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/manifest"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// savedText returns the text of all that Save writes.
func savedText(t *testing.T, f *Folder) string {
	return read(t, f.Dir, summaryFile) + read(t, f.Dir, examplesFile) + read(t, f.Dir, ReportFile)
}

// cancelling is an experiment that is interrupted once it has counted a block.
type cancelling struct {
	runner.Experiment
	stop func()
}

func (c cancelling) Block(int, *results.Block) { c.stop() }

func TestAResultIsNeverReplacedByOneOfFewerGames(t *testing.T) {
	catalog := with(nil)
	start := func() (*Folder, string) { // with its games in two parts
		f := finish(t, interrupt(t, create(t, planned(t, catalog, spec("own", "random"))), catalog), catalog)
		return f, savedText(t, f)
	}
	t.Run("report, with games missing", func(t *testing.T) {
		f, want := start()
		parts, _ := filepath.Glob(f.path("games/*"))
		for _, lost := range []string{parts[1], f.path(gamesDir), f.path(findingFile)} {
			must(t, os.RemoveAll(lost))
			f = reopen(t, f)
			_, err := play(t.Context(), t, f, runner.Runner{ReadOnly: true})
			refused(t, err, "counts 200 games")
			refused(t, f.Extend(199), "counts 200 games")
		}
		if savedText(t, f) != want || savedText(t, finish(t, f, catalog)) != want {
			t.Error("the result has changed")
		}
	})
	t.Run("n was lowered in the manifest", func(t *testing.T) {
		f, want := start()
		f.Spec.N = 100
		must(t, f.writeManifest())
		if savedText(t, finish(t, reopen(t, f), catalog)) != want {
			t.Error("the result has changed")
		}
	})
	t.Run("Ctrl-C while lost games are played again", func(t *testing.T) {
		f, want := start()
		must(t, os.RemoveAll(f.path(gamesDir)))
		f = reopen(t, f)
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		if _, err := play(ctx, t, f, runner.Runner{Catalog: catalog, Progress: &stopper{20, stop}}); err == nil || savedText(t, f) != want {
			t.Errorf("the result has changed (%v)", err)
		}
	})
	t.Run("Ctrl-C while an extension reads", func(t *testing.T) {
		f, want := start()
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		method := plain
		method.New = func(p *runner.Plan) (runner.Experiment, error) {
			e, err := plain.New(p)
			return cancelling{e, stop}, err
		}
		must(t, f.Extend(300))
		f.Methods = manifest.Methods{runner.Match: method}
		o, err := f.Run(ctx, runner.Runner{})
		f.Methods = methods
		if !errors.Is(err, context.Canceled) || o.Games == 0 || o.Games >= 200 {
			t.Fatalf("%v after %d games", err, o.Games)
		}
		if must(t, f.Save(ctx, o)); savedText(t, f) != want {
			t.Error("the result has changed")
		}
		if f = finish(t, reopen(t, f), catalog); f.savedGames() != 300 {
			t.Errorf("the extension ended at %d games", f.savedGames())
		}
	})
}

func TestAKilledMergeFinishes(t *testing.T) {
	catalog := with(nil)
	var shards []string
	for i := range 2 {
		m := planned(t, catalog, spec("own", "random"))
		m.Shard = runner.Shard{Index: i + 1, Count: 2}
		shards = append(shards, finish(t, create(t, m), catalog).Dir)
	}
	merge := func(out string) *Folder {
		f, err := Merge(t.Context(), shards, out, program(t, catalog))
		must(t, err)
		t.Cleanup(f.Close)
		return f
	}
	whole, killed := finish(t, merge(t.TempDir()), catalog), merge(t.TempDir())
	parts, _ := filepath.Glob(killed.path("games/*"))
	must(t, os.Remove(parts[1]))
	killed.Close()
	same(t, finish(t, merge(killed.Dir), new(sim.Catalog)), whole)

	other := create(t, planned(t, catalog, spec("random", "own")))
	for _, out := range []string{whole.Dir, other.Dir, shards[0]} {
		_, err := Merge(t.Context(), shards, out, program(t, catalog))
		refused(t, err, "already holds a run")
	}
}

func TestAChangedAgentIsNoticedOnResume(t *testing.T) {
	playing := func(bot bool, pick func(engine.View) int) *sim.Catalog {
		return with(func(a *agents.Spec) {
			a.Outside = bot
			a.New = func(*engine.Game, engine.Values) (agents.Agent, error) {
				return agents.Func(func(v engine.View, _ *engine.Rand) engine.Move { return v.MoveAt(pick(v)) }), nil
			}
		})
	}
	for _, bot := range []bool{true, false} {
		first := playing(bot, func(engine.View) int { return 0 })
		last := playing(bot, func(v engine.View) int { return v.NumMoves() - 1 })
		f := finish(t, create(t, planned(t, first, spec("own", "random"))), first)
		f, want := reopen(t, f), savedText(t, f)
		must(t, using(f, last).Extend(220))
		_, err := play(t.Context(), t, f, runner.Runner{Catalog: last})
		refused(t, err, map[bool]string{true: "the bot", false: "the agent"}[bot]+" own has changed since the run began")
		if f = reopen(t, f); f.Spec.N != 200 || savedText(t, f) != want {
			t.Error("a refused extension changed the run")
		}

		f.AllowChange = true
		must(t, using(f, last).Extend(220))
		f = reopen(t, finish(t, f, last))
		if !strings.Contains(read(t, finish(t, f, first).Dir, summaryFile), "after 200 games") {
			t.Error("the result does not keep its warning")
		}
	}

	// A bot with chance of its own cannot be checked, and still resumes.
	own := engine.NewRand(1)
	fickle := playing(true, func(v engine.View) int { return own.Below(v.NumMoves()) })
	f := interrupt(t, create(t, planned(t, fickle, spec("own", "random"))), fickle)
	if _, err := play(t.Context(), t, f, runner.Runner{Catalog: fickle}); err != nil || !strings.Contains(read(t, f.Dir, summaryFile), "did not repeat") {
		t.Errorf("no warning (%v)", err)
	}
}

func TestAFileSystemWithoutLocksIsTolerated(t *testing.T) {
	for errno, want := range map[syscall.Errno]bool{524: true, syscall.ENOSYS: true, syscall.ENOLCK: true, syscall.EACCES: false} {
		if locksUnsupported(&os.PathError{Op: "flock", Err: errno}) != want {
			t.Errorf("errno %d", errno)
		}
	}
}
