package balance

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
	"github.com/bluffsim/bluffsim/sim"
)

// catalog has agents that play the shipped networks, whatever the rules.
var catalog = sim.Builtin().WithLearning(context.Background(), sim.Learning{Off: true})

func play(t *testing.T, p *runner.Plan) (*results.Finding, *Result) {
	t.Helper()
	b, err := newSearch(p)
	if err != nil {
		t.Fatal(err)
	}
	f, err := (&runner.Runner{Catalog: catalog, Workers: 2}).Run(t.Context(), p, b)
	if err != nil {
		t.Fatal(err)
	}
	return f, f.Data.(*Result)
}

func kinds(s *Result, where func(Fault) bool) (kinds []string) {
	for _, p := range s.Pointers {
		if where(p) {
			kinds = append(kinds, p.Kind)
		}
	}
	return kinds
}

// The skilled agent here is greedy, which plays best replies and is quick.
func TestClaimsIsBrokenUnderMostCardsAlone(t *testing.T) {
	f, s := play(t, planned(t, spec("claims", "", "vary:scoring=tricks,most-cards want:moves=..40 want:greedy.win_rate=..1 skilled:greedy budget:400000")))
	broken := func(scoring string) []string {
		return kinds(s, func(p Fault) bool { return p.Broken && p.Setting["scoring"] == scoring })
	}
	if got := broken("most-cards"); !slices.Equal(got, []string{"always-bluff", "skill-earns-nothing", "all-ties"}) || broken("tricks") != nil {
		t.Errorf("the signs are %v and %v: %q", got, broken("tricks"), f.Verdict)
	}
	written := spec("claims", "", "want:moves=..40 skilled:none budget:20000")
	written.Rules = engine.Values{"scoring": "most-cards"}
	if f, _ = play(t, planned(t, written)); !strings.HasPrefix(f.Verdict[0], "No setting that is worth playing") || !strings.HasPrefix(f.Verdict[1], "The game looks broken") {
		t.Errorf("a broken game has the verdict %q", f.Verdict)
	}
}

func TestNotesOnRealGames(t *testing.T) {
	all := func(p Fault) bool { return !p.Poor }
	for _, c := range []struct{ game, agents, vary, want string }{
		{"corgi-butt", "random", "bones=1000", "other-ending"}, // which nobody lives to reach
		{"corgi-butt", "random", "bones=1", ""},
		{"claims", "greedy random", "hand=5", "dominant-style"},
		{"claims", "greedy greedy", "hand=5", ""},
	} {
		f, s := play(t, planned(t, spec(c.game, c.agents, "want:moves=..100000 budget:1200 vary:"+c.vary)))
		if got := strings.Join(kinds(s, all), " "); got != c.want {
			t.Errorf("%+v: %q", c, f.Verdict)
		}
		if c.want == "other-ending" && s.Pointers[len(s.Pointers)-1].Claim != "Most games end by elimination, so the target (bones) hardly matters" {
			t.Errorf("%+v: %q", c, f.Verdict)
		}
	}
}

// One bone is won by the first success, however well that meets the goal.
func TestAPoorGameIsNoPick(t *testing.T) {
	s := spec("corgi-butt", "greedy", "want:moves=..1000 budget:1500 vary:bones=1,15")
	s.Rules = engine.Values{"bones": 1}
	f, r := play(t, planned(t, s))
	if r.Recommended[0].Setting["bones"] != 15 || r.Cells[0].Verdict != Fail || !strings.Contains(strings.Join(f.Verdict, " "), "first to score nearly always wins") {
		t.Errorf("%q", f.Verdict)
	}
}

// Played for a score, a seat that takes many small pots has no edge.
func TestSeatsAreJudgedByThePayoff(t *testing.T) {
	p := planned(t, spec("kuhn", "random", "want:seat_gap=..5% budget:20000"))
	b, _ := newSearch(p)
	tally := results.NewTally(&p.Cells[0].Layout)
	for i := range int64(20000) {
		row := results.Row{Index: i, Winners: engine.Only(0), Scores: [8]int32{1, -1}, Metrics: make([]int32, len(p.Cells[0].Metrics))}
		if i%3 == 0 {
			row.Winners, row.Scores = engine.Only(1), [8]int32{-2, 2}
		}
		tally.Add([]results.Row{row})
	}
	if e, _ := b.goals[0].estimate(tally, results.Alpha); b.goals[0].judge(e) != Pass {
		t.Errorf("the gap is %v", e)
	}
}

func TestASettingWithNoFigureIsDroppedEarly(t *testing.T) {
	s := spec("corgi-butt", "bluffer", "vary:butts=0..1 want:bluff_paid=80%..90% budget:2400")
	s.Players, s.Rules = 4, engine.Values{"bones": 1}
	f, r := play(t, planned(t, s))
	if none := r.Cells[0]; none.Verdict != Fail || none.Games > 600 || !strings.Contains(none.Dropped, "never came up") {
		t.Errorf("%+v: %q", none, f.Verdict)
	}
}

func TestEveryGameHasACasualTable(t *testing.T) {
	catalog := catalog.WithLearning(t.Context(), sim.Learning{}).Rehearsing()
	for _, game := range catalog.Games() {
		p := planned(t, spec(game.Name, "", "want:moves=..1000 budget:1000"))
		if err := p.Check(catalog); err != nil || !slices.ContainsFunc(p.Cells, func(c sim.Cell) bool { return role(c.Role) == duelRole }) {
			t.Errorf("%s has %d cells: %v", game.Name, len(p.Cells), err)
		}
	}
}

// The house rules and the values beyond the range are in the plan, but may never be played.
func TestAPlanOfPrintedRulesHasNothingToLearn(t *testing.T) {
	p := planned(t, spec("corgi-butt", "", "vary:players=4 vary:bones=6..24 want:minutes=13..17"))
	if wait, err := catalog.WithLearning(t.Context(), sim.Learning{}).LearningCost(p.Cells); wait != 0 || err != nil {
		t.Errorf("it would learn for %v: %v", wait, err)
	}
}

func TestTheScaleOfMinutesTravelsWithTheVerdict(t *testing.T) {
	for _, c := range []struct {
		doubt float64
		want  Verdict
	}{{1.01, Pass}, {2, Undecided}} {
		p := planned(t, spec("claims", "random", "want:minutes=2..3 budget:20000"))
		for i := range p.Cells {
			m := &p.Cells[i].Metrics[p.Cells[i].Metric(metrics.Minutes)]
			m.Assumed, m.ScaleCI = false, []float64{m.Scale / c.doubt, m.Scale * c.doubt}
		}
		if f, s := play(t, p); s.Recommended[0].UnderScale.Verdict != c.want || len(f.Warnings) > 0 != (c.want != Pass) {
			t.Errorf("within a factor of %v: %+v, %q", c.doubt, s.Recommended[0].UnderScale, f.Warnings)
		}
	}
}

func claimsLayout() *results.Layout {
	c, _ := runner.NewCell(catalog, spec("claims", "greedy random", "").Setup)
	return &c.Layout
}

func TestGoals(t *testing.T) {
	open := math.Inf(1)
	for text, want := range map[string][2]float64{
		"minutes=13..17":           {13, 17},
		"Minutes = 13.5 ..":        {13.5, open},
		"seat_gap=..0.03":          {-open, 0.03},
		"seat_gap=...03":           {-open, 0.03},
		"greedy.win_rate=45%..55%": {0.45, 0.55},
		"Minutes.P90=..20":         {-open, 20},
		"margin=-1..1e2":           {-1, 100},
	} {
		if g, err := parseGoal(claimsLayout(), text); err != nil || [2]float64{g.lo, g.hi} != want {
			t.Errorf("%q gives %v, %v", text, g, err)
		}
	}
	for text, want := range map[string]string{
		"":                      "needs a goal",
		"minutes=15":            "must be METRIC=LO..HI",
		"minutes=..":            "at least one bound",
		"minutes=NaN..":         "must be METRIC=LO..HI",
		"minuets=1..2":          `did you mean "minutes"`,
		"minutes.p95=..20":      "minutes.p10, minutes.p50 or minutes.p90",
		"seat_gap.p90=..0.1":    "has no quantiles",
		"minutes=17..13":        "must be below",
		"minutes=..5%":          "no share",
		"seat_gap=..3":          "three percent is 3%",
		"win_rate=..0.5":        "as in greedy.win_rate",
		"moves=1.. Moves=..100": "given twice",
	} {
		if _, err := parseGoals(claimsLayout(), strings.Fields(text)); !usage.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want bad usage with %q", text, err, want)
		}
	}
}

func FuzzGoal(f *testing.F) {
	f.Add("minutes=13..17")
	f.Add("moves.p90=..40")
	f.Add("greedy.win_rate=..55%")
	l := claimsLayout()
	f.Fuzz(func(t *testing.T, text string) {
		if g, err := parseGoal(l, text); err == nil && !(g.lo < g.hi) || err != nil && !usage.Is(err) {
			t.Errorf("%v, %v", g, err)
		}
	})
}
