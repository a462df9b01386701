package corgi_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/agenttest"
	players "github.com/bluffsim/bluffsim/agents/corgi"
	"github.com/bluffsim/bluffsim/agents/legacy"
	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// firstSearch is the first release's mcts.
var firstSearch = legacy.Revisions("corgi-butt", "mcts")[0]

var scripted = []agents.Spec{players.Greedy, players.Bluffer, players.Cautious}

func TestKeepTheirPromisesUnderEverySwitch(t *testing.T) {
	for _, g := range []*engine.Game{
		agenttest.Setup(t, corgi.Spec, 2, nil),
		agenttest.Setup(t, corgi.Spec, 8, engine.Values{"bones": 6}),
		agenttest.Setup(t, corgi.Skull, 2, nil),
		agenttest.Setup(t, corgi.Skull, 4, nil),
		agenttest.Setup(t, corgi.Spec, 4, engine.Values{"raising": "shuffled", "own_flips": "all", "own_butt": "choose"}),
		agenttest.Setup(t, corgi.Spec, 2, engine.Values{"faces": 4, "butts": 4, "cats": 4}),
		agenttest.Setup(t, corgi.Spec, 3, engine.Values{"faces": 0, "cats": 2}),
		agenttest.Setup(t, corgi.Spec, 3, engine.Values{"faces": 1, "butts": 0, "cats": 0, "bones": 3}),
		agenttest.Setup(t, corgi.Spec, 2, engine.Values{"bones": 1000, "faces": 2}),
	} {
		t.Run(fmt.Sprint(g.Players, g.Rules), func(t *testing.T) {
			for _, spec := range scripted {
				agenttest.Agent(t, g, spec, nil, 2)
			}
			agenttest.Agent(t, g, firstSearch, engine.Values{"sims": 20}, 2)
		})
	}
	// A large budget searches the rivals' decisions too.
	agenttest.Agent(t, agenttest.Setup(t, corgi.Spec, 3, engine.Values{"bones": 4}), firstSearch, engine.Values{"sims": 200}, 2)
}

// odds returns the chances of a scripted player's moves, by their notation,
// after moves that are separated by commas.
func odds(t *testing.T, g *engine.Game, spec agents.Spec, params engine.Values, moves string) map[string]float64 {
	t.Helper()
	table, chances := agenttest.Play(t, g, strings.Split(moves, ", ")...), map[string]float64{}
	for _, o := range agenttest.NewAgent(t, g, spec, params).(agents.Mixer).Odds(table.View(table.State().Turn()), nil) {
		chances[g.Format(o.Move)] += o.Chance
	}
	return chances
}

func TestNoSeatIsFavoured(t *testing.T) {
	g := agenttest.Setup(t, corgi.Spec, 4, nil)
	for _, spec := range scripted {
		// Whoever holds the bet, the three other piles look alike.
		for holder := 1; holder <= 4; holder++ {
			moves := "place face, place face, place face, place face, "
			if holder > 1 {
				moves += "bet 1, " + strings.Repeat("pass, ", holder-2)
			}
			got := odds(t, g, spec, nil, moves+fmt.Sprint("bet 4, flip ", holder))
			want := 2 // seat 1 has vouched for its card, so it comes first
			if holder == 1 {
				want = 3
			} else if got["flip 1"] == 1 {
				got = odds(t, g, spec, nil, moves+fmt.Sprint("bet 4, flip ", holder, ", flip 1"))
			}
			for move, chance := range got {
				if chance != 1/float64(want) {
					t.Errorf("%s in seat %d plays %s with chance %v, want 1/%d", spec.Name, holder, move, chance, want)
				}
			}
		}
		agenttest.Mirror(t, g, spec, nil, 2000, 0.02)
	}
}

func TestStyles(t *testing.T) {
	g := agenttest.Setup(t, corgi.Spec, 2, nil)
	const onButt = "place butt, place face"
	for _, c := range []struct {
		why    string
		spec   agents.Spec
		params engine.Values
		moves  string
		move   string
		want   float64
	}{
		{"it covers its butt", players.Greedy, nil, onButt, "place face", 1},
		{"it bluffs at its rate", players.Bluffer, engine.Values{"rate": 0.7}, onButt, "bet 1", 0.7},
		{"nobody could raise a bluff", players.Bluffer, engine.Values{"rate": 1}, "place face, place butt, bet 1", "pass", 1},
		{"it lays traps at its rate", players.Cautious, engine.Values{"trap": 0.25}, "place face", "place butt", 0.25},
		{"the odds are good", players.Greedy, nil, "place face, place face, bet 1", "bet 2", 1},
		{"it takes no risk", players.Cautious, engine.Values{"risk": 0}, "place face, place face, bet 1", "pass", 1},
		{"its butt will fail the holder", players.Greedy, nil, "place face, place face, place face, place butt, bet 3", "pass", 1},
		{"its own face is safe", players.Greedy, nil, "place face, place face, place face, place face, bet 4, flip 1", "flip 1", 1},
		{"its own butt is next", players.Greedy, nil, "place butt, place face, place face, place face, bet 4, flip 1", "flip 2", 1},
	} {
		if got := odds(t, g, c.spec, c.params, c.moves); got[c.move] != c.want {
			t.Errorf("%s after %s: got %v, want %s with chance %v, as %s", c.spec.Name, c.moves, got, c.move, c.want, c.why)
		}
	}
}

// The floors are far below what is measured, to catch a broken player and not a tuned one.
func TestStrength(t *testing.T) {
	for _, c := range []struct {
		game         *engine.Spec
		agent, rival agents.Spec
		least        float64
	}{
		{corgi.Spec, players.Greedy, random.Spec, 0.85},
		{corgi.Skull, players.Greedy, random.Spec, 0.70},
		{corgi.Spec, firstSearch, players.Greedy, 0.58},
		{corgi.Spec, firstSearch, players.Bluffer, 0.58},
		{corgi.Skull, firstSearch, random.Spec, 0.62},
	} {
		g := agenttest.Setup(t, c.game, 2, nil)
		rate := agenttest.WinRate(t, g, agenttest.NewAgent(t, g, c.agent, nil), agenttest.NewAgent(t, g, c.rival, nil), 300)
		if rate < c.least {
			t.Errorf("%s wins %.2f of %s against %s, want at least %v", c.agent.Name, rate, c.game.Name, c.rival.Name, c.least)
		}
	}
}

// A rival that knew which card is given up would know when to bet without fear.
func TestSearchMixesItsDiscard(t *testing.T) {
	g, r := agenttest.Setup(t, corgi.Skull, 2, nil), engine.NewRand(1)
	const bluff = "place butt, place face, bet 1, pass, flip 1"
	table := agenttest.Play(t, g, strings.Split(bluff+", discard face, "+bluff+", discard face, "+bluff, ", ")...)
	agent, played := agenttest.NewAgent(t, g, firstSearch, nil), map[string]int{}
	for range 200 {
		m, err := agent.Move(table.View(0), r)
		if err != nil {
			t.Fatal(err)
		}
		played[g.Format(m)]++
	}
	if played["discard face"] < 20 || played["discard butt"] < 20 {
		t.Errorf("with a face and a butt left it plays %v, want each at least 20 times in 200", played)
	}
}
