package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/experiments/sweep"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/sim"
)

func printed(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	if err := (&app{catalog: sim.Builtin(), stdout: &out, stderr: io.Discard}).execute(t.Context(), args); err != nil {
		t.Fatalf("%q: %v", args, err)
	}
	return out.String()
}

func TestConfigCommandAndStudyAgree(t *testing.T) {
	config := sweep.Config{
		Setup: sim.Setup{Rules: engine.Values{"bones": 3, "head_start.2": 1}, Agents: []string{`greedy:as=it's "a", b`}, Seed: new(uint64(1<<64 - 1)), Forfeit: true},
		Games: 12, At: []string{"players=2,cats=0", "players=3"}, Against: []string{"random:as=c,d"}, Metrics: []string{"moves"},
	}
	r, err := experiments.Run(t.Context(), config, experiments.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var want strings.Builder
	recipe, study := experiments.Repeat(config, experiments.Options{}), filepath.Join(t.TempDir(), "s.toml")
	if display.Write(&want, r.Finding, display.JSON) != nil || os.WriteFile(study, []byte(recipe.Study), 0o600) != nil {
		t.Fatal("cannot write")
	}
	for _, args := range [][]string{recipe.Args, {"run", study}} {
		if got := printed(t, append(args, "--no-save", "--format", "json")...); got != want.String() {
			t.Errorf("%q prints\n%.900s\nand the Config gives\n%.900s", args, got, &want)
		}
	}
}

func TestVersionNamesEveryRevision(t *testing.T) {
	first, rest, _ := strings.Cut(printed(t, "--version"), "\n")
	if words := strings.Fields(first); len(words) != 3 || !strings.HasPrefix(first, "simulate version v") {
		t.Errorf("the first line is %q", first)
	}
	for _, game := range sim.Builtin().Games() {
		_, line, _ := strings.Cut(rest, fmt.Sprintf("  %s %d:", game.Name, game.Revision))
		line, _, _ = strings.Cut(line, "\n")
		for _, agent := range sim.Builtin().Agents(game) {
			if !strings.Contains(line, fmt.Sprintf(" %s %d", agent.Name, agent.Revision)) {
				t.Errorf("%s lacks %s: %q", game.Name, agent.Name, line)
			}
		}
	}
}
