package balance

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	opt "github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// spec returns a Config whose options are written as name:value.
func spec(game, agents, options string) Config {
	c := Config{Setup: sim.Setup{Game: game, Agents: strings.Fields(agents)}}
	for _, text := range strings.Fields(options) {
		name, value, _ := strings.Cut(text, ":")
		if err := opt.Of(&c).Find(name).Set(value); err != nil {
			panic(err)
		}
	}
	return c
}

func planned(t *testing.T, c Config) *runner.Plan {
	t.Helper()
	p, err := c.plan(catalog)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// madeUp plans a search of made-up games. It keeps only the metrics that they
// fill, which is much quicker.
func madeUp(t *testing.T, s Config) *runner.Plan {
	t.Helper()
	p := planned(t, s)
	for i := range p.Cells {
		p.Cells[i].Bluff = ""
		p.Cells[i].Metrics = filter(p.Cells[i].Metrics, func(m results.Metric) bool {
			return slices.Contains([]string{"moves", "minutes", "never_scored"}, m.Name)
		})
	}
	return p
}

// A truth stands in for a game, so that the right answer is known: the mean of
// moves, which are skewed as lengths are, and how far seat 1 leads each other.
type truth func(c *sim.Cell) (moves, gap float64)

// A flaw gives, for a cell, the share of its seats that never score.
type flaw func(c *sim.Cell) float64

// A world is a made-up game that may have a flaw.
type world struct {
	truth
	flaw
}

// rule reads a whole number, which in a cell that was added has been through JSON.
func rule(c *sim.Cell, name string) int {
	n, _ := strconv.Atoi(c.Rules.Text(name))
	return n
}

// invent adds made-up games to a tally. But for the flaw, they pass every design check.
func (w world) invent(c *sim.Cell, tally *results.Tally, to int64, r *rand.Rand) {
	moves, gap := w.truth(c)
	rows := []results.Row{{Metrics: make([]int32, len(c.Metrics))}}
	row, minutes, neverScored := &rows[0], c.Metric("minutes"), c.Metric("never_scored")
	var scoreless float64
	if w.flaw != nil {
		scoreless = w.flaw(c)
	}
	for ; tally.Games() < to; tally.Add(rows) {
		row.Index, row.Winners = tally.Games(), engine.SeatSet(1)
		if len(c.Agents) == 2 && role(c.Role) == duelRole {
			row.Lineup[1] = 1 // the skilled agent wins every duel
		} else if r.Float64() >= gap {
			row.Winners <<= r.IntN(c.Players)
		}
		row.Metrics[0] = int32(moves*(0.6+0.4*r.ExpFloat64()) + r.Float64())
		row.Metrics[minutes] = 6 * row.Metrics[0] // a tenth as many
		if scoreless > 0 {
			row.Metrics[neverScored] = int32(scoreless*float64(c.Players) + r.Float64())
		}
	}
}

func (tr truth) invent(c *sim.Cell, tally *results.Tally, to int64, r *rand.Rand) {
	world{truth: tr}.invent(c, tally, to, r)
}

func (tr truth) search(t *testing.T, p *runner.Plan, seed uint64, watch func([]*results.Tally)) (f *results.Finding, rounds int) {
	t.Helper()
	return world{truth: tr}.search(t, p, seed, watch)
}

// search runs a plan on made-up games. watch, if set, sees each round's tallies.
func (w world) search(t *testing.T, p *runner.Plan, seed uint64, watch func([]*results.Tally)) (f *results.Finding, rounds int) {
	t.Helper()
	b, err := newSearch(p)
	if err != nil {
		t.Fatal(err)
	}
	tallies, r := b.grow(nil), rand.New(rand.NewPCG(seed, 0))
	for ranges := b.Next(tallies); len(ranges) > 0; ranges = b.Next(tallies) {
		rounds++
		tallies = b.grow(tallies)
		for _, games := range ranges {
			if games.From != tallies[games.Cell].Games() || games.To <= games.From {
				t.Fatalf("%+v does not follow %d games", games, tallies[games.Cell].Games())
			}
			w.invent(&p.Cells[games.Cell], tallies[games.Cell], games.To, r)
		}
		if watch != nil {
			watch(tallies)
		}
	}
	f = b.Conclude(b.grow(tallies))
	if s := f.Data.(*Result); s.Games > s.Budget {
		t.Fatalf("%d games are over the budget of %d", s.Games, s.Budget)
	}
	return f, rounds
}

// grow gives each cell a tally, as the runner does.
func (b *search) grow(tallies []*results.Tally) []*results.Tally {
	for cell := len(tallies); cell < len(b.plan.Cells); cell++ {
		tallies = append(tallies, results.NewTally(&b.plan.Cells[cell].Layout))
		for _, metric := range b.Tracked() {
			tallies[cell].Track(metric)
		}
	}
	return tallies
}

func emptyTallies(p *runner.Plan) (tallies []*results.Tally) {
	for i := range p.Cells {
		tallies = append(tallies, results.NewTally(&p.Cells[i].Layout))
	}
	return tallies
}

// With the truth on a goal's very edge, any verdict means that an interval
// missed it. Plain 95% intervals at the same looks must do worse, or this test
// could not tell the difference.
func TestVerdictsHoldUnderRepeatedLooks(t *testing.T) {
	t.Parallel()
	const runs = 200
	edge := truth(func(*sim.Cell) (float64, float64) { return 100, 0.1 })
	for _, c := range []struct {
		want, metric string
		truth        float64
	}{{"moves=..100", "moves", 100}, {"seat_gap=..0.1", "seat_gap", 0.1}} {
		p := madeUp(t, spec("claims", "random", "budget:16000 want:"+c.want))
		wrong, naive := 0, 0
		for seed := range uint64(runs) {
			fooled := false
			f, _ := edge.search(t, p, seed, func(tallies []*results.Tally) {
				if tally := tallies[min(tallies[1].Games(), 1)]; !fooled { // fresh deals, once there are any
					e, _ := tally.Estimate(c.metric, results.Alpha)
					fooled = e.CI[0] > c.truth || e.CI[1] < c.truth
				}
			})
			if f.Data.(*Result).Cells[0].Verdict != Undecided {
				wrong++
			}
			if fooled {
				naive++
			}
		}
		t.Logf("%s: %d of %d verdicts are wrong; plain intervals would make it %d", c.want, wrong, runs, naive)
		if wrong > runs/20 || naive < runs/10 {
			t.Errorf("%s: %d of %d verdicts are wrong, and %d by plain intervals", c.want, wrong, runs, naive)
		}
	}
}

// Twelve settings all miss the goal by a hair, so that any confirmed pick is wrong.
func TestManyNearMissesGiveFewWrongPicks(t *testing.T) {
	t.Parallel()
	const runs = 40
	hair := truth(func(*sim.Cell) (float64, float64) { return 100.01, 0 })
	p := madeUp(t, spec("claims", "random", "budget:40000 want:moves=..100 vary:hand=1..12"))
	wrong := 0
	for seed := range uint64(runs) {
		f, _ := hair.search(t, p, seed, nil)
		wrong += len(filter(f.Data.(*Result).Recommended, func(a Answer) bool { return a.Confirmed }))
	}
	if t.Logf("%d of %d searches confirm one", wrong, runs); wrong > runs/20 {
		t.Fail()
	}
}

// The preferred setting lies on the edge of the second goal, and its neighbour well inside.
func TestAStuckConfirmationGivesWay(t *testing.T) {
	edge := truth(func(c *sim.Cell) (float64, float64) { return 150, map[int]float64{15: 0.02}[rule(c, "bones")] })
	r, words := edge.answer(t, "random", "vary:bones=15,16 want:moves=..170 want:seat_gap=..0.02 budget:300000")
	if len(r.Recommended) != 1 || r.Recommended[0].Setting["bones"] != 16 || !r.Recommended[0].Confirmed {
		t.Error(words)
	}
}

func TestRungsShareTheErrorRate(t *testing.T) {
	for _, spread := range []int{searchSpread, confirmSpread} {
		var sum float64
		for rung := 0; blocksAt(rung) <= runner.MaxGames; rung++ {
			sum += alphaAt(rung, spread)
		}
		if sum > results.Alpha {
			t.Errorf("the rungs take %v in all", sum)
		}
	}
}

const study = "vary:players=3..6 vary:bones=6..24 want:moves=130..170 want:seat_gap=..0.03 budget:2000000"

// slope is a landscape in which bestTarget gives just 150 moves.
func slope(c *sim.Cell) (moves, gap float64) {
	return 150 + 12*float64(rule(c, "bones")-bestTarget(c.Players)), 0.01
}

func bestTarget(players int) int { return 40/(players-1) + 1 }

func TestFindsThePicksWithAThirdOfAnEvenGrid(t *testing.T) {
	p := madeUp(t, spec("corgi-butt", "random", study))
	f, rounds := truth(slope).search(t, p, 1, nil)
	s := f.Data.(*Result)
	if len(s.Recommended) != 4 || len(s.Nearest) != 0 || rounds > 30 {
		t.Fatalf("after %d rounds: %v", rounds, f.Verdict)
	}
	// The even grid gets plain 95% intervals and needs no confirmation. Its size
	// is the least at which each pick passes in nine tries out of ten.
	var even int64
	goals, _ := parseGoals(&p.Cells[0].Layout, p.Spec.Options["want"])
	for _, pick := range s.Recommended {
		if pick.Setting["bones"] != bestTarget(pick.Players) || !pick.Confirmed {
			t.Errorf("the pick is %+v", pick)
		}
		c := &p.Cells[(pick.Players-3)*19+bestTarget(pick.Players)-6]
		tries, r := emptyTallies(&runner.Plan{Cells: slices.Repeat([]sim.Cell{*c}, 10)}), rand.New(rand.NewPCG(2, 0))
		for games, passed := int64(2400), 0; passed < 9; games += 2400 {
			passed, even = 0, max(even, 76*games)
			for _, tally := range tries {
				truth(slope).invent(c, tally, games, r)
				if e, _ := tally.Estimate(results.SeatGap, results.Alpha); goals[1].judge(e) == Pass {
					passed++
				}
			}
		}
	}
	t.Logf("%d games in %d rounds; an even grid needs %d", s.Games, rounds, even)
	if 3*s.Games > even {
		t.Errorf("%d games are more than a third of an even grid's %d", s.Games, even)
	}
}

func TestNearestMissNamesItsBlocker(t *testing.T) {
	unfair := truth(func(c *sim.Cell) (float64, float64) {
		moves, _ := slope(c)
		if c.Players == 6 {
			return moves + 200, 0
		}
		return moves, 0.08
	})
	f, rounds := unfair.search(t, madeUp(t, spec("corgi-butt", "random", study)), 1, nil)
	s := f.Data.(*Result)
	t.Logf("%d games in %d rounds: %v", s.Games, rounds, s.GamesBy)
	if len(s.Recommended) != 0 || len(s.Nearest) != 4 || rounds > 36 {
		t.Fatalf("after %d rounds: %v", rounds, f.Verdict)
	}
	for _, near := range s.Nearest {
		blocker, target, slack := "seat_gap", bestTarget(near.Players), 2.0
		if near.Players == 6 {
			blocker, target, slack = "moves", 6, 0
		}
		if strings.Join(near.BlockedBy, " ") != blocker || math.Abs(float64(near.Setting.Int("bones")-target)) > slack {
			t.Errorf("the nearest miss is %+v", near)
		}
	}
}

func TestARuleThatHardlyMattersStays(t *testing.T) {
	flat := truth(func(*sim.Cell) (float64, float64) { return 150, 0 })
	f, _ := flat.search(t, madeUp(t, spec("corgi-butt", "random", "vary:bones=6..24 want:moves=..170 budget:100000")), 1, nil)
	if want := "For the rulebook: bones=15 with 2 players."; f.Verdict[0] != want {
		t.Errorf("the verdict is %q", f.Verdict)
	}
}

func TestFreshDealsOverturnALuckyPick(t *testing.T) {
	lucky := truth(func(c *sim.Cell) (float64, float64) {
		if role(c.Role) == confirmRole && c.Rules["bones"] == 15 {
			return 200, 0
		}
		return 150, 0
	})
	p := madeUp(t, spec("corgi-butt", "random", "vary:bones=15,16 want:moves=..170 budget:100000"))
	f, _ := lucky.search(t, p, 1, nil)
	if s := f.Data.(*Result); s.Cells[0].Verdict != Fail || s.Recommended[0].Setting["bones"] != 16 || !s.Recommended[0].Confirmed {
		t.Errorf("the result is %+v", s)
	}
	if fresh := p.Cells[2]; role(fresh.Role) != confirmRole || fresh.Seed == p.Cells[0].Seed {
		t.Errorf("confirmation has the deals of the search: %+v", fresh)
	}
}

func TestSkilledPlayersMayDisagree(t *testing.T) {
	quicker := truth(func(c *sim.Cell) (float64, float64) {
		moves, _ := slope(c)
		if role(c.Role) == skilledRole {
			moves -= 36
		}
		return moves, 0
	})
	f, _ := quicker.search(t, madeUp(t, spec("corgi-butt", "", "vary:players=4 vary:bones=6..24 want:moves=130..170 budget:1000000 skilled:greedy")), 1, nil)
	pick := f.Data.(*Result).Recommended[0]
	if pick.Setting["bones"] != 14 || pick.Skilled.Verdict != Fail || pick.Alternative.Setting["bones"] != 17 ||
		!strings.Contains(fmt.Sprint(f.Tables[1].Rows), "bones=17") {
		t.Errorf("the verdict is %q, with %v", f.Verdict, f.Tables[1])
	}
}

// However small the budget, and wherever the run is cut short, there is a finding.
func TestSmallBudgetsAndInterruptions(t *testing.T) {
	for _, budget := range []string{"1", "30", "700", "3000", "12000"} {
		p := madeUp(t, spec("corgi-butt", "", "vary:players=2,3 vary:bones=20,21 vary:raising=reopen,shuffled want:moves=130..170 budget:"+budget))
		f, _ := truth(slope).search(t, p, 1, nil)
		total := f.Data.(*Result).Games
		for _, stop := range []int64{0, total / 7, total / 2, total * 9 / 10, max(total-1, 0)} {
			b, _ := newSearch(p)
			tallies, r, left := emptyTallies(p), rand.New(rand.NewPCG(1, 0)), stop
			for left > 0 {
				ranges := b.Next(tallies)
				tallies = b.grow(tallies)
				for _, games := range ranges {
					to := min(games.To, games.From+left)
					truth(slope).invent(&p.Cells[games.Cell], tallies[games.Cell], to, r)
					left -= to - games.From
				}
			}
			f := b.Conclude(tallies)
			if _, err := json.Marshal(f.Data); err != nil || len(f.Verdict) == 0 || f.Data.(*Result).Games != stop {
				t.Errorf("budget %s, cut at %d: %q, %v", budget, stop, f.Verdict, err)
			}
		}
	}
}

func TestAnInterruptedSearchSpeaksOfWhatItLookedAt(t *testing.T) {
	p := madeUp(t, spec("claims", "random", "vary:hand=4..6 want:moves=29..31 budget:100000"))
	b, err := newSearch(p)
	if err != nil {
		t.Fatal(err)
	}
	tr := truth(func(*sim.Cell) (float64, float64) { return 30, 0 })
	tallies, r := emptyTallies(p), rand.New(rand.NewPCG(1, 0))
	first := b.Next(tallies)
	tr.invent(&p.Cells[0], tallies[0], first[0].To, r)
	tr.invent(&p.Cells[1], tallies[1], first[1].To-2, r) // the current rules, cut short
	f := b.Conclude(tallies)
	if text := strings.Join(f.Verdict, " "); !strings.Contains(text, "What comes nearest: hand=4") || f.Steps[0].Command != "resume" {
		t.Error(text)
	}
}
