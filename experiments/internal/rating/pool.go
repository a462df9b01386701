// Package rating rates a pool of agents from the games of many line-ups, and
// compares them pair by pair.
//
// The line-ups play the same deals, so their results are not independent. The
// independent sample is a block index, across all line-ups. A [Pool] sums the
// blocks into a fixed number of groups by index, and every interval comes from
// how the groups differ.
package rating

import "github.com/bluffsim/bluffsim/results"

// numGroups bounds the memory, and widens an interval by half a percent.
const numGroups = 256

// A Pool holds the wins of some agents, numbered from 0.
type Pool struct {
	agents  int
	lineups [][]int
	groups  [numGroups]*group
	blocks  []int64   // by line-up
	wins    [][]int64 // by line-up and place in it
}

// A group holds sums in WinUnits.
type group struct {
	played []int64 // by line-up
	// wins[i*agents+j] is what i won in the line-ups that also hold j, which
	// for j = i is all of them.
	wins []int64
}

// NewPool returns a pool without games. A line-up lists two or more different agents.
func NewPool(agents int, lineups [][]int) *Pool {
	p := &Pool{agents: agents, lineups: lineups, blocks: make([]int64, len(lineups))}
	for _, lineup := range lineups {
		p.wins = append(p.wins, make([]int64, len(lineup)))
	}
	return p
}

// Add counts a block of one line-up.
func (p *Pool) Add(lineup int, b *results.Block) {
	g := p.groups[b.Index%numGroups]
	if g == nil {
		g = &group{make([]int64, len(p.lineups)), make([]int64, p.agents*p.agents)}
		p.groups[b.Index%numGroups] = g
	}
	p.blocks[lineup]++
	for place, i := range p.lineups[lineup] {
		won := b.Agents[place].Wins
		p.wins[lineup][place] += won
		g.played[lineup] += won
		for _, j := range p.lineups[lineup] {
			g.wins[i*p.agents+j] += won
		}
	}
}

// Record returns the games that an agent played and won. A shared win counts in part.
func (p *Pool) Record(agent int) (games int64, wins float64) {
	var played, won int64
	for l, lineup := range p.lineups {
		for place, i := range lineup {
			if i == agent {
				played += sum(p.wins[l])
				won += p.wins[l][place]
			}
		}
	}
	return played / results.WinUnit, float64(won) / results.WinUnit
}

// Linked reports whether the line-ups that have games join all the agents,
// without which they have no common scale.
func (p *Pool) Linked() bool {
	reached := map[int]bool{0: true}
	for before := 0; before < len(reached); {
		before = len(reached)
		for l, lineup := range p.lineups {
			joins := false
			for _, i := range lineup {
				joins = joins || reached[i] && p.blocks[l] > 0
			}
			for _, i := range lineup {
				if joins {
					reached[i] = true
				}
			}
		}
	}
	return len(reached) == p.agents
}

// filled returns the groups that have games.
func (p *Pool) filled() []*group {
	var groups []*group
	for _, g := range p.groups {
		if g != nil {
			groups = append(groups, g)
		}
	}
	return groups
}

func sum[T int64 | float64](values []T) (total T) {
	for _, x := range values {
		total += x
	}
	return total
}
