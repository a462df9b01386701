//go:build unix

package games_test

import (
	"fmt"
	"math"
	"os"
	"syscall"
	"testing"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/engine/gamefile"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func processorSeconds() float64 {
	var use syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &use) // it cannot fail for this process
	return float64(use.Utime.Nano()+use.Stime.Nano()) / 1e9
}

// BenchmarkInputs trains one network on a file's derived inputs and one on those
// made by hand, and seats each among the shipped networks. Give it -benchtime 1x.
// The two learn about as well, and the derived inputs take 1.5 times the time.
func BenchmarkInputs(b *testing.B) {
	const decisions, games = 1_500_000, 12_000
	skull := must(gamefile.Compile("skull.star", must(os.ReadFile("testdata/skull.star"))))
	for _, c := range []struct {
		inGo, file *engine.Spec
		players    int
	}{{corgi.Spec, load(b, "corgi-butt"), 2}, {corgi.Spec, load(b, "corgi-butt"), 4}, {corgi.Skull, skull, 4}} {
		home := agenttest.Setup(b, c.inGo, c.players, nil)
		for i, g := range []*engine.Game{home, agenttest.Setup(b, c.file, c.players, nil)} {
			b.Run(fmt.Sprint(c.inGo.Name, "/", c.players, "/", []string{"go", "file"}[i]), func(b *testing.B) {
				began := processorSeconds()
				trainer := must(neural.NewTrainer(neural.Config{Settings: []neural.Setting{{Game: g}}, Decisions: decisions, Seed: 1, SelfPlay: 1, Workers: 1}))
				defer func() { _ = trainer.Close() }() // it has no rivals to close
				if err := trainer.Train(b.Context(), math.MaxInt64, nil); err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(processorSeconds()-began, "cpu-s")
				b.ReportMetric(amongShipped(home, g, must(trainer.Network().NewPlayer(g)), games), "%wins")
			})
		}
	}
}

// amongShipped plays each game at two tables at once, one of them the player's own.
func amongShipped(home, own *engine.Game, player *neural.Player, games int) (percent float64) {
	rival, r := must(must(neural.Shipped(home)).NewPlayer(home)), engine.NewRand(1)
	theirs, ours := engine.NewTable(home), engine.NewTable(own)
	for game := range games {
		me, s := engine.Seat(game%home.Players), theirs.State()
		for seat := s.Turn(); seat != engine.Nobody; seat = s.Turn() {
			text := home.Format(engine.RandomMove(s, r))
			if seat == me && s.NumMoves() > 1 {
				text = own.Format(must(player.Move(ours.View(me), r)))
			} else if seat != engine.Chance && s.NumMoves() > 1 {
				text = home.Format(must(rival.Move(theirs.View(seat), r)))
			}
			theirs.Play(must(home.Parse(text)))
			ours.Play(must(own.Parse(text)))
		}
		percent += 100 * (home.Payoff(s, me) + 1/float64(home.Players)) / float64(games)
		theirs.Reset()
		ours.Reset()
	}
	return percent
}
