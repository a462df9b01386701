package folder

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/sim"
)

func TestAFileThatIsMadeAfterTheStartIsKept(t *testing.T) {
	f := create(t, planned(t, sim.Builtin(), spec("random")))
	for _, text := range []string{"learned now", "learned again"} {
		got, err := f.Catalog.Files().Make("late.net", func() ([]byte, error) { return []byte(text), nil })
		if err != nil || string(got) != "learned now" {
			t.Fatalf("got %q, %v", got, err)
		}
		must(t, f.commit())
		f = reopen(t, f)
	}
}

func TestWorkNeverTakesAnothersFolder(t *testing.T) {
	run := create(t, planned(t, sim.Builtin(), spec("random")))
	_, err := BeginWork(run.Dir)
	refused(t, err, "holds a stored run")
	_, err = BeginWork(filepath.Dir(run.Dir))
	refused(t, err, "holds other files")

	dir := t.TempDir()
	first, err := BeginWork(dir)
	must(t, err)
	defer first.Close()
	must(t, first.Start(runner.Spec{Command: "train"}, "", nil))
	if _, err := BeginWork(dir); err == nil || !strings.Contains(err.Error(), "another process") {
		t.Errorf("a second writer got %v", err)
	}
	_, err = Open(dir, run.Program)
	refused(t, err, "stores no games")
}
