package tune

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// catalog has an agent with a parameter of each kind, and one that takes any, as a bot does.
func catalog() *sim.Catalog {
	c := sim.Builtin()
	c.AddAgent(agents.Spec{Name: "a", New: random.Spec.New, Params: []engine.Param{
		{Name: "x", Default: 0.1, Min: -5, Max: 5}, {Name: "depth", Default: 2, Max: 10_000},
		{Name: "style", Default: "shy", Choices: []string{"shy", "bold", "sly"}}, {Name: "book", Default: "", File: true},
	}})
	c.AddAgent(agents.Spec{Name: "bot", New: random.Spec.New, AnyParams: true})
	return c
}

func planFor(c Config) (*runner.Plan, error) {
	c.Game = "kuhn"
	if c.Agents == nil {
		c.Agents = []string{"a", "random"}
	}
	return planOf(c)
}

// pretend tunes for wins without playing: the first agent wins with a given chance.
func pretend(t *testing.T, c Config, chance func(engine.Values) float64) *Result {
	t.Helper()
	c.Metric = "win_rate"
	return pretendFor(t, c, chance)
}

// pretendFor tunes for any metric. The first agent scores 1 if it wins, and else 3.
func pretendFor(t *testing.T, c Config, chance func(engine.Values) float64) *Result {
	t.Helper()
	p, err := planFor(c)
	if err != nil {
		t.Fatal(err)
	}
	tuner, _ := newTuner(p)
	var tallies []*results.Tally
	grow := func() {
		for cell := len(tallies); cell < len(p.Cells); cell++ {
			tallies = append(tallies, results.NewTally(&p.Cells[cell].Layout))
			tallies[cell].OnBlock = func(b *results.Block) { tuner.Block(cell, b) }
		}
	}
	grow()
	for ranges := tuner.Next(tallies); len(ranges) > 0; ranges = tuner.Next(tallies) {
		grow()
		for _, r := range ranges {
			cell := &p.Cells[r.Cell]
			wins, luck := chance(cell.Entries[0].Params), engine.NewRand(engine.Mix(cell.Seed, uint64(r.From)))
			rows := []results.Row{{Lineup: [engine.MaxSeats]uint8{0, 1}, Metrics: make([]int32, len(cell.Metrics))}}
			for rows[0].Index = r.From; rows[0].Index < r.To; rows[0].Index++ {
				if rows[0].Winners, rows[0].Scores[0] = engine.Only(1), 3; luck.Float64() < wins {
					rows[0].Winners, rows[0].Scores[0] = engine.Only(0), 1
				}
				tallies[r.Cell].Add(rows)
			}
		}
	}
	r := tuner.Conclude(tallies).Data.(*Result)
	if r.Games > c.Budget || r.Games < c.Budget*9/10 {
		t.Errorf("it played %d games on a budget of %d", r.Games, c.Budget)
	}
	return r
}

// planted peaks at 0.7 for x=0.63, depth=7 and style=bold, with a lower hill at x=0.1.
func planted(v engine.Values) float64 {
	hill := func(x, at, width float64) float64 { return math.Exp(-(x - at) * (x - at) / (2 * width * width)) }
	x := v.Float("x")
	return 0.3 + max(0.2*hill(x, 0.63, 0.12), 0.1*hill(x, 0.1, 0.1)) + 0.12*hill(v.Float("depth"), 7, 3) +
		map[string]float64{"bold": 0.08, "sly": 0.03}[v.Text("style")]
}

func asFloats(chance func(engine.Values) float64) func(engine.Values) float64 {
	return func(v engine.Values) float64 {
		if depth, ok := v["depth"].(int); ok { // in the default's cell
			v = engine.Values{"x": v["x"], "depth": float64(depth), "style": v["style"]}
		}
		return chance(v)
	}
}

func TestFindsAPlantedOptimum(t *testing.T) {
	for seed := range uint64(4) {
		r := pretend(t, Config{Setup: sim.Setup{Seed: &seed}, Budget: 60_000, Vary: []string{"a.x=0..1", "a.depth=0..20", "a.style=shy,bold,sly"}}, asFloats(planted))
		s := r.Best.Setting
		truth := planted(engine.Values{"x": s["a.x"], "depth": s["a.depth"], "style": s["a.style"]})
		if truth < 0.685 || r.Gain.CI[0] < 0.2 {
			t.Errorf("seed %d: it picked %v, which wins %.3f where 0.7 is possible, for a gain of %v", seed, s, truth, r.Gain)
		}
		for _, p := range r.Effects[0].Points {
			if want := planted(engine.Values{"x": p.Value, "depth": s["a.depth"], "style": s["a.style"]}); math.Abs(p.Mean-want) > 0.08 {
				t.Errorf("seed %d: the effect at x=%v is %v, want %.3f", seed, p.Value, p.Estimate, want)
			}
		}
	}
}

// Where no setting is better, the search's leader is the luckiest. The reported
// figure must not be.
func TestTheWinnersLuckIsLeftOut(t *testing.T) {
	const runs = 60
	var reported, luckiest float64
	var missed, claimed int
	for seed := range uint64(runs) {
		r := pretend(t, Config{Setup: sim.Setup{Seed: &seed}, Budget: 2000, Vary: []string{"a.x=0..1"}}, func(engine.Values) float64 { return 0.5 })
		reported += r.Best.WinRate / runs
		luckiest += slices.MaxFunc(r.Trials, func(a, b Trial) int { return int(1e6 * (a.Metric.Mean - b.Metric.Mean)) }).Metric.Mean / runs
		if r.Best.CI[0] > 0.5 || r.Best.CI[1] < 0.5 {
			missed++
		}
		if r.Gain != nil && r.Gain.CI[0] > 0 {
			claimed++
		}
	}
	if math.Abs(reported-0.5) > 0.012 || luckiest < 0.6 || missed > 7 || claimed > 4 {
		t.Errorf("it reports %.3f beside the luckiest trial's %.3f; of %d intervals %d miss, and %d claim a gain", reported, luckiest, runs, missed, claimed)
	}
}

func TestLowersOnALogScale(t *testing.T) {
	r := pretend(t, Config{Budget: 20_000, Minimize: true, Vary: []string{"a.depth=1..10000"}}, asFloats(func(v engine.Values) float64 {
		return 0.2 + 0.1*math.Abs(math.Log(v.Float("depth")/30))
	}))
	if depth := r.Best.Setting.Float("a.depth"); depth < 20 || depth > 45 || depth != math.Trunc(depth) {
		t.Errorf("it picked depth=%v, want a whole number near 30", depth)
	}
}

func TestTheDefaultCanBeTheBest(t *testing.T) {
	r := pretend(t, Config{Budget: 2000, Vary: []string{"a.style=bold,SHY"}}, func(v engine.Values) float64 {
		return map[string]float64{"shy": 0.8, "bold": 0.2}[v.Text("style")]
	})
	if r.Gain != nil || r.Best.Agent != r.Default.Agent || r.Best.Games != 600 {
		t.Errorf("the best is %+v, with a gain of %v", r.Best, r.Gain)
	}
}

func TestTheScoreIsTunedWhereItIsThePayoff(t *testing.T) {
	c, chance := Config{Budget: 2000, Vary: []string{"a.style=bold,shy"}}, func(v engine.Values) float64 {
		return map[string]float64{"shy": 0.8, "bold": 0.2}[v.Text("style")]
	}
	if r := pretendFor(t, c, chance); r.Best.Setting["a.style"] != "bold" || r.Gain.CI[0] > 1.2 || r.Gain.CI[1] < 1.2 || *r.ScoreGain != *r.Gain {
		t.Errorf("the best is %+v, with a gain of %v, want 1.2", r.Best, r.Gain)
	}
}

func TestReadsEachKindOfValue(t *testing.T) {
	for typed, want := range map[string]string{
		"A.X = -1 .. 2":    "a.x=-1.0..2.0",
		"a.depth=1.0..9":   "a.depth=1..9",
		"a.depth=8,2,4":    "a.depth=2,4,8",
		"a.x=0..1:0.5":     "a.x=0,0.5,1",
		"a.style=Sly,bold": "a.style=sly,bold",
		"bot.p=0..1":       "bot.p=0.0..1.0",
		"bot.Plies=1..5":   "bot.Plies=1..5",
		"bot.cut=0..10":    "bot.cut=0.0..10.0", // as the given value is no whole number
		"bot.on=true,no":   "bot.on=true,no",
	} {
		p, err := planFor(Config{Setup: sim.Setup{Agents: []string{"a", "bot:cut=2.5"}}, Vary: []string{typed}})
		if err != nil {
			t.Errorf("%s: %v", typed, err)
		} else if got := p.Spec.Options["vary"][0]; got != want {
			t.Errorf("%s reads as %s, want %s", typed, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	vary := func(list ...string) Config { return Config{Vary: list} }
	for want, c := range map[string]Config{
		"needs 1 to 12":           {},
		"tune varies AGENT.param": vary("bones=1..5"),
		`did you mean "depth"`:    vary("a.dept=1..5"),
		"from -5 to 5":            vary("a.x=0..6"),
		"whole number":            vary("a.depth=0.5..3"),
		"low to high":             vary("a.x=1..0"),
		"give a list":             vary("a.style=1..3"),
		"nothing to choose":       vary("a.x=1"),
		"listed twice":            vary("a.style=sly,SLY"),
		"given twice":             vary("a.x=0..1", "a.x=1..2"),
		"changes one agent":       vary("a.x=0..1", "random.noise=0..1"),
		"cannot be tuned":         vary("a.book=one,two"),
		"budget must be at least": {Vary: []string{"a.x=0..1"}, Budget: 30},
		"unknown metric":          {Vary: []string{"a.x=0..1"}, Metric: "a.scor"},
		"add a rival":             {Setup: sim.Setup{Agents: []string{"a"}}, Vary: []string{"a.x=0..1"}},
		"name one by its label":   {Setup: sim.Setup{Agents: []string{"a:x=1", "a:x=2"}}, Vary: []string{"a.depth=0..9"}},
	} {
		if _, err := planFor(c); !usage.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want bad usage that says %q", c, err, want)
		}
	}
}

// Whatever is accepted must read the same from a stored plan, and give values that the agent takes.
func FuzzVary(f *testing.F) {
	for _, text := range []string{"a.x=0..1", "a.depth=1..10000", "a.style=shy,sly", "bot.k=-3..4:2", "bot.k=a,'b,c'", "bot.k=.001..5"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := planFor(Config{Setup: sim.Setup{Agents: []string{"a", "bot"}}, Vary: []string{text}})
		if err != nil {
			return
		}
		tuner, _ := newTuner(p)
		a := &tuner.axes[0]
		if a.String() != p.Spec.Options["vary"][0] {
			t.Errorf("%q is stored as %q, which reads as %q", text, p.Spec.Options["vary"][0], a)
		}
		game, _ := catalog().Game("kuhn")
		for _, position := range a.steps(7) {
			if _, err := p.Cells[0].Entries[a.agent].With(catalog().Agents(game), "kuhn", a.param, a.value(position)); err != nil {
				t.Errorf("%q: %v", text, err)
			}
		}
	})
}

// planOf is Config.plan with the defaults that experiments.Run fills in.
func planOf(c Config) (*runner.Plan, error) {
	if err := option.Of(&c).Complete(); err != nil {
		return nil, err
	}
	return c.plan(catalog())
}
