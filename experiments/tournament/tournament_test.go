package tournament

import (
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/sim"
)

func newPlan(t *testing.T, players int, n int64, agents ...string) *runner.Plan {
	t.Helper()
	p, err := planOf(Config{Setup: sim.Setup{Players: players, Agents: agents}, Games: n})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func conclude(t *testing.T, r runner.Runner, p *runner.Plan) (*results.Finding, *Result) {
	t.Helper()
	e, err := start(p)
	if err != nil {
		t.Fatal(err)
	}
	r.Catalog = sim.Builtin()
	f, err := r.Run(t.Context(), p, e)
	if err != nil {
		t.Fatal(err)
	}
	if err := display.Write(io.Discard, f, display.JSON); err != nil { // as a NaN would
		t.Fatal(err)
	}
	return f, f.Data.(*Result)
}

// Between two agents, at any table, the ratings say what a match does.
func TestTwoAgentsAgreeWithAMatch(t *testing.T) {
	for _, players := range []int{2, 3, 5} {
		p := newPlan(t, players, 1001, "greedy:noise=0.1", "greedy")
		tally := results.NewTally(&p.Cells[0].Layout)
		_, s := conclude(t, runner.Runner{Watch: func(_ int, rows []results.Row) { tally.Add(rows) }}, p)
		rate := tally.WinRate(1, results.Alpha).Mean
		best, want := s.Ratings[0], 400*math.Log10(rate/(1-rate))
		if best.Name != "greedy" || best.Games != 1001 || s.Cross[0].WinRate != rate || math.Abs(best.Lead.Mean-want) > 1 {
			t.Errorf("%d players: %+v leads by %v with %+v, want %.1f from %v", players, best, best.Lead, s.Cross[0], want, rate)
		}
	}
}

// In a game played for a score, the same goes for mean scores and their lead.
func TestTwoAgentsScoreAsInAMatch(t *testing.T) {
	p, err := planOf(Config{Games: 2001, Setup: sim.Setup{Game: "leduc", Agents: []string{"random", "ismcts:sims=10"}}})
	if err != nil {
		t.Fatal(err)
	}
	tally := results.NewTally(&p.Cells[0].Layout)
	_, s := conclude(t, runner.Runner{Watch: func(_ int, rows []results.Row) { tally.Add(rows) }}, p)
	best, duel, lead := s.Ratings[0], s.Cross[0], tally.Lead(1, 0, results.Alpha)
	if *best.MeanScore != tally.Payoff(1, results.Alpha).Mean || best.ScoreLead.Mean != lead.Mean || duel.ScoreLead.Mean != lead.Mean || !duel.Beats || best.Elo <= 0 {
		t.Errorf("%+v with %+v, want a lead of %v", best, duel, lead)
	}
	if ratio := (duel.ScoreLead.CI[1] - duel.ScoreLead.CI[0]) / (lead.CI[1] - lead.CI[0]); ratio < 0.85 || ratio > 1.15 {
		t.Errorf("the lead is %v, and in a match %v", duel.ScoreLead, lead)
	}
}

func TestPartialRuns(t *testing.T) {
	p := newPlan(t, 2, 2, "greedy", "random", "bluffer", "cautious")
	for _, r := range []runner.Runner{{ReadOnly: true}, {Shard: runner.Shard{Index: 1, Count: 6}}} {
		if f, s := conclude(t, r, p); !f.Partial || len(s.Ratings) != 0 || int64(len(s.Cross)) != s.Games {
			t.Errorf("%+v", s)
		}
	}
}

func TestTime(t *testing.T) {
	p := newPlan(t, 2, 10, "greedy", "random")
	f, s := conclude(t, runner.Runner{}, p)
	chart, sheet, err := thinkingTimes(t.Context(), sim.Builtin(), p, f)
	if err != nil || len(sheet) != 3 {
		t.Fatal(sheet, err)
	}
	for i, curve := range chart.Curves {
		if curve.Label != s.Ratings[i].Name || curve.Points[0].Mean != s.Ratings[i].Elo || sheet[i+1][5].(int64) == 0 {
			t.Errorf("%+v and %v for %+v", curve, sheet[i+1], s.Ratings[i])
		}
	}
}

func TestSaveTimes(t *testing.T) {
	p := newPlan(t, 2, 20, "random", "greedy:as==1+1")
	f, _ := conclude(t, runner.Runner{Catalog: sim.Builtin()}, p)
	var said strings.Builder
	env := &runner.Env{Catalog: new(sim.Catalog), Dir: t.TempDir(), Say: func(format string, args ...any) { fmt.Fprintf(&said, format, args...) }}
	if err := saveTimes(t.Context(), env, p, f); err != nil || !strings.Contains(said.String(), "were not timed") {
		t.Errorf("without the agents: %v, and it said: %s", err, &said)
	}
	env.Catalog = sim.Builtin()
	if err := saveTimes(t.Context(), env, p, f); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(env.Dir, "thinking-time")
	if csv, err := os.ReadFile(path + ".csv"); err != nil || !strings.Contains(string(csv), "decisions_timed\n'=1+1,") {
		t.Errorf("%v: %s", err, csv)
	}
	if _, err := os.Stat(path + ".png"); err != nil || !strings.Contains(said.String(), path) {
		t.Errorf("%v, and it said: %s", err, &said)
	}
}

// With this many faces and bones, careless players are out long before anyone wins.
func TestGroupsThatNeverWon(t *testing.T) {
	p, err := planOf(Config{Games: 60, Setup: sim.Setup{
		Agents: []string{"greedy", "cautious", "random", "random"}, Rules: engine.Values{"bones": 100, "faces": 8},
	}})
	if err != nil {
		t.Fatal(err)
	}
	f, s := conclude(t, runner.Runner{}, p)
	warned := regexp.MustCompile(`random\S* and random\S* never won against \w+ and \w+, and could be any amount weaker`)
	if !slices.ContainsFunc(f.Warnings, warned.MatchString) {
		t.Errorf("the warnings are %q", f.Warnings)
	}
	for i, a := range s.Ratings {
		if a.LeadOpen != (i == 1) || strings.HasSuffix(f.Tables[0].Rows[i][4], "to any") != (i == 1) {
			t.Errorf("%+v is shown as %q", a, f.Tables[0].Rows[i])
		}
	}
}

func TestSaysWhichCyclesItCannotSee(t *testing.T) {
	for players, want := range map[int]string{2: "form no cycle.", 3: "mixed tables", 4: "cannot show a cycle"} {
		f, s := conclude(t, runner.Runner{}, newPlan(t, players, 12, "random", "greedy", "bluffer", "cautious"))
		said := strings.Join(slices.Concat(f.Details, f.Notes), " ")
		if !strings.Contains(said, want) || (f.Steps != nil && f.Steps[0].Command == "metagame") != (players > 2) || s.CyclesVisible != (players < 4) {
			t.Errorf("%d players: %s", players, said)
		}
	}
}

// A slowStarter sleeps through its first decision, as a bot does while it loads.
type slowStarter struct {
	agents.Agent
	started bool
}

func (s *slowStarter) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	pause := time.Millisecond
	if !s.started {
		pause, s.started = time.Minute, true
	}
	time.Sleep(pause)
	return s.Agent.Move(v, r)
}

func TestThinkingTimeLeavesOutStartUp(t *testing.T) {
	catalog := sim.Builtin()
	catalog.AddAgent(agents.Spec{Name: "slow", New: func(g *engine.Game, params engine.Values) (agents.Agent, error) {
		agent, err := random.Spec.New(g, params)
		return &slowStarter{Agent: agent}, err
	}})
	cell, err := sim.Setup{Game: "kuhn", Agents: []string{"slow"}}.Cell(catalog)
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) { // whose clock moves only in sleep
		if took, decisions, err := selfPlay(t.Context(), catalog, cell); err != nil || decisions == 0 || took != time.Duration(decisions)*time.Millisecond {
			t.Errorf("%d decisions of a millisecond took %v: %v", decisions, took, err)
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
