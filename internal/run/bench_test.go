package run_test

import (
	"testing"

	"github.com/bluffsim/bluffsim/internal/run"
	"github.com/bluffsim/bluffsim/sim"
)

// BenchmarkRandomGames times a whole game through the runner on one core:
// seating, play, metrics and tally.
func BenchmarkRandomGames(b *testing.B) {
	catalog := sim.Builtin()
	for _, game := range catalog.Games() {
		b.Run(game.Name, func(b *testing.B) {
			b.ReportAllocs()
			play(b, run.Runner{Catalog: catalog}, run.Spec{Game: game.Name, Agents: []string{"random", "random"}, N: int64(b.N)})
		})
	}
}
