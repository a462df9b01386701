package kuhhandel

import (
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/internal/legacy"
	"github.com/bluffsim/bluffsim/agents/mcts"
	"github.com/bluffsim/bluffsim/engine"
	kh "github.com/bluffsim/bluffsim/engine/kuhhandel"
)

// MCTS is the first release's search, with a guide to Kuhhandel.
var MCTS = mcts.Guided(
	"searches each turn over sampled worlds, judges its end by the chances of winning, and mixes its sealed offers",
	mcts.Options{Sims: 300, Scale: 0.02},
	func(g *engine.Game, _ int) mcts.Guide {
		return &guide{tracker: newTracker(), allMoney: legacy.AllMoney(g), scratch: g.NewState().(*kh.State)}
	},
)

// mixing is the loss in the chance of winning at which a sealed offer is
// chosen e times less often than the best.
const mixing = 0.002

// A habit is how the rivals in one sampled world make their sealed offers. The
// search does not know whom it plays, so it meets all three.
type habit uint8

const (
	counting habit = iota // as tracker
	guessing              // any amount that they have
	valuing               // as greedy
)

// A guide plays every simulation to the end of the turn, by quick policies.
type guide struct {
	me      engine.Seat
	habit   habit
	model   style // how all seats bid in this world
	tracker *tracker

	appraisal appraisal
	allMoney  int

	moves   []agents.Odds
	totals  []int
	scratch *kh.State
	rand    engine.Rand
}

func (g *guide) Begin(v engine.View, buf []agents.Odds) (moves []agents.Odds, temperature float64) {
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

func (g *guide) consider(m engine.Move) {
	if o := (agents.Odds{Move: m, Chance: 1}); !slices.Contains(g.moves, o) {
		g.moves = append(g.moves, o)
	}
}

func (g *guide) considerTurns(v *kh.View) {
	if v.DeckSize() > 0 {
		g.consider(kh.Auction)
	}
	seats := engine.FirstSeats(v.Players())
	for rival := seats.After(g.me); rival != g.me; rival = seats.After(rival) {
		for a := range v.Herd(g.me).Shared(v.Herd(rival)) {
			if !circles(&g.appraisal, rival, a) {
				g.consider(kh.Trade(rival, a))
			}
		}
	}
}

// considerBids lists the least raise, two jumps, and the bids that shut out the
// auctioneer and everyone, each as an amount that it can pay exactly.
func (g *guide) considerBids(v *kh.View) {
	g.consider(kh.Pass)
	own, least := v.Money(), v.TopBid()+10
	room := own.Total() - least
	if room < 0 {
		return
	}
	for _, aim := range [...]int{least, least + room/8, least + room/3, g.tracker.cash(v, v.Active()) + 10, g.tracker.outOfReach(v)} {
		if aim >= least && aim <= own.Total() {
			g.consider(kh.Bid(own.Cover(aim).Total()))
		}
	}
}

// considerOffers lists nothing, and the amounts that just top what the other
// trader might lay down, from its lowest to its highest. Some are also padded.
func (g *guide) considerOffers(v *kh.View) {
	const worlds = 24
	own := v.Money()
	g.rand.Seed(uint64(own)) // Begin has no stream, and any will do for a list
	g.totals = g.totals[:0]
	for i := range worlds {
		g.Sample(v, g.scratch, (float64(i)+0.5)/worlds, &g.rand)
		g.totals = append(g.totals, g.imagine(g.scratch, &g.rand).Total())
	}
	slices.Sort(g.totals)

	g.consider(lay(&g.appraisal, 0))
	for i, rank := range [...]int{0, 3, 7, 11, 15, 18, 21, worlds - 1} {
		cards := own.Cover(g.totals[rank] + 10)
		g.consider(lay(&g.appraisal, cards))
		if v.Phase() == kh.Offering && i%3 == 0 {
			g.consider(kh.Offer(cards + kh.Zero.Times(own.Count(kh.Zero))))
		}
	}
}

// Sample draws the money, the rivals' ways, and an offer on the table that
// follows from both.
func (g *guide) Sample(v engine.View, world engine.State, spread float64, r *engine.Rand) {
	w := world.(*kh.State)
	v.Sample(w, r)
	g.model = greedy
	g.model.price *= 0.7 + float64(0.6*r.Float64())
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
func (g *guide) Menu(_ engine.State, buf []engine.Move) []engine.Move { return buf }

func (g *guide) Policy(world engine.State, r *engine.Rand) engine.Move {
	w := world.(*kh.State)
	p := g.appraise(w)
	if w.Phase() == kh.Offering || w.Phase() == kh.Answering {
		return lay(p, g.sealed(w, w.Turn(), r))
	}
	return g.model.move(p, w.Money(w.Turn()), r)
}

func (g *guide) Evaluate(world engine.State, _ int, payoffs []float64, _ *engine.Rand) bool {
	w := world.(*kh.State)
	if w.Phase() != kh.Choosing {
		return false
	}
	legacy.KuhhandelOdds(w, g.allMoney, payoffs)
	return true
}

func (g *guide) appraise(w *kh.State) *appraisal {
	g.appraisal.Board = &w.Board
	return &g.appraisal
}

// imagine returns what the other trader lays down, or has laid down, in a world.
func (g *guide) imagine(w *kh.State, r *engine.Rand) kh.Money {
	p := g.appraise(w)
	rival := otherTrader(p, g.me)
	return imagine(p, rival, w.Money(rival), func() kh.Money { return g.sealed(w, rival, r) })
}

// sealed returns what a trader lays down in a world. One that counts money is
// taken to count it right, but never sees the offer.
func (g *guide) sealed(w *kh.State, seat engine.Seat, r *engine.Rand) kh.Money {
	p, own := &g.appraisal, w.Money(seat)
	switch {
	case g.habit == counting || seat == g.me:
		other := w.Money(otherTrader(p, seat))
		return g.tracker.outbid(p, seat, own, []kh.Money{other, other, other, other}, r)
	case g.habit == guessing:
		return own.Cover(r.Below(own.Total() + 1))
	case seat == w.Turn() && w.Phase() == kh.Answering:
		return g.model.sealed(p, seat, own, enoughToBeat(p), r)
	}
	return g.model.sealed(p, seat, own, math.MaxInt, r)
}
