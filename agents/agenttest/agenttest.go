// Package agenttest holds the checks that the tests of this module's games and
// agents share: worked positions, reference figures for random play, and the
// promises of package agents.
package agenttest

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
)

// Setup sets a game up, or fails the test.
func Setup(t testing.TB, spec *engine.Spec, players int, rules engine.Values) *engine.Game {
	t.Helper()
	g, err := spec.Setup(players, rules)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// Play returns a table at which these moves have been made, or fails the test.
func Play(t testing.TB, g *engine.Game, moves ...string) *engine.Table {
	t.Helper()
	table, illegal := play(g, moves)
	if illegal > 0 {
		t.Fatalf("move %d, %q, is illegal", illegal, moves[illegal-1])
	}
	return table
}

// play stops at an illegal move and returns its number, from 1.
func play(g *engine.Game, moves []string) (table *engine.Table, illegal int) {
	table = engine.NewTable(g)
	for i, text := range moves {
		m, err := g.ReadMove(text)
		if err != nil || !table.State().Allows(m) {
			return table, i + 1
		}
		table.Play(m)
	}
	return table, 0
}

// A line of a file of cases or of reference figures.
type line struct {
	Game    string
	Players int
	Rules   engine.Values

	Name   string
	Moves  json.RawMessage // a case's moves, or the mean number of moves and its standard error
	Expect verdict

	Games   int
	WinRate [2]float64 `json:"seat_1_win_rate"`
	Endings map[string]float64
}

// eachLine calls f for the lines of a file that are about one of the games.
func eachLine(t *testing.T, path string, specs []*engine.Spec, f func(line, *engine.Game)) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	found := false
	for text := range bytes.Lines(data) {
		var l line
		decode(t, text, &l)
		if i := slices.IndexFunc(specs, func(s *engine.Spec) bool { return s.Name == l.Game }); i >= 0 {
			found = true
			f(l, Setup(t, specs[i], l.Players, l.Rules))
		}
	}
	if !found {
		t.Fatalf("%s has no line for these games", path)
	}
}

func decode(t *testing.T, data []byte, into any) {
	t.Helper()
	if err := json.Unmarshal(data, into); err != nil {
		t.Fatal(err)
	}
}

type verdict struct {
	Status  string
	Seat    int
	Legal   []string
	Scores  []int
	Winners []int
	Ending  string
	Illegal int `json:"illegal_move"`
}

// Cases plays each record of a file and compares where it leads with its
// "expect". Records of other games are passed over.
func Cases(t *testing.T, path string, specs ...*engine.Spec) {
	t.Helper()
	eachLine(t, path, specs, func(l line, g *engine.Game) {
		t.Run(l.Name, func(t *testing.T) {
			var moves []string
			decode(t, l.Moves, &moves)
			slices.Sort(l.Expect.Legal)
			if got := judge(g, moves); !reflect.DeepEqual(got, l.Expect) {
				t.Errorf("got  %+v\nwant %+v", got, l.Expect)
			}
		})
	})
}

func judge(g *engine.Game, moves []string) verdict {
	table, illegal := play(g, moves)
	if illegal > 0 {
		return verdict{Illegal: illegal}
	}
	s, v := table.State(), verdict{Legal: []string{}, Winners: []int{}}
	winners, ending := s.Result()
	switch s.Turn() {
	case engine.Nobody:
		v.Status, v.Ending = "over", g.Spec.Endings[ending]
	case engine.Chance:
		v.Status = "chance"
	default:
		v.Status, v.Seat = "decision", int(s.Turn())+1
	}
	for i := range s.NumMoves() {
		v.Legal = append(v.Legal, g.Format(s.MoveAt(i)))
	}
	slices.Sort(v.Legal)
	v.Legal = slices.Compact(v.Legal)
	for seat := range engine.Seat(g.Players) {
		v.Scores = append(v.Scores, s.Score(seat))
		if winners.Has(seat) {
			v.Winners = append(v.Winners, int(seat)+1)
		}
	}
	return v
}

// RandomPlay plays so many random games for each line of a file of reference
// figures that is about one of the games. The mean number of moves, seat 1's
// win rate and the share of each ending must agree within 4 standard errors.
func RandomPlay(t *testing.T, path string, games int, specs ...*engine.Spec) {
	t.Helper()
	eachLine(t, path, specs, func(l line, g *engine.Game) {
		var moves, wins mean
		endings := make([]int, len(g.Spec.Endings))
		s, r := g.NewState(), engine.NewRand(1)
		for range games {
			n := 0
			for s.Reset(); s.Turn() != engine.Nobody; n++ {
				s.Play(engine.RandomMove(s, r), nil)
			}
			winners, ending := s.Result()
			moves.add(float64(n))
			wins.add(share(winners, 0))
			endings[ending]++
		}
		compare := func(what string, got, gotError, want, wantError float64) {
			if allowed := 4 * math.Hypot(gotError, wantError); math.Abs(got-want) > allowed {
				t.Errorf("%s, %d players: %s is %.4f, want %.4f within %.4f", l.Game, l.Players, what, got, want, allowed)
			}
		}
		var length [2]float64
		decode(t, l.Moves, &length)
		compare("the mean number of moves", moves.value(), moves.stdErr(), length[0], length[1])
		compare("seat 1's win rate", wins.value(), wins.stdErr(), l.WinRate[0], l.WinRate[1])
		for i, name := range g.Spec.Endings {
			got, want, n, m := float64(endings[i])/float64(games), l.Endings[name], float64(games), float64(l.Games)
			pooled := (got*n + want*m) / (n + m)
			spread := pooled * (1 - pooled)
			compare("the share of "+name, got, math.Sqrt(spread/n), want, math.Sqrt(spread/m))
		}
	})
}

// share is the part of a win that goes to a seat.
func share(winners engine.SeatSet, seat engine.Seat) float64 {
	if !winners.Has(seat) {
		return 0
	}
	return 1 / float64(winners.Len())
}

type mean struct{ n, sum, squares float64 }

func (m *mean) add(x float64) { m.n, m.sum, m.squares = m.n+1, m.sum+x, m.squares+x*x }

func (m *mean) value() float64 { return m.sum / m.n }

func (m *mean) stdErr() float64 {
	return math.Sqrt(max(0, m.squares/m.n-m.value()*m.value()) / (m.n - 1))
}
