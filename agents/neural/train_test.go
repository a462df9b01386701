package neural

import (
	"bytes"
	"errors"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

var _ agents.Learner = (*Trainer)(nil)

// Over the draw of the move, the gradient vanishes where the logits are the true
// values over the temperature, however wrong the critic is.
func TestActorRestsAtTheSoftmaxOfTheTrueValues(t *testing.T) {
	const temperature = 0.1
	truth, critic := []float64{0.3, 0.1, -0.2}, []float64{-0.1, 0.4, 0}
	for _, c := range []struct{ sharpness, sign float64 }{{1, 0}, {0.5, -1}, {2, 1}} {
		d, total := decision{moves: make([]openMove, len(truth))}, 0.0
		for _, q := range truth {
			total += math.Exp(c.sharpness * q / temperature)
		}
		for i, q := range truth {
			logit := c.sharpness * q / temperature
			d.moves[i] = openMove{slot: int32(i), logit: logit, chance: math.Exp(logit) / total, advantage: critic[i]}
		}
		mean := 0.0 // of the best move's derivative
		for d.chosen = range truth {
			errors := d.actorErrors(nil, truth[d.chosen]-critic[d.chosen], rule{temperature: temperature})
			mean += d.moves[d.chosen].chance * float64(errors[0].Value)
		}
		if c.sign == 0 && math.Abs(mean) > 1e-6 || c.sign != 0 && mean*c.sign < 1e-3 {
			t.Errorf("with logits %v times the right ones, the derivative is %v", c.sharpness, mean)
		}
	}
}

func TestExp(t *testing.T) {
	for x := float32(-farthest); x < farthest; x += 0.0371 {
		if got, want := exp(x), math.Exp(float64(x)); math.Abs(got/want-1) > 1e-6 {
			t.Fatalf("exp(%v) is %v, want %v", x, got, want)
		}
	}
}

func small(t testing.TB, rival agents.Spec) Config {
	c := Config{Games: 300, Seed: 1, SelfPlay: 0.5, Hidden: []int{64}}
	for _, players := range []int{2, 4} {
		g := agenttest.Setup(t, corgi.Spec, players, engine.Values{"bones": players})
		c.Settings = append(c.Settings, Setting{g, []Rival{{rival.Name, func() (agents.Agent, error) { return rival.Make(g, nil) }}}})
	}
	return c
}

func trained(t testing.TB, c Config, until int64) *Trainer {
	trainer, err := NewTrainer(c)
	if err == nil {
		err = errors.Join(trainer.Train(t.Context(), until, nil), trainer.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	return trainer
}

func file(t testing.TB, trainer *Trainer) []byte {
	var data bytes.Buffer
	if _, err := trainer.WriteTo(&data); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestSameFileForAnyWorkersAndStops(t *testing.T) {
	c := small(t, random.Spec)
	want := file(t, trained(t, c, c.Games))

	var checkpoint bytes.Buffer
	c.Workers = 7
	if err := trained(t, c, 100).Checkpoint(&checkpoint); err != nil {
		t.Fatal(err)
	}
	c.Workers = 3
	resumed := trained(t, c, 0)
	if err := errors.Join(resumed.Restore(&checkpoint), resumed.Train(t.Context(), c.Games, nil)); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(file(t, resumed), want) {
		t.Error("other workers and a checkpoint give another file")
	}
	if c.Seed++; bytes.Equal(file(t, trained(t, c, c.Games))[len(want)-2000:][:1000], want[len(want)-2000:][:1000]) {
		t.Error("another seed gives the same weights")
	}
}

func TestBrokenRivalIsNamed(t *testing.T) {
	for want, move := range map[string]agents.Func{
		`cheat played the illegal move "bet 90"`: func(engine.View, *engine.Rand) engine.Move { return corgi.Bet(90) },
		"panicked: oops":                         func(engine.View, *engine.Rand) engine.Move { panic("oops") },
	} {
		cheat := agents.Spec{Name: "cheat", New: func(*engine.Game, engine.Values) (agents.Agent, error) { return move, nil }}
		if err := trained(t, small(t, cheat), 0).Train(t.Context(), 100, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func BenchmarkLearningAtFourSeats(b *testing.B) {
	g := agenttest.Setup(b, corgi.Spec, 4, nil)
	from, err := Shipped(g)
	if err != nil {
		b.Fatal(err)
	}
	trainer := trained(b, Config{Settings: []Setting{{Game: g}}, Games: 1 << 40, From: from, Workers: runtime.GOMAXPROCS(0)}, 0)
	for b.Loop() {
		if err := trainer.Train(b.Context(), trainer.at.Games+1, nil); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(trainer.at.Decisions)/b.Elapsed().Seconds(), "decisions/s")
}
