package train_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/experiments/train"
	"github.com/bluffsim/bluffsim/sim"
)

// Random play is exploitable by 11/24 in Kuhn poker, and an untrained network plays at random.
func TestTrainingMakesKuhnHardToExploit(t *testing.T) {
	for budget, within := range map[int64][2]float64{1: {0.4, 0.5}, 60_000: {0, 0.06}} {
		r, err := experiments.Run(t.Context(), train.Config{Setup: sim.Setup{Game: "kuhn"}, Budget: budget, Games: 8}, experiments.Options{Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		if e := *r.Exploitability; e < within[0] || e > within[1] || r.Games != budget {
			t.Errorf("after %d games the exploitability is %v, want it within %v", r.Games, e, within)
		}
	}
}

func TestGoesOnFromItsCheckpoint(t *testing.T) {
	dir := t.TempDir()
	config := train.Config{Setup: sim.Setup{Players: 3, Rules: engine.Values{"bones": 2}}, Budget: 200, Games: 24, Out: filepath.Join(dir, "whole.net")}
	whole, err := experiments.Run(t.Context(), config, experiments.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}

	config.Out = filepath.Join(dir, "broken.net")
	ctx, stop := context.WithCancel(t.Context())
	_, err = experiments.Run(ctx, config, experiments.Options{Workers: 3, Progress: func(p experiments.Progress) {
		if p.Done > 80 {
			stop()
		}
	}})
	stop()
	if _, missing := os.Stat(config.Out); !errors.Is(err, context.Canceled) || missing == nil {
		t.Fatalf("a stopped training gives %v, and its file %v", err, missing)
	}
	other := config
	other.Budget++
	if _, err := experiments.Run(t.Context(), other, experiments.Options{}); err == nil || !strings.Contains(err.Error(), "another game, rules, rivals, budget, seed") {
		t.Fatalf("another training's checkpoint gives %v", err)
	}
	var said []string
	resumed, err := experiments.Run(t.Context(), config, experiments.Options{Workers: 2, Log: func(line string) { said = append(said, line) }})
	if err != nil || !strings.HasPrefix(said[0], "Going on from") {
		t.Fatal(err, said)
	}

	want, _ := os.ReadFile(filepath.Join(dir, "whole.net"))
	if got, _ := os.ReadFile(config.Out); len(got) == 0 || string(got) != string(want) || !reflect.DeepEqual(whole.Curves, resumed.Curves) {
		t.Error("the file or the curve differs from that of an unbroken training")
	}
	if _, err := os.Stat(config.Out + ".checkpoint"); err == nil {
		t.Error("the checkpoint is still there")
	}
}

// stopped runs a training until it is half done, and returns its folder.
func stopped(t *testing.T, config train.Config, o experiments.Options) (dir string) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	o.Progress = func(p experiments.Progress) {
		if dir = p.Dir; p.Done > config.Budget/2 {
			stop()
		}
	}
	if _, err := experiments.Run(ctx, config, o); !errors.Is(err, context.Canceled) {
		t.Fatalf("a stopped training gives %v", err)
	}
	return dir
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestResumeGoesOnWithTheFilesAsTheyWere(t *testing.T) {
	t.Chdir(t.TempDir())
	run := func(c train.Config) {
		t.Helper()
		if _, err := experiments.Run(t.Context(), c, experiments.Options{}); err != nil {
			t.Fatal(err)
		}
	}
	kuhn := sim.Setup{Game: "kuhn"}
	run(train.Config{Setup: kuhn, Budget: 8, Games: 2, Out: "rival.net"})
	run(train.Config{Setup: kuhn, Budget: 16, Games: 2, Out: "u.net"})
	config := train.Config{Setup: kuhn, Against: []string{"policy:file=rival.net"}, From: "u.net", Budget: 400, Games: 8, Out: "whole.net"}
	run(config)
	first := read(t, "u.net")

	config.Out = ""
	unnamed := stopped(t, config, experiments.Options{Save: true})
	config.Out = "u.net"
	stopped(t, config, experiments.Options{})
	if err := os.WriteFile("rival.net", []byte(first), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := experiments.Run(t.Context(), config, experiments.Options{}); err == nil || !strings.Contains(err.Error(), "has changed since") {
		t.Errorf("going on against another rival gives %v", err)
	}
	for dir, file := range map[string]string{unnamed: filepath.Join(unnamed, "network.net"), "u.net.report": "u.net"} {
		if _, err := experiments.Resume(t.Context(), dir, experiments.More{}, experiments.Options{}); err != nil || read(t, file) != read(t, "whole.net") {
			t.Errorf("resuming %s gives another network, and %v", dir, err)
		}
	}
	if read(t, "u.before-1.net") != first {
		t.Error("the network that was replaced is lost")
	}
}
