package corgi

import (
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

const (
	// Before any card is shown, the liking for each kind counts as so many flips.
	likesFace = 5.0
	likesButt = 6.0
	likesCat  = 3.0
	// A bet by its owner makes a butt on top this much less likely.
	vouchedButt = 0.8
)

// A pileGuess is a scripted player's idea of a rival's pile: a draw from the
// cards that the rival is expected to own and has not shown in this round,
// leaning to the kinds that its pile has turned up so far.
type pileGuess struct {
	unseen [3]float64 // by kind of card
	liking [3]float64 // how readily the rival lays one card of that kind
	height int
	// vouched says that the owner has bet on the top card, which makes a butt less likely.
	vouched bool
}

type guesses [engine.MaxSeats]pileGuess

func guess(v *corgi.View) (piles guesses) {
	// Own flips are left out: a seat that bets has mostly made sure of a face.
	var turnedUp [engine.MaxSeats][4]int32
	for _, e := range v.Seen() {
		if e.Kind == corgi.Flipped && e.Seat != e.Other {
			turnedUp[e.Other][e.N]++
		}
	}
	deck := v.Rules().Deck
	for seat := range engine.Seat(v.Rules().Players) {
		if seat == v.Seat() || v.Height(seat) == 0 {
			continue
		}
		p, shown := &piles[seat], v.Flipped(seat).Cards()
		p.height, p.vouched = v.Height(seat), v.BetOf(seat) > 0 && shown == 0
		p.liking = [3]float64{likesFace, likesButt, likesCat}
		for card := range p.liking {
			p.liking[card] += float64(int(turnedUp[seat][card])*deck.Len()) / float64(max(deck.Count(corgi.Card(card)), 1))
		}
		for _, h := range v.Holdings(seat) {
			for card := range p.unseen {
				p.unseen[card] += float64(h.Chance * float64((h.Cards - shown).Count(corgi.Card(card))))
			}
		}
	}
	return piles
}

// next returns the chance of each kind of card on top.
func (p *pileGuess) next() [3]float64 {
	faces := float64(p.unseen[corgi.Face] * p.liking[corgi.Face])
	butts := float64(p.unseen[corgi.Butt] * p.liking[corgi.Butt])
	cats := float64(p.unseen[corgi.Cat] * p.liking[corgi.Cat])
	if p.vouched {
		butts = float64(butts * vouchedButt)
	}
	all := faces + butts + cats
	if all == 0 {
		return [3]float64{corgi.Butt: 1}
	}
	return [3]float64{faces / all, butts / all, cats / all}
}

// flipFace returns the chances for the top card, and goes on as if it was a face.
func (p *pileGuess) flipFace() [3]float64 {
	odds := p.next()
	p.unseen[corgi.Face] = max(p.unseen[corgi.Face]-1, 0)
	p.height--
	p.vouched = false
	return odds
}

// safest returns the rivals whose top card is the best to flip, if any has one.
func (g *guesses) safest(v *corgi.View) (seats engine.SeatSet) {
	const equal = 1e-9 // chances that differ only by rounding
	best := -2.0
	for seat := range engine.Seat(v.Rules().Players) {
		if g[seat].height == 0 {
			continue
		}
		odds := g[seat].next()
		switch safety := odds[corgi.Face] - odds[corgi.Butt]; {
		case safety > best+equal:
			best, seats = safety, engine.Only(seat)
		case safety > best-equal:
			seats |= engine.Only(seat)
		}
	}
	return seats
}

// best returns the first of the safest piles clockwise from the viewer, so that
// no seat number is special.
func (g *guesses) best(v *corgi.View) (engine.Seat, bool) {
	seats := g.safest(v)
	if seats == 0 {
		return 0, false
	}
	return seats.After(v.Seat()), true
}
