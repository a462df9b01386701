package sweep

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// planned returns a sweep of Claims, whose options are written as name:value.
func planned(t *testing.T, agents string, n int64, options ...string) *runner.Plan {
	t.Helper()
	c := Config{Setup: sim.Setup{Game: "claims", Agents: strings.Fields(agents)}, Games: n}
	for _, text := range options {
		name, value, _ := strings.Cut(text, ":")
		_ = option.Of(&c).Find(name).Set(value) // a list takes any text
	}
	p, err := planOf(c)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func play(t *testing.T, r runner.Runner, p *runner.Plan) (*results.Finding, []Cell) {
	t.Helper()
	s, err := newSweep(p)
	if err != nil {
		t.Fatal(err)
	}
	r.Catalog = catalog
	f, err := r.Run(t.Context(), p, s)
	if err != nil {
		t.Fatal(err)
	}
	var data struct{ Cells []Cell }
	text, err := json.Marshal(f.Data)
	if err == nil {
		err = json.Unmarshal(text, &data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return f, data.Cells
}

// A game of Claims has a deal, a claim and an answer for each card.
func TestDifferencesFromTheCurrentRulesAtTheSameSeats(t *testing.T) {
	_, cells := play(t, runner.Runner{}, planned(t, "random", 600, "vary:players=2,3", "vary:hand=3..6"))
	for _, c := range cells {
		want := float64(3 * (c.Players*int(c.Rules["hand"].(float64)) - c.Players*5))
		d, compared := c.Differences["moves"]
		if results.Setting(c.Base) != fmt.Sprint("hand=5 players=", c.Players) || compared != (want != 0) || d.Mean != want {
			t.Errorf("%v has %+v more moves than %v, want %v", c.Setting, d, c.Base, want)
		}
	}
}

func TestBaseOnOneAxis(t *testing.T) {
	_, cells := play(t, runner.Runner{Workers: 2}, planned(t, "random", 600, "vary:hand=3,6", "vary:players=2..4", "base:hand=6"))
	for _, c := range cells[:3] {
		if d := c.Differences["moves"]; d.Mean != float64(-9*c.Players) || !d.Real || c.Base["players"] != float64(c.Players) {
			t.Errorf("%v has %+v more moves than %v", c.Setting, d, c.Base)
		}
	}
}

// Noise changes no move of random, so it must show no effect, while a slight
// change of habit must be measured far more finely than either cell is.
func TestPairing(t *testing.T) {
	_, cells := play(t, runner.Runner{}, planned(t, "random greedy", 1000, "vary:random.noise=0..1:0.2"))
	for _, c := range cells {
		for name, d := range c.Differences {
			if d.Real {
				t.Errorf("%s really differs at %v: %+v", name, c.Setting, d)
			}
		}
	}
	_, cells = play(t, runner.Runner{}, planned(t, "cautious bluffer", 2000, "vary:bluffer.challenge=0.5,0.51"))
	d, own := cells[1].Differences["bluffer.win_rate"], cells[1].Agents[1].CI
	if d.CI[1]-d.CI[0] > (own[1]-own[0])/2 || math.Abs(d.Mean-(cells[1].Agents[1].WinRate-cells[0].Agents[1].WinRate)) > 1e-6 {
		t.Errorf("the difference is %+v, and the cell's own interval %v", d, own)
	}
}

func TestCharts(t *testing.T) {
	for vary, want := range map[string][]string{
		"hand=2..5":             {"win-rates"},
		"hand=2..5 players=2,3": {"win-rate-agent-1", "win-rate-agent-1-map", "win-rate-agent-1-change"},
		"hand=2..6 players=2..6 random.noise=0,1": {"win-rate-agent-1-map", "win-rate-agent-1-change"},
	} {
		options := []string{"metric:../A.win_rate"}
		for _, axis := range strings.Fields(vary) {
			options = append(options, "vary:"+axis)
		}
		f, _ := play(t, runner.Runner{}, planned(t, "greedy:as=../a random", 12, options...))
		var names []string
		for _, c := range f.Charts {
			names = append(names, c.Name)
		}
		if !slices.Equal(names, want) {
			t.Errorf("%s draws %v, want %v", vary, names, want)
		}
	}
}

func TestFewGamesOrNone(t *testing.T) {
	for _, r := range []runner.Runner{{}, {Shard: runner.Shard{Index: 1, Count: 3}}, {Shard: runner.Shard{Index: 2, Count: 3}}, {ReadOnly: true}} {
		f, cells := play(t, r, planned(t, "greedy random", 1, "vary:hand=4..6"))
		if len(f.Verdict) == 0 || len(cells) != 3 || f.Partial != (r.ReadOnly || r.Shard.Count > 0) {
			t.Errorf("with %+v the finding is %+v", r, f)
		}
	}
}

func TestDryRunForeseesPrecision(t *testing.T) {
	p := planned(t, "greedy bluffer", 4000, "vary:hand=4,5")
	f, err := dryRun(t.Context(), catalog, p, 1)
	if err != nil {
		t.Fatal(err)
	}
	_, cells := play(t, runner.Runner{}, p)
	fc, ci := f.Data.(*Forecast), cells[0].Agents[0].CI
	if ratio := fc.Precision["greedy.win_rate"] / ((ci[1] - ci[0]) / 2); fc.Games != 8000 || fc.Seconds <= 0 || ratio < 0.6 || ratio > 1.7 {
		t.Errorf("the forecast is %+v, and the interval %v", fc, ci)
	}
}

// planOf is Config.plan with the defaults that experiments.Run fills in.
func planOf(c Config) (*runner.Plan, error) {
	if err := option.Of(&c).Complete(); err != nil {
		return nil, err
	}
	return c.plan(catalog)
}

// No test waits for an agent to learn.
var catalog = sim.Builtin().WithLearning(context.Background(), sim.Learning{Off: true})
