package results

import (
	"fmt"

	"github.com/bluffsim/bluffsim/engine"
)

// A Summary is the result of one cell. Scripts depend on its JSON keys.
type Summary struct {
	Game      string                   `json:"game"`
	Players   int                      `json:"players"`
	Rules     engine.Values            `json:"rules"`
	Seed      uint64                   `json:"seed"`
	Games     int64                    `json:"games"`
	Blocks    int64                    `json:"blocks"`
	Digest    string                   `json:"digest"`
	Payoff    string                   `json:"payoff"` // the key that the tests go by: win_rate or mean_score
	Agents    []AgentSummary           `json:"agents"`
	AgentTest *Test                    `json:"agent_test,omitempty"` // nil for one agent
	Seats     []SeatSummary            `json:"seats"`
	SeatTest  Test                     `json:"seat_test"`
	Endings   map[string]float64       `json:"endings"`
	Metrics   map[string]MetricSummary `json:"metrics"`
	Warnings  []string                 `json:"warnings"`
}

// An AgentSummary says how one agent did.
type AgentSummary struct {
	Name       string     `json:"name"`
	WinRate    float64    `json:"win_rate"`
	CI         [2]float64 `json:"ci95"`
	MeanScore  float64    `json:"mean_score"`
	ScoreCI    [2]float64 `json:"mean_score_ci95"`
	Forfeits   int64      `json:"forfeits"`
	Reasons    Reasons    `json:"forfeit_reasons,omitempty"`
	BluffRate  *Estimate  `json:"bluff_rate,omitempty"`
	BluffPaid  *Estimate  `json:"bluff_paid,omitempty"`
	BluffCost  *Estimate  `json:"bluff_cost,omitempty"`
	HonestPaid *Estimate  `json:"honest_paid,omitempty"`
}

// A SeatSummary says how one seat did, whoever held it.
type SeatSummary struct {
	Seat    int        `json:"seat"`
	WinRate float64    `json:"win_rate"`
	CI      [2]float64 `json:"ci95"`
	// A seat has a mean score only in a game played for a score.
	MeanScore *float64    `json:"mean_score,omitempty"`
	ScoreCI   *[2]float64 `json:"mean_score_ci95,omitempty"`
}

// A MetricSummary has percentiles if the metric is counted per game.
type MetricSummary struct {
	Estimate
	*Percentiles
	Assumed bool `json:"assumed,omitempty"`
}

// Percentiles give the spread of a metric over the games.
type Percentiles struct {
	P10 float64 `json:"p10"`
	P50 float64 `json:"p50"`
	P90 float64 `json:"p90"`
}

// FormatDigest writes a digest as results show it.
func FormatDigest(digest uint64) string { return fmt.Sprintf("%016x", digest) }

// Summary sums up the games so far, of which there may be none.
func (t *Tally) Summary() *Summary {
	l, r := t.Layout, t.ratios()
	s := &Summary{
		Game: l.Game, Players: l.Players, Rules: l.Rules, Seed: l.Seed,
		Games: t.games, Blocks: r.seats[0].blocks, Digest: FormatDigest(t.digest),
		Payoff: l.PayoffKey(), SeatTest: differ(t.seatLeads(r), len(r.seatLead)),
		Endings: map[string]float64{},
		Metrics: map[string]MetricSummary{},
	}
	for i := range l.Agents {
		s.Agents = append(s.Agents, t.agentSummary(i, r))
	}
	if len(l.Agents) > 1 {
		test := differ(t.agentLeads(r), len(r.agentLead))
		s.AgentTest = &test
	}
	for i := range r.seats {
		e := r.seats[i].Share(1.0/WinUnit, Alpha)
		seat := SeatSummary{Seat: i + 1, WinRate: e.Mean, CI: e.CI}
		if l.ScoreIsPayoff {
			score := t.SeatPayoff(i, Alpha)
			seat.MeanScore, seat.ScoreCI = &score.Mean, &score.CI
		}
		s.Seats = append(s.Seats, seat)
	}
	for i, name := range l.Endings {
		if ending := &r.endings[i]; name != Forfeit || ending.x > 0 {
			s.Endings[name] = ending.Share(1, Alpha).Mean
		}
	}
	for _, m := range l.Reported() {
		if e, ok := t.Estimate(m.Name, Alpha); ok {
			s.Metrics[m.Name] = MetricSummary{e, t.percentiles(m), m.Assumed}
		}
	}
	s.Warnings = t.warnings(s)
	return s
}

func (t *Tally) agentSummary(agent int, all *ratios) AgentSummary {
	r, wins := &all.agents[agent], all.wins[agent].Share(1.0/WinUnit, Alpha)
	a := AgentSummary{Name: t.Layout.Agents[agent], WinRate: wins.Mean, CI: wins.CI, Forfeits: t.forfeits[agent], Reasons: t.Reasons(agent)}
	if r.score.defined() {
		score := r.score.Mean(1, Alpha, true)
		if t.Layout.ScoreIsPayoff {
			score = t.Payoff(agent, Alpha)
		}
		a.MeanScore, a.ScoreCI = score.Mean, score.CI
	}
	a.BluffRate, a.BluffPaid = r.bluffs.estimate(BluffRate), r.bluffs.estimate(BluffPaid)
	a.BluffCost, a.HonestPaid = r.bluffs.estimate(BluffCost), r.bluffs.estimate(HonestPaid)
	return a
}

func (t *Tally) percentiles(m Metric) *Percentiles {
	i := t.Layout.Metric(m.Name)
	if i < 0 || m.Per != "" {
		return nil
	}
	at := func(percent float64) float64 {
		return Round(float64(t.spreads[i].percentile(percent, t.games)) * m.Scale)
	}
	return &Percentiles{at(10), at(50), at(90)}
}

// fewBlocks is the sample below which Student's t is only a rough guide.
const fewBlocks = 30

func (t *Tally) warnings(s *Summary) []string {
	warnings := append([]string{}, t.Layout.Warnings...)
	if s.Blocks < fewBlocks {
		warnings = append(warnings, fmt.Sprintf("With only %s of %d games, the intervals are rough. Play at least %s games.",
			Plural(s.Blocks, "block"), t.size, Count(fewBlocks*t.size)))
	}
	// Past a thousand blocks, one uneven block moves no rate by a tenth of a point.
	if s.Games%t.size != 0 && len(s.Agents) > 1 && s.Blocks < 1000 {
		warnings = append(warnings, fmt.Sprintf("The agents did not hold each seat equally often, because %s is not a multiple of %d.",
			Count(s.Games), t.size))
	}
	for _, a := range s.Agents {
		if a.Forfeits > 0 {
			warnings = append(warnings, a.Reasons.Warning(a.Name, a.Forfeits))
		}
	}
	return warnings
}
