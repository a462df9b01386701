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

// value is the loss as its comment has it.
func (l *loss) value(d *decision, outputs, magnet []float32) float64 {
	policy := func(logits []float32) []float64 {
		p, total := make([]float64, len(d.Options)), 0.0
		for i, o := range d.Options {
			p[i] = math.Exp(float64(logits[o.Slot]))
			total += p[i]
		}
		for i := range p {
			p[i] /= total
		}
		return p
	}
	p, q, n := policy(outputs), policy(magnet), float64(len(d.Options))
	a, ratio := (d.advantage-l.mean)*l.scale, p[d.chosen]/d.chance
	sum := -min(ratio*a, max(1-clip, min(ratio, 1+clip))*a)
	for i := range p {
		sum += l.entropy*p[i]*math.Log(p[i]) + l.barrier*math.Log(1/n/p[i])/n + l.magnet*p[i]*math.Log(p[i]/q[i])
	}
	miss := float64(outputs[valueOutput(l.description)]) - (d.value + d.advantage)
	sum += l.scale * miss * miss / 2
	for _, s := range d.secrets {
		belief, truth := 1/(1+math.Exp(-float64(outputs[secretOutput(l.description)+int(s.Index)]))), float64(s.Value)
		sum -= beliefWeight * (truth*math.Log(belief) + (1-truth)*math.Log(1-belief))
	}
	return sum
}

func TestLossAgreesWithFiniteDifferences(t *testing.T) {
	r := engine.NewRand(1)
	l := loss{&engine.Description{Slots: make([]string, 5), Secrets: make([]string, 3)}, 0.1, 2, 0.3, 0.2, 0.4}
	for range 200 {
		var outputs, magnet [9]float32
		for i := range outputs {
			outputs[i], magnet[i] = float32(r.Below(64)-32)/16, float32(r.Below(64)-32)/16
		}
		d := &decision{chosen: r.Below(3), chance: 0.1 + r.Float64()/2, value: r.Float64(), advantage: r.Float64() - 0.5}
		d.Options, d.secrets = []engine.Option{{Slot: 4}, {Slot: 0}, {Slot: 2}}, []engine.Entry{{Index: 0, Value: 1}, {Index: 2}}
		var got [len(outputs)]float64
		for _, e := range l.derivative(nil, d, outputs[:], magnet[:], new([]agents.Odds)) {
			got[e.Index] = float64(e.Value)
		}
		for i := range outputs {
			const nudge = 1.0 / (1 << 16)
			above, below := outputs, outputs
			above[i], below[i] = above[i]+nudge, below[i]-nudge
			if want := (l.value(d, above[:], magnet[:]) - l.value(d, below[:], magnet[:])) / (2 * nudge); math.Abs(got[i]-want) > 1e-4 {
				t.Fatalf("the derivative by output %d is %v, and the difference %v, for %+v", i, got[i], want, d)
			}
		}
	}
}

func TestCreditFollowsEachSeat(t *testing.T) {
	game := []decision{{seat: 0, value: 0.1}, {seat: 1, value: -0.2}, {seat: 0, value: 0.3}}
	credit(game, [engine.MaxSeats]float64{0.5, -0.5}, 0.75)
	for i, want := range []float64{0.25*0.3 + 0.75*0.5 - 0.1, -0.5 + 0.2, 0.5 - 0.3} {
		if math.Abs(game[i].advantage-want) > 1e-12 {
			t.Errorf("decision %d has the advantage %v, want %v", i, game[i].advantage, want)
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
	c := Config{Games: 300, Seed: 1, SelfPlay: 0.5, Hidden: []int{64}, Magnet: 0.1}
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
	if c.Seed++; bytes.Equal(file(t, trained(t, c, c.Games))[1000:2000], want[1000:2000]) {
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
