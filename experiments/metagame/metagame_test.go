package metagame

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// The payoffs and masses are those of OpenSpiel's test of one population.
func TestAlphaRankMatchesOpenSpiel(t *testing.T) {
	payoffs := [][]float64{{0.875, 0.75, 0, 2.75, 0.75}, {1, 1, -1, -1, -1}, {0, 2, 0, 0, 0}, {-2, 2, 0, 0, 0}, {1, 2, 0, 0, 0}}
	want := []float64{0.40966787, 0.07959841, 0.20506998, 0.08505983, 0.2206039}
	s, steps := newSelection(0.1, 20, 2), make([][]float64, 5)
	for r := range steps {
		for m := range steps {
			steps[r] = append(steps[r], s.logFixation([]float64{payoffs[m][r], payoffs[m][m]}, []float64{payoffs[r][r], payoffs[r][m]}))
		}
	}
	if got := stationary(steps); !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-7 }) {
		t.Errorf("the masses are %v, want %v", got, want)
	}
}

// A mutant whose payoff is always d higher takes over with the chance (1 - e^-αd) / (1 - e^-mαd).
func TestFixationAtAnySeatCount(t *testing.T) {
	for seats := 2; seats <= 8; seats++ {
		s := newSelection(3, 30, seats)
		got := s.logFixation(slices.Repeat([]float64{0.3}, seats), slices.Repeat([]float64{0.25}, seats))
		if want := math.Log(math.Expm1(-0.15) / math.Expm1(-4.5)); math.Abs(got-want) > 1e-9 {
			t.Errorf("at %d seats it is %v, want %v", seats, got, want)
		}
	}
}

func TestRareStepsDoNotUnderflow(t *testing.T) {
	got := stationary([][]float64{{0, -5000}, {-5000 + math.Log(3), 0}})
	if math.Abs(got[0]-0.75) > 1e-9 {
		t.Errorf("the masses are %v, want 3 to 1", got)
	}
}

// A truth gives the chance that so many seats of agent a win among agent b.
type truth func(a, seats, b int) float64

// pretend runs a metagame of agents 0, 1, 2 and so on, without playing.
func pretend(t *testing.T, agents, players int, games int64, seed uint64, chance truth) (*metagame, *Result) {
	t.Helper()
	c := Config{Setup: sim.Setup{Players: players, Seed: &seed}, Games: games, Population: 12}
	for i := range agents {
		c.Agents = append(c.Agents, fmt.Sprint("random:as=", i))
	}
	p, err := planOf(c)
	if err != nil {
		t.Fatal(err)
	}
	m, _ := newMetagame(p)
	luck, played := engine.NewRand(seed), int64(0)
	b := results.Block{Games: int64(players), Agents: make([]results.AgentSums, players)}
	for ranges := m.Next(nil); len(ranges) > 0; ranges = m.Next(nil) {
		for _, r := range ranges {
			l := &m.lineups[r.Cell]
			for game := r.From; game < r.To; game++ {
				winner := players - 1
				if luck.Float64() < chance(l.agents[0], l.seats, l.agents[1]) {
					winner = 0
				}
				if b.Agents[winner].Wins += results.WinUnit; (game+1)%b.Games == 0 {
					m.Block(r.Cell, &b)
					clear(b.Agents)
				}
			}
			played += r.To - r.From
		}
	}
	if most := games * int64(len(p.Cells)); played > most || played < most*3/4 {
		t.Errorf("it played %d games of %d", played, most)
	}
	return m, m.result(m.invasions(), nil)
}

func TestRockPaperScissorsAndAWeakling(t *testing.T) {
	m, r := pretend(t, 4, 2, 2000, 1, func(a, _, b int) float64 {
		return [][]float64{{1: 0.6, 2: 0.4, 3: 0.9}, {2: 0.6, 3: 0.9}, {3: 0.9}}[a][b]
	})
	if want := [][]string{{"0", "1", "2"}}; !reflect.DeepEqual(r.Cycles, want) || len(r.Stable)+len(r.Undecided)+len(r.Mutual) > 0 {
		t.Errorf("got %+v", r)
	}
	for i, rank := range m.rank() {
		if want := []float64{1.0 / 3, 1.0 / 3, 1.0 / 3, 0}[i]; math.Abs(rank.Mass-want) > 0.06 {
			t.Errorf("agent %d has %+v, want a mass of %.2f", i, rank, want)
		}
	}
	for i, share := range m.nash(m.rank()) {
		if want := []float64{1.0 / 3, 1.0 / 3, 1.0 / 3, 0}[i]; share.CI[0] > want || share.CI[1] < want || share.CI[1]-share.CI[0] > 0.2 {
			t.Errorf("agent %d has %+v in the Nash mixture, want %.2f", i, share, want)
		}
	}
}

// At a larger table two agents can both be stable, or both invade.
func TestWhatOneLineupCannotShow(t *testing.T) {
	for _, c := range []struct {
		wins           []float64
		stable, mutual int
	}{{[]float64{1: 0.15, 2: 0.5, 3: 0.85}, 2, 0}, {[]float64{1: 0.35, 2: 0.5, 3: 0.65}, 0, 1}} {
		m, r := pretend(t, 2, 4, 4000, 1, func(_, seats, _ int) float64 { return c.wins[seats] })
		if len(r.Stable) != c.stable || len(r.Mutual) != c.mutual || len(r.Cycles) > 0 || math.Abs(m.rank()[0].Mass-0.5) > 0.06 {
			t.Errorf("with %v: got %+v and %v", c.wins[1:], r, m.rank())
		}
	}
}

func TestGamesGoWhereTheDoubtIs(t *testing.T) {
	_, r := pretend(t, 4, 2, 4000, 1, func(a, _, b int) float64 {
		if a == 0 && b == 1 {
			return 0.52
		}
		return 0.8
	})
	if near := r.Lineups[0].Games; !slices.Equal(r.Stable, []string{"0"}) || near < 4*r.Lineups[5].Games || near < 8000 {
		t.Errorf("%v are stable, after %+v", r.Stable, r.Lineups)
	}
}

// Equal agents are the hardest case: the games chase every run of luck.
func TestEqualAgentsSeldomGetAVerdict(t *testing.T) {
	const runs = 200
	wrong := 0
	for seed := range uint64(runs) {
		_, r := pretend(t, 3, 3, 600, seed, func(_, seats, _ int) float64 { return float64(seats) / 3 })
		if slices.ContainsFunc(r.Invasions, func(i Invasion) bool { return i.Verdict != Open }) {
			wrong++
		}
	}
	if wrong > runs/20 {
		t.Errorf("%d of %d runs make a false claim", wrong, runs)
	}
}

func TestTheMassesIntervalsCoverTheTruth(t *testing.T) {
	const runs = 100
	rates, covered := []float64{0.55, 0.48, 0.53}, 0
	for seed := range uint64(runs) {
		m, _ := pretend(t, 3, 2, 400, seed, func(a, _, b int) float64 { return rates[a+b-1] })
		var payoffs []payoff
		for _, rate := range rates {
			payoffs = append(payoffs, payoff{rate, 1 - rate})
		}
		masses := stationary(m.logSteps(payoffs))
		for agent, rank := range m.rank() {
			if rank.CI[0] <= masses[agent] && masses[agent] <= rank.CI[1] {
				covered++
			}
		}
	}
	if share := float64(covered) / (3 * runs); share < 0.91 || share > 0.99 {
		t.Errorf("the intervals cover %.3f", share)
	}
}

func TestRefusals(t *testing.T) {
	two := sim.Setup{Agents: []string{"greedy", "random"}, Players: 4}
	for want, c := range map[string]Config{
		"needs 2 to 32 agents":          {Setup: sim.Setup{Agents: []string{"greedy"}}},
		"n must be at least 4":          {Setup: two, Games: 3},
		"budget must be at least 12":    {Setup: two, Budget: 11},
		"give only one":                 {Setup: two, Games: 100, Budget: 100},
		"alpha must be above 0":         {Setup: two, Alpha: math.NaN()},
		"population must be at least 4": {Setup: two, Population: 3},
		"too many":                      {Setup: two, Games: 1e12},
	} {
		if _, err := planOf(c); !usage.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want bad usage that says %q", err, want)
		}
	}
}

// planOf is Config.plan with the defaults that experiments.Run fills in.
func planOf(c Config) (*runner.Plan, error) {
	if err := option.Of(&c).Complete(); err != nil {
		return nil, err
	}
	return c.plan(sim.Builtin())
}
