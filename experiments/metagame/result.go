package metagame

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

// A Result is the result of a metagame. Scripts depend on its JSON keys.
type Result struct {
	results.Outcome
	Game       string        `json:"game"`
	Players    int           `json:"players"`
	Rules      engine.Values `json:"rules"`
	Seed       uint64        `json:"seed"`
	Games      int64         `json:"games"`
	Digest     string        `json:"digest"`
	FairShare  float64       `json:"fair_share"`
	Alpha      float64       `json:"alpha"`
	Population int           `json:"population"`

	Invasions []Invasion `json:"invasions"`
	// Stable agents repel every other. Undecided ones are not shown to be
	// invaded, nor to be stable.
	Stable    []string `json:"stable"`
	Undecided []string `json:"undecided"`
	// In a cycle each agent invades the next, and the last the first. There is a
	// shortest one for every invasion that lies on any. Two agents that invade
	// each other are in Mutual instead.
	Cycles    [][]string  `json:"cycles"`
	Mutual    [][2]string `json:"mutual"`
	AlphaRank []Rank      `json:"alpharank"` // highest first; none until every line-up has played
	Lineups   []Lineup    `json:"lineups"`
}

// An Invasion is one seat of an agent at a table of another. The intervals of
// all invasions hold together, with a chance of 95%.
type Invasion struct {
	Agent   string     `json:"agent"`
	Among   string     `json:"among"`
	WinRate float64    `json:"win_rate"`
	CI      [2]float64 `json:"ci95"`
	Games   int64      `json:"games"`
	Verdict Verdict    `json:"verdict"`
}

func (i Invasion) estimate() results.Estimate { return results.Estimate{Mean: i.WinRate, CI: i.CI} }

// A Verdict says where an invasion's interval lies.
type Verdict string

// The verdicts.
const (
	Invades  Verdict = "invades"  // above the fair share
	Repelled Verdict = "repelled" // below it
	Open     Verdict = "open"     // around it
)

// A Rank is an agent's alpha-rank: the share of the time that an evolving
// population plays it.
type Rank struct {
	Name string     `json:"name"`
	Mass float64    `json:"mass"`
	CI   [2]float64 `json:"ci95"`
}

// words keeps to one decimal, as masses near 0 or 1 have very narrow intervals.
func (r Rank) words() (mass, interval string) {
	return fmt.Sprintf("%.1f%%", 100*r.Mass), fmt.Sprintf("%.1f%% to %.1f%%", 100*r.CI[0], 100*r.CI[1])
}

func (r Rank) estimate() results.Estimate { return results.Estimate{Mean: r.Mass, CI: r.CI} }

// A Lineup is some seats of an agent at a table of another, and the share of
// games that those seats won together.
type Lineup struct {
	Agent   string     `json:"agent"`
	Seats   int        `json:"seats"`
	Among   string     `json:"among"`
	WinRate float64    `json:"win_rate"`
	CI      [2]float64 `json:"ci95"`
	Games   int64      `json:"games"`
}

// A table holds the invasions by invader and resident. One with no games is open.
type table [][]Invasion

func (m *metagame) invasions() table {
	t := make(table, len(m.pool))
	for i := range t {
		t[i] = make([]Invasion, len(m.pool))
	}
	for i := range m.lineups {
		l := &m.lineups[i]
		for side, seats := range [2]int{l.seats, m.players - l.seats} {
			if agent, among := l.agents[side], l.agents[1-side]; seats == 1 {
				e := l.winRate(side, m.alpha)
				t[agent][among] = Invasion{m.pool[agent].Label, m.pool[among].Label, e.Mean, e.CI, l.blocks * int64(m.players), m.verdictOn(e, 1)}
			}
		}
	}
	return t
}

// against returns the agents whose invasion of a resident has some verdict.
func (t table) against(resident int, verdict Verdict) (names []string) {
	for _, row := range t {
		if row[resident].Verdict == verdict {
			names = append(names, row[resident].Agent)
		}
	}
	return names
}

// beats reports whether a invades b, and b is not shown to invade a.
func (t table) beats(a, b int) bool { return t[a][b].Verdict == Invades && t[b][a].Verdict != Invades }

// cycles returns a shortest cycle through each step that lies on one, each
// once and from its earliest agent, the shortest first.
func (t table) cycles() (cycles [][]int) {
	for a := range t {
		for b := range t {
			if !t.beats(a, b) {
				continue
			}
			if cycle := t.path(b, a); cycle != nil {
				at := slices.Index(cycle, slices.Min(cycle))
				cycles = append(cycles, slices.Concat(cycle[at:], cycle[:at]))
			}
		}
	}
	slices.SortFunc(cycles, func(a, b []int) int { return cmp.Or(len(a)-len(b), slices.Compare(a, b)) })
	return slices.CompactFunc(cycles, slices.Equal)
}

// path returns a shortest list of agents of which each beats the next, or nil.
func (t table) path(from, to int) []int {
	paths := make([][]int, len(t))
	paths[from] = []int{from}
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		for next := range t {
			if paths[next] == nil && t.beats(queue[0], next) {
				paths[next], queue = append(slices.Clone(paths[queue[0]]), next), append(queue, next)
			}
		}
	}
	return paths[to]
}

// rank returns the masses in the order of the pool, with the middle 95% of those
// that come of resampling each line-up's blocks.
func (m *metagame) rank() []Rank {
	const resamples, tail = 999, 24 // so that 25 of 1,000 gaps lie beyond each end
	if slices.ContainsFunc(m.lineups, func(l lineup) bool { return l.blocks == 0 }) {
		return nil
	}
	rates, r := m.rates(), engine.NewRand(engine.Mix(m.plan.Spec.Seed, bootstrapStream))
	masses, samples := stationary(m.logSteps(rates)), make([][]float64, len(m.pool))
	for range resamples {
		for i := range rates {
			rates[i] = m.lineups[i].resample(r)
		}
		for agent, mass := range stationary(m.logSteps(rates)) {
			samples[agent] = append(samples[agent], mass)
		}
	}
	var ranks []Rank
	for agent, mass := range masses {
		slices.Sort(samples[agent])
		e := results.NewEstimate(mass, min(samples[agent][tail], mass), max(samples[agent][resamples-1-tail], mass))
		ranks = append(ranks, Rank{m.pool[agent].Label, e.Mean, e.CI})
	}
	return ranks
}

func (m *metagame) result(t table, ranks []Rank) *Result {
	cell := &m.plan.Cells[0]
	r := &Result{
		Game: cell.Game, Players: m.players, Rules: cell.Rules, Seed: m.plan.Spec.Seed,
		FairShare: results.Round(1 / float64(m.players)), Alpha: m.selection.alpha, Population: m.selection.population,
		Invasions: []Invasion{}, Stable: []string{}, Undecided: []string{}, Cycles: [][]string{}, Mutual: [][2]string{},
		AlphaRank: append([]Rank{}, ranks...), Lineups: []Lineup{},
	}
	slices.SortStableFunc(r.AlphaRank, func(a, b Rank) int { return cmp.Compare(b.Mass, a.Mass) })
	for a, entry := range m.pool {
		for b, invasion := range t[a] {
			if invasion.Games > 0 {
				r.Invasions = append(r.Invasions, invasion)
			}
			if a < b && invasion.Verdict == Invades && t[b][a].Verdict == Invades {
				r.Mutual = append(r.Mutual, [2]string{invasion.Agent, invasion.Among})
			}
		}
		if len(t.against(a, Repelled)) == len(t)-1 {
			r.Stable = append(r.Stable, entry.Label)
		} else if len(t.against(a, Invades)) == 0 {
			r.Undecided = append(r.Undecided, entry.Label)
		}
	}
	for _, cycle := range t.cycles() {
		var names []string
		for _, agent := range cycle {
			names = append(names, m.pool[agent].Label)
		}
		r.Cycles = append(r.Cycles, names)
	}
	for i := range m.lineups {
		if l := &m.lineups[i]; l.blocks > 0 {
			e := l.winRate(0, m.alpha)
			r.Lineups = append(r.Lineups, Lineup{m.pool[l.agents[0]].Label, l.seats, m.pool[l.agents[1]].Label, e.Mean, e.CI, l.blocks * int64(m.players)})
		}
	}
	return r
}
