package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/experiments/run"
	"github.com/bluffsim/bluffsim/experiments/runs"
	"github.com/bluffsim/bluffsim/sim"
)

func TestTimeAgents(t *testing.T) {
	var said strings.Builder
	a, dir := &app{catalog: sim.Builtin(), stdout: io.Discard, stderr: &said}, t.TempDir()
	if err := a.execute(t.Context(), []string{"tournament", "--agents", "random,greedy:as==1+1", "--n", "20", "--out", dir}); err != nil {
		t.Fatal(err)
	}
	folder, err := runs.Open(dir, a.say)
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	if err := folder.Acquire(t.Context()); err != nil {
		t.Fatal(err)
	}
	outcome, err := folder.Run(t.Context(), a.methods, run.Runner{ReadOnly: true})
	if err != nil {
		t.Fatal(err)
	}

	if err := a.timeAgents(t.Context(), new(sim.Catalog), folder, outcome.Finding); err != nil || !strings.Contains(said.String(), "were not timed") {
		t.Errorf("without the agents: %v, and it said: %s", err, &said)
	}
	if err := a.timeAgents(t.Context(), a.catalog, folder, outcome.Finding); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, "thinking-time")
	if csv, err := os.ReadFile(path + ".csv"); err != nil || !strings.Contains(string(csv), "decisions_timed\n'=1+1,") {
		t.Errorf("%v: %s", err, csv)
	}
	if _, err := os.Stat(path + ".png"); err != nil || !strings.Contains(said.String(), path) {
		t.Errorf("%v, and it said: %s", err, &said)
	}
}
