package metagame

import (
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

// numBatches bounds the memory and the time of resampling. Past so many blocks,
// they are resampled in batches.
const numBatches = 128

// A lineup is one cell: some seats of one agent, and the rest of another.
type lineup struct {
	agents [2]int // the first is the earlier in the pool
	seats  int    // that the first holds
	rest   int    // that the second holds; 0 at a table of one agent

	blocks  int64
	wins    [2]results.Ratio       // of all the seats of each agent, in WinUnits a game
	scores  [2]results.ScoreSample // of one seat of each
	total   batch
	batches []batch
}

// A batch is the sums over some games.
type batch struct {
	wins   int64 // the first agent's, in WinUnits
	games  int64
	scores [2]int64
}

func (b *batch) add(more batch) {
	*b = batch{b.wins + more.wins, b.games + more.games, [2]int64{b.scores[0] + more.scores[0], b.scores[1] + more.scores[1]}}
}

// lineups lists them pair by pair, each with 1 to players-1 seats of the first.
// If alone is set, a table of each agent by itself follows.
func lineups(agents, players int, alone bool) (all []lineup) {
	for a := range agents {
		for b := a + 1; b < agents; b++ {
			for seats := 1; seats < players; seats++ {
				all = append(all, lineup{agents: [2]int{a, b}, seats: seats, rest: players - seats})
			}
		}
	}
	for a := 0; alone && a < agents; a++ {
		all = append(all, lineup{agents: [2]int{a, a}, seats: players})
	}
	return all
}

func (l *lineup) add(b *results.Block) {
	var wins [2]int64
	sums := batch{games: b.Games}
	for entry := range b.Agents {
		side := min(entry/l.seats, 1)
		wins[side] += b.Agents[entry].Wins
		sums.scores[side] += b.Agents[entry].Score
	}
	sums.wins = wins[0]
	for side, score := range l.meanScores(sums) {
		l.wins[side].Add(wins[side], b.Games)
		l.scores[side].Add(score)
	}
	if len(l.batches) < numBatches {
		l.batches = append(l.batches, batch{})
	}
	l.batches[l.blocks%numBatches].add(sums)
	l.total.add(sums)
	l.blocks++
}

// winRate returns the share of games that the seats of one of the agents won.
func (l *lineup) winRate(side int, alpha float64) results.Estimate {
	return l.wins[side].Share(1.0/results.WinUnit, alpha)
}

// A payoff is what one seat of each of a line-up's agents gets in a game.
type payoff [2]float64

// winShares returns the payoff if the first agent's seats win at some rate.
func (l *lineup) winShares(rate float64) payoff {
	return payoff{rate / float64(l.seats), (1 - rate) / float64(l.rest)}
}

func (l *lineup) meanScores(b batch) payoff {
	mean := func(side, seats int) float64 { return float64(b.scores[side]) / float64(max(b.games*int64(seats), 1)) }
	return payoff{mean(0, l.seats), mean(1, l.rest)}
}

// resample returns the sums of a bootstrap sample, which starts from an extra game.
func (l *lineup) resample(r *engine.Rand, extra batch) batch {
	for range l.batches {
		extra.add(l.batches[r.Below(len(l.batches))])
	}
	return extra
}
