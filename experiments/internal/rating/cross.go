package rating

import (
	"cmp"
	"slices"

	"github.com/bluffsim/bluffsim/results"
)

// A Duel says how one agent did against another, in the line-ups that hold both.
type Duel struct {
	Games int64 // 0 if they never met
	// Share is the first agent's part of the wins that went to either. It is
	// nil if neither won a game.
	Share *results.Estimate
	// Lead is the first agent's mean score minus the other's, in a game played
	// for a score. It then decides the duel.
	Lead *results.Estimate
	// P is the p-value against an even duel, and Holm is that adjusted for
	// all the pairs of the table.
	P, Holm float64
}

// Counted reports whether the duel has a figure.
func (d Duel) Counted() bool { return d.Share != nil || d.Lead != nil }

// Real reports whether the two agents differ significantly.
func (d Duel) Real() bool { return d.Counted() && d.Holm < results.Alpha }

// Won reports whether the first agent is significantly the better.
func (d Duel) Won() bool {
	if d.Lead != nil {
		return d.Real() && d.Lead.Mean > 0
	}
	return d.Real() && d.Share.Mean > 0.5
}

// A CrossTable holds the duel of each agent against each other.
type CrossTable [][]Duel

// CrossTable compares every pair.
func (p *Pool) CrossTable() CrossTable {
	table := make(CrossTable, p.agents)
	// blockWins[i][j] is about the most that one block index adds to a pair's wins.
	blockWins := make([][]int64, p.agents)
	for i := range table {
		table[i], blockWins[i] = make([]Duel, p.agents), make([]int64, p.agents)
	}
	for l, lineup := range p.lineups {
		played := sum(p.wins[l])
		for _, i := range lineup {
			for _, j := range lineup {
				if i != j && played > 0 {
					table[i][j].Games += played / results.WinUnit
					blockWins[i][j] += played / p.blocks[l]
				}
			}
		}
	}
	var tested [][2]int
	var ps []float64
	groups := p.filled()
	for i := range table {
		for j := range i {
			var ratio results.Ratio
			var total int64
			for _, g := range groups {
				won, lost := g.wins[i*p.agents+j], g.wins[j*p.agents+i]
				ratio.Add(won, won+lost)
				total += won + lost
			}
			if total == 0 {
				continue
			}
			// Blocks that others won say nothing of this pair.
			share, pValue := ratio.PooledShare(total / blockWins[i][j])
			table[i][j].Share = &share
			table[j][i].Share = new(results.NewEstimate(1-share.Mean, 1-share.CI[1], 1-share.CI[0]))
			tested, ps = append(tested, [2]int{i, j}), append(ps, pValue)
		}
	}
	table.setP(tested, ps)
	return table
}

// setP gives some pairs their p-values.
func (t CrossTable) setP(pairs [][2]int, ps []float64) {
	for k, adjusted := range holm(ps) {
		i, j := pairs[k][0], pairs[k][1]
		t[i][j].P, t[i][j].Holm = ps[k], adjusted
		t[j][i].P, t[j][i].Holm = ps[k], adjusted
	}
}

// holm adjusts p-values by Holm's method, which bounds the chance of any false
// finding however the tests depend on each other. The smallest of m is
// multiplied by m, the next by m-1 and so on, and their order is kept.
func holm(ps []float64) []float64 {
	order := make([]int, len(ps))
	for k := range order {
		order[k] = k
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(ps[a], ps[b]) })
	adjusted, floor := make([]float64, len(ps)), 0.0
	for rank, k := range order {
		floor = max(floor, min(ps[k]*float64(len(ps)-rank), 1))
		adjusted[k] = results.Round(floor)
	}
	return adjusted
}

// Cycles returns the rings of significant wins.
func (t CrossTable) Cycles() [][]int {
	return Cycles(len(t), func(a, b int) bool { return t[a][b].Won() })
}

// Reach marks an agent, those that it won a game against, those that they won
// one against, and so on. Ratings are finite only if every agent reaches all
// (Ford, 1957): the gap above a group that never beat the rest could be any size.
func (t CrossTable) Reach(agent int) (reached []bool) {
	for _, path := range shortestPaths(len(t), agent, func(a, b int) bool { return t[a][b].Share != nil && t[a][b].Share.Mean > 0 }) {
		reached = append(reached, path != nil)
	}
	return reached
}
