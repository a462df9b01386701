package compare

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/sequential"
	"github.com/bluffsim/bluffsim/experiments/match"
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
	Verdict  Verdict       `json:"verdict"`
	Games    int64         `json:"games"`
	Blocks   int64         `json:"blocks"`
	Played   int64         `json:"games_played"` // to the end of the round
	WinRate  float64       `json:"win_rate"`     // of the new agent
	CI       [2]float64    `json:"ci95"`
	Margin   float64       `json:"margin"`
	Evidence Evidence      `json:"evidence"`
	Game     string        `json:"game"`
	Players  int           `json:"players"`
	Rules    engine.Values `json:"rules"`
	Seed     uint64        `json:"seed"`
	Digest   string        `json:"digest"`
	Agents   [2]Agent      `json:"agents"`
}

// Evidence is how far the games speak for each verdict. The first to reach Needed decides.
type Evidence struct {
	Better    float64 `json:"better"`
	NotBetter float64 `json:"not_better"`
	Needed    float64 `json:"needed"`
}

// An Agent says how one of the two did.
type Agent struct {
	Name     string          `json:"name"`
	WinRate  float64         `json:"win_rate"`
	CI       [2]float64      `json:"ci95"`
	Forfeits int64           `json:"forfeits"`
	Reasons  results.Reasons `json:"forfeit_reasons,omitempty"`
}

func (a Agent) estimate() results.Estimate { return results.Estimate{Mean: a.WinRate, CI: a.CI} }

func (c *comparison) summary(played int64) *Result {
	l, now, e := c.cell, c.step(), c.test.Estimate()
	base := results.NewEstimate(1-e.Mean, 1-e.CI[1], 1-e.CI[0])
	return &Result{
		Verdict: Verdict(c.test.Verdict()), Games: now.games, Blocks: c.test.Blocks(), Played: played,
		WinRate: e.Mean, CI: e.CI, Margin: c.margin,
		Evidence: Evidence{now.better, now.notBetter, sequential.Enough},
		Game:     l.Game, Players: l.Players, Rules: l.Rules, Seed: l.Seed, Digest: results.FormatDigest(c.digest),
		Agents: [2]Agent{{l.Agents[0], e.Mean, e.CI, c.forfeits[0], c.reasons[0]}, {l.Agents[1], base.Mean, base.CI, c.forfeits[1], c.reasons[1]}},
	}
}

func (c *comparison) Conclude(tallies []*results.Tally) *results.Finding {
	l, s := c.cell, c.summary(tallies[0].Games())
	f := &results.Finding{
		Title:   fmt.Sprintf("%s, %d players: is %s better than %s?", l.Title, l.Players, l.Agents[0], l.Agents[1]),
		Facts:   match.Facts(c.spec, l, s.Games, s.Digest),
		Verdict: c.verdict(s),
		Notes:   slices.Clone(l.Notes),
		Data:    s,
		Sheet: [][]any{
			{"new", "base", "verdict", "games", "win_rate", "ci95_low", "ci95_high", "margin"},
			{l.Agents[0], l.Agents[1], string(s.Verdict), s.Games, s.WinRate, s.CI[0], s.CI[1], s.Margin},
		},
	}
	if s.Games == 0 {
		return f
	}
	table := results.Table{Title: "Agents", Columns: []string{"agent", "win rate", "95% interval"}}
	for _, a := range s.Agents {
		rate, interval := a.estimate().Percent()
		table.Rows = append(table.Rows, []string{a.Name, rate, interval})
		if a.Forfeits > 0 {
			f.Warnings = append(f.Warnings, a.Reasons.Warning(a.Name, a.Forfeits))
		}
	}
	f.Tables, f.Charts = []results.Table{table}, c.charts(s)
	if s.Verdict != Undecided {
		f.Notes = append(f.Notes, "The interval allows for stopping early. The win rate itself tends to overstate a gap; to measure the gap, play a match.")
	}
	if extra := s.Played - s.Games; extra > 0 {
		f.Notes = append(f.Notes, fmt.Sprintf("No figure counts the %s played after the first %s.", results.Plural(extra, "game"), results.Count(s.Games)))
	}
	return f
}

// target writes the win rate that counts as better.
func (c *comparison) target() string { return fmt.Sprint(results.Round(50+100*c.margin), "%") }

func (c *comparison) verdict(s *Result) []string {
	if s.Games == 0 {
		return []string{fmt.Sprintf("Undecided: the test needs whole blocks of %d games, and has none.", c.size)}
	}
	name, base, games := s.Agents[0].Name, s.Agents[1].Name, results.Plural(s.Games, "game")
	rate, interval := s.Agents[0].estimate().Percent()
	won := fmt.Sprintf("won %s of %s (95%% interval %s)", rate, games, interval)
	switch s.Verdict {
	case Better:
		return []string{
			fmt.Sprintf("%s is better than %s: it %s.", name, base, won),
			"An agent that is no better gets this verdict at most 5% of the time.",
		}
	case NotBetter:
		return []string{
			fmt.Sprintf("%s is not better than %s by the margin: it %s.", name, base, won),
			fmt.Sprintf("An agent that wins %s or more gets this verdict at most 5%% of the time.", c.target()),
		}
	}
	verdict := []string{fmt.Sprintf("Undecided: %s %s against %s, which rules out neither 50%% nor %s.", name, won, base, c.target())}
	if s.Games+c.size > c.limit {
		verdict = append(verdict, "To go on, give a larger --n, here or to: simulate resume")
	}
	return verdict
}

func (c *comparison) charts(s *Result) []results.Chart {
	steps := append([]step{{0, 1, 1}}, c.trail...)
	if steps[len(steps)-1].games < s.Games {
		steps = append(steps, c.step())
	}
	better, notBetter := results.Curve{Label: "better"}, results.Curve{Label: "not better"}
	for _, at := range steps {
		better.Points = append(better.Points, results.Point{X: float64(at.games), Estimate: results.Estimate{Mean: at.better}})
		notBetter.Points = append(notBetter.Points, results.Point{X: float64(at.games), Estimate: results.Estimate{Mean: at.notBetter}})
	}
	played := fmt.Sprintf("%s, %d players, %s", c.cell.Title, s.Players, results.Plural(s.Games, "game"))
	return []results.Chart{{
		Name: "evidence", Title: fmt.Sprintf("Is %s better than %s?", s.Agents[0].Name, s.Agents[1].Name),
		Note: played + "; the first curve to reach the line decides",
		X:    results.Axis{Label: "games"}, Y: results.Axis{Label: "evidence", Log: true},
		Marks:  []results.Mark{{Label: "enough", From: sequential.Enough, OnY: true}},
		Curves: []results.Curve{better, notBetter},
	}, {
		Name: "win-rates", Title: "Win rate by agent", Note: played + "; whiskers are 95% intervals, valid at the stop",
		X:     results.Axis{Label: "share of games won", Percent: true},
		Marks: []results.Mark{{Label: "fair share", From: 0.5}},
		Bars: []results.Bar{
			{Label: s.Agents[0].Name, Estimate: s.Agents[0].estimate()},
			{Label: s.Agents[1].Name, Estimate: s.Agents[1].estimate()},
		},
	}}
}
