package kuhhandel

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/enginetest"
	"github.com/bluffsim/bluffsim/internal/usage"
)

var noMoney = engine.Values{"start.0": 0, "start.10": 0, "start.50": 0, "donkey.1": 0, "donkey.2": 0, "donkey.3": 0, "donkey.4": 0}

// conserved checks that no card of any kind is made or lost.
func conserved(state engine.State) error {
	s := state.(*State)
	animals, each := s.deck, s.rules.start
	for _, card := range s.rules.donkeys[:setSize-s.deck.Count(Donkey)] {
		each += card.Times(1)
	}
	var money, given Money
	for seat := range engine.Seat(s.Players()) {
		animals += s.herds[seat]
		money += s.money[seat]
		given += each + s.HeadStart(seat)
		if s.money[seat]&topBits != 0 || s.money[seat].Len() != s.MoneyCards(seat) {
			return fmt.Errorf("seat %d has %v, but shows %d cards", seat+1, s.money[seat], s.MoneyCards(seat))
		}
	}
	if s.phase == Bidding || s.phase == Selling {
		animals += s.animal.times(1)
	}
	switch {
	case animals != setSize*oneOfEachFrom(s.rules.firstAnimal()):
		return fmt.Errorf("the animals add up to %x", animals)
	case money != given || money.Total() != s.Supply():
		return fmt.Errorf("the money adds up to %v, with a supply of %d", money, s.Supply())
	case !s.money[s.active].Has(s.offer) || s.offer.Len() != s.Offered():
		return fmt.Errorf("the offer %v does not fit %d cards out of %v", s.offer, s.Offered(), s.money[s.active])
	}
	return nil
}

func TestConforms(t *testing.T) {
	worthless := engine.Values{}
	for a := range NumAnimals {
		worthless[valueRule(a)] = 0
	}
	for name, o := range map[string]enginetest.Options{
		"default":    {},
		"strict":     {Players: []int{4}, Rules: engine.Values{"raising": "final-pass", "overbid": "forbid", "swap_limit": 0}},
		"no money":   {Players: []int{3}, Rules: noMoney, NoSecrets: true},
		"house":      {Players: []int{3, 5}, Rules: engine.Values{"animals": 5, "head_start.2": 7, "head_start.5": 1}},
		"worthless":  {Players: []int{3}, Rules: worthless},
		"many cards": {Players: []int{3}, Rules: engine.Values{"start.10": 50, "value.cow": 100_000, "swap_limit": 1e9}},
	} {
		o.Invariant, o.Games = conserved, 1
		t.Run(name, func(t *testing.T) { enginetest.Run(t, Spec, o) })
	}
}

func TestCases(t *testing.T) {
	agenttest.Cases(t, "testdata/cases.jsonl", Spec)
	agenttest.Cases(t, "testdata/house-rules.jsonl", Spec)
}

func TestRandomPlay(t *testing.T) { agenttest.RandomPlay(t, "testdata/random-play.jsonl", 2000, Spec) }

func TestTooMuchMoneyIsRefused(t *testing.T) {
	rules := engine.Values{}
	for c := range NumCards {
		rules[startRule(c)] = 50
	}
	if _, err := Spec.Setup(5, rules); !usage.Is(err) || !strings.Contains(err.Error(), "start.CARD") {
		t.Errorf("got %v, want an error that names the rules to lower", err)
	}
}

func TestCoverIsTheBestOfAllHandfuls(t *testing.T) {
	r := engine.NewRand(1)
	for range 1000 {
		var hand Money
		for c := range NumCards {
			hand += c.Times(r.Below(5))
		}
		price := r.Below(hand.Total() + 1)
		best := hand
		for i := range int(hand.subsets()) {
			m := hand.subset(i)
			if m.Total() < price || m.Total() > best.Total() {
				continue
			}
			if m.Total() < best.Total() || m.Len() < best.Len() || m.Len() == best.Len() && slices.Compare(m.values(), best.values()) > 0 {
				best = m
			}
		}
		if got := hand.Cover(price); got != best {
			t.Fatalf("%v pays %d with %v, want %v", hand, price, got, best)
		}
	}
}

func TestMenusAreShort(t *testing.T) {
	table, r := engine.NewTable(agenttest.Setup(t, Spec, 5, nil)), engine.NewRand(1)
	for range 10 {
		for table.Reset(); table.State().Turn() != engine.Nobody; table.Play(engine.RandomMove(table.State(), r)) {
			s := table.State().(*State)
			if menu := s.Menu(nil); s.phase != Choosing && len(menu) > 13 {
				t.Fatalf("%d moves on the menu when %v", len(menu), s.phase)
			}
		}
	}
}

func TestParse(t *testing.T) {
	g := agenttest.Setup(t, Spec, 3, nil)
	for text, want := range map[string]string{
		"offer 0+50+10":        "offer 50+10+0",
		" Counter 10 + 500 ":   "counter 500+10",
		"offer NONE":           "offer none",
		"offer":                "or write none",
		"offer 60":             `"60" is not a money card`,
		"offer 10+":            "is not a money card",
		"bid 15":               "a multiple of 10",
		"bid 99999999999990":   "a multiple of 10",
		"trade 4 cow":          "from 1 to 3",
		"trade 2 hrose":        `did you mean "horse"`,
		"pass 10":              "stands alone",
		"acept":                `did you mean "accept"`,
		"offer 0" + zeros(600): "more than 511",
	} {
		m, err := g.ReadMove(text)
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && g.Format(m) != want {
			t.Errorf("%.30q reads as %q, %v; want %q", text, g.Format(m), err, want)
		}
	}
}

func zeros(n int) string { return strings.Repeat("+0", n) }

func FuzzParse(f *testing.F) {
	for _, text := range []string{"auction", "draw cow", "bid 120", "trade 2 pig", "offer 0+50", "counter none"} {
		f.Add(text)
	}
	g := agenttest.Setup(f, Spec, 3, nil)
	table := agenttest.Play(f, g, twoCows("trade 2 cow")...)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := g.ReadMove(text)
		if err != nil {
			return
		}
		if again, err := g.Parse(g.Format(m)); again != m || err != nil {
			t.Fatalf("%q is written %q, which reads as %x, %v", text, g.Format(m), again, err)
		}
		if table.State().Allows(m) && !strings.HasPrefix(g.Format(m), "offer") {
			t.Fatalf("%q is allowed in place of an offer", text)
		}
	})
}

// twoCows opens a game of three in which seats 1 and 2 have a cow each, and it
// is seat 1's turn.
func twoCows(then ...string) []string {
	return append(strings.Split("auction,draw cow,pass,pass,auction,draw cow,pass,pass,auction,draw dog,pass,pass", ","), then...)
}

func BenchmarkRandomGame(b *testing.B) {
	s, r := agenttest.Setup(b, Spec, 4, nil).NewState(), engine.NewRand(1)
	for b.Loop() {
		for s.Reset(); s.Turn() != engine.Nobody; {
			s.Play(engine.RandomMove(s, r), nil)
		}
	}
}

func BenchmarkCover(b *testing.B) {
	hand, _ := parseMoney("500+200+200+100+50+50+10+10+10+0")
	for i := 0; b.Loop(); i++ {
		hand.Cover(i % 113 * 10)
	}
}
