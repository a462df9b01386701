package metagame

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

// A Rank is an agent's share of a population: its alpha-rank, or its weight in
// a Nash mixture.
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

// rank returns each agent's alpha-rank.
func (m *metagame) rank() []Rank {
	return m.shares(func(payoffs []payoff) []float64 { return stationary(m.logSteps(payoffs)) })
}

// nash returns the Nash mixture of a table of two. Of several, it looks for the
// one around the agent with the highest alpha-rank.
func (m *metagame) nash(ranks []Rank) []Rank {
	if m.players != 2 || ranks == nil {
		return nil
	}
	first := slices.Index(ranks, highestFirst(ranks)[0])
	return m.shares(func(payoffs []payoff) []float64 { return nashMixture(m.matrix(payoffs), first) })
}

// shares returns what follows from the payoffs for each agent of the pool, with the
// middle 95% of what comes of resampling each line-up's blocks. It is nil until
// every line-up has played.
func (m *metagame) shares(of func([]payoff) []float64) []Rank {
	const resamples, tail = 999, 24 // so that 25 of 1,000 gaps lie beyond each end
	if slices.ContainsFunc(m.lineups, func(l lineup) bool { return l.blocks == 0 }) {
		return nil
	}
	payoffs, r := m.payoffs(), engine.NewRand(engine.Mix(m.plan.Spec.Seed, bootstrapStream))
	masses, samples := of(payoffs), make([][]float64, len(m.pool))
	for range resamples {
		for i := range payoffs {
			payoffs[i] = m.resample(i, r)
		}
		for agent, mass := range of(payoffs) {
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

// highestFirst returns a sorted copy, which is never nil.
func highestFirst(ranks []Rank) []Rank {
	sorted := append([]Rank{}, ranks...)
	slices.SortStableFunc(sorted, func(a, b Rank) int { return cmp.Compare(b.Mass, a.Mass) })
	return sorted
}

// resample returns a line-up's payoff in a bootstrap sample. One more game, which
// either agent wins or tops at random, keeps a few games that all went one way from
// looking certain.
func (m *metagame) resample(cell int, r *engine.Rand) payoff {
	l, winner := &m.lineups[cell], r.Below(2)
	if !m.byScore {
		sum := l.resample(r, batch{wins: int64(winner) * results.WinUnit, games: 1})
		return l.winShares(float64(sum.wins) / float64(sum.games*results.WinUnit))
	}
	var extra batch
	if span := m.tallies[cell].ScoreSpan(); l.rest > 0 {
		ends := [2]int64{int64(span.Least), int64(span.Most)}
		extra = batch{games: 1, scores: [2]int64{ends[winner] * int64(l.seats), ends[1-winner] * int64(l.rest)}}
	}
	return l.meanScores(l.resample(r, extra))
}
