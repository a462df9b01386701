package corgi_test

import (
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/agenttest"
	players "github.com/bluffsim/bluffsim/agents/corgi"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// BenchmarkGame times a two-seat game against greedy.
func BenchmarkGame(b *testing.B) {
	g := agenttest.Setup(b, corgi.Spec, 2, nil)
	for _, spec := range []agents.Spec{players.Greedy, firstSearch} {
		b.Run(spec.Name, func(b *testing.B) {
			agent, rival := agenttest.NewAgent(b, g, spec, nil), agenttest.NewAgent(b, g, players.Greedy, nil)
			b.ReportAllocs()
			b.ResetTimer()
			b.ReportMetric(agenttest.WinRate(b, g, agent, rival, b.N), "wins/op")
		})
	}
}
