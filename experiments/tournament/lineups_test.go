package tournament

import (
	"fmt"
	"slices"
	"testing"
)

// meetings returns the least and the most line-ups that an agent is in, and a pair.
func meetings(pool int, all [][]int) (agents, pairs [2]int) {
	met := map[[2]int]int{}
	for _, lineup := range all {
		for _, i := range lineup {
			for _, j := range lineup {
				met[[2]int{i, j}]++
			}
		}
	}
	var alone, together []int
	for i := range pool {
		alone = append(alone, met[[2]int{i, i}])
		for j := range i {
			together = append(together, met[[2]int{i, j}])
		}
	}
	return [2]int{slices.Min(alone), slices.Max(alone)}, [2]int{slices.Min(together), slices.Max(together)}
}

func TestLineups(t *testing.T) {
	for _, c := range []struct{ pool, seats, most, least, spread int }{
		{2, 5, 200, 1, 0}, {4, 4, 1, 1, 0}, {5, 2, 10, 10, 0}, {6, 3, 200, 20, 0}, // all of them
		{7, 3, 7, 7, 0}, {13, 4, 13, 13, 0}, // the projective planes of order 2 and 3
		{6, 3, 19, 14, 2}, {8, 2, 8, 8, 1}, {12, 4, 200, 189, 2}, {64, 2, 200, 137, 1}, {64, 8, 500, 448, 4},
	} {
		all := lineups(c.pool, c.seats, c.most, 1)
		agents, pairs := meetings(c.pool, all)
		if len(all) < c.least || len(all) > c.most || agents[0] != agents[1] || pairs[1]-pairs[0] > c.spread {
			t.Errorf("%+v: %d line-ups, agents in %v, pairs in %v", c, len(all), agents, pairs)
		}
		seen := map[string]bool{}
		for _, lineup := range all {
			key := fmt.Sprint(lineup)
			if seen[key] || len(slices.Compact(lineup)) != min(c.seats, c.pool) {
				t.Errorf("%+v: line-up %v repeats itself or an agent", c, key)
			}
			seen[key] = true
		}
	}
}
