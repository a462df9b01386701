package scene

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/sim"
	"github.com/bluffsim/bluffsim/sim/record"
)

func played(t *testing.T, name string, players int, rules engine.Values, moves string) *Game {
	t.Helper()
	r := record.Record{Game: name, Players: players, Rules: rules, Moves: strings.FieldsFunc(moves, func(r rune) bool { return r == ',' })}
	p, err := r.Replay(sim.Builtin())
	if err != nil {
		t.Fatal(err)
	}
	g := &Game{Game: p.Game, Moves: p.Moves}
	for _, name := range []string{"Ann", "Bo", "Cy", "Di"}[:players] {
		g.Who = append(g.Who, Player{Name: name})
	}
	return g
}

// Each pair of games differs only in a secret of seat 1.
func TestAFrameHoldsNoSecretOfAnother(t *testing.T) {
	const herds = "auction, draw cow, pass, pass, auction, draw cow, pass, pass, auction, draw pig, pass, pass,"
	for _, c := range []struct {
		game        string
		players     int
		moves, a, b string
	}{
		{"corgi-butt", 2, "place *, place face, bet 1, bet 2", "face", "butt"},
		{"corgi-butt", 2, "place butt, place face, bet 2, flip 1, discard *, place face", "cat", "butt"},
		{"skull", 2, "place butt, place face, bet 2, flip 1, discard *, place face", "face", "butt"},
		{"claims", 2, "deal *, deal cat, deal dog, deal pig, claim cow", "cow", "goat"},
		{"kuhhandel", 3, herds + "trade 2 cow, offer *", "0+0", "50+10"},
		{"kuhn", 2, "deal *, deal queen, bet", "king", "jack"},
	} {
		var rules engine.Values
		if c.game == "claims" {
			rules = engine.Values{"hand": 2}
		}
		a := played(t, c.game, c.players, rules, strings.Replace(c.moves, "*", c.a, 1))
		b := played(t, c.game, c.players, rules, strings.Replace(c.moves, "*", c.b, 1))
		for _, viewer := range []engine.Seat{0, 1, engine.Seat(c.players - 1), Onlooker, AllSeeing} {
			same := true
			for at := range len(a.Moves) + 1 {
				same = same && reflect.DeepEqual(a.Frame(at, viewer, true), b.Frame(at, viewer, true))
			}
			if knows := viewer == 0 || viewer == AllSeeing; same == knows {
				t.Errorf("%s, %s: to viewer %d, %s and %s look the same: %t", c.game, c.moves, viewer, c.a, c.b, same)
			}
		}
	}
}

// tappable lists the moves that a frame offers outright.
func tappable(f *Frame) (moves []string) {
	for _, card := range f.Dock.Hand {
		moves = append(moves, card.Move)
	}
	for _, group := range f.Dock.Groups {
		for _, action := range group.Actions {
			moves = append(moves, action.Move)
		}
	}
	return slices.DeleteFunc(moves, func(move string) bool { return move == "" })
}

func TestEveryLegalMoveAndNoOtherCanBeTapped(t *testing.T) {
	for name, rules := range map[string]engine.Values{
		"corgi-butt": {"raising": "shuffled", "own_butt": "choose", "fine": 1, "keep": 3, "round_limit": 9},
		"skull":      nil, "claims": {"scoring": "most-cards"}, "leduc": nil, "liars-dice": nil,
		"kuhhandel": {"animals": 4, "swap_limit": 0},
	} {
		g := played(t, name, map[bool]int{true: 2, false: 3}[name == "leduc" || name == "liars-dice"], rules, "")
		var r engine.Rand
		for seed := range uint64(3) {
			r.Seed(seed)
			state := g.NewState()
			for g.Moves = nil; state.Turn() != engine.Nobody; state.Play(g.Moves[len(g.Moves)-1], nil) {
				menu := state.Menu(nil)
				if seat := state.Turn(); seat != engine.Chance {
					checkMoves(t, g, g.Frame(len(g.Moves), seat, true), state)
				}
				g.Moves = append(g.Moves, menu[r.Below(len(menu))])
			}
			if g.Frame(len(g.Moves), AllSeeing, false).Outcome == "" {
				t.Errorf("%s ends with no outcome", name)
			}
		}
	}
}

func checkMoves(t *testing.T, g *Game, f *Frame, state engine.State) {
	offered := tappable(f)
	for _, text := range offered {
		if move, err := g.ReadMove(text); err != nil || !state.Allows(move) {
			t.Fatalf("%s offers the illegal move %s", g.Spec.Name, text)
		}
	}
	for i := range min(state.NumMoves(), 300) {
		text := g.Format(state.MoveAt(i))
		verb, _, _ := strings.Cut(text, " ")
		if f.Dock.Ask == "" || !slices.Contains(offered, text) && verb != f.Dock.Offer.Move && verb != f.Dock.Typed.Move {
			t.Fatalf("%s has no way to play %s: %+v", g.Spec.Name, text, f.Dock)
		}
	}
}

// The move that ends a round clears the board, yet its card must be seen.
func TestTheLastFlipStaysOnTheTable(t *testing.T) {
	g := played(t, "skull", 2, nil, "place face, place face, bet 2, flip 1, flip 2")
	rose := func(owner string) Card { return Card{Art: "rose", Label: "rose", Caption: owner} }
	want := Centre{Title: "Last round", Cards: []Card{rose("Ann"), rose("Bo")}, Note: "Ann made the bet of 2"}
	if got := g.Frame(5, 1, true).Centre; !reflect.DeepEqual(got, want) {
		t.Errorf("the centre is %+v", got)
	}
}

func TestADealIsOneStep(t *testing.T) {
	g := played(t, "claims", 2, engine.Values{"hand": 2}, "deal cow, deal cat, deal dog, deal pig, claim cow, accept")
	if got := []int{g.Next(0), g.Next(4), g.Next(6), g.Previous(6), g.Previous(5), g.Previous(4)}; !slices.Equal(got, []int{4, 5, 6, 5, 4, 0}) {
		t.Errorf("the steps are %v", got)
	}
}
