package kuhhandel

import (
	"fmt"
	"slices"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/agents/legacy"
	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine"
	kh "github.com/bluffsim/bluffsim/engine/kuhhandel"
)

// firstSearch is the first release's mcts.
var firstSearch = legacy.Revisions("kuhhandel", "mcts")[0]

var all = []agents.Spec{Greedy, Tracker, Bluffer, Cautious, firstSearch}

// cheap returns parameters that keep a test short.
func cheap(spec agents.Spec) engine.Values {
	if spec.Name == firstSearch.Name {
		return engine.Values{"sims": 30}
	}
	return nil
}

// oddRules are the corners of the rules, with no swap limit to help a game end.
func oddRules() []engine.Values {
	penniless, worthless := engine.Values{"swap_limit": 1e9}, engine.Values{"swap_limit": 1e9}
	for _, name := range []string{"start.0", "start.10", "start.50", "donkey.1", "donkey.2", "donkey.3", "donkey.4"} {
		penniless[name] = 0
	}
	for a := range kh.NumAnimals {
		worthless["value."+a.String()] = 0
	}
	return []engine.Values{
		penniless, worthless,
		{"overbid": "forbid", "raising": "final-pass", "swap_limit": 0},
		{"animals": 4, "head_start.1": 50, "head_start.3": 1, "swap_limit": 1e9},
		{"start.500": 10, "value.rooster": 100_000, "swap_limit": 1e9},
	}
}

// play plays one game, and gives up after far more moves than any should take.
func play(t testing.TB, table *engine.Table, seats []agents.Agent, r *engine.Rand) {
	s := table.State()
	table.Reset()
	for moves := 0; s.Turn() != engine.Nobody; moves++ {
		m := engine.RandomMove(s, r)
		if s.Turn() != engine.Chance && s.NumMoves() > 1 {
			m, _ = seats[int(s.Turn())%len(seats)].Move(table.View(s.Turn()), r)
		}
		if !s.Allows(m) || moves > 10_000 {
			t.Fatalf("move %d is %x", moves, m)
		}
		table.Play(m)
	}
}

func TestAgentsKeepTheirPromises(t *testing.T) {
	g := agenttest.Setup(t, kh.Spec, 4, nil)
	for _, spec := range all {
		t.Run(spec.Name, func(t *testing.T) {
			agenttest.Agent(t, g, spec, cheap(spec), 1)
		})
	}
}

func TestAgentsFinishUnderAnyRules(t *testing.T) {
	r := engine.NewRand(1)
	for i, rules := range oddRules() {
		for _, spec := range all {
			t.Run(fmt.Sprint(spec.Name, i), func(t *testing.T) {
				for players := 3; players <= 5; players++ {
					g := agenttest.Setup(t, kh.Spec, players, rules)
					play(t, engine.NewTable(g), []agents.Agent{agenttest.NewAgent(t, g, spec, cheap(spec))}, r)
				}
			})
		}
	}
}

func TestNobodyStalls(t *testing.T) {
	r := engine.NewRand(1)
	for players := 3; players <= 5; players++ {
		g := agenttest.Setup(t, kh.Spec, players, nil)
		table := engine.NewTable(g)
		var pool []agents.Agent
		for _, spec := range all {
			pool = append(pool, agenttest.NewAgent(t, g, spec, cheap(spec)))
		}
		for game := range 50 {
			pair := []agents.Agent{pool[game%5], pool[game/5%5]}
			play(t, table, pair, r)
			if _, ending := table.State().Result(); kh.Spec.Endings[ending] != "sets" {
				t.Errorf("%s and %s reached the swap limit at %d seats", all[game%5].Name, all[game/5%5].Name, players)
			}
		}
	}
}

func TestStrength(t *testing.T) {
	g := agenttest.Setup(t, kh.Spec, 4, nil)
	for _, c := range []struct {
		agent, rival agents.Spec
		games        int
		least        float64
	}{
		{Greedy, random.Spec, 400, 0.95},
		{Tracker, Greedy, 200, 0.30},
		{firstSearch, Greedy, 60, 0.35},
		{firstSearch, Tracker, 60, 0.30},
	} {
		got := agenttest.WinRate(t, g, agenttest.NewAgent(t, g, c.agent, nil), agenttest.NewAgent(t, g, c.rival, nil), c.games)
		if got < c.least {
			t.Errorf("%s wins %.2f against three %s, want %.2f", c.agent.Name, got, c.rival.Name, c.least)
		}
	}
}

func TestStylesShowInTheMetrics(t *testing.T) {
	g, r := agenttest.Setup(t, kh.Spec, 4, nil), engine.NewRand(1)
	table := engine.NewTable(g)
	watch := func(spec agents.Spec, metric string) (count, bluffed int32) {
		metrics, bluffs := make([]int32, len(kh.Spec.Metrics)), make([]engine.Bluffs, 4)
		at := slices.IndexFunc(kh.Spec.Metrics, func(m engine.Metric) bool { return m.Name == metric })
		for range 100 {
			clear(metrics)
			play(t, table, []agents.Agent{agenttest.NewAgent(t, g, spec, nil)}, r)
			g.Rulebook.(engine.Watcher).Watch(table.Events(), metrics, bluffs)
			count += metrics[at]
		}
		return count, bluffs[0].Made
	}
	if overbids, bluffs := watch(Greedy, "overbids"); overbids+bluffs != 0 {
		t.Errorf("greedy made %d overbids and %d bluffs", overbids, bluffs)
	}
	if overbids, bluffs := watch(Bluffer, "overbids"); overbids < 100 || bluffs < 100 {
		t.Errorf("bluffer made only %d overbids and %d bluffs", overbids, bluffs)
	}
	if early, _ := watch(Cautious, "early_trades"); early != 0 {
		t.Errorf("cautious made %d trades by choice", early)
	}
}

func TestSearchMixesItsOffers(t *testing.T) {
	g := agenttest.Setup(t, kh.Spec, 4, nil)
	search, rival := agenttest.NewAgent(t, g, firstSearch, nil), agenttest.NewAgent(t, g, Greedy, nil)
	offers, mixed := 0, 0
	asked := agents.Func(func(v engine.View, r *engine.Rand) engine.Move {
		m, _ := rival.Move(v, r)
		if v.(*kh.View).Phase() == kh.Offering {
			seen := map[engine.Move]bool{}
			for range 10 {
				m, _ = search.Move(v, r)
				seen[m] = true
			}
			offers, mixed = offers+1, mixed+min(len(seen)-1, 1)
		}
		return m
	})
	if play(t, engine.NewTable(g), []agents.Agent{asked}, engine.NewRand(1)); mixed*2 <= offers {
		t.Errorf("only %d of %d offers varied when asked again", mixed, offers)
	}
}

func BenchmarkAgainstGreedy(b *testing.B) {
	g := agenttest.Setup(b, kh.Spec, 4, nil)
	for _, spec := range all {
		b.Run(spec.Name, func(b *testing.B) {
			rival := agenttest.NewAgent(b, g, Greedy, nil)
			seats := []agents.Agent{agenttest.NewAgent(b, g, spec, nil), rival, rival, rival}
			table, r := engine.NewTable(g), engine.NewRand(1)
			for b.Loop() {
				play(b, table, seats, r)
			}
		})
	}
}

func TestAgentsBeatRandomInAShortGameWithHeadStarts(t *testing.T) {
	g := agenttest.Setup(t, kh.Spec, 3, engine.Values{"animals": 5, "head_start.2": 10})
	for _, spec := range all {
		agenttest.Agent(t, g, spec, cheap(spec), 1)
		if rate := agenttest.WinRate(t, g, agenttest.NewAgent(t, g, spec, cheap(spec)), agenttest.NewAgent(t, g, random.Spec, nil), 60); rate < 0.7 {
			t.Errorf("%s wins %.2f against two random players", spec.Name, rate)
		}
	}
}

func TestProspectsForetellTheWinnerBeforeScoresDo(t *testing.T) {
	g := agenttest.Setup(t, kh.Spec, 4, nil)
	const games = 400
	table, r, foretold := engine.NewTable(g), engine.NewRand(1), 0
	for range games {
		play(t, table, []agents.Agent{agenttest.NewAgent(t, g, Greedy, nil)}, r)
		laps := g.Rulebook.(engine.Ranker).Standings(table.Events(), nil)
		for seat, points := range laps[len(laps)-1].Points[:4] {
			if score := table.State().Score(engine.Seat(seat)); int(points) != score {
				t.Fatalf("a game ends with prospects of %d for a score of %d", points, score)
			}
		}
		winners, _ := table.State().Result()
		if early := laps[len(laps)/2].Points[:]; early[winners.At(0)] == slices.Max(early) {
			foretold++
		}
	}
	if foretold < games/3 {
		t.Errorf("the leader after half of the laps wins %d of %d games; chance gives a quarter", foretold, games)
	}
}
