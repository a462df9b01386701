package design

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
)

// A game is made up, so that its faults are known. Each field is a true share.
type game struct {
	agent   string
	endings []string
	// shares are by metric. A game that lacks a metric leaves it out.
	shares                     map[string]float64
	secondEnding, ties, bluffs float64
	lastSeat                   float64 // of the games, which the others share evenly
}

func sound() game {
	return game{
		agent: "casual", endings: []string{"bones", lastStanding}, secondEnding: 0.2, bluffs: 0.3, lastSeat: 0.25,
		shares: map[string]float64{
			metrics.LeadChanges: 0.5, metrics.NeverScored: 0.3, metrics.Scoreless: 0.3,
			metrics.FirstScorerWins: 0.5, metrics.KnockedOut: 0.1, betSuccess: 0.6,
		},
	}
}

func (g game) play(games int64, seed uint64) *results.Tally {
	l := &results.Layout{
		Players: 4, Agents: []string{g.agent}, Rules: engine.Values{"bones": 15}, Bluff: "a lie",
		Endings: append(slices.Clone(g.endings), results.Forfeit), Metrics: []results.Metric{{Name: metrics.Margin, Scale: 1}},
	}
	for name := range g.shares {
		l.Metrics = append(l.Metrics, results.Metric{Name: name, Scale: 1, Share: true})
	}
	slices.SortFunc(l.Metrics[1:], func(a, b results.Metric) int { return strings.Compare(a.Name, b.Name) })
	t, r := results.NewTally(l), rand.New(rand.NewPCG(seed, 0))
	happens := func(share float64) int32 {
		if r.Float64() < share {
			return 1
		}
		return 0
	}
	for i := range games {
		row := results.Row{Index: i, Winners: 1 << r.IntN(3), Ending: uint8(happens(g.secondEnding)), Metrics: []int32{1 - happens(g.ties)}}
		if happens(g.lastSeat) == 1 {
			row.Winners = engine.Only(3)
		}
		row.Bluffs[0] = engine.Bluffs{Chances: 1, Made: happens(g.bluffs)}
		for _, m := range l.Metrics[1:] {
			row.Metrics = append(row.Metrics, happens(g.shares[m.Name]))
		}
		t.Add([]results.Row{row})
	}
	return t
}

func kinds(faults []Fault) string {
	var all []string
	for _, f := range faults {
		all = append(all, f.Kind+" "+string(f.Severity))
	}
	return strings.Join(all, ", ")
}

func TestEachFaultIsFoundAloneAndOnlyWhereItApplies(t *testing.T) {
	noScores := func(g *game) { g.shares = nil }
	cutOff := func(share float64) func(*game) {
		return func(g *game) { g.endings[1], g.secondEnding = "move-limit", share }
	}
	for name, c := range map[string]struct {
		plant func(*game)
		want  string
	}{
		"sound":               {func(*game) {}, ""},
		"endless":             {cutOff(0.7), "never-ends broken"},
		"often endless":       {cutOff(0.3), "never-ends poor"},
		"at times endless":    {cutOff(0.1), "never-ends note"},
		"seldom endless":      {cutOff(0.01), ""},
		"ties":                {func(g *game) { g.ties = 0.97 }, "all-ties broken"},
		"no scores to tie in": {func(g *game) { noScores(g); g.ties = 1 }, ""},
		"all lies":            {func(g *game) { g.bluffs = 0.97 }, "always-bluff broken"},
		"blind lies":          {func(g *game) { g.bluffs, g.agent = 0.97, "random" }, ""},
		"a sure seat":         {func(g *game) { g.lastSeat = 0.97 }, "seat-advantage broken"},
		"1.5 times its share": {func(g *game) { g.lastSeat = 0.375 }, "seat-advantage poor"},
		"1.3 times its share": {func(g *game) { g.lastSeat = 0.325 }, "seat-advantage note"},
		"1.1 times its share": {func(g *game) { g.lastSeat = 0.275 }, ""},
		"no points":           {func(g *game) { g.shares[metrics.NeverScored] = 0.8 }, "most-never-score poor"},
		"points are lost":     {func(g *game) { g.shares[metrics.Scoreless] = 1 }, ""},
		"an earlier release":  {func(g *game) { delete(g.shares, metrics.NeverScored); g.shares[metrics.Scoreless] = 0.8 }, "most-never-score poor"},
		"first blood":         {func(g *game) { g.shares[metrics.FirstScorerWins] = 0.9 }, "first-score-wins poor"},
		"hopeless bets":       {func(g *game) { g.shares[betSuccess] = 0.1 }, "bets-fail poor"},
		"safe bets":           {func(g *game) { g.shares[betSuccess] = 0.99 }, "bets-succeed poor"},
		"early knockouts":     {func(g *game) { g.shares[metrics.KnockedOut] = 0.4 }, "long-wait poor"},
		"elimination":         {func(g *game) { g.secondEnding = 0.8 }, "other-ending note"},
		"folds are no fault":  {func(g *game) { noScores(g); g.secondEnding = 0.8 }, ""},
		"worst first":         {func(g *game) { g.secondEnding, g.ties, g.shares[betSuccess] = 0.8, 1, 0 }, "all-ties broken, bets-fail poor, other-ending note"},
	} {
		g := sound()
		c.plant(&g)
		if faults := Check(g.play(8000, 1)); kinds(faults) != c.want {
			t.Errorf("%s: got %v, want %q", name, faults, c.want)
		}
	}
}

// Every share lies a little on the sound side of its mark, and the seats are fair.
func TestChanceRaisesFewAlarms(t *testing.T) {
	g := sound()
	g.secondEnding, g.bluffs = 0.45, 0.85
	g.shares[metrics.NeverScored], g.shares[metrics.FirstScorerWins], g.shares[metrics.KnockedOut], g.shares[betSuccess] = 0.6, 0.75, 0.2, 0.25
	for _, games := range []int64{1, 4, 12, 40, 200} {
		alarms := 0
		for seed := range uint64(200) {
			alarms += min(len(Check(g.play(games, seed))), 1)
		}
		if alarms > 10 {
			t.Errorf("%d of 200 matches of %d games find a fault", alarms, games)
		}
	}
}

func TestASuspectNeedsNoProof(t *testing.T) {
	g := sound()
	if _, likely := Look(g.play(400, 1), results.Alpha); len(likely) > 0 {
		t.Error("a sound game is suspect")
	}
	g.shares[metrics.NeverScored] = 0.68
	if faults, likely := Look(g.play(400, 1), results.Alpha); kinds(likely) != "most-never-score poor" || len(faults) > 0 {
		t.Errorf("just past the mark: %v and %v", faults, likely)
	}
}

// pots plays a game of two seats for a score. The first agent, or with only one
// the first seat, takes a share of the pots, each worth win, and pays lose otherwise.
func pots(share float64, win, lose int32, agents ...string) *results.Tally {
	t := results.NewTally(&results.Layout{Players: 2, Agents: agents, ScoreIsPayoff: true, Endings: []string{"showdown"}})
	r := rand.New(rand.NewPCG(1, 0))
	for i := range 20000 {
		row, seat := results.Row{Index: int64(i)}, i%len(agents)
		row.Lineup[1-seat] = uint8(len(agents) - 1)
		score, winner := win, seat
		if r.Float64() >= share {
			score, winner = -lose, 1-seat
		}
		row.Scores[seat], row.Scores[1-seat], row.Winners = score, -score, engine.Only(engine.Seat(winner))
		t.Add([]results.Row{row})
	}
	return t
}

func TestAGamePlayedForAScoreGoesByTheScore(t *testing.T) {
	if faults := Check(pots(0.8, 1, 4, "a")); len(faults) > 0 {
		t.Errorf("many small pots that even out: %v", faults)
	}
	if faults := Check(pots(0.5, 9, 1, "a")); kinds(faults) != "seat-advantage poor" {
		t.Errorf("half the pots, but the large ones: %v", faults)
	}
	if gap, _ := SeatGap(pots(0.6, 7, 7, "a"), results.Alpha); gap.CI[0] > 0.2 || gap.CI[1] < 0.2 || gap.CI[1] > 0.23 {
		t.Errorf("where the winner takes all, 60%% against 40%% is a gap of %v", gap)
	}
	even, ahead := []*results.Tally{pots(0.8, 1, 4, "a", "b")}, []*results.Tally{pots(0.5, 9, 1, "a", "b")}
	for _, c := range []struct {
		matches         []*results.Tally
		level, dominant bool
	}{{even, true, false}, {ahead, false, true}, {nil, false, false}} {
		_, level := SkillEarnsNothing(c.matches, results.Alpha)
		if f, dominant := DominantStyle(c.matches, results.Alpha); level != c.level || dominant != c.dominant {
			t.Errorf("level is %v and dominant %v: %v", level, dominant, f)
		}
	}
}

func TestKeysAndWords(t *testing.T) {
	if text, _ := json.Marshal(Check(sound().play(0, 1))); string(text) != "[]" {
		t.Errorf("no games give %s", text)
	}
	f := Fault{Kind: "bets-fail", Severity: Poor, Players: 4, Claim: "Nearly all bets fail", Evidence: "5% of bets succeed"}
	const want = `{"kind":"bets-fail","severity":"poor","players":4,"claim":"Nearly all bets fail","evidence":"5% of bets succeed"}`
	if text, _ := json.Marshal(f); string(text) != want || f.String() != "The game looks poor. Nearly all bets fail: 5% of bets succeed." {
		t.Errorf("%s, %s", text, f)
	}
}
