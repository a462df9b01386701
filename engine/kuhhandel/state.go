package kuhhandel

import "github.com/bluffsim/bluffsim/engine"

// A State is a position with its secrets. An agent meets one only as a world
// that [View.Sample] made up.
type State struct {
	Board
	money purses
	offer Money // stays in the challenger's purse until the trade is settled
}

// purses holds the money of every seat.
type purses [maxSeats]Money

func (p *purses) move(from, to engine.Seat, cards Money) {
	p[from] -= cards
	p[to] += cards
}

// Money returns a seat's money, its offer included.
func (s *State) Money(seat engine.Seat) Money { return s.money[seat] }

// Suppose changes the offer that lies face down for as many other cards of the
// challenger's, so that an agent can put its own guess into a sampled world. It
// reports whether the cards could be that offer.
func (s *State) Suppose(cards Money) bool {
	fits := s.money[s.active].Has(cards) && cards.Len() == s.Offered()
	if fits {
		s.offer = cards
	}
	return fits
}

// Reset returns to the start of a game.
func (s *State) Reset() {
	*s = State{Board: Board{
		rules:    s.rules,
		deck:     setSize * oneOfEachFrom(s.rules.firstAnimal()),
		deckSize: setSize * uint8(s.rules.animals),
		rival:    engine.Nobody,
	}}
	for seat := range s.rules.players {
		s.give(seat, s.rules.start+s.rules.headStart[seat])
	}
}

// CopyFrom makes this state equal to another.
func (s *State) CopyFrom(other engine.State) { *s = *other.(*State) }

// Play makes a legal move.
func (s *State) Play(m engine.Move, log *engine.Log) {
	if !s.started {
		s.started = true
		log.Add(engine.Event{Kind: engine.RoundBegan, Seat: s.active})
	}
	switch verbOf(m) {
	case auctionVerb:
		log.Add(engine.Event{Kind: auctionEvent, Seat: s.active})
		s.phase, s.turn = Drawing, engine.Chance
	case drawVerb:
		s.draw(animalOf(m), log)
	case passVerb:
		s.pass(log)
	case bidVerb:
		s.raise(int32(argOf(m)), log)
	case sellVerb:
		s.sell(log)
	case buyVerb:
		log.Add(engine.Event{Kind: buyEvent, Seat: s.active, Other: s.rival, N: s.bid})
		s.purchase(s.active, s.rival, log)
	case tradeVerb:
		s.challenge(seatOf(m), animalOf(m), log)
	case offerVerb:
		s.layDown(Money(argOf(m)), log)
	case acceptVerb:
		s.accept(log)
	case counterVerb:
		s.counter(Money(argOf(m)), log)
	}
}

func (s *State) payEveryone(cards Money) {
	for seat := range s.rules.players {
		s.give(seat, cards)
	}
}

// give pays a seat from the bank.
func (s *State) give(seat int, cards Money) {
	s.money[seat] += cards
	s.cards[seat] += uint16(cards.Len())
	s.supply += int32(cards.Total())
}

func (s *State) hand(from, to engine.Seat, cards Money) {
	s.money.move(from, to, cards)
	s.cards[from] -= uint16(cards.Len())
	s.cards[to] += uint16(cards.Len())
}

// collect gives a seat n cards of the animal at stake, and so ends the turn.
func (s *State) collect(seat engine.Seat, n int, log *engine.Log) {
	s.herds[seat] += s.animal.times(n)
	if s.Holds(seat, s.animal) == setSize {
		log.Add(engine.Event{Kind: engine.Scored, Seat: seat, N: int32(s.Score(seat)), Detail: uint64(s.animal)})
	}
	s.rival, s.animal, s.bid, s.passed, s.excluded = engine.Nobody, 0, 0, 0, 0
	s.offer, s.offered, s.tied = 0, 0, false

	able := s.rules.seats
	if s.deckSize == 0 {
		for seat, h := range s.herds {
			if h.partial() == 0 {
				able &= engine.AllBut(engine.Seat(seat))
			}
		}
	}
	if able == 0 {
		s.phase, s.turn = Over, engine.Nobody
		return
	}
	s.active = able.After(s.active)
	s.phase, s.turn = Choosing, s.active
	log.Add(engine.Event{Kind: engine.RoundBegan, Seat: s.active})
}

// Result returns the seats with the highest score, and the ending.
func (s *State) Result() (winners engine.SeatSet, ending int) {
	if s.phase != Over {
		return 0, 0
	}
	best := 0
	for seat := range engine.Seat(s.rules.players) {
		switch score := s.Score(seat); {
		case score > best:
			best, winners = score, engine.Only(seat)
		case score == best:
			winners |= engine.Only(seat)
		}
	}
	if s.limited {
		return winners, endingSwapLimit
	}
	return winners, endingSets
}

// Key hashes the board and the seat's own money and offer.
func (s *State) Key(seat engine.Seat) uint64 {
	key := uint64(s.bid)
	for _, small := range [...]uint8{uint8(s.phase), uint8(s.turn), uint8(s.active), uint8(s.rival), uint8(s.animal)} {
		key = key<<4 | uint64(small&15)
	}
	key = key<<16 | uint64(s.passed)<<8 | uint64(s.excluded)
	if s.tied {
		key |= 1 << 7
	}
	key = engine.Mix(key, uint64(s.money[seat]))
	if seat == s.active {
		key = engine.Mix(key, uint64(s.offer))
	}
	// The counts are folded with a bare multiplication, as a search asks often.
	counts := uint64(s.offered)
	const odd = 0x9e3779b97f4a7c15
	for i, h := range s.herds {
		counts = (counts^counts>>32)*odd + uint64(h)<<16 + uint64(s.cards[i])
	}
	for _, n := range s.swaps {
		counts = counts*odd + uint64(n)
	}
	return engine.Mix(key, counts)
}
