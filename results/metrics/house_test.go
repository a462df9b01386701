package metrics_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
	kh "github.com/bluffsim/bluffsim/engine/kuhhandel"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
)

// The meter reads events. These tests count every metric a second way, from
// the states before and after each move, and use the events only as a clock.

// A step is one move of a game.
type step[S any] struct {
	before, after S
	move          engine.Move
	clock         int // seconds, after the move
}

// A count is a game's metrics by name. A seat's are named as in "bluffs 0".
type count map[string]int

func (c count) add(name string, seat engine.Seat, n int) { c[fmt.Sprint(name, " ", seat)] += n }

func (c count) when(name string, happened bool) {
	if happened {
		c[name]++
	}
}

// compare plays random games, and holds the meter to what recount finds.
func compare[S any, P interface {
	*S
	engine.State
}](t *testing.T, g *engine.Game, games int, recount func([]step[S], count)) {
	meter, _ := metrics.NewMeter(g, metrics.Latest)
	var l results.Layout
	meter.Describe(&l)
	table, r := engine.NewTable(g), engine.NewRand(1)
	for game := range games {
		var steps []step[S]
		table.Reset()
		state, clock := table.State().(P), 0
		for state.Turn() != engine.Nobody {
			menu, from := state.Menu(nil), len(table.Events())
			s := step[S]{before: *state, move: menu[r.Below(1+r.Below(len(menu)))]} // low bets, so that some succeed
			table.Play(s.move)
			for _, e := range table.Events()[from:] {
				clock += g.Spec.Events[e.Kind].Seconds
			}
			s.after, s.clock = *state, clock
			steps = append(steps, s)
		}
		row, want := results.Row{Metrics: make([]int32, len(l.Metrics))}, count{"moves": len(steps), "minutes": clock}
		row.Winners, _ = state.Result()
		var scores []int
		for seat := range engine.Seat(g.Players) {
			row.Scores[seat], scores = int32(state.Score(seat)), append(scores, state.Score(seat))
			want.when("scoreless", state.Score(seat) == 0)
			want.when("never_scored", state.Score(seat) == 0 && !slices.ContainsFunc(steps, func(s step[S]) bool { return P(&s.before).Score(seat) != 0 }))
		}
		winner := int(row.Winners.At(0))
		want["margin"] = scores[winner] - slices.Max(slices.Delete(slices.Clone(scores), winner, winner+1))
		for _, s := range steps {
			for seat := range engine.Seat(g.Players) {
				if want["any_score"] == 0 && P(&s.after).Score(seat) > P(&s.before).Score(seat) {
					want["any_score"] = 1
					want.when("first_scorer_wins", row.Winners.Has(seat))
					want["first_scorer_wins"] *= results.WinUnit / row.Winners.Len()
				}
			}
		}
		recount(steps, want)

		meter.Measure(table.Events(), len(steps), &row)
		got := count{}
		for i, m := range l.Metrics {
			got[m.Name] = int(row.Metrics[i])
		}
		for seat := range engine.Seat(g.Players) {
			b, o := row.Bluffs[seat], row.Outcomes[seat]
			for name, n := range map[string]int32{"chances": b.Chances, "bluffs": b.Made, "paid": b.Paid, "cost": o.BluffsCost, "honest": o.HonestPaid} {
				got.add(name, seat, int(n))
			}
		}
		for name := range got {
			if got[name] != want[name] {
				t.Fatalf("game %d: %s is %d, want %d", game, name, got[name], want[name])
			}
		}
	}
}

// A race counts the metrics of the lead.
type race struct {
	count
	winner engine.Seat
	leader int // from 1
}

func (r *race) stand(points []int, clock int) {
	best := slices.Max(points)
	if first := slices.Index(points, best); !slices.Contains(points[first+1:], best) {
		r.when("lead_changes", r.leader != 0 && r.leader != first+1)
		r.leader = first + 1
	}
	r.count["comeback"] = max(r.count["comeback"], best-points[r.winner])
	if 2*clock <= r.count["minutes"] {
		r.count["winner_behind"] = min(best-points[r.winner], 1)
	}
}

func bySeat(players int, of func(engine.Seat) int) (values []int) {
	for seat := range engine.Seat(players) {
		values = append(values, of(seat))
	}
	return values
}

func TestEveryMetricOfCorgiButtUnderEachHouseRule(t *testing.T) {
	for _, rules := range []engine.Values{
		{}, {"head_start.2": 1}, {"catch_up": 2}, {"fine": 2}, {"keep": 3, "round_limit": 25}, {"round_limit": 4}, {"knockout": "end"},
		{"bones": 6, "head_start.1": 5, "catch_up": 1, "fine": 1, "keep": 1, "round_limit": 30, "knockout": "end"},
	} {
		for _, g := range []*engine.Game{agenttest.Setup(t, corgi.Spec, 3, rules), agenttest.Setup(t, corgi.Skull, 4, rules)} {
			t.Run(fmt.Sprint(g.Spec.Name, rules), func(t *testing.T) { compare(t, g, 60, recountCorgi) })
		}
	}
}

func recountCorgi(steps []step[corgi.State], c count) {
	players := int(steps[0].before.Rules().Players)
	winners, _ := steps[len(steps)-1].after.Result()
	r := race{count: c, winner: winners.At(0)}
	r.stand(bySeat(players, steps[0].before.Score), 0)
	var bluffed, honest [engine.MaxSeats]int
	for _, s := range steps {
		was, is, mover := &s.before, &s.after, s.before.Turn()
		if is.Bet() > was.Bet() {
			if c.when("raises_per_round", was.Bet() > 0); was.Bet() == 0 {
				c["cards_per_round"] += was.OnTable()
			}
			switch own := was.Secrets(mover); {
			case was.Bet() == 0 && own.Hand == 0:
			case was.Rules().Doomed(own.Pile, is.Bet()):
				c.add("chances", mover, 1)
				c.add("bluffs", mover, 1)
				bluffed[mover]++
			default:
				c.add("chances", mover, 1)
				honest[mover]++
			}
		}
		holder, made := was.Holder(), false
		for owner := range engine.Seat(players) {
			if s.move == corgi.Flip(owner) {
				top := was.Secrets(owner).Pile.Top()
				made = top == corgi.Face && was.Found()+1 == was.Bet()
				if top == corgi.Cat && owner != holder {
					holder = owner
					c["bets_stolen"]++
				}
			}
		}
		r.stand(bySeat(players, is.Score), s.clock)
		if is.Live() != was.Live() {
			wait := c["minutes"] - s.clock
			c["knockouts"]++
			c["knocked_out"] += wait
			if c["any_knockout"] == 0 {
				c["any_knockout"], c["longest_wait"] = 1, wait
			}
		}
		if is.Round() == was.Round() && is.Phase() != corgi.Over {
			continue
		}
		c["rounds"], c["bets"] = was.Round(), was.Round()
		c["bet_size"] += was.Bet()
		c.when("bet_success", made)
		for seat := range engine.Seat(players) {
			if !made && seat == holder {
				c.add("cost", seat, bluffed[seat])
			} else if !made {
				c.add("paid", seat, bluffed[seat])
				c.add("honest", seat, honest[seat])
			}
			bluffed[seat], honest[seat] = 0, 0
		}
	}
}

func TestEveryMetricOfKuhhandelUnderEachHouseRule(t *testing.T) {
	for _, rules := range []engine.Values{{}, {"animals": 4}, {"head_start.2": 20}, {"animals": 6, "head_start.3": 2, "start.0": 0, "start.10": 0}} {
		g := agenttest.Setup(t, kh.Spec, 3, rules)
		t.Run(fmt.Sprint(rules), func(t *testing.T) {
			compare(t, g, 8, func(steps []step[kh.State], c count) { recountKuhhandel(g, steps, c) })
		})
	}
}

func recountKuhhandel(g *engine.Game, steps []step[kh.State], c count) {
	winners, _ := steps[len(steps)-1].after.Result()
	r, padded, chosen := race{count: c, winner: winners.At(0)}, false, false
	for _, s := range steps {
		was, is, active, a := &s.before, &s.after, s.before.Active(), s.before.Animal()
		turnEnds := is.Phase() == kh.Choosing || is.Phase() == kh.Over
		var taker engine.Seat
		for seat := range engine.Seat(g.Players) {
			if is.Holds(seat, a) > was.Holds(seat, a) {
				taker = seat
			}
		}
		paid := was.Money(taker).Total() - is.Money(taker).Total()
		switch was.Phase() {
		case kh.Choosing:
			c["rounds"]++
			c.when("trades", s.move != kh.Auction)
			c.when("early_trades", s.move != kh.Auction && was.DeckSize() > 0)
		case kh.Bidding:
			c.when("overbids", s.move != kh.Pass && is.TopBid() > was.Money(was.Turn()).Total())
		case kh.Selling:
			c.when("auctioneer_buys", s.move == kh.Buy)
			c.when("overbids_caught", s.move == kh.Sell && was.Money(was.Rival()).Total() < was.TopBid())
		case kh.Offering:
			text := g.Format(s.move)
			padded, chosen = text == "offer 0" || text[len(text)-2:] == "+0", was.NumMoves() > 1
			c.when(fmt.Sprint("chances ", active), chosen)
			c.when(fmt.Sprint("bluffs ", active), padded)
		case kh.Answering:
			c.when("trades_accepted", s.move == kh.Accept)
			c.when("trade_ties", !turnEnds)
		}
		if !turnEnds {
			continue
		}
		if was.Phase() == kh.Answering {
			c["trade_price"] += paid
			c.when("trades_defended", taker != active)
			c.when(fmt.Sprint("paid ", active), padded && taker == active)
			c.when(fmt.Sprint("cost ", active), padded && taker != active)
			c.when(fmt.Sprint("honest ", active), chosen && !padded && taker == active)
		} else {
			c["auctions"]++
			c["auctions."+a.String()]++
			c["price."+a.String()] += paid
			if c.when("free_cards", paid == 0); paid > 0 {
				c["change_lost"] += paid - was.TopBid()
			}
		}
		if c["rounds"]%g.Players == 0 || is.Phase() == kh.Over {
			r.stand(bySeat(g.Players, func(seat engine.Seat) int { return prospects(is, seat) }), s.clock)
		}
	}
}

// prospects follows the manual's words.
func prospects(s *kh.State, seat engine.Seat) int {
	sum, sets := 0.0, 0.0
	for a := kh.NumAnimals - kh.Animal(s.Animals()); a < kh.NumAnimals; a++ {
		cards := float64(s.Holds(seat, a))
		if held := bySeat(s.Players(), func(other engine.Seat) int { return s.Holds(other, a) }); !slices.Contains(held, 4) {
			byMoney := float64(s.Money(seat).Total()+1) / float64(s.Supply()+s.Players())
			cards = 0.75*cards + 0.25*byMoney*float64(4-s.Deck().Count(a))
		}
		sum, sets = sum+cards/4*float64(s.Worth(a)), sets+cards/4
	}
	return int(math.RoundToEven(sum * sets))
}

// A stored run goes on by the names and the order of its own revision.
func TestEachRevisionKeepsItsColumns(t *testing.T) {
	const shared, own = "moves rounds minutes lead_changes winner_behind comeback margin knocked_out ", "bets bet_size bet_success bets_stolen raises_per_round cards_per_round knockouts "
	g := agenttest.Setup(t, corgi.Spec, 3, nil)
	const second = "longest_wait any_knockout scoreless first_scorer_wins any_score "
	for revision, want := range map[int]string{0: shared + own, 2: shared + second + own, 3: shared + second + "never_scored " + own} {
		meter, _ := metrics.NewMeter(g, revision)
		var l results.Layout
		meter.Describe(&l)
		got := ""
		for _, m := range l.Metrics {
			got += m.Name + " "
		}
		if got != want || l.Outcomes != (revision > 0) {
			t.Errorf("revision %d counts %s", revision, got)
		}
	}
	if _, err := metrics.NewMeter(g, metrics.Latest+1); err == nil {
		t.Error("a later release's metrics are accepted")
	}
}
