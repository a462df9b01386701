package rating

import (
	"cmp"
	"slices"
)

// Cycles returns rings of agents in which each beats the next, and the last the
// first. Every win that lies on some ring is on one of these, which is a shortest
// one. Each starts at its earliest agent, and the shortest come first.
func Cycles(agents int, beats func(a, b int) bool) [][]int {
	var cycles [][]int
	for from := range agents {
		for last, path := range shortestPaths(agents, from, beats) {
			if path != nil && beats(last, from) {
				least := slices.Index(path, slices.Min(path))
				cycles = append(cycles, slices.Concat(path[least:], path[:least]))
			}
		}
	}
	slices.SortFunc(cycles, func(a, b []int) int { return cmp.Or(len(a)-len(b), slices.Compare(a, b)) })
	return slices.CompactFunc(cycles, slices.Equal)
}

// shortestPaths returns a chain of steps from one agent to each other, or nil.
// Unlike gonum's searches, it picks the same of several chains every time.
func shortestPaths(agents, from int, step func(a, b int) bool) [][]int {
	paths := make([][]int, agents)
	paths[from] = []int{from}
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		for next := range agents {
			if paths[next] == nil && step(queue[0], next) {
				paths[next] = append(slices.Clone(paths[queue[0]]), next)
				queue = append(queue, next)
			}
		}
	}
	return paths
}
