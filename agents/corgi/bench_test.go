package corgi_test

import (
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	players "github.com/bluffsim/bluffsim/agents/corgi"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/internal/gametest"
)

// BenchmarkGame times a two-seat game against greedy.
func BenchmarkGame(b *testing.B) {
	g := gametest.Setup(b, corgi.Spec, 2, nil)
	for _, spec := range []agents.Spec{players.Greedy, players.MCTS} {
		b.Run(spec.Name, func(b *testing.B) {
			agent, rival := gametest.NewAgent(b, g, spec, nil), gametest.NewAgent(b, g, players.Greedy, nil)
			b.ReportAllocs()
			b.ResetTimer()
			b.ReportMetric(gametest.WinRate(b, g, agent, rival, b.N), "wins/op")
		})
	}
}
