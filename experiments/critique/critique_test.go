package critique

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
	"github.com/bluffsim/bluffsim/sim"
	"github.com/bluffsim/bluffsim/sim/record"
)

var long = flag.Bool("long", false, "also run the studies that take minutes")

// A clock counts the steps of a critique, and may stop it at one.
type clock struct {
	runner.Progress
	steps, stopAt int
	stop          func()
}

func (c *clock) Played(int64) {}

func (c *clock) Step(string, string, int64) {
	if c.steps++; c.steps == c.stopAt {
		c.stop()
	}
}

func newEnv(dir string, workers int) *runner.Env {
	return &runner.Env{
		Catalog: sim.Builtin(), Workers: workers, Dir: dir, Progress: new(clock), Say: func(string, ...any) {},
		NewFolder: func() error { return nil }, Begin: func(string) error { return nil },
	}
}

func run(t *testing.T, c Config) *Result {
	t.Helper()
	f, err := c.do(t.Context(), newEnv(t.TempDir(), 2))
	if err != nil {
		t.Fatal(err)
	}
	t.Log(strings.Join(f.Verdict, "\n"))
	return f.Data.(*Result)
}

// firstExam returns that of a game's first player.
func firstExam(t *testing.T, game string, players int) *exam {
	t.Helper()
	c := &critic{Config: Config{Setup: sim.Setup{Game: game, Players: players}, Effort: 1}, Env: newEnv("", 2), ctx: t.Context(), memory: newMemory("")}
	games, err := c.games(c.Catalog)
	if err != nil {
		t.Fatal(err)
	}
	p, err := c.newPair(games[0], "test")
	if err == nil {
		_, err = p.first.player()
	}
	if err != nil {
		t.Fatal(err)
	}
	return p.first
}

// planted lists the files of testdata, each with its fault and the rule of its mended twin.
var planted = []struct {
	file, kind, subject string
	rule                string
	mended              any
}{
	{"useless-card", "idle-card", "twig", "twig_wins", "on"},
	{"dear-move", "idle-move", "redraw", "price", 0},
	{"opening", "seat-advantage", "seat 1", "crown", "off"},
	{"last-seat", "seat-advantage", "seat 2", "prize", 0},
	{"caught-bluff", "bluffing-idle", "", "fine", 0},
	{"open-cards", "bluffing-idle", "", "open", "off"},
	{"runaway", "runaway-leader", "", "interest", 0},
	{"kingmaker", "kingmaking", "", "gift", 0},
	{"endless", "never-ends", "", "goal", "off"},
	{"lottery", "skill-earns-nothing", "", "jackpot", 0},
	{"safe-move", "dominant-strategy", "", "toll", "off"},
	{"all-ties", "all-ties", "", "tax", "off"},
}

func TestPlantedFaults(t *testing.T) {
	if !*long {
		t.Skip("give -long")
	}
	for _, p := range planted {
		setup := sim.Setup{Game: "testdata/" + p.file + ".star"}
		t.Run(p.file+"/found", func(t *testing.T) {
			faults := run(t, Config{Setup: setup, Effort: 1, NoMend: true}).Design
			if !slices.ContainsFunc(faults, func(f Fault) bool { return f.Kind == p.kind && f.Subject == p.subject && f.Serious() }) {
				t.Errorf("no %s %s was found", p.kind, p.subject)
			}
		})
		t.Run(p.file+"/twin", func(t *testing.T) {
			setup.Rules = engine.Values{p.rule: p.mended}
			if faults := run(t, Config{Setup: setup, Effort: 1, NoMend: true}).Design; slices.ContainsFunc(faults, Fault.Serious) {
				t.Error("the mended twin has a fault")
			}
		})
	}
}

func TestGuideHoldsItsOwn(t *testing.T) {
	if !*long {
		t.Skip("give -long")
	}
	for _, game := range []string{"skull", "corgi-butt"} {
		t.Run(game, func(t *testing.T) {
			g, err := firstExam(t, game, 4).advise()
			if err != nil {
				t.Fatal(err)
			}
			t.Log(strings.Join(g.Rules, "\n"), g.WinRate, g.CI)
			if g.CI[0] < 0.15 {
				t.Errorf("it wins %v among three experts", g.CI)
			}
		})
	}
}

// Only the first two probes can call a game broken. The next two give the figures that
// their marks must lie well beyond.
func TestPublishedGamesAreNotBroken(t *testing.T) {
	if !*long {
		t.Skip("give -long")
	}
	for _, spec := range sim.Builtin().Games() {
		t.Run(spec.Name, func(t *testing.T) {
			for players := max(spec.MinSeats, spec.BoxedSeats[0]); players <= cmp.Or(spec.BoxedSeats[1], spec.MaxSeats); players++ {
				if g, err := spec.Setup(players, nil); err != nil || !neural.Shown(g) {
					t.Logf("%s has no shipped network for %d players", spec.Name, players)
					continue
				}
				e := firstExam(t, spec.Name, players)
				e.work, e.small = fullWork/20, false
				for _, probe := range probes[:4] {
					suspected, err := probe.run(e)
					if err != nil {
						t.Fatal(err)
					}
					for _, s := range suspected {
						if t.Log(spec.Name, players, s.Sure, s.Fault.Fault); s.Sure && s.Severity == design.Broken {
							t.Fail()
						}
					}
				}
				t.Log(spec.Name, players, "leader", e.figures.LeaderWins[:min(len(e.figures.LeaderWins), 2)], "kingmaker", e.figures.Kingmaking)
			}
		})
	}
}

// In Kuhn poker the first seat can do without bluffs. If the second never bluffs, it
// no longer gets the game's value of 1/18, so the mean loss over both seats is 1/36.
func TestBanCostsWhatTheorySays(t *testing.T) {
	e := firstExam(t, "kuhn", 2)
	learned, err := e.learnBan(neverBluff)
	if err != nil {
		t.Fatal(err)
	}
	if loss := learned.Lead.Negated(); math.Abs(loss.Mean-1.0/36) > 0.012 || loss.Sign() <= 0 {
		t.Errorf("never bluffing loses %v, and not 1/36", loss)
	}
}

func TestFaultIsFoundShownAndMended(t *testing.T) {
	r := run(t, Config{Setup: sim.Setup{Game: "testdata/opening.star"}, Effort: 0.25})
	f := r.Design[0]
	if f.Kind != design.SeatAdvantage || f.Severity != design.Broken || f.Subject != "seat 1" || !strings.Contains(f.Cause, `"grab"`) {
		t.Fatalf("the worst fault is %+v", f)
	}
	if f.Mend == nil || results.Setting(f.Mend.Rules) != "crown=off" {
		t.Errorf("the mend is %+v", f.Mend)
	}
	line, err := os.ReadFile(f.Example)
	if err != nil {
		t.Fatal(err)
	}
	game, err := record.Parse(line)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := game.Replay(sim.Builtin()); err != nil || game.Moves[0] != "grab" {
		t.Errorf("the game to watch has the moves %v: %v", game.Moves, err)
	}
}

func TestSameBytesOnAnyWorkersAndAfterAStop(t *testing.T) {
	config, dir := Config{Setup: sim.Setup{Game: "testdata/kingmaker.star"}, Effort: 0.02, NoMend: true}, t.TempDir()
	summary := func(ctx context.Context, env *runner.Env) (string, error) {
		f, err := config.do(ctx, env)
		if f == nil {
			t.Fatal(err)
		}
		text, _ := json.Marshal(f)
		return string(text), err
	}
	whole := newEnv(dir, 1)
	want, err := summary(t.Context(), whole)
	if err != nil {
		t.Fatal(err)
	}
	steps := whole.Progress.(*clock).steps

	ctx, stop := context.WithCancel(t.Context())
	stopped := newEnv(dir, 3)
	stopped.Progress = &clock{stopAt: steps / 2, stop: stop}
	if text, err := summary(ctx, stopped); !errors.Is(err, context.Canceled) || !strings.Contains(text, `"Partial":true`) {
		t.Fatalf("a stopped critique gives %v and %.200s", err, text)
	}
	resumed := newEnv(dir, 2)
	if got, err := summary(t.Context(), resumed); err != nil || got != want {
		t.Errorf("after a stop it gives %v and\n%s\nand without\n%s", err, got, want)
	}
	if again := resumed.Progress.(*clock).steps; again >= steps {
		t.Errorf("resuming took %d steps of %d", again, steps)
	}
}

func TestSeatCounts(t *testing.T) {
	if got, err := seatCounts([]string{"5, 2..3", "3"}); err != nil || !slices.Equal(got, []int{2, 3, 5}) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, text := range []string{"", "1", "5..3", "3-5", "3..", "2..99999999999999999999", "four"} {
		if got, err := seatCounts([]string{text}); err == nil {
			t.Errorf("%q gives %v", text, got)
		}
	}
}
