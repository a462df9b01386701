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
	top    [3]float64 // the chance that it is on top
	height int
}

// guesses holds a guess for each seat. The viewer's own has no height.
type guesses []pileGuess

func (g guesses) update(v *corgi.View) {
	for i := range g {
		p, seat := &g[i], engine.Seat(i)
		if p.height = v.Height(seat); seat == v.Seat() || p.height == 0 {
			p.height = 0
			continue
		}
		// Its own flips do not count: a seat that bets has mostly made sure of a face.
		deck := v.Rules().Deck
		p.liking = [3]float64{likesFace, likesButt, likesCat}
		for card, n := range v.TurnedUp(seat) {
			p.liking[card] += float64(n*deck.Len()) / float64(max(deck.Count(corgi.Card(card)), 1))
		}
		var faces, butts, cats float64
		shown := v.Flipped(seat).Cards()
		for _, h := range v.Holdings(seat) {
			rest := h.Cards - shown
			faces += float64(h.Chance * float64(rest.Count(corgi.Face)))
			butts += float64(h.Chance * float64(rest.Count(corgi.Butt)))
			cats += float64(h.Chance * float64(rest.Count(corgi.Cat)))
		}
		p.unseen[corgi.Face], p.unseen[corgi.Butt], p.unseen[corgi.Cat] = faces, butts, cats
		if v.BetOf(seat) > 0 && shown == 0 {
			p.guessTop(vouchedButt)
		} else {
			p.guessTop(1)
		}
	}
}

// guessTop works out the chances for the top card, with a weight on the butt's.
func (p *pileGuess) guessTop(suspicion float64) {
	faces := float64(p.unseen[corgi.Face] * p.liking[corgi.Face])
	butts := float64(p.unseen[corgi.Butt] * p.liking[corgi.Butt] * suspicion)
	cats := float64(p.unseen[corgi.Cat] * p.liking[corgi.Cat])
	all := faces + butts + cats
	if all == 0 {
		butts, all = 1, 1
	}
	p.top[corgi.Face], p.top[corgi.Butt], p.top[corgi.Cat] = faces/all, butts/all, cats/all
}

// dropFace goes on as if the top card was a face.
func (p *pileGuess) dropFace() {
	if p.height--; p.height > 0 {
		p.unseen[corgi.Face] = max(p.unseen[corgi.Face]-1, 0)
		p.guessTop(1)
	}
}

// safest returns the rivals whose top card is the best to flip, if any has one.
func (g guesses) safest() (seats engine.SeatSet) {
	const equal = 1e-9 // chances that differ only by rounding
	best := -2.0
	for seat := range g {
		switch safety := g[seat].top[corgi.Face] - g[seat].top[corgi.Butt]; {
		case g[seat].height == 0:
		case safety > best+equal:
			best, seats = safety, engine.Only(engine.Seat(seat))
		case safety > best-equal:
			seats |= engine.Only(engine.Seat(seat))
		}
	}
	return seats
}
