package kuhhandel

import "github.com/bluffsim/bluffsim/engine"

func (s *State) challenge(defender engine.Seat, a Animal, log *engine.Log) {
	s.phase, s.rival, s.animal = Offering, defender, a
	log.Add(engine.Event{Kind: tradeEvent, Seat: s.active, Other: defender, N: int32(s.pairStake()), Detail: uint64(a)})
}

// pairStake is one card, or two when both traders hold exactly two.
func (b *Board) pairStake() int {
	if b.Holds(b.active, b.animal) == 2 && b.Holds(b.rival, b.animal) == 2 {
		return 2
	}
	return 1
}

func (s *State) layDown(offer Money, log *engine.Log) {
	log.Add(faceDown(offerEvent, s.active, s.rival, offer, engine.Only(s.active)))
	s.offer, s.offered = offer, uint16(offer.Len())
	s.phase, s.turn = Answering, s.rival
}

func (s *State) accept(log *engine.Log) {
	log.Add(faceDown(acceptEvent, s.rival, s.active, s.offer, s.traders()))
	s.hand(s.active, s.rival, s.offer)
	s.win(s.active, s.rival, log)
}

// counter swaps the offers, and the higher takes the stake. Equal offers go
// back, and the second time the challenger takes the stake.
func (s *State) counter(counter Money, log *engine.Log) {
	challenger, defender := s.active, s.rival
	log.Add(faceDown(counterEvent, defender, challenger, counter, s.traders()))
	log.Add(faceDown(revealEvent, challenger, defender, s.offer, s.traders()))
	lead := s.offer.Total() - counter.Total()
	if lead != 0 {
		s.hand(challenger, defender, s.offer)
		s.hand(defender, challenger, counter)
	}
	switch {
	case lead > 0:
		s.win(challenger, defender, log)
	case lead < 0:
		s.win(defender, challenger, log)
	case s.tied:
		log.Add(engine.Event{Kind: tieEvent, Seat: challenger, Other: defender, N: 2})
		s.win(challenger, defender, log)
	default:
		log.Add(engine.Event{Kind: tieEvent, Seat: challenger, Other: defender, N: 1})
		s.offer, s.offered, s.tied = 0, 0, true
		s.phase, s.turn = Offering, challenger
	}
}

func (s *State) win(winner, loser engine.Seat, log *engine.Log) {
	a := s.animal
	stake := s.stake(winner, loser, a)
	if s.Holds(winner, a) == 1 && s.Holds(loser, a) == 2 {
		s.swaps[a]++
		if stake == 2 {
			s.limited = true
			log.Add(engine.Event{Kind: limitEvent, Seat: winner, Other: loser, Detail: uint64(a)})
		}
	}
	log.Add(engine.Event{Kind: winEvent, Seat: winner, Other: loser, N: int32(stake), Detail: uint64(a)})
	s.herds[loser] -= a.times(stake)
	s.collect(winner, stake, log)
}

func (s *State) traders() engine.SeatSet { return engine.Only(s.active) | engine.Only(s.rival) }

// faceDown is an event about money cards that all can count and some can see.
func faceDown(kind engine.Kind, seat, other engine.Seat, cards Money, seenBy engine.SeatSet) engine.Event {
	return engine.Event{Kind: kind, Seat: seat, Other: other, HiddenFrom: ^seenBy, N: int32(cards.Len()), Detail: uint64(cards)}
}
