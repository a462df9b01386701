package rating

import (
	"flag"
	"math"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

var trials = flag.Int("trials", 40, "tournaments to simulate for each case")

// add counts a block, given each agent's wins in it.
func add(p *Pool, lineup, index int, wins ...float64) {
	b := results.Block{Index: int64(index)}
	for _, won := range wins {
		b.Agents = append(b.Agents, results.AgentSums{Wins: int64(won * results.WinUnit)})
	}
	p.Add(lineup, &b)
}

// The journal citations of Turner and Firth, "Bradley-Terry Models in R",
// with the abilities that BradleyTerry2 fits to them.
func TestPublishedAbilities(t *testing.T) {
	cited := [4][4]float64{{0, 730, 498, 221}, {33, 0, 68, 17}, {320, 813, 0, 142}, {284, 276, 325, 0}}
	want := []float64{0, -2.9491, -0.4796, 0.2690}
	s := &sample{lineups: combin.Combinations(4, 2), prior: 1e-6}
	for _, l := range s.lineups {
		s.games = append(s.games, cited[l[0]][l[1]]+cited[l[1]][l[0]])
	}
	for _, row := range cited {
		s.wins = append(s.wins, sum(row[:]))
	}
	theta := s.fit(make([]float64, 4))
	if floats.AddConst(-theta[0], theta); !floats.EqualApprox(theta, want, 5e-5) {
		t.Errorf("abilities %v, want %v", theta, want)
	}
}

// Wins in exact proportion to the strengths 1, 2, 4 and 8 are steps of 400·log10(2).
func TestStrengthsByHand(t *testing.T) {
	for seats := 2; seats <= 4; seats++ {
		lineups := combin.Combinations(4, seats)
		p := NewPool(4, lineups)
		for l, lineup := range lineups {
			var wins []float64
			for _, i := range lineup {
				wins = append(wins, float64(int(1e6)<<i))
			}
			add(p, l, 0, wins...)
		}
		r := p.Rate(1)
		for i, want := range []float64{-180.62, -60.21, 60.21, 180.62} {
			if got := r.Elo(i).Mean; got != want {
				t.Errorf("%d seats: agent %d is rated %v, want %v", seats, i, got, want)
			}
		}
		if got := p.CrossTable()[2][0].Share.Mean; got != 0.8 {
			t.Errorf("%d seats: 4 against 1 has the share %v", seats, got)
		}
	}
}

// The delta method gives the interval of 60% in independent games. Three
// line-ups that repeat each other know no more than one.
func TestIntervalByHand(t *testing.T) {
	const games = 10_000
	want := 1.96 * 400 / math.Ln10 / math.Sqrt(games*0.6*0.4)
	for _, lineups := range [][][]int{{{0, 1}}, {{0, 1}, {0, 1}, {0, 1}}} {
		p, r := NewPool(2, lineups), engine.NewRand(1)
		for index := range games {
			won := float64(min(r.Below(5)/2, 1))
			for l := range lineups {
				add(p, l, index, won, 1-won)
			}
		}
		lead, share := p.Rate(1).Lead(0, 1), p.CrossTable()[0][1].Share
		if half := (lead.CI[1] - lead.CI[0]) / 2; math.Abs(half/want-1) > 0.12 {
			t.Errorf("%d line-ups: the lead is %v, want ±%.1f", len(lineups), lead, want)
		}
		if half := (share.CI[1] - share.CI[0]) / 2; math.Abs(half/0.0096-1) > 0.12 {
			t.Errorf("%d line-ups: the share is %v, want ±0.0096", len(lineups), share)
		}
	}
}

func TestResultsWithoutSpread(t *testing.T) {
	for _, c := range []struct {
		name        string
		blocks      int
		won         float64 // of two games
		least, most float64 // the lead's interval reaches these
		real        bool
	}{
		{"one block won", 1, 2, -400, 800, false},
		{"one block tied", 1, 1, -600, 600, false},
		{"all ties", 1000, 1, -1, 1, false},
		{"no wins", 1000, 0, -2000, -1000, true},
		{"no wins in very many", 300_000, 0, -3000, -2000, true},
	} {
		p := NewPool(2, [][]int{{0, 1}})
		for index := range c.blocks {
			add(p, 0, index, c.won, 2-c.won)
		}
		lead, duel := p.Rate(1).Lead(0, 1), p.CrossTable()[0][1]
		if !(lead.CI[0] <= c.least && lead.CI[1] >= c.most && lead.CI[0] < lead.Mean && lead.Mean < lead.CI[1] && lead.CI[1]-lead.CI[0] < 3000) {
			t.Errorf("%s: the lead is %v", c.name, lead)
		}
		if duel.Real() != c.real || duel.Share.CI[0] >= duel.Share.CI[1] {
			t.Errorf("%s: %+v, %v", c.name, duel, duel.Share)
		}
	}
}

// At the top of the likelihood the slope is 0, however lopsided the games.
func TestFitConverges(t *testing.T) {
	r := engine.NewRand(1)
	for trial := range 300 {
		agents := 3 + r.Below(10)
		s := &sample{lineups: combin.Combinations(agents, 2+r.Below(2)), wins: make([]float64, agents), prior: []float64{prior, faintPrior}[trial%2]}
		games := math.Pow10(r.Below(8))
		for _, lineup := range s.lineups {
			s.games = append(s.games, games)
			s.wins[lineup[r.Below(20)/19]] += games
		}
		theta := s.fit(make([]float64, agents))
		if again := s.fit(theta); !floats.EqualApprox(elo(theta), elo(again), 1e-3) {
			t.Fatalf("trial %d: %v, then %v", trial, elo(theta), elo(again))
		}
	}
}

// play returns a pool whose agents win in proportion to their strengths. The
// line-ups share the luck of each game, as they do by sharing deals.
func play(strengths []float64, seats, blocks int, r *engine.Rand) *Pool {
	lineups := combin.Combinations(len(strengths), seats)
	p, luck := NewPool(len(strengths), lineups), make([]float64, seats)
	for index := range blocks {
		for game := range luck {
			luck[game] = r.Float64()
		}
		for l, lineup := range lineups {
			wins, edges := make([]float64, seats), make([]float64, seats)
			for place, i := range lineup {
				edges[place] = strengths[i]
			}
			floats.CumSum(edges, edges)
			for _, u := range luck {
				wins[max(floats.Within(edges, u*edges[seats-1])+1, 0)]++
			}
			add(p, l, index, wins...)
		}
	}
	return p
}

// TestCoverage makes the figures in docs/compare-and-tournament.md.
func TestCoverage(t *testing.T) {
	strengths := []float64{1, 2, 4, 32}
	truth := elo([]float64{0, math.Log(2), math.Log(4), math.Log(32)})
	for _, c := range []struct{ seats, blocks int }{{2, 1}, {2, 10}, {2, 300}, {3, 30}, {3, 300}} {
		r, covered, n := engine.NewRand(1), 0.0, float64(*trials)
		for trial := range *trials {
			ratings := play(strengths, c.seats, c.blocks, r).Rate(uint64(trial))
			for i, want := range truth {
				if ci := ratings.Elo(i).CI; ci[0] <= want && want <= ci[1] {
					covered += 1 / n / float64(len(truth))
				}
			}
		}
		t.Logf("%+v: %.1f%% covered", c, 100*covered)
		if covered < 0.95-2*math.Sqrt(0.05*0.95/n) {
			t.Errorf("%+v: only %.3f of intervals hold the truth", c, covered)
		}
	}
}

func TestEqualAgentsAreRarelyMarked(t *testing.T) {
	for seats := 2; seats <= 3; seats++ {
		r, marked, n := engine.NewRand(2), 0.0, float64(3**trials)
		for range int(n) {
			var found bool
			for _, row := range play([]float64{1, 1, 1, 1, 1}, seats, 300, r).CrossTable() {
				for _, duel := range row {
					found = found || duel.Real()
				}
			}
			if found {
				marked += 1 / n
			}
		}
		t.Logf("%d seats: %.1f%% of tables have a mark", seats, 100*marked)
		if marked > 0.05+2*math.Sqrt(0.05*0.95/n) {
			t.Errorf("%d seats: %.3f of tables have a false mark", seats, marked)
		}
	}
}

func TestHolmByHand(t *testing.T) {
	// In order, 0.005·4, 0.01·3, 0.03·2, and 0.04·1 lifted to the one before.
	if got, want := holm([]float64{0.01, 0.04, 0.03, 0.005}), []float64{0.03, 0.06, 0.06, 0.02}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := holm([]float64{0.6, 0.7}); !reflect.DeepEqual(got, []float64{1, 1}) {
		t.Errorf("got %v, want no more than 1", got)
	}
}

func TestCycles(t *testing.T) {
	for _, c := range []struct {
		name    string
		lineups [][]int // the first wins
		last    int     // of 100 games, in the last line-up; 90 in the others
		want    [][]int
	}{
		{"rock, paper, scissors", [][]int{{0, 1}, {1, 2}, {2, 0}}, 90, [][]int{{0, 1, 2}}},
		{"one step could be chance", [][]int{{0, 1}, {1, 2}, {2, 0}}, 55, nil},
		{"a ladder", [][]int{{0, 1}, {1, 2}, {0, 2}}, 90, nil},
		{"a ring of four", [][]int{{0, 3}, {3, 2}, {2, 1}, {1, 0}}, 90, [][]int{{0, 3, 2, 1}}},
		{"two rings", [][]int{{0, 1}, {1, 2}, {2, 0}, {1, 3}, {3, 0}}, 90, [][]int{{0, 1, 2}, {0, 1, 3}}},
	} {
		p := NewPool(4, c.lineups)
		for l := range c.lineups {
			for index := range 100 {
				if l < len(c.lineups)-1 && index < 90 || index < c.last {
					add(p, l, index, 1, 0)
				} else {
					add(p, l, index, 0, 1)
				}
			}
		}
		if got := p.CrossTable().Cycles(); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: cycles %v, want %v", c.name, got, c.want)
		}
	}
}

func TestLinked(t *testing.T) {
	p := NewPool(4, [][]int{{2, 3}, {0, 1}, {1, 2}})
	for l := range 3 {
		if p.Linked() {
			t.Errorf("linked by %d line-ups", l)
		}
		add(p, l, 0, 1, 1)
	}
	if !p.Linked() {
		t.Error("a chain does not link the pool")
	}
}

// Every seat scores its agent's strength, the luck of the deal and luck of its
// own, with no bound on the table's sum. Agents 0 and 1 are equal.
func TestScoresCoverTheTruth(t *testing.T) {
	strengths, lineups := []int64{-500, -500, -490, -400}, combin.Combinations(4, 3)
	r, missed, marked, n := engine.NewRand(1), 0.0, 0.0, float64(5**trials)
	for range int(n) {
		p, s := NewPool(4, lineups), NewScores(4, lineups)
		for index := range int64(300) {
			deal := int64(r.Below(201) - 100)
			for l, lineup := range lineups {
				b := results.Block{Index: index, Games: 3}
				for _, i := range lineup {
					score := strengths[i] + deal + int64(r.Below(21)-10)
					s.Span.Add(float64(score))
					b.Agents = append(b.Agents, results.AgentSums{Seats: 3, Score: 3 * score})
				}
				s.Add(l, &b)
			}
		}
		if ci := s.Mean(2).CI; ci[0] > -490 || ci[1] < -490 {
			missed++
		}
		table := p.CrossTable()
		if s.Judge(table); table[0][1].Real() {
			marked++
		}
		// The deal's luck cancels, or a lead of 10 would be lost in it.
		if lead := s.Lead(2, 0); !table[2][0].Won() || table[0][2].Won() || lead.CI[1]-lead.CI[0] > 3 {
			t.Fatalf("the lead is %v, and the duel %+v", lead, table[2][0])
		}
	}
	if most := n*0.05 + 2*math.Sqrt(n*0.05); missed > most || marked > most {
		t.Errorf("of %v tournaments, %v miss a mean and %v part equal agents", n, missed, marked)
	}
}
