package kuhhandel

import (
	"math/bits"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/internal/feature"
)

func (*rules) Description() *engine.Description { return &theLayout().Description }

func (*rules) Observe(view engine.View, o *engine.Observation) {
	v := view.(*View)
	w := observer{at: theLayout(), Board: &v.Board, seat: v.Seat(), own: v.money, o: o}
	l := v.books()
	for seat := range engine.Seat(v.Players()) {
		guesses := len(l.guesses)
		if l.circle[seat].Len() == 1 { // its cards are known, so all guesses agree
			guesses = 1
		}
		for i := range guesses {
			w.consider(seat, l.guesses[i].now[seat])
		}
	}
	w.observe()
}

// ObserveForgetting is Observe for a person who has lost track of which rival has
// which money.
func (*rules) ObserveForgetting(view engine.View, o *engine.Observation) {
	v := view.(*View)
	w := observer{at: theLayout(), Board: &v.Board, seat: v.Seat(), own: v.money, o: o}
	w.consider(w.seat, v.money)
	purses := &v.books().guesses[0].now
	for i := 1; i < v.Players(); i++ {
		for j := 1; j < v.Players(); j++ {
			w.consider(w.seatAfter(i), purses[w.seatAfter(j)])
		}
	}
	w.observe()
}

// ObserveWorld lets the mover know the money of the imagined world. That is more
// than it could, but little more, since most payments are public.
func (*rules) ObserveWorld(_ engine.View, world engine.State, _ []engine.Event, o *engine.Observation) {
	s := world.(*State)
	w := observer{at: theLayout(), Board: &s.Board, seat: s.turn, own: s.mover(), o: o}
	for seat := range engine.Seat(s.Players()) {
		w.consider(seat, s.money[seat])
	}
	w.observe()
}

func (*rules) Reveal(state engine.State, seat engine.Seat, buf []engine.Entry) []engine.Entry {
	if s := state.(*State); s.phase == Answering && seat != s.active && s.offered > 0 {
		for i, total := range secretTotals {
			buf = feature.Secret(buf, i, s.offer.Total() >= total)
		}
	}
	return buf
}

// An observer writes one observation.
type observer struct {
	*Board
	at   *layout
	seat engine.Seat
	own  Money
	o    *engine.Observation

	cash     [maxSeats]span
	offer    [3]span // the face-down offer, were it the lowest, average or highest cards
	prospect [maxSeats]float32
}

// A span sums up equally likely guesses at an amount.
type span struct{ n, sum, least, most int }

func (s *span) add(x int) {
	if s.n == 0 {
		s.least = x
	}
	*s = span{s.n + 1, s.sum + x, min(s.least, x), max(s.most, x)}
}

func (s *span) mean() int { return s.sum / s.n }

// consider takes in one guess at a seat's money.
func (w *observer) consider(seat engine.Seat, cards Money) {
	w.cash[seat].add(cards.Total())
	if w.phase == Answering && seat == w.active {
		n := min(w.Offered(), cards.Len())
		w.offer[0].add(cards.Lowest(n).Total())
		w.offer[1].add(cards.Total() * n / max(cards.Len(), 1))
		w.offer[2].add(cards.highest(n).Total())
	}
}

func (w *observer) observe() {
	w.o.Clear()
	w.table()
	if w.hasLot() {
		w.lot()
	}
	for c := range NumCards {
		w.at.money[c].Positive(w.o, w.own.Count(c))
	}
	for seat := range engine.Seat(w.Players()) {
		w.prospect[seat] = w.prospectOf(seat)
	}
	for i := range w.Players() {
		at, seat := &w.at.seats[i], w.seatAfter(i)
		w.standing(&at.seatLayout, seat)
		feature.Flag(w.o, at.active, seat == w.active)
		feature.Flag(w.o, at.rival, seat == w.rival)
		feature.Flag(w.o, at.passed, w.passed.Has(seat))
		feature.Flag(w.o, at.excluded, w.excluded.Has(seat))
		for left := w.herds[seat].partial() | w.herds[seat].complete(); left != 0; left &= left - 1 {
			w.o.Set(at.herd[left.first()]+w.Holds(seat, left.first())-1, 1)
		}
	}
	if partner := w.partner(); partner != engine.Nobody {
		w.standing(&w.at.partner, partner)
		w.at.cashRatio.Set(w.o, ratio(w.cash[partner].mean(), w.own.Total()))
	}
	if w.turn == w.seat {
		w.slots()
	}
}

func (w *observer) seatAfter(places int) engine.Seat {
	return engine.Seat((int(w.seat) + places) % w.Players())
}

func (w *observer) hasLot() bool { return w.phase >= Bidding && w.phase <= Answering }

// partner returns the seat that the observer would pay, or be paid by.
func (w *observer) partner() engine.Seat {
	if w.seat == w.active {
		return w.rival
	}
	return w.active
}

// ratio divides two amounts of money, of which either may be 0.
func ratio(a, b int) float32 { return float32(a+1) / float32(b+1) }

func (w *observer) table() {
	at, o := w.at, w.o
	feature.Flag(o, at.finalPass, w.rules.finalPass)
	feature.Flag(o, at.noOverbid, w.rules.noOverbid)
	o.Set(at.players+w.Players()-3, 1)
	o.Set(at.phase+int(w.phase), 1)
	o.Set(at.donkeysLeft+w.deck.Count(Donkey), 1)
	at.deckSize.Count(o, w.DeckSize())
	at.supply.Count(o, w.Supply()/w.Players())
	open := w.Animals()
	for _, herd := range w.herds {
		open -= bits.OnesCount64(uint64(herd.complete()))
	}
	at.openSets.Count(o, open)
	for a := w.rules.firstAnimal(); a < NumAnimals; a++ {
		o.Set(at.animals[a].worth, feature.Part(w.Worth(a)-usualWorth[a], 1000))
		o.Set(at.animals[a].inDeck, feature.Part(w.deck.Count(a), setSize))
	}
}

func (w *observer) lot() {
	at, o, a, cash := w.at, w.o, w.animal, w.own.Total()
	o.Set(at.animal+int(a), 1)
	o.Set(at.inDeck+w.deck.Count(a), 1)
	holders := 0
	for _, herd := range w.herds {
		holders += min(herd.Count(a), 1)
	}
	o.Set(at.holders+holders, 1)
	at.worth.Count(o, w.Worth(a))

	if w.phase >= Offering {
		feature.Flag(o, at.tied, w.tied)
		at.swapsLeft.Count(o, w.rules.swapLimit-w.Swaps(a))
		if w.phase == Answering {
			at.offered.Count(o, w.Offered())
			for i := range at.offer {
				at.offer[i].Count(o, w.offer[i].mean())
			}
		}
		return
	}
	price := w.TopBid()
	if price > 0 {
		at.topBid.Count(o, price)
		at.bidOfCash.Set(o, ratio(price, cash))
		at.bidOfTheirs.Set(o, ratio(price, w.cash[w.rival].mean()))
	}
	if w.phase == Bidding {
		price += 10
	}
	if price > cash {
		o.Set(at.cannotPay, 1)
		return
	}
	paid := w.own.Cover(price).Total()
	o.Set(at.overpay, feature.Part(paid-price, 200))
	o.Set(at.nextBid, feature.Part(paid, cash))
}

// prospectOf returns what a seat would score if it completed each set with a
// chance of a quarter for each card that it holds.
func (w *observer) prospectOf(seat engine.Seat) float32 {
	worth, cards := 0, 0
	for a := range NumAnimals {
		worth += w.Holds(seat, a) * w.Worth(a)
		cards += w.Holds(seat, a)
	}
	return float32(worth*cards) / (setSize * setSize)
}

// standing describes a seat's money and score, and what the lot means to it.
func (w *observer) standing(at *seatLayout, seat engine.Seat) {
	o, cash := w.o, &w.cash[seat]
	at.cash.Count(o, cash.mean())
	at.cards.Count(o, w.MoneyCards(seat))
	o.Set(at.share, feature.Part(cash.mean(), max(w.Supply(), 1)))
	o.Set(at.doubt, feature.Part(cash.most-cash.least, 1000))
	score, sets := w.Score(seat), bits.OnesCount64(uint64(w.herds[seat].complete()))
	at.score.Positive(o, score)
	at.prospect.Set(o, w.prospect[seat])
	if sets > 0 {
		o.Set(at.sets+min(sets, 5)-1, 1)
	}
	o.Set(at.lead, feature.Part(int(w.prospect[seat]-w.prospect[w.seat]), 3000))
	if w.hasLot() {
		o.Set(at.holds+w.Holds(seat, w.animal), 1)
		o.Set(at.gain, feature.Part(score/max(sets, 1)+w.Worth(w.animal)*(sets+1), 5000))
	}
}
