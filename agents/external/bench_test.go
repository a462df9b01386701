package external

import (
	"os/exec"
	"testing"
	"time"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

const trivialBot = `
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if "legal" in message:
        print(message["legal"][0], flush=True)
`

// BenchmarkPythonBot plays Corgi Butt against random moves.
func BenchmarkPythonBot(b *testing.B) {
	if _, err := exec.LookPath("python3"); err != nil {
		b.Skip(err)
	}
	g := agenttest.Setup(b, corgi.Spec, 2, nil)
	bot := agenttest.NewAgent(b, g, Bot{Name: "bot", Command: []string{"python3", "-c", trivialBot}}.Spec(b.Context(), time.Minute), nil).(*agent)
	table, r, decisions := engine.NewTable(g), engine.NewRand(1), 0
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	game := func() {
		table.Reset()
		must(bot.Start(0))
		for s := table.State(); s.Turn() != engine.Nobody; {
			m := engine.RandomMove(s, r)
			if s.Turn() == 0 && s.NumMoves() > 1 {
				var err error
				m, err = bot.Move(table.View(0), r)
				must(err)
				decisions++
			}
			table.Play(m)
		}
		must(bot.End(table.View(0), 1, []int{0, 0}))
	}
	game() // so that the time Python takes to start is left out
	decisions = 0
	for b.Loop() {
		game()
	}
	b.ReportMetric(float64(decisions)/b.Elapsed().Seconds(), "decisions/s")
	must(bot.Close())
}
