package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bluffsim/bluffsim/sim"
)

// programs are what scripts can exec. A test file adds its own in init.
var programs = map[string]func(){
	"simulate": func() { os.Exit(Main(sim.Builtin())) },
}

// TestMain keeps every test, and every program that one starts, from learning and
// from the user's cache. A script may ask for learning: env BLUFFSIM_LEARN=on.
func TestMain(m *testing.M) {
	for _, variable := range []string{learnVariable, cacheVariable} {
		if os.Getenv(variable) == "" || programs[strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")] == nil {
			_ = os.Setenv(variable, "off") // the name is a valid one
		}
	}
	debug.SetGCPercent(400) // the programs are short, and spend a quarter of their time on it otherwise
	testscript.Main(m, programs)
}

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
