package scene

import (
	"fmt"
	"os"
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
	for _, name := range []string{"Ann", "Bo", "Cy", "Di", "Ed", "Flo"}[:players] {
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
		{"liars-dice", 2, "roll *, roll 3, bid 1-2", "1", "5"},
		{"coup", 2, "deal *, deal duke, deal captain, deal captain, exchange, pass, deal duke, deal contessa, return *", "assassin", "ambassador"},
		{"kuhn", 2, "deal *, deal queen, bet", "king", "jack"},
	} {
		var rules engine.Values
		if c.game == "claims" {
			rules = engine.Values{"hand": 2}
		}
		a := played(t, c.game, c.players, rules, strings.ReplaceAll(c.moves, "*", c.a))
		b := played(t, c.game, c.players, rules, strings.ReplaceAll(c.moves, "*", c.b))
		for _, viewer := range []engine.Seat{0, 1, engine.Seat(c.players - 1), Onlooker, AllSeeing} {
			same := true
			for at := range len(a.Moves) + 1 {
				same = same && reflect.DeepEqual(a.Frame(at, viewer, Asking), b.Frame(at, viewer, Asking))
			}
			if knows := viewer == 0 || viewer == AllSeeing; same == knows {
				t.Errorf("%s, %s: to viewer %d, %s and %s look the same: %t", c.game, c.moves, viewer, c.a, c.b, same)
			}
		}
	}
}

// tappable lists the moves that a frame offers outright.
func tappable(f *Frame) (moves []string) {
	for _, card := range f.Dock.Hand.Cards {
		moves = append(moves, card.Move)
	}
	for _, row := range f.Dock.Rows {
		for _, action := range slices.Concat(row.Actions, row.More) {
			moves = append(moves, action.Move)
		}
	}
	return slices.DeleteFunc(moves, func(move string) bool { return move == "" })
}

func TestEveryLegalMoveAndNoOtherCanBeTapped(t *testing.T) {
	rules := map[string]engine.Values{
		"corgi-butt": {"raising": "shuffled", "own_butt": "choose", "fine": 1, "keep": 3, "round_limit": 9},
		"claims":     {"scoring": "most-cards"}, "kuhhandel": {"animals": 4, "swap_limit": 0},
		"cheat": {"ranks": 3, "suits": 2}, "love-letter": {"tokens": 2}, "no-thanks": {"highest": 16}, "perudo": {"dice": 2},
	}
	for _, spec := range sim.Builtin().Games() {
		g := played(t, spec.Name, min(3, spec.MaxSeats), rules[spec.Name], "")
		if len(Rules(g.Game)) == 0 {
			t.Errorf("%s has no rules in words", spec.Name)
		}
		for seed := range uint64(2) {
			r, state := engine.NewRand(seed), g.NewState()
			for g.Moves = nil; state.Turn() != engine.Nobody; state.Play(g.Moves[len(g.Moves)-1], nil) {
				if seat := state.Turn(); seat != engine.Chance && len(g.Moves) < 150 {
					checkMoves(t, g, g.Frame(len(g.Moves), seat, Asking), state)
					g.Frame(len(g.Moves), Onlooker, Following) // which needs the same zones of every seat
				}
				menu := state.Menu(nil)
				g.Moves = append(g.Moves, menu[r.Below(len(menu))])
			}
			if g.Frame(len(g.Moves), AllSeeing, Reviewing).Outcome == "" {
				t.Errorf("%s ends with no outcome", spec.Name)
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
	for i := range min(state.NumMoves(), 100) {
		text := g.Format(state.MoveAt(i))
		verb, _, _ := strings.Cut(text, " ")
		typed := len(f.Dock.Amounts) > 0 && f.Dock.Amounts[0].Verb == verb
		if f.Dock.Ask == "" || !slices.Contains(offered, text) && verb != f.Dock.Offer.Verb && !typed {
			t.Fatalf("%s has no way to play %s: %+v", g.Spec.Name, text, f.Dock)
		}
	}
}

// shown writes heaps as "caption: look label, ...".
func shown(heaps ...Heap) string {
	var all []string
	for _, h := range heaps {
		var cards []string
		for _, c := range h.Cards {
			cards = append(cards, strings.TrimSpace(c.Look+" "+c.Label+strings.Repeat("+", c.Times)))
		}
		all = append(all, h.Caption+": "+strings.Join(cards, ", "))
	}
	return strings.Join(all, "; ")
}

func told(lines []Line) (text string) {
	for _, line := range lines {
		for _, span := range line.Spans {
			text += span.Text
		}
		text += "|"
	}
	return text
}

func (g *Game) last(viewer engine.Seat) *Frame { return g.Frame(len(g.Moves), viewer, Asking) }

func TestWhatATableShows(t *testing.T) {
	skull := played(t, "skull", 2, nil, "place face, place face, bet 2, flip 1, flip 2").last(1)
	limited := played(t, "corgi-butt", 2, engine.Values{"round_limit": 1}, "place face, place face, bet 1, pass, flip 1")
	pairs := played(t, "kuhhandel", 3, nil, strings.Repeat("auction, draw goose, pass, pass, auction, draw goose, pass, pass, auction, draw pig, pass, pass,", 2)+"trade 2 goose")
	const dealt = "deal duke, deal duke, deal captain, deal contessa, deal captain, deal assassin,"
	steal := played(t, "coup", 3, nil, dealt+"steal 3, pass").last(2)
	const rolled = "roll 2, roll 5, roll 5, roll 6,"
	dice := engine.Values{"dice": 2}
	bid := played(t, "perudo", 2, dice, rolled+"bid 3, of 5").last(1)
	lifted := played(t, "perudo", 2, dice, rolled+"bid 3, of 5, dudo, roll 1, roll 4, roll 4").last(1)
	for _, c := range [][2]string{
		// The move that ends a round clears the board, yet its cards must be seen.
		{shown(skull.Centre.Heaps...) + ". " + skull.Centre.Note, "Ann: pictured rose; Bo: pictured rose. Ann made the bet of 2"},
		{fmt.Sprint(skull.Seats[0].Counters), "[{star points 1/2} {cards cards 4}]"},
		{fmt.Sprint(limited.Frame(1, 0, Asking).Centre.Counters), "[{ round 1 of 1}]"},
		{limited.last(0).Outcome + " " + limited.last(0).Ending, "You win! The game ends after round 1, and the most bones win"},
		{limited.Frame(5, 0, Reviewing).Outcome, "Ann wins"},
		{pairs.last(0).Dock.Ask, "Pick your offer for Bo’s two geese"},
		{told(steal.Latest), "Ann claims the Captain, to steal from Cy.|Bo lets it go.|"},
		{steal.Seats[0].Said + " " + shown(steal.Seats[0].Heaps...), "steal Cy : back, back"},
		{shown(steal.Dock.Hand, steal.Centre.Heaps[0]), "hand: named Assassin, named Captain; court: back +++++++++"},
		{steal.Dock.Powers[0].Text, "Assassinate: pay 3 coins, and a player loses an influence."},
		{played(t, "perudo", 2, dice, rolled+"bid 3").last(0).Dock.Ask, "Bid 3 of …"},
		{told(bid.Latest) + bid.Seats[0].Said, "Ann bids 3 of the face 5.|bid 3 of 5"},
		{shown(bid.Dock.Hand, bid.Seats[0].Heaps[0]), "cup: die 5, die 6; : die back, die back"},
		{shown(lifted.Centre.Shown...), "Ann's cup: die 5, die 2; Bo's cup: die 6, die 5"},
	} {
		if c[0] != c[1] {
			t.Errorf("got  %s\nwant %s", c[0], c[1])
		}
	}
}

func TestTheRulesAreThoseInForce(t *testing.T) {
	for _, c := range []struct {
		game      string
		rules     engine.Values
		has, lack string
	}{
		{"corgi-butt", engine.Values{"bones": 9}, "win 9 bones, or the last", "15"},
		{"corgi-butt", engine.Values{"cats": 0, "butts": 0}, "Run out of cards", "cat|butt"},
		{"corgi-butt", engine.Values{"keep": 1, "round_limit": 12}, "after 12 rounds, the most bones win", "last who still owns"},
		{"corgi-butt", engine.Values{"keep": 5, "round_limit": 3}, "Nobody goes below 5 cards", "lose a card"},
		{"skull", engine.Values{"fine": 1}, "A failure costs 1 point", "bone|butt|faces"},
		{"kuhhandel", engine.Values{"animals": 4, "value.cow": 7, "overbid": "forbid"}, "{cow 7 cow}", "rooster|cannot pay"},
		{"claims", engine.Values{"scoring": "most-cards"}, "each one wins a point", "loses one"},
		{"kuhn", nil, "the higher card takes the pot", "raise|board"},
		{"leduc", nil, "now 4 at a time", "a jack, a"},
		{"coup", engine.Values{"coup_cost": 5}, "{coup pay 5 coins, and a player loses an influence. }", "coup_cost"},
	} {
		spec, _ := sim.Builtin().Game(c.game)
		text := fmt.Sprint(Rules(played(t, c.game, spec.MinSeats, c.rules, "").Game))
		if !strings.Contains(text, c.has) || slices.ContainsFunc(strings.Split(c.lack, "|"), func(word string) bool { return strings.Contains(text, word) }) {
			t.Errorf("%s with %v: want %q and none of %q in %s", c.game, c.rules, c.has, c.lack, text)
		}
	}
}

func TestEveryPictureIsDrawn(t *testing.T) {
	drawn, err := os.ReadFile("../templates/art.html")
	if err != nil {
		t.Fatal(err)
	}
	names := append(slices.Clone(cardArt), "pips-1", "pips-6")
	for _, name := range counterArt {
		names = append(names, name)
	}
	for _, spec := range sim.Builtin().Games() {
		names = append(names, ThemeOf(played(t, spec.Name, spec.MinSeats, nil, "").Game).Emblem)
	}
	for _, name := range names {
		if !strings.Contains(string(drawn), `id="art-`+name+`"`) {
			t.Errorf("there is no picture of %s", name)
		}
	}
}

func TestADealIsOneStep(t *testing.T) {
	g := played(t, "claims", 2, engine.Values{"hand": 2}, "deal cow, deal cat, deal dog, deal pig, claim cow, accept")
	if got := []int{g.Next(0), g.Next(4), g.Next(6), g.Previous(6), g.Previous(5), g.Previous(4)}; !slices.Equal(got, []int{4, 5, 6, 5, 4, 0}) {
		t.Errorf("the steps are %v", got)
	}
}
