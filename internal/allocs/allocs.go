// Package allocs counts allocations for tests, without false alarms.
package allocs

import "testing"

// Steady returns how often f allocates once it is warm. Every call of f must do
// the same work, and no parallel test may be running.
//
// The runtime builds a cache for each interface conversion once, at a random
// call, so any one count may be too high. What f allocates it allocates every
// time, which makes the least count the true one.
func Steady(f func()) int {
	const tries = 30
	least := testing.AllocsPerRun(1, f)
	for try := 1; try < tries && least > 0; try++ {
		least = min(least, testing.AllocsPerRun(1, f))
	}
	return int(least)
}
