package tournament

import (
	"math/big"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/bluffsim/bluffsim/engine"
)

// possible counts the line-ups of a pool. One that does not overflow the table
// has a single line-up, in which the agents share the seats.
func possible(pool, seats int) int64 {
	return new(big.Int).Binomial(int64(pool), int64(min(seats, pool))).Int64()
}

// lineups returns every line-up, or a sample if there are more than most, which
// must then be at least the size of the pool. A sample may fall short of most
// by up to that size.
func lineups(pool, seats, most int, seed uint64) [][]int {
	if possible(pool, seats) <= int64(most) {
		return combin.Combinations(pool, min(seats, pool))
	}
	return sample(pool, seats, most, engine.NewRand(seed))
}

// sample builds a cyclic design. With the pool standing in a ring, it takes a
// line-up together with all its turns round the ring, so that every agent plays
// equally often. Of many such orbits drawn at random, it keeps adding the one
// that leaves the pairs meeting most evenly.
func sample(pool, seats, most int, r *engine.Rand) [][]int {
	const tries = 200
	var chosen [][]int
	taken := map[uint64]bool{}
	met := make([]int, pool) // how often agent 0 meets each other, and so for all
	for {
		var best []uint64
		var bestMet []int
		for range tries {
			base := draw(pool, seats, len(chosen) == 0, r)
			turns := orbit(base, pool)
			if taken[base] || len(chosen)+len(turns) > most {
				continue
			}
			if after := meet(met, turns); best == nil || unevenness(after) < unevenness(bestMet) {
				best, bestMet = turns, after
			}
		}
		if best == nil {
			slices.SortFunc(chosen, slices.Compare)
			return chosen
		}
		met = bestMet
		for _, set := range best {
			taken[set], chosen = true, append(chosen, members(set))
		}
	}
}

// draw returns a random line-up, one bit an agent. The first of a design holds
// two neighbours, whose turns link the whole pool.
func draw(pool, seats int, first bool, r *engine.Rand) uint64 {
	set, size := uint64(0b1), 1
	if first {
		set, size = 0b11, 2
	}
	for size < seats {
		if agent := uint64(1) << r.Below(pool); set&agent == 0 {
			set, size = set|agent, size+1
		}
	}
	return set
}

func orbit(base uint64, pool int) []uint64 {
	var turns []uint64
	for set := base; turns == nil || set != base; set = set>>1 | set&1<<(pool-1) {
		turns = append(turns, set)
	}
	return turns
}

func meet(met []int, turns []uint64) []int {
	met = slices.Clone(met)
	for _, set := range turns {
		if set&1 != 0 {
			for _, other := range members(set) {
				met[other]++
			}
		}
	}
	return met
}

// unevenness is proportional to the variance of how often the others are met.
func unevenness(met []int) int {
	var sum, squares int
	for _, times := range met[1:] {
		sum, squares = sum+times, squares+times*times
	}
	return (len(met)-1)*squares - sum*sum
}

func members(set uint64) []int {
	var agents []int
	for agent := 0; set>>agent != 0; agent++ {
		if set>>agent&1 != 0 {
			agents = append(agents, agent)
		}
	}
	return agents
}
