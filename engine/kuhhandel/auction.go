package kuhhandel

import "github.com/bluffsim/bluffsim/engine"

// draw turns up the card to be auctioned. A donkey first pays every seat.
func (s *State) draw(a Animal, log *engine.Log) {
	log.Add(engine.Event{Kind: drawEvent, Seat: s.active, Detail: uint64(a)})
	if a == Donkey {
		card := s.rules.donkeys[setSize-s.deck.Count(Donkey)].Times(1)
		log.Add(engine.Event{Kind: donkeyEvent, Seat: s.active, Detail: uint64(card)})
		s.payEveryone(card)
	}
	s.animal = a
	s.deck -= a.times(1)
	s.deckSize--
	s.openBidding(log)
}

func (s *State) openBidding(log *engine.Log) {
	s.bid, s.rival, s.passed = 0, engine.Nobody, 0
	s.askAfter(s.active, log)
}

func (s *State) pass(log *engine.Log) {
	log.Add(engine.Event{Kind: passEvent, Seat: s.turn})
	s.passed |= engine.Only(s.turn)
	s.askAfter(s.turn, log)
}

func (s *State) raise(bid int32, log *engine.Log) {
	log.Add(engine.Event{Kind: bidEvent, Seat: s.turn, N: bid})
	s.bid, s.rival = bid, s.turn
	if !s.rules.finalPass {
		s.passed = 0
	}
	s.askAfter(s.turn, log)
}

// askAfter gives the word to the next bidder clockwise, or ends the bidding.
func (s *State) askAfter(last engine.Seat, log *engine.Log) {
	waiting := s.Bidders() &^ s.passed
	if s.bid > 0 {
		waiting &= engine.AllBut(s.rival)
	}
	switch {
	case s.bid > 0 && (waiting == 0 || s.bid == s.supply):
		s.phase, s.turn = Selling, s.active
	case waiting != 0:
		s.phase, s.turn = Bidding, waiting.After(last)
	default:
		s.take(s.active, 0, log)
	}
}

// sell takes the top bid. A bidder who cannot pay shows their money, and the
// bidding starts again without them.
func (s *State) sell(log *engine.Log) {
	log.Add(engine.Event{Kind: sellEvent, Seat: s.active, Other: s.rival, N: s.bid})
	if s.money[s.rival].Total() >= s.TopBid() {
		s.purchase(s.rival, s.active, log)
		return
	}
	log.Add(engine.Event{Kind: showEvent, Seat: s.rival, N: s.bid, Detail: uint64(s.money[s.rival])})
	s.excluded |= engine.Only(s.rival)
	s.openBidding(log)
}

func (s *State) purchase(buyer, seller engine.Seat, log *engine.Log) {
	cards := s.money[buyer].Cover(s.TopBid())
	log.Add(engine.Event{Kind: payEvent, Seat: buyer, Other: seller, N: s.bid, Detail: uint64(cards)})
	s.hand(buyer, seller, cards)
	s.take(buyer, cards.Total(), log)
}

func (s *State) take(seat engine.Seat, paid int, log *engine.Log) {
	log.Add(engine.Event{Kind: takeEvent, Seat: seat, N: int32(paid), Detail: uint64(s.animal)})
	s.collect(seat, 1, log)
}
