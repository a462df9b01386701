package experiments_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/experiments/balance"
	"github.com/bluffsim/bluffsim/experiments/compare"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/experiments/sweep"
	"github.com/bluffsim/bluffsim/experiments/tournament"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

var kuhn = sim.Setup{Game: "kuhn", Agents: []string{"random", "random"}}

// The manifest hashes this text.
func TestDefaultsEncodeAsTheFirstReleaseWroteThem(t *testing.T) {
	two := sim.Setup{Agents: []string{"random", "random"}}
	for want, config := range map[string]experiments.Any{
		`null`:                   experiments.Of(match.Config{Setup: two, Games: 2}),
		`{"vary":["bones = 1"]}`: experiments.Of(sweep.Config{Setup: two, Games: 2, Vary: []string{"bones = 1"}}),
		`{"margin":["0.02"]}`:    experiments.Of(compare.Config{Setup: two, Games: 2, Margin: 0.0}),
		`{"margin":["0.1"]}`:     experiments.Of(compare.Config{Setup: two, Games: 2, Margin: 0.1}),
		`{"margin":["2%"]}`:      experiments.Of(compare.Config{Setup: two, Games: 2, Margin: "2%"}),
		`{"lineups":["200"]}`:    experiments.Of(tournament.Config{Setup: two, Games: 2}),
		`{"budget":["50"],"skilled-budget":["12"],"want":["moves=1.."]}`: experiments.Of(balance.Config{Setup: two, Budget: 50, SkilledBudget: 12, Want: []string{"moves=1.."}}),
	} {
		dir := t.TempDir()
		var manifest struct {
			Spec struct{ Options map[string][]string }
		}
		_, err := experiments.Run(t.Context(), config, experiments.Options{Dir: dir})
		text, _ := os.ReadFile(filepath.Join(dir, "manifest.json"))
		err = errors.Join(err, json.Unmarshal(text, &manifest))
		if got, _ := json.Marshal(manifest.Spec.Options); string(got) != want {
			t.Errorf("got %s, want %s: %v", got, want, err)
		}
		info, _ := experiments.Describe(dir)
		if again, err := info.Config(); err != nil || !reflect.DeepEqual(experiments.Repeat(again, experiments.Options{}), info.Recipe) {
			t.Errorf("%q is not what its Config asks again: %v", info.Args, err)
		}
	}
}

func TestAStoppedRunResumesToTheWholeResult(t *testing.T) {
	config, root := match.Config{Setup: kuhn, Games: 20_000}, t.TempDir()
	whole, err := experiments.Run(t.Context(), config, experiments.Options{})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	dir := filepath.Join(root, "run")
	part, err := experiments.Run(ctx, config, experiments.Options{Dir: dir, Workers: 1, Progress: func(p experiments.Progress) {
		if p.Total != config.Games || p.Dir != dir {
			t.Errorf("the progress is %+v", p)
		}
		if p.Done > 0 {
			stop()
		}
	}})
	if !errors.Is(err, context.Canceled) || !part.Partial || !part.Unfinished || part.Games == 0 || part.Games >= config.Games {
		t.Fatalf("got %+v, %v", part, err)
	}
	if opened, err := experiments.Open[*match.Result](t.Context(), dir); err != nil || !opened.Partial || opened.Digest != part.Digest {
		t.Errorf("it opens as %+v, %v", opened, err)
	}
	resumed, err := experiments.Resume(t.Context(), dir, experiments.More{}, experiments.Options{})
	if err != nil || !reflect.DeepEqual(resumed.(*match.Result).Agents, whole.Agents) || resumed.Common().Partial {
		t.Errorf("it resumes to %+v, %v", resumed, err)
	}

	if err := os.Mkdir(filepath.Join(root, "no run"), 0o777); err != nil {
		t.Fatal(err)
	}
	if all, err := experiments.List(root); err != nil || len(all) != 1 || all[0].Command != "match" || all[0].Finding().Verdict[0] != whole.Finding.Verdict[0] {
		t.Errorf("the list is %+v, %v", all, err)
	}
	if _, err := experiments.Open[*sweep.Result](t.Context(), dir); !errors.As(err, new(*experiments.InputError)) {
		t.Errorf("opened as a sweep: %v", err)
	}
	if r, err := experiments.Open[results.Result](t.Context(), dir); err != nil || r.Common().Dir != dir {
		t.Errorf("opened as any result: %v", err)
	}
}

// A Go program can give what no flag would let through.
func TestBadValuesNameTheirField(t *testing.T) {
	for field, err := range map[string]error{
		"n":       fail(t, match.Config{Setup: kuhn, Games: -1}, experiments.Options{}),
		"players": fail(t, match.Config{Setup: sim.Setup{Players: -2, Agents: kuhn.Agents}}, experiments.Options{}),
		"agents":  fail(t, match.Config{}, experiments.Options{}),
		"margin":  fail(t, compare.Config{Setup: sim.Setup{Agents: kuhn.Agents}, Margin: 2}, experiments.Options{}),
		"lineups": fail(t, tournament.Config{Setup: kuhn, Lineups: -1}, experiments.Options{}),
		"workers": fail(t, match.Config{Setup: kuhn}, experiments.Options{Workers: -1}),
		"shard":   fail(t, match.Config{Setup: kuhn}, experiments.Options{Shard: "1/2"}),
		"bot":     fail(t, match.Config{Setup: kuhn}, experiments.Options{Bots: []string{"a"}}),
		"format":  fail(t, match.Config{Setup: kuhn}, experiments.Options{Dir: t.TempDir(), Format: "yaml"}),
	} {
		if bad, ok := errors.AsType[*experiments.InputError](err); !ok || bad.Field != field {
			t.Errorf("%s: got %#v", field, err)
		}
	}
}

func fail[R results.Result](t *testing.T, config experiments.Config[R], o experiments.Options) error {
	_, err := experiments.Run(t.Context(), config, o)
	return err
}

func TestEstimateCountsTheGames(t *testing.T) {
	cost, err := experiments.Estimate(t.Context(), sweep.Config{Setup: kuhn, Games: 50, Vary: []string{"random.noise=0,0.5,1"}}, experiments.Options{})
	if err != nil || cost.Cells != 3 || cost.Games != 150 || cost.AtMost {
		t.Errorf("got %+v, %v", cost, err)
	}
}
