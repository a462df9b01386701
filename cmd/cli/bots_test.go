package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bluffsim/bluffsim/sim"
)

func init() { programs["testbot"] = testbot }

// testbot plays by each request's seed, unless its argument names a flaw.
func testbot() {
	flaw, games := strings.Join(os.Args[1:], " "), 0
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		var message struct {
			Type   string
			Legal  []string
			Seed   int
			Params struct {
				Pick  *int
				Style string
			}
		}
		if err := json.Unmarshal(in.Bytes(), &message); err != nil {
			panic(err)
		}
		if message.Type == "start" {
			games++
		}
		switch {
		case flaw == "broken", flaw == "dies-at-end" && message.Type == "end", flaw == "picks" && message.Params.Style != "bold":
			os.Exit(3)
		case message.Legal == nil:
		case flaw == "picks":
			fmt.Println(message.Legal[*message.Params.Pick])
		case flaw == "rambles" && message.Seed%10 == 7:
			fmt.Println("Hmm, let me think.")
		case flaw == "tires" && games == 4:
			fmt.Fprintln(os.Stderr, "out of patience")
			os.Exit(3)
		case flaw == "hangs":
			time.Sleep(time.Minute)
		case flaw == "remembers":
			fmt.Println(message.Legal[games%len(message.Legal)])
		default:
			fmt.Println(message.Legal[message.Seed%len(message.Legal)])
		}
	}
}

func TestThePythonExamplePassesInEveryGame(t *testing.T) {
	if exec.Command("python3", "-c", "list[str]").Run() != nil {
		t.Skip("there is no python3 of version 3.9 or later")
	}
	for _, game := range sim.Builtin().Games() {
		var out strings.Builder
		a := &app{catalog: sim.Builtin(), stdout: &out, stderr: &out}
		args := []string{"check", "--game", game.Name, "--bot", "mine=python3 ../../examples/bot.py", "--agents", "mine", "--n", "4"}
		if err := a.execute(t.Context(), args); err != nil {
			t.Errorf("%s: %v\n%s", game.Name, err, &out)
		}
	}
}

func TestAnotherModuleGetsTheWholeCommandLine(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip(err)
	}
	run := func(dir, program string, args ...string) string {
		cmd := exec.Command(program, args...)
		// Downloads stay allowed: a workspace reads the go.mod of modules that our own build never fetches.
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=", "GOFLAGS=")
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v\n%s", cmd, err, out)
		}
		return string(out)
	}
	dir := t.TempDir()
	mylab := filepath.Join(dir, "mylab.exe")
	run("../../examples/mylab", "go", "build", "-buildvcs=false", "-o", mylab)
	run("../../examples/mylab", "go", "test", "-vet=off")
	for args, want := range map[string]string{
		"--game claims --agents honest:few=3,random --n 400 --no-save":   "honest:few=3 beats random",
		"--game fist --rule prize=3 --agents mcts:sims=20,random --n 20": "prize=3",
		"check --game claims --agents honest":                            "honest passes",
		"list games":                                                     "fist",
	} {
		if out := run(dir, mylab, strings.Fields(args)...); !strings.Contains(out, want) {
			t.Errorf("mylab %s prints no %q:\n%s", args, want, out)
		}
	}
}
