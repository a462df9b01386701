//go:build unix

// Measure prints the speed and the peak memory of simulate for every game and
// agent, as a Markdown table. Each agent fills the smallest table, on one
// worker, without saving. The agent policy plays what 20 iterations of solve
// give, so that loading its file takes no time.
//
//	go run ./cmd/internal/tools/measure [-seconds 2] [GAME...]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

func main() {
	seconds := flag.Float64("seconds", 2, "how long to time each agent for")
	flag.Parse()
	if err := measureAll(*seconds, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func measureAll(seconds float64, games []string) error {
	dir, err := os.MkdirTemp("", "measure")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	simulate := filepath.Join(dir, "simulate")
	if err := run(exec.Command("go", "build", "-o", simulate, "github.com/bluffsim/bluffsim/cmd/simulate")); err != nil {
		return err
	}
	fmt.Println("| game | players | agent | games a second | peak MB |\n|---|--:|---|--:|--:|")
	catalog := sim.Builtin()
	for _, game := range catalog.Games() {
		if len(games) > 0 && !slices.Contains(games, game.Name) {
			continue
		}
		for _, agent := range catalog.Agents(game) {
			name := agent.Name
			switch {
			case agent.Outside:
				continue // it needs a program or a person
			case agent.Name == "policy":
				if game.MinSeats > 2 {
					continue
				}
				file := filepath.Join(dir, game.Name+".policy")
				solve := exec.Command(simulate, "solve", "--game", game.Name, "--iterations", "20", "--budget", "100", "--n", "100", "--out", file)
				if err := run(solve); err != nil {
					return err
				}
				name += ":file=" + file
			}
			args := []string{"--game", game.Name, "--workers", "1", "--no-save", "--agents", name}
			rate, megabytes, err := measure(simulate, args, seconds)
			if err != nil {
				return err
			}
			fmt.Printf("| %s | %d | %s | %s | %d |\n", game.Name, game.MinSeats, agent.Name, figure(rate), megabytes)
		}
	}
	return nil
}

// measure plays ever more games until they take long enough. It counts
// processor time, start-up included, which other programs disturb less than
// the clock.
func measure(simulate string, args []string, seconds float64) (rate float64, megabytes int64, err error) {
	for games := 1; ; {
		cmd := exec.Command(simulate, append(args, "--n", fmt.Sprint(games))...)
		if err := run(cmd); err != nil {
			return 0, 0, err
		}
		took := max(cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime(), time.Millisecond).Seconds()
		if took >= seconds*0.7 {
			peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
			if runtime.GOOS != "darwin" {
				peak *= 1024
			}
			return float64(games) / took, int64(peak) / 1e6, nil //nolint:unconvert // Maxrss has 32 bits on some systems
		}
		games = int(float64(games)*min(seconds/took, 100)) + 1
	}
}

// run shows what a command printed only if it fails.
func run(cmd *exec.Cmd) error {
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
}

func figure(x float64) string {
	if x = results.RoundTo(x, 2); x < 10 {
		return fmt.Sprint(x)
	}
	return results.Count(int64(x))
}
