package corgi

import "github.com/bluffsim/bluffsim/engine"

// A State is a position with all its secrets. It holds no pointer, so
// assignment copies it.
type State struct {
	Board
	choices
	cards [engine.MaxSeats]Cards // all that a seat owns
	hands [engine.MaxSeats]Cards
	piles [engine.MaxSeats]Pile
	// headStart is kept off the Board, which every view copies at every move.
	headStart [engine.MaxSeats]uint16
}

// Reset returns to the start of a game.
func (s *State) Reset() {
	s.Board = Board{rules: s.rules, round: 1, bones: s.headStart, live: engine.FirstSeats(int(s.rules.Players))}
	for seat := range s.rules.Players {
		s.cards[seat], s.owned[seat] = s.rules.Deck, uint8(s.rules.Deck.Len())
	}
	s.startRound(0)
}

// CopyFrom makes this state equal to another.
func (s *State) CopyFrom(other engine.State) { *s = *other.(*State) }

// Secrets returns a seat's hand and pile.
func (s *State) Secrets(seat engine.Seat) Secrets { return Secrets{s.hands[seat], s.piles[seat]} }

// Cards returns all the cards that a seat owns.
func (s *State) Cards(seat engine.Seat) Cards { return s.cards[seat] }

// Suppose gives a seat other secrets, with as many cards in hand and on the
// table as before. A search uses it to build the worlds that it believes in.
func (s *State) Suppose(seat engine.Seat, secrets Secrets) {
	s.hands[seat], s.piles[seat] = secrets.Hand, secrets.Pile
	s.cards[seat] = secrets.Hand + secrets.Pile.Cards() + s.flipped[seat].Cards()
	switch {
	case s.phase == Placing && seat == s.turn:
		s.askToPlace(seat)
	case s.phase == Discarding && seat == s.holder:
		s.askToDiscard()
	}
}

// Key hashes the board and one seat's secrets.
func (s *State) Key(seat engine.Seat) uint64 {
	return s.hash(uint64(seat)<<48 | uint64(s.hands[seat])<<32 | uint64(s.piles[seat]))
}

// Play makes a legal move and adds what happened to log, which may be nil.
func (s *State) Play(m engine.Move, log *engine.Log) {
	switch verb, object := split(m); verb {
	case place:
		s.place(Card(object), log)
	case flip:
		s.flip(engine.Seat(object), log)
	case bet:
		s.raise(object, log)
	case pass:
		log.Add(engine.Event{Kind: Passed, Seat: s.turn})
		s.passed |= engine.Only(s.turn)
		s.nextSpeaker()
	case discard:
		s.discard(Card(object), log)
	case poll:
		log.Add(engine.Event{Kind: Polled, Seat: engine.Seat(object)})
		s.askToRaise(engine.Seat(object))
	}
}

// startRound returns all cards to their owners' hands.
func (s *State) startRound(starter engine.Seat) {
	s.hands = s.cards
	clear(s.piles[:])
	clear(s.flipped[:])
	clear(s.height[:])
	clear(s.bids[:])
	s.phase, s.holder, s.lastPlacer, s.buttOwner = Placing, engine.Nobody, engine.Nobody, engine.Nobody
	s.stacked, s.passed, s.onTable, s.bet, s.found = 0, 0, 0, 0, 0
	s.stolen, s.ownFirst = false, false
	s.askToPlace(starter)
}

// askToPlace lets a seat lay a card or, once it has one down, open the betting.
func (s *State) askToPlace(seat engine.Seat) {
	s.turn = seat
	s.offer(place, s.hands[seat].kinds())
	s.offerBets(1, onlyIf(s.height[seat] > 0, s.onTable))
}

func (s *State) place(card Card, log *engine.Log) {
	seat := s.turn
	if s.onTable == 0 {
		log.Add(engine.Event{Kind: engine.RoundBegan, Seat: seat})
	}
	log.Add(engine.Event{Kind: Placed, Seat: seat, HiddenFrom: engine.AllBut(seat), Detail: uint64(card)})
	s.hands[seat] -= One(card)
	s.piles[seat] = s.piles[seat].Push(card)
	s.height[seat]++
	s.onTable++
	s.stacked |= engine.Only(seat)
	s.lastPlacer = seat
	s.askToPlace(s.live.After(seat))
}

func (s *State) raise(n uint8, log *engine.Log) {
	kind := Raised
	if s.phase == Placing {
		kind = Opened
	}
	log.Add(engine.Event{Kind: kind, Seat: s.turn, N: int32(n)})
	s.phase, s.holder, s.bet, s.bids[s.turn] = Bidding, s.turn, n, n
	if s.rules.Raising != FinalPass {
		s.passed = 0
	}
	s.nextSpeaker()
}

// nextSpeaker goes on with the raising, or ends it.
func (s *State) nextSpeaker() {
	switch waiting := s.live &^ s.passed &^ engine.Only(s.holder); {
	case waiting == 0 || s.bet == s.onTable:
		s.phase = Flipping
		s.askToFlip(true)
	case s.rules.Raising == Shuffled:
		s.turn = engine.Chance
		s.offer(poll, uint8(waiting))
	default:
		s.askToRaise(waiting.After(s.turn))
	}
}

func (s *State) askToRaise(seat engine.Seat) {
	s.turn = seat
	s.offer(pass, 1)
	s.offerBets(s.bet+1, s.onTable)
}

// askToFlip lets the holder pick any pile, unless their own comes first and
// still has a card.
func (s *State) askToFlip(ownFirst bool) {
	piles, own := s.stacked, s.stacked&engine.Only(s.holder)
	s.turn, s.ownFirst = s.holder, both(ownFirst, own != 0)
	if s.ownFirst {
		piles = own
	}
	s.offer(flip, uint8(piles))
}

// flip turns over the top card of a pile for the seat that holds the bet.
func (s *State) flip(owner engine.Seat, log *engine.Log) {
	card := s.piles[owner].Top()
	log.Add(engine.Event{Kind: Flipped, Seat: s.holder, Other: owner, N: int32(card)})
	s.piles[owner], s.flipped[owner] = s.piles[owner].Pop(), s.flipped[owner].Push(card)
	s.height[owner]--
	s.onTable--
	s.stacked &^= onlyIf(s.height[owner] == 0, engine.Only(owner))

	ownCat := false
	switch {
	case card == Face:
		if s.found++; s.found == s.bet {
			s.succeed(log)
			return
		}
	case card == Butt:
		s.buttOwner = owner
		s.fail(log)
		return
	case owner == s.holder:
		ownCat = true
	default:
		log.Add(engine.Event{Kind: Stole, Seat: owner, Other: s.holder, N: int32(s.bet)})
		s.holder, s.stolen = owner, true
	}
	if s.onTable == 0 {
		log.Add(engine.Event{Kind: RanOut, Seat: s.holder})
		s.fail(log)
		return
	}
	s.askToFlip(ownCat || s.rules.WholePile && !s.stolen)
}

// succeed pays the holder, and more if they have some catching up to do.
func (s *State) succeed(log *engine.Log) {
	if s.rules.CatchUp > 0 && s.LastAlone(s.holder) {
		log.Add(engine.Event{Kind: CaughtUp, Seat: s.holder, N: int32(s.rules.CatchUp)})
		s.bones[s.holder] += s.rules.CatchUp
	}
	s.bones[s.holder] += uint16(s.rules.Reward(int(s.bet)))
	log.Add(engine.Event{Kind: engine.Scored, Seat: s.holder, N: int32(s.bones[s.holder]), Detail: uint64(s.bet)})
	s.endRound()
}

// fail costs the holder the fine and, unless the rules spare them, a card.
func (s *State) fail(log *engine.Log) {
	if fine := min(s.rules.Fine, s.bones[s.holder]); fine > 0 {
		s.bones[s.holder] -= fine
		log.Add(engine.Event{Kind: Fined, Seat: s.holder, N: int32(fine)})
		log.Add(engine.Event{Kind: engine.Scored, Seat: s.holder, N: int32(s.bones[s.holder])})
	}
	if s.owned[s.holder] <= s.rules.Keep {
		log.Add(engine.Event{Kind: Spared, Seat: s.holder})
		s.endRound()
		return
	}
	s.askToDiscard()
}

// askToDiscard has chance pick evenly among the holder's cards, unless the
// rules let them choose.
func (s *State) askToDiscard() {
	cards := s.cards[s.holder]
	s.phase, s.turn = Discarding, s.holder
	s.offer(discard, cards.kinds())
	if !s.rules.ChooseDiscard || s.buttOwner != s.holder {
		s.turn = engine.Chance
		s.listEveryCopy(cards)
	}
}

func (s *State) discard(card Card, log *engine.Log) {
	seat := s.holder
	log.Add(engine.Event{Kind: Discarded, Seat: seat, HiddenFrom: engine.AllBut(seat), Detail: uint64(card)})
	s.cards[seat] -= One(card)
	if s.owned[seat]--; s.owned[seat] == 0 {
		log.Add(engine.Event{Kind: engine.KnockedOut, Seat: seat})
		s.live &^= engine.Only(seat)
	}
	s.endRound()
}

// endRound clears the table for the next round, or ends the game.
func (s *State) endRound() {
	holder := s.holder
	s.startRound(s.nextStarter())
	if s.endingAfter(holder) != notOver {
		s.phase, s.turn, s.holder, s.choices = Over, engine.Nobody, holder, choices{}
		return
	}
	s.round++
}

func (s *State) nextStarter() engine.Seat {
	seat := s.lastPlacer
	if s.rules.BettorStarts {
		seat = s.holder
		if !s.live.Has(seat) && s.buttOwner != engine.Nobody && s.live.Has(s.buttOwner) {
			seat = s.buttOwner
		}
	}
	if s.live.Has(seat) {
		return seat
	}
	return s.live.After(seat)
}
