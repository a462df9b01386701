package grid

import (
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		"x=6..9":            "6 7 8 9",
		"x=0..1:0.25":       "0 0.25 0.5 0.75 1",
		"x=0..0.3:0.1":      "0 0.1 0.2 0.3", // 0.1+0.1+0.1 > 0.3 in floats
		"x=6..24:7":         "6 13 20",
		"x=-1..1":           "-1 0 1",
		"x = 1 .. 2 , 5":    "1 2 5",
		"x=a,b,c":           "a b c",
		"x=7":               "7",
		"x=../a.json,b,,c":  "../a.json b,c",
		"mcts:sims=5.x=1,2": "1 2",
	} {
		axis, err := parseAxis(text)
		if got := strings.Join(axis.Values, " "); err != nil || got != want {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
}

func cells(s sim.Setup, vary ...string) ([]sim.Cell, engine.Values, error) {
	g, err := Parse(vary, runner.MaxCells)
	if err != nil {
		return nil, nil, err
	}
	return g.Cells(sim.Builtin(), s, false)
}

func TestRefusals(t *testing.T) {
	for vary, want := range map[string]string{
		"hand":                                "must be KEY=VALUES",
		"hand=":                               "must be KEY=VALUES",
		"hand=1,":                             "a value is empty",
		"hand=6..":                            "a range is FROM..TO",
		"hand=9..6":                           "as in 6..9",
		"hand=1..5:0":                         "more than 0",
		"hand=0..0.5":                         "needs a step",
		"hand=1..999999999999999":             "too many values",
		"hand=1..100 greedy.lie=1..100":       "the limit is 5,000",
		"hand=1,2 HAND=3":                     "given twice",
		"hand=1,2,1.0":                        "a value twice",
		"hnad=1,2":                            `did you mean "hand"`,
		"greedy.lei=0,1":                      `did you mean "greedy.lie"`,
		"greedy.lie=0..2":                     "must be a number from 0 to 1",
		"players=2..7":                        "takes 2 to 6 players, not 7",
		"players=two":                         "whole number",
		"players=2..6 hand=5..7":              `at "players=6 hand=7"`,
		"scoring=tricks,most-card":            `did you mean "most-cards"`,
		"a=1 b=1 c=1 d=1 e=1 f=1 g=1 h=1 i=1": "the limit is 8",
	} {
		_, _, err := cells(sim.Setup{Game: "claims", Agents: []string{"greedy"}}, strings.Fields(vary)...)
		if !usage.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want bad usage with %q", vary, err, want)
		}
	}
}

func TestKeys(t *testing.T) {
	for _, c := range []struct{ game, agents, vary, labels, noise, current string }{
		{"claims", "random random", "random.noise=0.5", "random random#2", "0.5 0", "0"},
		{"claims", "random random", "Random#2.noise=0.5", "random random#2", "0 0.5", "0"},
		{"claims", "random:as=a.b random:as=c", "A.B.noise=0.5", "a.b c", "0.5 0", "0"},
		{"claims", "random:as=a random:as=c", "random.noise=0.5", "a c", "0.5 0.5", "0"},
		{"claims", "random:noise=0.2 greedy", "random.noise=0.5", "random greedy", "0.5 0", "0.2"},
		{"kuhhandel", "random:as=value", "value.horse=500", "value", "0", "1000"},
	} {
		got, current, err := cells(sim.Setup{Game: c.game, Agents: strings.Fields(c.agents)}, c.vary)
		if err != nil {
			t.Fatal(err)
		}
		var noise []string
		for _, e := range got[0].Entries {
			noise = append(noise, e.Params.Text("noise"))
		}
		if strings.Join(got[0].Agents, " ") != c.labels || strings.Join(noise, " ") != c.noise || !strings.HasSuffix(results.Setting(current), "="+c.current) {
			t.Errorf("%+v gives %v with noise %v, from %v", c, got[0].Agents, noise, current)
		}
	}
}

func TestCellsFollowTheGrid(t *testing.T) {
	vary := []string{"Players=2..4", "scoring=TRICKS,most-cards", "hand=2..8:3"}
	s := sim.Setup{Game: "claims", Agents: []string{"random"}, Seed: new(uint64(7))}
	all, _, err := cells(s, vary...)
	if err != nil {
		t.Fatal(err)
	}
	g, err := Of(vary, all)
	if err != nil || len(all) != 18 || g.Name(10, -1) != "players=3 scoring=most-cards hand=5" {
		t.Fatalf("%d cells in %v, %v", len(all), g, err)
	}
	for i, c := range all {
		if want := []string{c.Setting.Text("players"), c.Rules.Text("scoring"), c.Rules.Text("hand")}; !slices.Equal([]string{g.Value(i, 0), g.Value(i, 1), g.Value(i, 2)}, want) || c.Players != c.Setting["players"] || c.Seed != 7 {
			t.Errorf("cell %d is %v, and the grid says %v", i, want, g.Name(i, -1))
		}
	}
}

func TestWords(t *testing.T) {
	axis, _ := parseAxis("x=1..9")
	if got := axis.Words([]int{0, 1, 2, 4, 5, 8}); got != "1 to 3, 5, 6 and 9" {
		t.Error(got)
	}
	axis, _ = parseAxis("x=15,6,9")
	if got := axis.Words([]int{0, 1, 2}); got != "15, 6 and 9" {
		t.Error(got)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"hand=1..4", "greedy.lie=0..1:0.25", "scoring=tricks,most-cards", "players=2,3"} {
		f.Add(seed, "players=2..3")
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		g, err := Parse([]string{a, b}, 50)
		if err == nil {
			var all []sim.Cell
			if all, _, err = g.Cells(sim.Builtin(), sim.Setup{Game: "claims", Agents: []string{"greedy"}}, false); err == nil && len(all) != g.Size() {
				t.Errorf("%d cells for a grid of %d", len(all), g.Size())
			}
		}
		if err != nil && !usage.Is(err) {
			t.Errorf("%v is not bad usage", err)
		}
	})
}

func TestNothingIsSetTwice(t *testing.T) {
	s := sim.Setup{Game: "claims", Agents: []string{"random:as=a", "random:as=b"}}
	for _, vary := range [][]string{{"random.noise=0,1", "a.noise=0.5"}, {"b.noise=0.5", "random.noise=0,1"}} {
		if _, _, err := cells(s, vary...); !usage.Is(err) || !strings.Contains(err.Error(), "the same agent's noise") {
			t.Errorf("%q gives %v", vary, err)
		}
	}
	if _, _, err := cells(s, "a.noise=0,1", "b.noise=0,1", "hand=3", "players=2"); err != nil {
		t.Error(err)
	}
	s.Players = 4
	if _, _, err := cells(s, "players=2,3"); !usage.Is(err) {
		t.Errorf("--players with --vary players gives %v", err)
	}
}

func TestTitles(t *testing.T) {
	all, _, err := cells(sim.Setup{Game: "claims", Agents: []string{"greedy", "random:as=my_bot"}})
	if err != nil {
		t.Fatal(err)
	}
	g := Grid{{Key: "players"}, {Key: "greedy.lie"}}
	for name, want := range map[string]string{
		"my_bot.win_rate":    "Win rate of my_bot by players and greedy lie",
		"seat_gap":           "Seat gap by players and greedy lie",
		"ending.hands-empty": "Share of the ending hands-empty by players and greedy lie",
	} {
		if m, err := Measure(&all[0].Layout, name); err != nil || g.Title(m) != want {
			t.Errorf("%s gives %v, want %q", name, err, want)
		}
	}
}
