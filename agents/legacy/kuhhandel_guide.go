package legacy

import (
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/internal/trading"
	"github.com/bluffsim/bluffsim/agents/mcts"
	"github.com/bluffsim/bluffsim/engine"
	kh "github.com/bluffsim/bluffsim/engine/kuhhandel"
)

// kuhhandelSearch is the first release's search, with a guide to Kuhhandel.
var kuhhandelSearch = mcts.Guided(
	"searches each turn over sampled worlds, judges its end by the chances of winning, and mixes its sealed offers",
	mcts.Options{Sims: 300, Scale: 0.02},
	func(g *engine.Game, _ int) mcts.Guide {
		return &kuhhandelGuide{tracker: trading.NewTracker(), allMoney: allMoney(g), scratch: g.NewState().(*kh.State)}
	},
)

// mixing is the loss in the chance of winning at which a sealed offer is
// chosen e times less often than the best.
const mixing = 0.002

// A tradingHabit is how the rivals in one sampled world make their sealed offers. The
// search does not know whom it plays, so it meets all three.
type tradingHabit uint8

const (
	counting tradingHabit = iota // as tracker
	guessing                     // any amount that they have
	valuing                      // as greedy
)

// A kuhhandelGuide plays every simulation to the end of the turn, by quick policies.
type kuhhandelGuide struct {
	me      engine.Seat
	habit   tradingHabit
	model   trading.Style // how all seats bid in this world
	tracker *trading.Tracker

	appraisal trading.Appraisal
	allMoney  int

	moves   []agents.Odds
	totals  []int
	scratch *kh.State
	rand    engine.Rand
}

func (g *kuhhandelGuide) Begin(v engine.View, buf []agents.Odds) (moves []agents.Odds, temperature float64) {
	view := v.(*kh.View)
	g.me, g.appraisal.Board, g.moves = v.Seat(), &view.Board, buf
	switch view.Phase() {
	case kh.Choosing:
		g.considerTurns(view)
	case kh.Bidding:
		g.considerBids(view)
	case kh.Offering, kh.Answering:
		g.considerOffers(view)
		temperature = mixing
	}
	return g.moves, temperature
}

func (g *kuhhandelGuide) consider(m engine.Move) {
	if o := (agents.Odds{Move: m, Chance: 1}); !slices.Contains(g.moves, o) {
		g.moves = append(g.moves, o)
	}
}

func (g *kuhhandelGuide) considerTurns(v *kh.View) {
	if v.DeckSize() > 0 {
		g.consider(kh.Auction)
	}
	seats := engine.FirstSeats(v.Players())
	for rival := seats.After(g.me); rival != g.me; rival = seats.After(rival) {
		for a := range v.Herd(g.me).Shared(v.Herd(rival)) {
			if !trading.Circles(&g.appraisal, rival, a) {
				g.consider(kh.Trade(rival, a))
			}
		}
	}
}

// considerBids lists the least raise, two jumps, and the bids that shut out the
// auctioneer and everyone, each as an amount that it can pay exactly.
func (g *kuhhandelGuide) considerBids(v *kh.View) {
	g.consider(kh.Pass)
	own, least := v.Money(), v.TopBid()+10
	room := own.Total() - least
	if room < 0 {
		return
	}
	for _, aim := range [...]int{least, least + room/8, least + room/3, g.tracker.Cash(v, v.Active()) + 10, g.tracker.OutOfReach(v)} {
		if aim >= least && aim <= own.Total() {
			g.consider(kh.Bid(own.Cover(aim).Total()))
		}
	}
}

// considerOffers lists nothing, and the amounts that just top what the other
// trader might lay down, from its lowest to its highest. Some are also padded.
func (g *kuhhandelGuide) considerOffers(v *kh.View) {
	const worlds = 24
	own := v.Money()
	g.rand.Seed(uint64(own)) // Begin has no stream, and any will do for a list
	g.totals = g.totals[:0]
	for i := range worlds {
		g.Sample(v, g.scratch, (float64(i)+0.5)/worlds, &g.rand)
		g.totals = append(g.totals, g.imagine(g.scratch, &g.rand).Total())
	}
	slices.Sort(g.totals)

	g.consider(trading.Lay(&g.appraisal, 0))
	for i, rank := range [...]int{0, 3, 7, 11, 15, 18, 21, worlds - 1} {
		cards := own.Cover(g.totals[rank] + 10)
		g.consider(trading.Lay(&g.appraisal, cards))
		if v.Phase() == kh.Offering && i%3 == 0 {
			g.consider(kh.Offer(cards + kh.Zero.Times(own.Count(kh.Zero))))
		}
	}
}

// Sample draws the money, the rivals' ways, and an offer on the table that
// follows from both.
func (g *kuhhandelGuide) Sample(v engine.View, world engine.State, spread float64, r *engine.Rand) {
	w := world.(*kh.State)
	v.Sample(w, r)
	g.model = trading.Greedy
	g.model.Price *= 0.7 + float64(0.6*r.Float64())
	switch {
	case spread < 0.4:
		g.habit = counting
	case spread < 0.55:
		g.habit = guessing
	default:
		g.habit = valuing
	}
	if w.Phase() == kh.Answering {
		w.Suppose(g.imagine(w, r))
	}
}

// Menu is empty: the rest of a turn is too short to be worth a tree.
func (g *kuhhandelGuide) Menu(_ engine.State, buf []engine.Move) []engine.Move { return buf }

func (g *kuhhandelGuide) Policy(world engine.State, r *engine.Rand) engine.Move {
	w := world.(*kh.State)
	p := g.appraise(w)
	if w.Phase() == kh.Offering || w.Phase() == kh.Answering {
		return trading.Lay(p, g.sealed(w, w.Turn(), r))
	}
	return g.model.Move(p, w.Money(w.Turn()), r)
}

func (g *kuhhandelGuide) Evaluate(world engine.State, _ int, payoffs []float64, _ *engine.Rand) bool {
	w := world.(*kh.State)
	if w.Phase() != kh.Choosing {
		return false
	}
	kuhhandelOdds(w, g.allMoney, payoffs)
	return true
}

func (g *kuhhandelGuide) appraise(w *kh.State) *trading.Appraisal {
	g.appraisal.Board = &w.Board
	return &g.appraisal
}

// imagine returns what the other trader lays down, or has laid down, in a world.
func (g *kuhhandelGuide) imagine(w *kh.State, r *engine.Rand) kh.Money {
	p := g.appraise(w)
	rival := trading.OtherTrader(p, g.me)
	return trading.Imagine(p, rival, w.Money(rival), func() kh.Money { return g.sealed(w, rival, r) })
}

// sealed returns what a trader lays down in a world. One that counts money is
// taken to count it right, but never sees the offer.
func (g *kuhhandelGuide) sealed(w *kh.State, seat engine.Seat, r *engine.Rand) kh.Money {
	p, own := &g.appraisal, w.Money(seat)
	switch {
	case g.habit == counting || seat == g.me:
		other := w.Money(trading.OtherTrader(p, seat))
		return g.tracker.Outbid(p, seat, own, []kh.Money{other, other, other, other}, r)
	case g.habit == guessing:
		return own.Cover(r.Below(own.Total() + 1))
	case seat == w.Turn() && w.Phase() == kh.Answering:
		return g.model.Sealed(p, seat, own, trading.EnoughToBeat(p), r)
	}
	return g.model.Sealed(p, seat, own, math.MaxInt, r)
}
