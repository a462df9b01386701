package compare

import (
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/experiments/internal/sequential"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

func begin(t *testing.T, players int, n int64, margin string, agents ...string) (*runner.Plan, *comparison) {
	t.Helper()
	p, err := planOf(Config{Setup: sim.Setup{Players: players, Agents: agents}, Games: n, Margin: margin})
	if err != nil {
		t.Fatal(err)
	}
	e, err := start(p)
	if err != nil {
		t.Fatal(err)
	}
	return p, e.(*comparison)
}

// Every figure is that of a match of as many games as the verdict took.
func TestFiguresCoverTheGamesUpToTheVerdict(t *testing.T) {
	for _, players := range []int{2, 3, 4} {
		p, c := begin(t, players, 1e6, "0.02", "greedy", "greedy:noise=0.05")
		var rows []results.Row
		run := runner.Runner{Catalog: sim.Builtin(), Workers: 2, Watch: func(_ int, more []results.Row) { rows = append(rows, more...) }}
		f, err := run.Run(t.Context(), p, c)
		if err != nil {
			t.Fatal(err)
		}
		s, match := f.Data.(*Result), results.NewTally(&p.Cells[0].Layout)
		match.Add(rows[:s.Games])
		if s.Verdict != Better || s.Digest != results.FormatDigest(match.Digest()) || s.WinRate != match.WinRate(0, results.Alpha).Mean {
			t.Errorf("%d players: %+v", players, s)
		}
		if s.Played != int64(len(rows)) || s.Played > s.Games*5/4+16*c.size {
			t.Errorf("%d players: played %d games for a verdict at %d", players, s.Played, s.Games)
		}
		if points := f.Charts[0].Curves[0].Points; len(points) > 402 || points[len(points)-1].X != float64(s.Games) {
			t.Errorf("%d players: the evidence has %d points, up to %v", players, len(points), points[len(points)-1])
		}
	}
}

func TestRoundsAreFew(t *testing.T) {
	p, c := begin(t, 2, 1e6, "0.02", "greedy", "greedy")
	tallies := []*results.Tally{results.NewTally(&p.Cells[0].Layout)}
	var rounds, games int64
	for ranges := c.Next(tallies); ranges != nil; ranges = c.Next(tallies) {
		if ranges[0].From != games {
			t.Fatalf("%v follows game %d", ranges, games)
		}
		rounds, games = rounds+1, ranges[0].To
	}
	if rounds != 45 || games != 1e6 {
		t.Errorf("%d games in %d rounds", games, rounds)
	}
}

// pretend runs a comparison of Kuhn poker on made-up games, in which the new
// agent takes three small pots in four and loses a large one.
func pretend(t *testing.T, c Config, role string, large int32) *Result {
	t.Helper()
	c.Setup = sim.Setup{Game: "kuhn", Agents: []string{"random", "random"}}
	p, err := planOf(c)
	if err != nil {
		t.Fatal(err)
	}
	p.Cells[0].Role = role
	e, _ := start(p)
	tally, luck := results.NewTally(&p.Cells[0].Layout), engine.NewRand(1)
	tally.OnBlock = func(b *results.Block) { e.(*comparison).Block(0, b) }
	tallies := []*results.Tally{tally}
	for ranges := e.Next(tallies); ranges != nil; ranges = e.Next(tallies) {
		for index := ranges[0].From; index < ranges[0].To; index++ {
			own := engine.Seat(index % 2)
			row := results.Row{Index: index, Winners: engine.Only(own)}
			row.Lineup[1-own], row.Scores[own], row.Scores[1-own] = 1, 1001, 1000
			if luck.Below(4) == 0 {
				row.Winners, row.Scores[own] = engine.Only(1-own), 1000-large
			}
			tally.Add([]results.Row{row})
		}
	}
	return e.Conclude(tallies).Data.(*Result)
}

func TestTheScoreDecides(t *testing.T) {
	for large, want := range map[int32]Verdict{1: Better, 3: NotBetter, 7: NotBetter} {
		r, lead := pretend(t, Config{}, payoffRole, large), float64(3-large)/4
		if r.Verdict != want || r.WinRate < 0.7 || r.Games < sequential.FirstLook || r.Lead.CI[0] > lead || r.Lead.CI[1] < lead {
			t.Errorf("with a lead of %v: %+v and %v", lead, r, r.Lead)
		}
	}
	if r := pretend(t, Config{Games: 1000, Margin: 2}, payoffRole, 7); r.Verdict != NotBetter || r.Games != 1000 || r.Margin != 2 {
		t.Errorf("a short run is judged at its end, but: %+v", r)
	}
}

// A run of an earlier release has only the games up to its verdict on wins.
func TestAStoredRunStopsWhereItDid(t *testing.T) {
	if r := pretend(t, Config{Margin: defaultMargin}, "", 7); r.Verdict == Better || r.Played > 200 || r.CI[0] <= 0.5 {
		t.Errorf("%+v", r)
	}
}

func FuzzParseMargin(f *testing.F) {
	for _, text := range []string{"0.02", " 2 % ", "NaN", "Inf", "-0.1", "0", "0.5", "0x1p-4", ""} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if margin, err := parseMargin(text, false); !usage.Is(err) && !(margin.size > 0 && margin.size < 0.5) {
			t.Errorf("%q gives %v, %v", text, margin, err)
		}
	})
}

// planOf is Config.plan with the defaults that experiments.Run fills in.
func planOf(c Config) (*runner.Plan, error) {
	if err := option.Of(&c).Complete(); err != nil {
		return nil, err
	}
	return c.plan(sim.Builtin())
}
