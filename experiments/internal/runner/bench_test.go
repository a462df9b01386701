package runner_test

import (
	"path/filepath"
	"testing"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/sim"
)

// BenchmarkGames times a whole game through the runner on one core: seating,
// play, metrics and tally.
func BenchmarkGames(b *testing.B) {
	const corgiFile = "../../../engine/games/corgi-butt.star"
	catalog := sim.Builtin()
	for _, c := range [][3]string{
		{"corgi-butt", "random", "random"}, {"corgi-butt", "greedy", "bluffer"}, {"corgi-butt", "mcts", "greedy"},
		{"corgi-butt", "greedy", "greedy"}, {"corgi-butt", "expert", "greedy"}, {"corgi-butt", "casual", "regular"},
		{"corgi-butt", "mcts:revision=2", "greedy"},
		{"kuhhandel", "greedy", "greedy"}, {"kuhhandel", "mcts", "tracker"},
		{"leduc", "random", "random"}, {"leduc", "ismcts", "ismcts"},
		{corgiFile, "random", "random"}, {corgiFile, "expert", "expert"}, {"coup", "random", "random"}, {"love-letter", "mcts", "casual"},
	} {
		b.Run(filepath.Base(c[0])+"/"+c[1]+","+c[2], func(b *testing.B) {
			b.ReportAllocs()
			play(b, runner.Runner{Catalog: catalog}, runner.Spec{Game: c[0], Agents: c[1:], N: int64(b.N)})
		})
	}
}
