package cli

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bluffsim/bluffsim/sim"
)

// programs are what scripts can exec. A test file adds its own in init.
var programs = map[string]func(){
	"simulate": func() {
		// Learning takes minutes, so a script must ask for it: env BLUFFSIM_LEARN=on.
		learning := sim.Learning{Off: os.Getenv(learnVariable) == ""}
		os.Exit(Main(sim.Builtin().WithLearning(context.Background(), learning)))
	},
}

func TestMain(m *testing.M) { testscript.Main(m, programs) }

// TestScripts runs testdata/script/*.txtar.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		UpdateScripts:       os.Getenv("UPDATE") != "",
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"status": status},
	})
}

// status runs a program that must exit with some status: status 2 simulate --n 0.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
