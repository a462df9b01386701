package games_test

import (
	"testing"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/engine/gamefile"
	"github.com/bluffsim/bluffsim/engine/games"
)

// playing times random games, and calls each, if it is not nil, at every decision.
func playing(g *engine.Game, each func(engine.View, *engine.Rand)) func(*testing.B) {
	return func(b *testing.B) {
		table, r, decisions := engine.NewTable(g), engine.NewRand(1), 0
		for s := table.State(); b.Loop(); table.Reset() {
			for ; s.Turn() != engine.Nobody; table.Play(engine.RandomMove(s, r)) {
				if seat := s.Turn(); seat != engine.Chance {
					if decisions++; each != nil {
						each(table.View(seat), r)
					}
				}
			}
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(decisions), "ns/decision")
		b.ReportMetric(float64(decisions)/float64(b.N), "decisions/op")
	}
}

// BenchmarkCorgiButt holds the file beside the game in Go.
func BenchmarkCorgiButt(b *testing.B) {
	for i, spec := range []*engine.Spec{corgi.Spec, load(b, "corgi-butt")} {
		g, name := agenttest.Setup(b, spec, 2, nil), []string{"go", "file"}[i]
		var o engine.Observation
		g.Rulebook.(engine.Observable).Description()
		b.Run("random/"+name, playing(g, nil))
		b.Run("observe/"+name, playing(g, func(v engine.View, _ *engine.Rand) { g.Rulebook.(engine.Observable).Observe(v, &o) }))
	}
}

// BenchmarkSample draws a world at every decision of a full table.
func BenchmarkSample(b *testing.B) {
	for _, spec := range games.Specs() {
		g := agenttest.Setup(b, spec, spec.MaxSeats, nil)
		world := g.NewState()
		b.Run(spec.Name, playing(g, func(v engine.View, r *engine.Rand) { v.Sample(world, r) }))
	}
}

// BenchmarkCompile also surveys the game for a network's inputs, where it says so.
func BenchmarkCompile(b *testing.B) {
	for _, name := range games.Names() {
		source, _ := games.Source(name)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = gamefile.Compile(name, source)
			}
		})
		b.Run(name+"/inputs", func(b *testing.B) {
			for b.Loop() {
				spec := load(b, name)
				d := agenttest.Setup(b, spec, spec.MinSeats, nil).Rulebook.(engine.Observable).Description()
				b.ReportMetric(float64(len(d.Entries)), "entries")
			}
		})
	}
}
