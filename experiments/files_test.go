package experiments_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/experiments/sweep"
	"github.com/bluffsim/bluffsim/sim"
)

// reading returns a catalog with the agent "reader", whose file holds "first" or
// "last": the move that it always picks. Its game files hold a game's name.
func reading() *sim.Catalog {
	catalog := sim.Builtin()
	catalog.AddAgent(agents.Spec{
		Name: "reader", Params: []engine.Param{{Name: "file", Default: "", File: true}},
		New: func(_ *engine.Game, params engine.Values) (agents.Agent, error) {
			text, err := os.ReadFile(params.Text("file"))
			if word := strings.TrimSpace(string(text)); word != "first" && word != "last" {
				return nil, fmt.Errorf("%q holds nonsense (%w)", params.Text("file"), err)
			}
			return agents.Func(func(v engine.View, _ *engine.Rand) engine.Move {
				if text[0] == 'f' {
					return v.MoveAt(0)
				}
				return v.MoveAt(v.NumMoves() - 1)
			}), nil
		},
	})
	catalog.AddGameFormat(".game", func(_ string, source []byte) (*engine.Spec, error) {
		spec, err := sim.Builtin().Game(string(source))
		if err != nil {
			return nil, err
		}
		return new(*spec), nil
	})
	return catalog
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inNewFolder moves the test to an empty folder with these files, and checks at
// its end that no temporary copy is left.
func inNewFolder(t *testing.T, files map[string]string) {
	temp := t.TempDir()
	t.Chdir(t.TempDir())
	t.Setenv("TMPDIR", temp)
	write(t, files)
	t.Cleanup(func() {
		if left, _ := os.ReadDir(temp); len(left) > 0 {
			t.Errorf("temporary files are left: %v", left)
		}
	})
}

func write(t *testing.T, files map[string]string) {
	for name, text := range files {
		must(t, os.WriteFile(name, []byte(text), 0o666))
	}
}

var (
	original = map[string]string{"my.game": "kuhn", "style.txt": "first"}
	edited   = map[string]string{"my.game": "leduc", "style.txt": "last"}
	reader   = sim.Setup{Game: "my.game", Agents: []string{"reader:file=style.txt", "random"}}
)

func TestAFileThatChangesUnderARunIsNotMixedIn(t *testing.T) {
	inNewFolder(t, original)
	config := sweep.Config{Setup: reader, Games: 20, Vary: []string{"random.noise=0,0.5,1"}}
	want, err := experiments.Run(t.Context(), config, experiments.Options{Catalog: reading()})
	must(t, err)
	for _, dir := range []string{"", "saved"} {
		write(t, original)
		got, err := experiments.Run(t.Context(), config, experiments.Options{Catalog: reading(), Dir: dir, Workers: 1, Progress: func(experiments.Progress) { write(t, edited) }})
		if must(t, err); got.Digest != want.Digest {
			t.Errorf("saved in %q, the digest is %s, and %s with files that stay", dir, got.Digest, want.Digest)
		}
	}
	if other, err := experiments.Run(t.Context(), config, experiments.Options{Catalog: reading()}); err != nil || other.Digest == want.Digest {
		t.Errorf("the next run does not read the edited files (%v)", err)
	}
}

func TestAMovedRunWorksWithoutItsOriginals(t *testing.T) {
	inNewFolder(t, original)
	o, ctx := experiments.Options{Catalog: reading()}, t.Context()
	want, err := experiments.Run(ctx, match.Config{Setup: reader, Games: 40}, o)
	must(t, err)
	for _, shard := range []string{"1", "2"} {
		_, err := experiments.Run(ctx, match.Config{Setup: reader, Games: 20}, experiments.Options{Catalog: o.Catalog, Dir: shard, Shard: shard + "/2"})
		must(t, err)
	}
	must(t, errors.Join(os.Remove("my.game"), os.Remove("style.txt"), os.RemoveAll(filepath.Join("1", "files"))))
	_, err = experiments.Merge(ctx, []string{"1", "2"}, experiments.Options{Catalog: o.Catalog, Dir: "merged"})
	must(t, errors.Join(err, os.CopyFS("copy", os.DirFS("merged")), os.RemoveAll("merged"), os.RemoveAll("2")))
	write(t, edited) // namesakes

	got, err := experiments.Resume(ctx, "copy", experiments.More{Games: 40}, o)
	if must(t, err); got.(*match.Result).Digest != want.Digest {
		t.Error("it resumes to other games")
	}
	if v, err := experiments.Verify(ctx, "copy", o); err != nil || !v.Same || v.Games != 40 {
		t.Errorf("verify gives %+v, %v", v, err)
	}
	game, err := experiments.FindGame(ctx, "copy", experiments.Pick{Index: 39}, o)
	must(t, err)
	_, err = game.Replay()
	must(t, errors.Join(err, experiments.Export(ctx, io.Discard, "copy", experiments.ExportDecisions, o)))

	copies, _ := filepath.Glob(filepath.Join("copy", "files", "*.txt"))
	must(t, errors.Join(os.Remove(copies[0]), os.WriteFile(copies[0], []byte("last"), 0o666)))
	if _, err := experiments.Verify(ctx, "copy", o); err == nil || !strings.Contains(err.Error(), `"style.txt" has changed`) {
		t.Errorf("with a damaged copy: %v", err)
	}
	write(t, original)
	if v, err := experiments.Verify(ctx, "copy", o); err != nil || !v.Same {
		t.Errorf("with the original put back: %+v, %v", v, err)
	}
}

func TestErrorsNameAFileAsItWasTyped(t *testing.T) {
	inNewFolder(t, map[string]string{"my.game": "kuhn", "style.txt": "?"})
	for _, want := range []string{`"style.txt" holds nonsense`, `the file "style.txt" cannot be read`} {
		_, err := experiments.Run(t.Context(), match.Config{Setup: reader}, experiments.Options{Catalog: reading(), Dir: "run"})
		if _, made := os.Stat("run"); !errors.As(err, new(*experiments.InputError)) || !strings.Contains(err.Error(), want) || made == nil {
			t.Errorf("got %v, want %s and no folder", err, want)
		}
		must(t, os.RemoveAll("style.txt"))
	}
}

func TestANetworkThatWasLearnedAtTheStartIsKept(t *testing.T) {
	inNewFolder(t, nil)
	lessons := 0
	o := experiments.Options{Catalog: sim.Builtin().WithLearning(t.Context(), sim.Learning{}), Progress: func(p experiments.Progress) {
		if p.Unit != "game" {
			lessons++
		}
	}}
	saved := o
	saved.Dir = "run"
	config := match.Config{Setup: sim.Setup{Game: "skull", Rules: engine.Values{"faces": 2}, Agents: []string{"expert:learn=0.0003", "random"}}, Games: 4}
	_, err := experiments.Run(t.Context(), config, saved)
	must(t, err)
	if copies, _ := filepath.Glob("run/files/*.net"); lessons == 0 || len(copies) != 1 {
		t.Fatalf("after %d steps of learning the run holds %v", lessons, copies)
	}
	lessons = 0
	_, taken := experiments.Run(t.Context(), config, saved)
	_, err = experiments.Resume(t.Context(), "run", experiments.More{Games: 8}, o)
	must(t, err)
	if v, err := experiments.Verify(t.Context(), "run", o); err != nil || !v.Same || taken == nil || lessons > 0 {
		t.Errorf("verify gives %+v, %v, after %d more steps of learning", v, err, lessons)
	}
}
