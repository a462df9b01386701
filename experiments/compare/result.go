package compare

import (
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/sequential"
	"github.com/bluffsim/bluffsim/results"
)

// A Verdict is the answer of a comparison.
type Verdict string

// The verdicts. Each of the first two is wrong at most 5% of the time.
const (
	Better    = Verdict(sequential.Better)
	NotBetter = Verdict(sequential.NotBetter) // by the margin
	Undecided = Verdict(sequential.Undecided)
)

// A Result covers the games up to the verdict. Scripts depend on its JSON keys.
type Result struct {
	results.Outcome
	Verdict Verdict    `json:"verdict"`
	Payoff  string     `json:"payoff"` // what it goes by: win_rate or mean_score
	Games   int64      `json:"games"`
	Blocks  int64      `json:"blocks"`
	Played  int64      `json:"games_played"` // to the end of the round
	WinRate float64    `json:"win_rate"`     // of the new agent
	CI      [2]float64 `json:"ci95"`
	// Lead is the new agent's mean score minus the base's, in a game played for
	// a score. The margin is then such a lead too.
	Lead     *results.Estimate `json:"score_lead,omitempty"`
	Margin   float64           `json:"margin"`
	Evidence Evidence          `json:"evidence"`
	Game     string            `json:"game"`
	Players  int               `json:"players"`
	Rules    engine.Values     `json:"rules"`
	Seed     uint64            `json:"seed"`
	Digest   string            `json:"digest"`
	Agents   [2]Agent          `json:"agents"`
}

// Evidence is how far the games speak for each verdict. The first to reach Needed decides.
type Evidence struct {
	Better    float64 `json:"better"`
	NotBetter float64 `json:"not_better"`
	Needed    float64 `json:"needed"`
}

// An Agent says how one of the two did.
type Agent struct {
	Name    string     `json:"name"`
	WinRate float64    `json:"win_rate"`
	CI      [2]float64 `json:"ci95"`
	// An agent has a mean score only in a game played for a score.
	MeanScore *float64        `json:"mean_score,omitempty"`
	ScoreCI   *[2]float64     `json:"mean_score_ci95,omitempty"`
	Forfeits  int64           `json:"forfeits"`
	Reasons   results.Reasons `json:"forfeit_reasons,omitempty"`
}

func (a Agent) payoff() results.Estimate {
	if a.MeanScore != nil {
		return results.Estimate{Mean: *a.MeanScore, CI: *a.ScoreCI}
	}
	return results.Estimate{Mean: a.WinRate, CI: a.CI}
}

func (c *comparison) result(played int64) *Result {
	l, now, e := c.cell, c.step(), c.wins.Estimate()
	r := &Result{
		Verdict: Verdict(c.wins.Verdict()), Payoff: l.PayoffKey(), Games: now.games, Blocks: c.wins.Blocks(), Played: played,
		WinRate: e.Mean, CI: e.CI, Margin: c.margin,
		Evidence: Evidence{now.better, now.notBetter, sequential.Enough},
		Game:     l.Game, Players: l.Players, Rules: l.Rules, Seed: l.Seed, Digest: results.FormatDigest(c.digest),
	}
	for i, wins := range []results.Estimate{e, results.NewEstimate(1-e.Mean, 1-e.CI[1], 1-e.CI[0])} {
		r.Agents[i] = Agent{Name: l.Agents[i], WinRate: wins.Mean, CI: wins.CI, Forfeits: c.forfeits[i], Reasons: c.reasons[i]}
	}
	if s := c.scores; s != nil {
		r.Verdict, r.Lead, r.Margin, r.Evidence.Needed = Verdict(s.verdict), new(s.lead.Estimate()), s.lead.Margin, sequential.EnoughForScores
		for i := range r.Agents {
			score := s.mean(i)
			r.Agents[i].MeanScore, r.Agents[i].ScoreCI = &score.Mean, &score.CI
		}
	}
	return r
}

func (r *Result) sheet() [][]any {
	header := []any{"new", "base", "verdict", "games", "win_rate", "ci95_low", "ci95_high", "margin"}
	row := []any{r.Agents[0].Name, r.Agents[1].Name, string(r.Verdict), r.Games, r.WinRate, r.CI[0], r.CI[1], r.Margin}
	if r.Lead != nil {
		header = append(header, "score_lead", "score_lead_ci95_low", "score_lead_ci95_high")
		row = append(row, r.Lead.Mean, r.Lead.CI[0], r.Lead.CI[1])
	}
	return [][]any{header, row}
}
