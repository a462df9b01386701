package legacy

import (
	"math"

	"github.com/bluffsim/bluffsim/engine"
	kh "github.com/bluffsim/bluffsim/engine/kuhhandel"
	"github.com/bluffsim/bluffsim/internal/portable"
)

// A claim is how strongly a seat is placed to get a set. It grows with the
// seat's money, counted in average seats' worth.
type claim struct{ base, perMoney float64 }

func (c claim) with(money float64) float64 { return c.base + float64(c.perMoney*money) }

// The numbers in this file were fitted by maximum likelihood to the winners of
// 10,000 games between four trackers of different parameters.
var (
	// By cards held, with a full deck and with an empty one.
	earlyClaims = [4]claim{1: {0.79, 0.03}, 2: {0.98, 0.07}, 3: {3.0, 0.72}}
	lateClaims  = [4]claim{1: {1.0, 0.39}, 2: {1.29, 1.38}, 3: {1.42, 2.43}}
	deckClaim   = claim{0.064, 0.145} // for each card yet to be drawn
)

// allMoney returns what the money in play is worth once every donkey has paid.
func allMoney(g *engine.Game) int {
	sum := g.NewState().(*kh.State).Supply()
	for _, rule := range []string{"donkey.1", "donkey.2", "donkey.3", "donkey.4"} {
		sum += g.Players * g.Rules.Int(rule)
	}
	return sum
}

// kuhhandelOdds estimates each seat's chance of winning, between two turns. It shares
// every open set out by the seats' claims, multiplies out the scores, and lets a
// lead count for less the more is still open.
func kuhhandelOdds(s *kh.State, allMoney int, odds []float64) {
	var seats [engine.MaxSeats]struct {
		herd            kh.Herd
		claims          [4]float64
		perDraw         float64
		sets, sum, luck float64
	}
	table, early := seats[:len(odds)], float64(s.DeckSize())/float64(4*s.Animals())
	for i := range table {
		t, seat := &table[i], engine.Seat(i)
		money := float64(s.Money(seat).Total()*len(table)+allMoney-s.Supply()+1) / float64(allMoney+1)
		t.herd, t.perDraw = s.Herd(seat), deckClaim.with(money)
		for held := 1; held < 4; held++ {
			t.claims[held] = float64(early*earlyClaims[held].with(money)) + float64((1-early)*lateClaims[held].with(money))
		}
	}

	all, openSets, openSum := 1.0, 0.0, 0.0
	for a := kh.NumAnimals - kh.Animal(s.Animals()); a < kh.NumAnimals; a++ {
		var claims [engine.MaxSeats]float64
		worth, undrawn, total := float64(s.Worth(a)), float64(s.Deck().Count(a)), 0.0
		all += worth
		for i := range table {
			t := &table[i]
			if held := t.herd.Count(a); held == 4 {
				t.sets, t.sum = t.sets+1, t.sum+worth
			} else {
				claims[i] = t.claims[held] + float64(undrawn*t.perDraw)
				total += claims[i]
			}
		}
		if total == 0 {
			continue
		}
		openSets, openSum = openSets+1, openSum+worth
		for i := range table {
			t, share := &table[i], claims[i]/total
			t.sets += share
			t.sum += float64(share * worth)
			t.luck += float64(share * (1 - share) * worth) // a set that comes raises both factors at once
		}
	}

	doubt := 0.018 + float64(0.035*math.Sqrt(openSets)) + 0.113*openSum/all + float64(0.024*early)
	total := 0.0
	for i, t := range table {
		score := float64(t.sets*t.sum) + float64(4.9*t.luck)
		odds[i] = portable.Exp(math.Sqrt(score/all) / doubt)
		total += odds[i]
	}
	for i := range odds {
		odds[i] /= total
	}
}
