package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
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
	t.Parallel()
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
