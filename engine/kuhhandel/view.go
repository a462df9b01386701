package kuhhandel

import "github.com/bluffsim/bluffsim/engine"

// A View is what one seat knows.
type View struct {
	engine.Memory
	Board
	money  Money
	offer  Money // the seat's own, while it lies face down
	ledger ledger
}

// Update copies from s what the seat may know.
func (v *View) Update(s engine.State, seen []engine.Event, from int) {
	truth, seat := s.(*State), v.Seat()
	v.Memory, v.Board = engine.Remember(seat, seen), truth.Board
	v.money, v.offer = truth.money[seat], 0
	if seat == truth.active {
		v.offer = truth.offer
	}
	if from == 0 {
		v.ledger.opened = false
	}
}

// Money returns the seat's own money, its offer included.
func (v *View) Money() Money { return v.money }

// books returns the ledger, brought up to date. Only those who ask pay for it.
func (v *View) books() *ledger {
	v.ledger.read(v.rules, v.Seen())
	return &v.ledger
}

// Known returns money cards that a seat is certain to hold. While every
// transfer has been seen, that is all of them.
func (v *View) Known(seat engine.Seat) Money { return v.books().sure[seat] }

// Guesses appends to buf some equally likely guesses at a seat's money. They
// follow from what was seen alone, and are cheaper than as many samples.
func (v *View) Guesses(seat engine.Seat, buf []Money) []Money {
	l := v.books()
	for i := range l.guesses {
		buf = append(buf, l.guesses[i].now[seat])
	}
	return buf
}

// Sample makes world a random state that agrees with the view. It conserves
// each kind of money card, matches each seat's number of cards and its Known
// cards, and is the truth while every transfer has been seen. Unseen offers
// are drawn blind, subject to who won and to what was seen afterwards.
// That is approximate: a guess that cannot be mended may contradict an early
// trade. Of the 6,000 samples in the test SeldomImpossible, none does.
func (v *View) Sample(world engine.State, r *engine.Rand) {
	w := world.(*State)
	w.Board, w.money, w.offer = v.Board, v.books().sample(r), v.offer
	if v.phase == Answering && v.active != v.Seat() {
		w.offer = w.money[v.active].pick(v.Offered(), r)
	}
}
