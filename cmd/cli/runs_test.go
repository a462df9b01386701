//go:build unix

package cli

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bluffsim/bluffsim/sim"
)

// TestKilledRunResumes kills a real process once it has saved a part.
func TestKilledRunResumes(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "run")
	args := []string{"--game", "kuhn", "--agents", "random,random", "--format", "json"}
	child := exec.Command("simulate", append(args, "--n", "1e12", "--workers", "1", "--out", dir)...) // TestMain puts it on the path
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	var parts []string
	for deadline := time.Now().Add(time.Minute); len(parts) == 0 && time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		parts, _ = filepath.Glob(filepath.Join(dir, "games", "*.parquet"))
	}
	if err := child.Process.Kill(); err != nil || child.Wait() == nil || len(parts) == 0 {
		t.Fatalf("it was not killed in the middle: %v", err)
	}

	// So that the kill could not come too late, the run was too long to finish.
	path := filepath.Join(dir, "manifest.json")
	text, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, []byte(strings.Replace(string(text), `"n": 1000000000000`, `"n": 400000`, 1)), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	simulate := func(args ...string) (stdout, stderr string) {
		var out, said strings.Builder
		if err := (&app{catalog: sim.Builtin(), stdout: &out, stderr: &said}).execute(t.Context(), args); err != nil {
			t.Fatal(err)
		}
		return out.String(), said.String()
	}
	want, _ := simulate(append(args, "--n", "400k", "--no-save")...)
	if got, said := simulate("resume", dir); got != want || strings.Contains(said, "Played 400,000") {
		t.Errorf("resume printed\n%s%swant\n%s", got, said, want)
	}
}

func TestClosedPipeLosesNothing(t *testing.T) {
	dir := t.TempDir()
	reader, writer := io.Pipe()
	a := &app{catalog: sim.Builtin(), stdout: writer, stderr: io.Discard}
	if reader.Close() != nil || a.execute(t.Context(), []string{"--agents", "random", "--n", "10", "--out", dir}) == nil {
		t.Fatal("printing did not fail")
	}
	if _, err := os.Stat(filepath.Join(dir, "report.html")); err != nil {
		t.Error(err)
	}
}
