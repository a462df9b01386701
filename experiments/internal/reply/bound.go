package reply

import (
	"context"
	"fmt"
	"math"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

// A Bound is what a trained reply won on fresh deals.
type Bound struct {
	// Payoff is what the reply gains over playing as the agent does. That much can
	// always be had, so neither it nor its interval goes below 0.
	Payoff    results.Estimate `json:"-"`
	CI        [2]float64       `json:"ci95"`
	WinRate   results.Estimate `json:"reply_win_rate"`
	FairShare float64          `json:"fair_share"`
	Budget    int64            `json:"budget"`
	Watched   int64            `json:"watched"`
	Games     int64            `json:"games"`
	Seed      uint64           `json:"seed"`
	Digest    string           `json:"digest"`
	Warnings  []string         `json:"-"`
}

// SumUp takes the figures from the games that a table has played.
func (b *Bound) SumUp(ctx context.Context, t Table, s *results.Summary) error {
	g := t.Game
	b.Games, b.Digest, b.Warnings, b.FairShare = s.Games, s.Digest, s.Warnings, 1/float64(g.Players)
	b.WinRate = results.Estimate{Mean: s.Agents[0].WinRate, CI: s.Agents[0].CI}
	usual, total := results.Estimate{}, 0.0
	for agent := range s.Agents {
		total += PayoffOf(g, s, agent).Mean
	}
	const rounding = 1e-4
	if !g.Spec.ScoreIsPayoff && math.Abs(total-1) < rounding {
		usual = results.NewEstimate(b.FairShare, b.FairShare, b.FairShare)
	} else if !g.Spec.ScoreIsPayoff || math.Abs(total) > rounding {
		// The payoffs have no fixed sum, so what the agent gets among its like must be measured.
		t.Label, t.New, t.Noise = t.Rival, t.NewRival, 0
		alone, err := t.Play(ctx, "measuring "+t.Rival+" alone", s.Games, engine.Mix(b.Seed, 1))
		if err != nil {
			return err
		}
		usual = PayoffOf(g, alone, 0)
	}
	gain, factor := Difference(PayoffOf(g, s, 0), usual), 1.0
	if g.Players == 2 && !g.Spec.ScoreIsPayoff {
		factor = 2 // a win pays 1 and a loss -1
	}
	b.Payoff = results.NewEstimate(factor*gain.Mean, factor*gain.CI[0], factor*gain.CI[1])
	b.Limit(math.Inf(1))
	return nil
}

// Limit holds the bound within 0 and the exact value.
func (b *Bound) Limit(exact float64) {
	within := func(x float64) float64 { return max(0, min(x, exact)) }
	b.CI = [2]float64{within(b.Payoff.CI[0]), within(b.Payoff.CI[1])}
	b.Payoff = results.Estimate{Mean: within(b.Payoff.Mean), CI: b.CI}
}

// Found reports whether the reply's gain is beyond chance.
func (b *Bound) Found() bool { return b.CI[0] > 0 }

// PayoffOf returns an agent's win rate or, in a game played for its score, its mean score.
func PayoffOf(g *engine.Game, s *results.Summary, agent int) results.Estimate {
	a := s.Agents[agent]
	if g.Spec.ScoreIsPayoff {
		return results.Estimate{Mean: a.MeanScore, CI: a.ScoreCI}
	}
	return results.Estimate{Mean: a.WinRate, CI: a.CI}
}

// Difference returns a less b, for estimates from different deals.
func Difference(a, b results.Estimate) results.Estimate {
	d := a.Mean - b.Mean
	return results.NewEstimate(d, d-math.Hypot(a.Mean-a.CI[0], b.CI[1]-b.Mean), d+math.Hypot(a.CI[1]-a.Mean, b.Mean-b.CI[0]))
}

// Verdict tells the bound in sentences.
func (b *Bound) Verdict(g *engine.Game, who string) []string {
	wins, winsInterval := b.WinRate.Percent()
	gain, gainInterval := b.Payoff.Number()
	switch {
	case !b.Found():
		verdict := []string{fmt.Sprintf("In %s of training, a reply found no clear way to beat %s. That does not show that there is none: a larger budget may find one.",
			results.Plural(b.Budget, "game"), who)}
		if !g.Spec.ScoreIsPayoff {
			verdict = append(verdict, fmt.Sprintf("The reply wins %s of the games (%s), where a fair share is %.3g%%.", wins, winsInterval, 100*b.FairShare))
		}
		return verdict
	case g.Players > 2 && !g.Spec.ScoreIsPayoff:
		lead, _ := b.Payoff.Points()
		return []string{
			fmt.Sprintf("A trained reply wins %s of the games at a table of %s (95%% interval %s), where a fair share is %.3g%%.", wins, who, winsInterval, 100*b.FairShare),
			fmt.Sprintf("Its lead of %s points is a lower bound on what one player can gain there.", lead),
		}
	}
	verdict := []string{fmt.Sprintf("A trained reply gains %s a game against %s (95%% interval %s), which is a lower bound on its exploitability.", gain, who, gainInterval)}
	if !g.Spec.ScoreIsPayoff {
		verdict = append(verdict, fmt.Sprintf("The reply wins %s of the games (%s).", wins, winsInterval))
	}
	return verdict
}

// Facts says what the bound rests on.
func (b *Bound) Facts() []results.Fact {
	trained := "trained on " + results.Plural(b.Budget, "game")
	if b.Watched > 0 {
		trained += " against a sketch of the agent, from watching " + results.Count(b.Watched)
	}
	return []results.Fact{
		{Name: "reply", Value: trained},
		{Name: "games", Value: fmt.Sprintf("%s fresh ones, seed %d, digest %s", results.Count(b.Games), b.Seed, b.Digest)},
	}
}
