package games_test

import (
	"slices"
	"testing"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

func legal(g *engine.Game, s engine.State) (moves []string) {
	for i := range s.NumMoves() {
		moves = append(moves, g.Format(s.MoveAt(i)))
	}
	return moves
}

func bluffs(g *engine.Game, table *engine.Table) (b [engine.MaxSeats]engine.Bluffs, o [engine.MaxSeats]engine.Outcomes) {
	g.Rulebook.(engine.Judge).Judge(table.Events(), make([]int32, len(g.Spec.Metrics)), b[:g.Players], o[:g.Players])
	return b, o
}

// The order of the legal moves is the same too, so a seed gives the same game.
func TestCorgiButtIsTheGameInGo(t *testing.T) {
	file, r := load(t, "corgi-butt"), engine.NewRand(1)
	for range 300 {
		players := 2 + r.Below(7)
		rules := engine.Values{"bones": 1 + r.Below(20), "faces": r.Below(5), "butts": 1 + r.Below(2), "cats": r.Below(3)}
		a, b := agenttest.Setup(t, corgi.Spec, players, rules), agenttest.Setup(t, file, players, rules)
		x, y := engine.NewTable(a), engine.NewTable(b)
		mustBet := false // the game in Go counts no such bet as a bluff
		for s, u := x.State(), y.State(); ; {
			if s.Turn() != u.Turn() || !slices.Equal(legal(a, s), legal(b, u)) || s.Score(0) != u.Score(0) {
				t.Fatalf("%d seats, %v: in Go seat %d has %q, and in the file seat %d has %q", players, rules, s.Turn()+1, legal(a, s), u.Turn()+1, legal(b, u))
			}
			if s.Turn() == engine.Nobody {
				break
			}
			mustBet = mustBet || legal(a, s)[0] == "bet 1"
			i := r.Below(s.NumMoves())
			x.Play(s.MoveAt(i))
			y.Play(u.MoveAt(i))
		}
		winners, ending := x.State().Result()
		if same, named := y.State().Result(); winners != same || a.Spec.Endings[ending] != b.Spec.Endings[named] {
			t.Fatalf("%d seats, %v: the games end differently", players, rules)
		}
		counted, outcomes := bluffs(a, x)
		if c, o := bluffs(b, y); !mustBet && (c != counted || o != outcomes) {
			t.Fatalf("%d seats, %v: in Go the bluffs are %v %v, and in the file %v %v", players, rules, counted, outcomes, c, o)
		}
	}
}
