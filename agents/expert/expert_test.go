package expert_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/agents/cfr"
	"github.com/bluffsim/bluffsim/agents/expert"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/claims"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/engine/kuhn"
	"github.com/bluffsim/bluffsim/engine/leduc"
	"github.com/bluffsim/bluffsim/engine/liarsdice"
	"github.com/bluffsim/bluffsim/internal/inputs"
	"github.com/bluffsim/bluffsim/sim"
)

func TestSmallGamesArePlayedExactly(t *testing.T) {
	for _, g := range []*engine.Game{
		agenttest.Setup(t, kuhn.Spec, 2, nil), agenttest.Setup(t, leduc.Spec, 2, nil), agenttest.Setup(t, liarsdice.Spec, 2, nil),
		agenttest.Setup(t, corgi.Spec, 2, engine.Values{"faces": 1, "cats": 0, "bones": 2}), agenttest.Setup(t, claims.Spec, 2, engine.Values{"hand": 1}),
	} {
		tree, err := cfr.NewTree(g)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{"expert", "mcts:sims=512"} {
			agent, err := sim.Builtin().NewAgent(t.Context(), g, name)
			if err != nil {
				t.Fatal(err)
			}
			if e, err := tree.Evaluate(agent.(agents.Mixer)); err != nil || e.Exploitability > 0.002 {
				t.Errorf("%s in %s: %+v, %v", name, g.Spec.Name, e, err)
			}
		}
	}
}

// A study is a run's catalog, with what it has said.
type study struct {
	*sim.Catalog
	said []string
}

func newStudy(ctx context.Context, base *sim.Catalog, l sim.Learning) *study {
	s := new(study)
	l.Say = func(format string, args ...any) { s.said = append(s.said, fmt.Sprintf(format, args...)) }
	s.Catalog = base.WithFiles(new(inputs.Set)).WithLearning(ctx, l)
	return s
}

func (s *study) learned() bool {
	return strings.Contains(strings.Join(s.said, "\n"), "learn them first")
}

// cells has the agents play under each of the rules.
func (s *study) cells(t *testing.T, game string, agents []string, rules ...engine.Values) (cells []sim.Cell) {
	t.Helper()
	for _, r := range rules {
		cell, err := sim.Setup{Game: game, Players: 3, Rules: r, Agents: agents}.Cell(s.Catalog)
		if err != nil {
			t.Fatal(err)
		}
		cells = append(cells, *cell)
	}
	return cells
}

// network learns what the cells need, and returns the run's only file.
func (s *study) network(t *testing.T, cells []sim.Cell) []byte {
	t.Helper()
	if err := s.Learn(cells); err != nil {
		t.Error(err)
		return nil
	}
	files := s.Files().List()
	if len(files) != 1 {
		t.Errorf("the run holds %v", files)
		return nil
	}
	data, _ := s.Files().Read(files[0].Path, 1<<20)
	return data
}

var (
	brief   = []string{"expert:learn=0.0003", "casual:learn=0.0003", "mcts:learn=0.0003"}
	changed = []engine.Values{{"bones": 3}, {"bones": 3, "faces": 5}}
)

func TestShippedRulesNeverWait(t *testing.T) {
	s := newStudy(t.Context(), sim.Builtin(), sim.Learning{})
	for _, spec := range s.Games() {
		for players := spec.MinSeats; players <= spec.MaxSeats; players++ {
			if !neural.Shown(agenttest.Setup(t, spec, players, nil)) {
				t.Errorf("%s at %d seats would be learned", spec.Name, players)
			}
		}
	}
	cells := s.cells(t, "corgi-butt", []string{"expert", "casual", "mcts"}, engine.Values{"bones": 6}, engine.Values{"bones": 24})
	cells = append(cells, s.cells(t, "corgi-butt", []string{"expert:learn=0", "greedy", "expert:revision=1"}, changed...)...)
	if cost, err := s.LearningCost(cells); err != nil || cost != 0 || s.Learn(cells) != nil || s.learned() {
		t.Errorf("it takes %v, %v, and says %q", cost, err, s.said)
	}
}

func TestOneNetworkServesEveryCellAndAgent(t *testing.T) {
	s := newStudy(t.Context(), sim.Builtin(), sim.Learning{})
	cells := s.cells(t, "corgi-butt", brief, changed...)
	if cost, err := s.LearningCost(cells); err != nil || cost == 0 || s.learned() {
		t.Errorf("the forecast is %v, %v, and says %q", cost, err, s.said)
	}
	want := s.network(t, cells)
	for _, cell := range cells { // the first of which a shipped network could play
		g, _ := cell.Setup(s.Catalog)
		for i, name := range brief {
			agent, err := s.NewAgent(t.Context(), g, name)
			if err != nil || i == 0 && !bytes.Equal(agent.(*neural.Player).Network().Bytes(), want) {
				t.Errorf("%s has another network under %v: %v", name, cell.Rules, err)
			}
		}
	}
	if len(s.Files().List()) != 1 {
		t.Errorf("the run holds %v", s.Files().List())
	}
	other := newStudy(t.Context(), sim.Builtin(), sim.Learning{})
	got := other.network(t, other.cells(t, "corgi-butt", []string{brief[0] + ":learn_seed=2"}, changed...))
	if bytes.Equal(got[len(got)-9000:][:8000], want[len(want)-9000:][:8000]) {
		t.Error("another seed gives the same weights")
	}
}

type stopper struct {
	stop func()
	done int64
}

func (*stopper) Step(string, string, int64) {}

func (s *stopper) Played(work int64) {
	if s.done += work; s.done > 400 {
		s.stop()
	}
}

func TestTheCacheOnlySavesTime(t *testing.T) {
	learn := func(l sim.Learning) ([]byte, bool) {
		s := newStudy(t.Context(), sim.Builtin(), l)
		return s.network(t, s.cells(t, "corgi-butt", brief, changed...)), s.learned()
	}
	want, _ := learn(sim.Learning{Workers: 1})

	// A lesson is stopped, and then two shards start at once.
	cache := t.TempDir()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	s := newStudy(ctx, sim.Builtin(), sim.Learning{Cache: cache, Progress: &stopper{stop: stop}})
	err := s.Learn(s.cells(t, "corgi-butt", brief, changed...))
	if left, _ := filepath.Glob(filepath.Join(cache, "*.checkpoint")); !errors.Is(err, context.Canceled) || len(left) != 1 {
		t.Fatalf("a stopped lesson gives %v and leaves %v", err, left)
	}
	var (
		wg      sync.WaitGroup
		got     [2][]byte
		learned [2]bool
	)
	for i := range got {
		wg.Go(func() { got[i], learned[i] = learn(sim.Learning{Cache: cache, Workers: 3}) })
	}
	if wg.Wait(); learned[0] == learned[1] || !bytes.Equal(got[0], want) || !bytes.Equal(got[1], want) {
		t.Errorf("the shards learned %v, and should have come to the same network once", learned)
	}

	kept, _ := filepath.Glob(filepath.Join(cache, "*.net"))
	if err := os.WriteFile(kept[0], want[:1000], 0o666); err != nil {
		t.Fatal(err)
	}
	if again, learned := learn(sim.Learning{Cache: cache}); !learned || !bytes.Equal(again, want) {
		t.Error("a damaged network was not learned again")
	}
}

// Without a shipped network, a lesson this short leaves play that is nearly random.
func TestPoorPlayersFailTheCheck(t *testing.T) {
	own, base := *corgi.Spec, sim.Builtin()
	own.Name, own.Aliases = "own", nil
	base.AddGame(&own, base.Scripts(corgi.Spec)...)
	s := newStudy(t.Context(), base, sim.Learning{})
	cells := s.cells(t, "own", []string{"expert:learn=0.001"}, engine.Values{"bones": 4})
	cells = append(cells, s.cells(t, "own", []string{"greedy"}, engine.Values{"bones": 4})...)
	s.network(t, cells)
	if unfit := strings.Join(cells[0].Unfit, "\n"); !strings.Contains(unfit, "3 players, bones=4") || cells[1].Unfit != nil {
		t.Errorf("the cells say %q and %q", unfit, cells[1].Unfit)
	}
}

func TestAGameWithoutADescriptionKeepsThePlainSearch(t *testing.T) {
	specs := expert.For(&engine.Spec{MinSeats: 3}, nil)
	if len(specs) != 1 || specs[0].Name != "mcts" || specs[0].Revision != 1 {
		t.Errorf("it gets %+v", specs)
	}
}

// Self-play alone can give a player that loses to random play, as it does in Cheat.
func TestShippedFilesBeatRandomPlay(t *testing.T) {
	const players, games = 4, 100
	catalog := sim.Builtin()
	for _, spec := range catalog.Games() {
		if spec.PlayDigest == "" {
			continue
		}
		g := agenttest.Setup(t, spec, players, nil)
		seat := func(name string) neural.Rival {
			return neural.Rival{Name: name, New: func() (agents.Agent, error) { return catalog.NewAgent(t.Context(), g, name) }}
		}
		payoffs, err := neural.Duel{Game: g, Player: seat("expert"), Rival: seat("random"), Seed: 1, Workers: 1}.Play(t.Context(), games)
		if err != nil {
			t.Fatal(err)
		}
		share := 1.0 / players
		for _, p := range payoffs {
			share += p.Own / games
		}
		if share < 2.0/players {
			t.Errorf("in %s expert wins %.0f%% among random", spec.Name, 100*share)
		}
	}
}
