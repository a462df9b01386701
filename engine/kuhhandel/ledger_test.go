package kuhhandel

import (
	"testing"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/engine"
)

// modestMove draws from the menu, where bids are low enough to be paid.
func modestMove(s engine.State, r *engine.Rand) engine.Move {
	if s.Turn() == engine.Chance {
		return engine.RandomMove(s, r)
	}
	menu := s.Menu(nil)
	if menu[0] == Pass && r.Below(3) > 0 {
		return Pass
	}
	return menu[r.Below(len(menu))]
}

func TestSamplesConserveMoneyAndKeepWhatIsKnown(t *testing.T) {
	r := engine.NewRand(1)
	for game := range 30 {
		g := agenttest.Setup(t, Spec, 3+game%3, engine.Values{"overbid": []string{"allow", "forbid"}[game%2]})
		table, world := engine.NewTable(g), g.NewState().(*State)
		truth, seat, allSeen := table.State().(*State), engine.Seat(r.Below(g.Players)), true
		for read := 0; truth.Turn() != engine.Nobody; table.Play(modestMove(truth, r)) {
			v := table.View(seat).(*View)
			for _, e := range v.Seen()[read:] {
				allSeen = allSeen && (e.Kind == offerEvent || !e.Hidden())
			}
			read = len(v.Seen())
			v.Sample(world, r)
			if err := conserved(world); err != nil {
				t.Fatal(err)
			}
			if world.money[seat] != truth.money[seat] || allSeen && world.money != truth.money {
				t.Fatalf("game %d: sampled %v, but %v was seen", game, world.money, truth.money)
			}
			for other := range engine.Seat(g.Players) {
				if known := v.Known(other); !truth.money[other].Has(known) || !world.money[other].Has(known) || allSeen && known != truth.money[other] {
					t.Fatalf("game %d: %v is known of %v, and sampled as %v", game, known, truth.money[other], world.money[other])
				}
			}
		}
	}
}

func TestSamplesRespectWhoWon(t *testing.T) {
	g := agenttest.Setup(t, Spec, 3, nil)
	// Three cards beat two with 70, 60, 50, 30 or 20 against less, and the
	// winner's 90 falls by the difference: 10, 20, 30, 40, 50, 60 or 70.
	for winner, moves := range [][]string{{"offer 50+10+0", "counter 10+0"}, {"offer 10+0", "counter 50+10+0"}} {
		v := agenttest.Play(t, g, append(twoCows("trade 2 cow"), moves...)...).View(2)
		world, r, totals := g.NewState().(*State), engine.NewRand(1), map[int]bool{}
		for range 5000 {
			v.Sample(world, r)
			totals[world.money[winner].Total()] = true
		}
		for total := 0; total <= 180; total += 10 {
			if want := total >= 20 && total <= 80; totals[total] != want {
				t.Errorf("seat %d won: sampled with %d is %v, want %v", winner+1, total, totals[total], want)
			}
		}
	}
}

// Deep into a game the truth cannot be listed, but every guess must still name
// offers that its hands held and that the right seat wins, also when it had to
// be mended for that.
func TestEveryBlindTradeHasTheRightWinner(t *testing.T) {
	r, trades, mended := engine.NewRand(1), 0, 0
	for game := range 30 {
		table := engine.NewTable(agenttest.Setup(t, Spec, 3+game%3, nil))
		for s := table.State().(*State); s.Turn() != engine.Nobody; {
			l, from := *table.View(0).(*View).books(), len(table.Events())
			table.Play(modestMove(s, r))
			v := table.View(0).(*View)
			for end := from + 1; end <= len(v.Seen()); end++ {
				c, ok := s.rules.clueAt(v.Seen()[:end])
				if !ok || c.kind != blindTrade {
					continue
				}
				trades++
				for _, g := range v.books().guesses {
					told := g.trades[(v.ledger.trades+depth-1)%depth]
					if v.ledger.trades > 0 && (told.cards.Total() <= told.back.Total() || !told.before[c.from].Has(told.cards) || !told.before[c.to].Has(told.back)) {
						t.Fatalf("game %d: %v beats %v, out of %v", game, told.cards, told.back, told.before)
					}
				}
				// The worst start for mend: the winner has the lowest cards that it can.
				p := l.guesses[0].now
				for range 200 {
					a, b := Card(r.Below(int(NumCards))), Card(r.Below(int(NumCards)))
					l.exchange(&p, c.from, min(a, b), max(a, b))
					l.exchange(&p, c.to, max(a, b), min(a, b))
				}
				if !p.fit(&c) {
					mended++
				}
				if l.mend(&p, &c); !p.fit(&c) {
					t.Fatalf("game %d: %v was mended, but does not fit %+v", game, p, c)
				}
			}
		}
	}
	if trades < 200 || mended < 50 {
		t.Errorf("only %d trades, and %d mended", trades, mended)
	}
}

func TestATieNeedsEqualOffers(t *testing.T) {
	tie := clue{kind: blindTie, from: 0, to: 1, n: 1, nBack: 2}
	for other, want := range map[string]bool{"10+10+0": false, "50+10+0": true, "50+50": true, "500+200+50": false} {
		var p purses
		p[0], _ = parseMoney("100+50+0")
		if p[1], _ = parseMoney(other); p.fit(&tie) != want {
			t.Errorf("one card of %v ties with two of %v: %v, want %v", p[0], p[1], !want, want)
		}
	}
}

func TestAShownHandEndsTheDoubt(t *testing.T) {
	g := agenttest.Setup(t, Spec, 3, nil)
	table := agenttest.Play(t, g, twoCows("trade 2 cow", "offer 50+10+0", "counter 10+0", "auction", "draw pig", "pass", "bid 270", "sell")...)
	for seat := range engine.Seat(3) {
		if got, want := table.View(2).(*View).Known(seat), table.State().(*State).money[seat]; got != want {
			t.Errorf("seat %d is known to have %v, want %v", seat+1, got, want)
		}
	}
}

// possible takes every way in which the money may lie past one move, by trying
// all offers of the right size in the rules themselves.
func possible(ways map[purses]bool, before *State, m engine.Move, seat engine.Seat) map[purses]bool {
	var want, got engine.Log
	truth := *before
	truth.Play(m, &want)
	next := map[purses]bool{}
	trading := before.phase == Answering
	blind := trading && !before.traders().Has(seat)
	for way := range ways {
		for _, offer := range handfuls(way[before.active], before.offer, blind) {
			answers := []engine.Move{m}
			if trading && m != Accept {
				answers = answers[:0]
				for _, cards := range handfuls(way[before.rival], Money(argOf(m)), blind) {
					answers = append(answers, Counter(cards))
				}
			}
			for _, answer := range answers {
				s := *before
				s.money, s.offer, got = way, offer, got[:0]
				if !s.Allows(answer) && before.phase != Offering {
					continue
				}
				s.Play(answer, &got)
				same := len(got) == len(want)
				for i := 0; same && i < len(got); i++ {
					same = got[i].For(seat) == want[i].For(seat)
				}
				if same {
					next[s.money] = true
				}
			}
		}
	}
	return next
}

func handfuls(hand, played Money, blind bool) (all []Money) {
	if !blind && hand.Has(played) {
		return []Money{played}
	}
	for i := 0; blind && i < int(hand.subsets()); i++ {
		if cards := hand.subset(i); cards.Len() == played.Len() {
			all = append(all, cards)
		}
	}
	return all
}

// The ledger is approximate. This holds it against the exact answer for as
// long as that can be listed.
func TestSamplesAreSeldomImpossible(t *testing.T) {
	r := engine.NewRand(1)
	samples, impossible := 0, 0
	for game := range 60 {
		g := agenttest.Setup(t, Spec, 3+game%3, nil)
		table, world := engine.NewTable(g), g.NewState().(*State)
		truth, seat := table.State().(*State), engine.Seat(r.Below(g.Players))
		for ways := (map[purses]bool{truth.money: true}); truth.Turn() != engine.Nobody && len(ways) < 150; {
			m := modestMove(truth, r)
			ways = possible(ways, truth, m, seat)
			table.Play(m)
			if !ways[truth.money] {
				t.Fatalf("game %d: the truth was ruled out", game)
			}
			if len(ways) > 1 {
				table.View(seat).Sample(world, r)
				samples++
				if !ways[world.money] {
					impossible++
				}
			}
		}
	}
	t.Logf("%d of %d samples were impossible", impossible, samples)
	if samples < 3000 || impossible*1000 > samples {
		t.Error("want under 0.1% of at least 3000")
	}
}

func TestSamplesDoNotDependOnWhenTheViewWasRead(t *testing.T) {
	g, r := agenttest.Setup(t, Spec, 4, nil), engine.NewRand(1)
	table, often, once := engine.NewTable(g), g.NewState().(*State), g.NewState().(*State)
	for range 2 {
		for table.Reset(); table.State().Turn() != engine.Nobody; {
			table.Play(modestMove(table.State(), r))
			table.View(1).Sample(often, engine.NewRand(2))
		}
	}
	fresh := g.NewView(1)
	fresh.Update(table.State(), table.View(1).Seen(), 0)
	if fresh.Sample(once, engine.NewRand(2)); *once != *often {
		t.Errorf("read once: %v; read after every move: %v", once.money, often.money)
	}
}

func playedView(b *testing.B) (engine.View, engine.State) {
	table, r := engine.NewTable(agenttest.Setup(b, Spec, 4, nil)), engine.NewRand(1)
	for table.State().Turn() != engine.Nobody {
		table.Play(modestMove(table.State(), r))
	}
	return table.View(0), table.State()
}

func BenchmarkLedgerOfAGame(b *testing.B) {
	v, s := playedView(b)
	for b.Loop() {
		v.Update(s, v.Seen(), 0)
		v.(*View).Known(1)
	}
}

func BenchmarkSample(b *testing.B) {
	v, world := playedView(b)
	r := engine.NewRand(1)
	v.Sample(world, r) // reads the ledger
	for b.Loop() {
		v.Sample(world, r)
	}
}
