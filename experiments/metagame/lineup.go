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

	blocks  int64
	wins    [2]results.Ratio // of all the seats of each agent, in WinUnits a game
	batches []batch
}

// A batch is the first agent's wins, in WinUnits, over some games.
type batch struct{ wins, games int64 }

// lineups lists them pair by pair, each with 1 to players-1 seats of the first.
func lineups(agents, players int) (all []lineup) {
	for a := range agents {
		for b := a + 1; b < agents; b++ {
			for seats := 1; seats < players; seats++ {
				all = append(all, lineup{agents: [2]int{a, b}, seats: seats})
			}
		}
	}
	return all
}

func (l *lineup) add(b *results.Block) {
	var wins [2]int64
	for entry := range b.Agents {
		wins[min(entry/l.seats, 1)] += b.Agents[entry].Wins
	}
	l.wins[0].Add(wins[0], b.Games)
	l.wins[1].Add(wins[1], b.Games)
	if len(l.batches) < numBatches {
		l.batches = append(l.batches, batch{})
	}
	to := &l.batches[l.blocks%numBatches]
	to.wins, to.games = to.wins+wins[0], to.games+b.Games
	l.blocks++
}

// winRate returns the share of games that the seats of one of the agents won.
func (l *lineup) winRate(side int, alpha float64) results.Estimate {
	return l.wins[side].Share(1.0/results.WinUnit, alpha)
}

// resample returns the first agent's win rate in a bootstrap sample. One more
// game, won or lost at random, keeps a few games that all went one way from
// looking certain.
func (l *lineup) resample(r *engine.Rand) float64 {
	sum := batch{int64(r.Below(2)) * results.WinUnit, 1}
	for range l.batches {
		b := l.batches[r.Below(len(l.batches))]
		sum.wins, sum.games = sum.wins+b.wins, sum.games+b.games
	}
	return float64(sum.wins) / float64(sum.games*results.WinUnit)
}
