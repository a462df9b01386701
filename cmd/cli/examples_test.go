package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/experiments/sweep"
	"github.com/bluffsim/bluffsim/sim"
)

// The programs under examples are modules of their own. They, and the manual's
// excerpts of them, are the check on what the library promises.

func TestTheManualsGoIsFromTheExamples(t *testing.T) {
	root, manual := pages(t)
	files, _ := filepath.Glob(filepath.Join(root, "examples", "*", "*.go"))
	var source []string
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		source = append(source, strings.Fields(string(text))...)
	}
	for _, page := range []string{"library.md", "bots.md"} {
		text := manual[filepath.Join(root, "docs", page)]
		for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(text, -1) {
			if !strings.Contains(strings.Join(source, " "), strings.Join(strings.Fields(block[1]), " ")) {
				t.Errorf("%s has Go that no example has:\n%s", page, block[1])
			}
		}
	}
}

// example builds one, and returns a function that runs it.
func example(t *testing.T, name string) func(args string) string {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip(err)
	}
	t.Parallel()
	run := func(dir, program string, args ...string) string {
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=")
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v\n%s", cmd, err, out)
		}
		return string(out)
	}
	program := filepath.Join(t.TempDir(), name+".exe")
	run("../../examples/"+name, "go", "build", "-buildvcs=false", "-ldflags=-s", "-o", program)
	return func(args string) string { return run(filepath.Dir(program), program, strings.Fields(args)...) }
}

func TestAnotherModuleSweepsBones(t *testing.T) {
	got := example(t, "bones")("")
	var command sweep.Result
	text := printed(t, strings.Fields("sweep --agents greedy --players 4 --n 2000 --vary bones=6..18:3 --no-save --format json")...)
	if err := json.Unmarshal([]byte(text), &command); err != nil {
		t.Fatal(err)
	}
	want := ""
	for i, cell := range command.Cells {
		want += fmt.Sprintf("%d bones: %.1f minutes\n", 6+3*i, cell.Metrics["minutes"].Mean)
	}
	if got != want || len(command.Cells) != 5 {
		t.Errorf("it printed\n%s\nand the command line has\n%s", got, want)
	}
}

func TestAnotherModuleStepsEveryGame(t *testing.T) {
	got := example(t, "steps")("")
	for _, game := range sim.Builtin().Games() {
		if !regexp.MustCompile(`(?m)^` + game.Name + `: [1-9]\d* moves, won by seat \[\d.*began \{"`).MatchString(got) {
			t.Errorf("%s was not played to its end:\n%s", game.Name, got)
		}
	}
}

func TestAnotherModuleGetsTheWholeCommandLine(t *testing.T) {
	mylab := example(t, "mylab")
	for args, want := range map[string]string{
		"--game claims --agents honest:few=3,random --n 400 --no-save":   "honest:few=3 beats random",
		"--game fist --rule prize=3 --agents mcts:sims=20,random --n 20": "prize=3",
		"check --game claims --agents honest":                            "honest passes",
		"list games":                                                     "fist",
	} {
		if out := mylab(args); !strings.Contains(out, want) {
			t.Errorf("mylab %s prints no %q:\n%s", args, want, out)
		}
	}
}
