package metagame

import (
	"cmp"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/rating"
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
	Payoff     string        `json:"payoff"` // what all goes by: win_rate or mean_score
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
	// Nash is a mixture to which no agent is a better reply than the mixture itself,
	// highest first. Only a table of two has one.
	Nash    []Rank   `json:"nash,omitempty"`
	Lineups []Lineup `json:"lineups"`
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
	// ScoreLead decides in a game played for a score: how much more the seat scores
	// than one of the other agent would in its place.
	ScoreLead *results.Estimate `json:"score_lead,omitempty"`
}

// payoff returns the figure that decides.
func (i Invasion) payoff() results.Estimate {
	return *cmp.Or(i.ScoreLead, &results.Estimate{Mean: i.WinRate, CI: i.CI})
}

// A Verdict says where an invasion's interval lies.
type Verdict string

// The verdicts.
const (
	Invades  Verdict = "invades"  // above the fair share, or a lead of 0
	Repelled Verdict = "repelled" // below it
	Open     Verdict = "open"     // around it
)

// A Lineup is some seats of an agent at a table of another, and the share of
// games that those seats won together.
type Lineup struct {
	Agent   string     `json:"agent"`
	Seats   int        `json:"seats"`
	Among   string     `json:"among"`
	WinRate float64    `json:"win_rate"`
	CI      [2]float64 `json:"ci95"`
	Games   int64      `json:"games"`
	// Score is the mean of one of those seats, in a game played for a score.
	Score *results.Estimate `json:"score,omitempty"`
}

// A table holds the invasions by invader and resident. One with no games is open.
type table [][]Invasion

func (m *metagame) invasions() table {
	t := make(table, len(m.pool))
	for i := range t {
		t[i] = make([]Invasion, len(m.pool))
	}
	for cell := range m.mixed {
		l := &m.lineups[cell]
		for side, seats := range [2]int{l.seats, l.rest} {
			if seats > 1 {
				continue
			}
			agent, among, e := l.agents[side], l.agents[1-side], l.winRate(side, m.alpha)
			i := Invasion{m.pool[agent].Label, m.pool[among].Label, e.Mean, e.CI, l.total.games, m.verdictOn(e, 1), nil}
			if m.byScore {
				i.ScoreLead, i.Verdict = new(m.scoreLead(cell, side)), Open
				// Without games a score could be anything.
				if alone := m.aloneCell(among); l.blocks > 0 && (alone < 0 || m.lineups[alone].blocks > 0) {
					i.Verdict = verdictOver(*i.ScoreLead, 0)
				}
			}
			t[agent][among] = i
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

func (t table) cycles() [][]int { return rating.Cycles(len(t), t.beats) }

func (m *metagame) result(t table, ranks []Rank) *Result {
	cell := &m.plan.Cells[0]
	r := &Result{
		Game: cell.Game, Players: m.players, Rules: cell.Rules, Seed: m.plan.Spec.Seed, Payoff: cell.PayoffKey(),
		FairShare: results.Round(1 / float64(m.players)), Alpha: m.selection.alpha, Population: m.selection.population,
		Invasions: []Invasion{}, Stable: []string{}, Undecided: []string{}, Cycles: [][]string{}, Mutual: [][2]string{},
		AlphaRank: highestFirst(ranks), Nash: highestFirst(m.nash(ranks)), Lineups: []Lineup{},
	}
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
			played := Lineup{m.pool[l.agents[0]].Label, l.seats, m.pool[l.agents[1]].Label, e.Mean, e.CI, l.total.games, nil}
			if m.byScore {
				played.Score = new(m.meanScore(i, 0))
			}
			r.Lineups = append(r.Lineups, played)
		}
	}
	return r
}
