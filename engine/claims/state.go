package claims

import "github.com/bluffsim/bluffsim/engine"

// A position is the table as far as someone knows it: wholly in a state, and
// with the secrets of others blanked out in a view.
type position struct {
	rules   rules
	cards   [deckSize]Animal // seat 1's stack from the top, then seat 2's
	shown   [deckSize]bool   // which of them everyone knows
	rest    [NumAnimals]int8 // how many of each animal are not among the cards
	dealt   int
	settled int    // claims that have been answered
	claim   Animal // the one that awaits its answer, or none
	scores  [maxSeats]int8
}

func (p *position) dealing() bool { return p.dealt < p.rules.inPlay() }

func (p *position) over() bool { return p.settled == p.rules.inPlay() }

// claimer returns the seat whose card is up.
func (p *position) claimer() engine.Seat { return engine.Seat(p.settled % p.rules.players) }

// answerer returns the seat after the claimer.
func (p *position) answerer() engine.Seat { return engine.Seat((p.settled + 1) % p.rules.players) }

// top returns the place in cards of the claimer's top card.
func (p *position) top() int { return int(p.claimer())*p.rules.hand + p.settled/p.rules.players }

// Top returns the claimer's top card. In a view, only the claimer knows it.
func (p *position) Top() Animal { return p.cards[p.top()] }

// Claim returns the claim that awaits an answer, if there is one.
func (p *position) Claim() (a Animal, ok bool) { return p.claim, p.claim != none }

// Score returns a seat's score.
func (p *position) Score(seat engine.Seat) int { return int(p.scores[seat]) }

// NumMoves counts the legal moves, or during the deal the cards in the deck.
func (p *position) NumMoves() int {
	switch {
	case p.dealing():
		return deckSize - p.dealt
	case p.over():
		return 0
	case p.claim == none:
		return NumAnimals
	}
	return 2
}

// MoveAt returns one of the moves that NumMoves counts.
func (p *position) MoveAt(i int) engine.Move {
	switch {
	case p.dealing():
		return deal(p.restAt(i))
	case p.claim == none:
		return Claim(Animal(i))
	}
	return Accept + engine.Move(i)
}

// restAt returns card i of the rest, sorted by animal.
func (p *position) restAt(i int) Animal {
	a := Animal(0)
	for ; i >= int(p.rest[a]); a++ {
		i -= int(p.rest[a])
	}
	return a
}

// Allows reports whether m is legal.
func (p *position) Allows(m engine.Move) bool {
	switch {
	case p.dealing():
		return m >= firstDeal && m < firstDeal+NumAnimals && p.rest[m-firstDeal] > 0
	case p.over():
		return false
	case p.claim == none:
		return m >= firstClaim && m < firstDeal
	}
	return m == Accept || m == Challenge
}

// Menu appends the legal moves to buf.
func (p *position) Menu(buf []engine.Move) []engine.Move {
	for m := range firstDeal + NumAnimals {
		if p.Allows(m) {
			buf = append(buf, m)
		}
	}
	return buf
}

// A State is the game's engine.State. It holds no pointer, so a copy is an
// assignment.
type State struct{ position }

// Reset returns to before the deal.
func (s *State) Reset() {
	s.position = position{rules: s.rules, claim: none}
	for i := range s.cards {
		s.cards[i] = none
	}
	for a := range s.rest {
		s.rest[a] = Copies
	}
}

// CopyFrom makes this state equal to another.
func (s *State) CopyFrom(other engine.State) { *s = *other.(*State) }

// Turn returns who is to move.
func (s *State) Turn() engine.Seat {
	switch {
	case s.dealing():
		return engine.Chance
	case s.over():
		return engine.Nobody
	case s.claim == none:
		return s.claimer()
	}
	return s.answerer()
}

// Play makes a legal move.
func (s *State) Play(m engine.Move, log *engine.Log) {
	switch {
	case m >= firstDeal:
		s.deal(Animal(m-firstDeal), log)
	case m >= firstClaim:
		s.claim = Animal(m - firstClaim)
		log.Add(engine.Event{
			Kind: Claimed, Seat: s.claimer(), N: int32(s.claim),
			Detail: uint64(s.Top()), HiddenFrom: engine.AllBut(s.claimer()),
		})
	default:
		s.answer(m, log)
	}
	if s.claim == none && s.Turn() == 0 {
		log.Add(engine.Event{Kind: engine.RoundBegan, N: int32(s.settled/s.rules.players + 1)})
	}
}

func (s *State) deal(a Animal, log *engine.Log) {
	owner := engine.Seat(s.dealt / s.rules.hand)
	s.cards[s.dealt] = a
	s.rest[a]--
	s.dealt++
	log.Add(engine.Event{Kind: Dealt, Seat: owner, Detail: uint64(a), HiddenFrom: engine.AllBut(owner)})
}

// answer settles the claim.
func (s *State) answer(m engine.Move, log *engine.Log) {
	claimer, answerer := s.claimer(), s.answerer()
	lied := s.Top() != s.claim
	if m == Challenge {
		log.Add(engine.Event{Kind: Challenged, Seat: answerer, Other: claimer})
		s.show(log)
		if lied {
			s.penalise(claimer, log)
		} else {
			s.penalise(answerer, log)
		}
	} else {
		log.Add(engine.Event{Kind: Accepted, Seat: answerer, Other: claimer})
		if s.rules.tricks {
			s.show(log) // a liar shows the card to collect it, so silence tells it too
			if lied {
				s.score(claimer, +1, log)
			}
		}
	}
	s.claim = none
	s.settled++
}

func (s *State) show(log *engine.Log) {
	s.shown[s.top()] = true
	kind, card := WasTrue, s.Top()
	if card != s.claim {
		kind = WasFalse
	}
	log.Add(engine.Event{Kind: kind, Seat: s.claimer(), N: int32(card)})
}

// penalise gives a seat a penalty card. Nobody sees or plays it, so only its
// worth is kept.
func (s *State) penalise(seat engine.Seat, log *engine.Log) {
	log.Add(engine.Event{Kind: Penalised, Seat: seat})
	if s.rules.tricks {
		s.score(seat, -1, log)
	} else {
		s.score(seat, +1, log)
	}
}

func (s *State) score(seat engine.Seat, points int8, log *engine.Log) {
	s.scores[seat] += points
	log.Add(engine.Event{Kind: engine.Scored, Seat: seat, N: int32(s.scores[seat])})
}

// Result returns the seats with the highest score, once all stacks are played.
func (s *State) Result() (winners engine.SeatSet, ending int) {
	if !s.over() {
		return 0, 0
	}
	best := s.Score(0)
	for seat := range engine.Seat(s.rules.players) {
		if s.Score(seat) > best {
			best, winners = s.Score(seat), 0
		}
		if s.Score(seat) == best {
			winners |= engine.Only(seat)
		}
	}
	return winners, 0
}

// knows reports whether a seat knows the card at place i.
func (s *State) knows(seat engine.Seat, i int) bool {
	first := int(seat) * s.rules.hand
	return s.shown[i] || i >= first && i < first+s.rules.hand
}

// Key hashes what a seat knows.
func (s *State) Key(seat engine.Seat) uint64 {
	key := uint64(s.dealt)<<24 | uint64(s.settled)<<16 | uint64(s.claim)<<8 | uint64(seat)
	for _, score := range s.scores[:s.rules.players] {
		key = engine.Mix(key, uint64(score))
	}
	for i, card := range s.cards[:s.dealt] {
		if s.knows(seat, i) {
			key = engine.Mix(key, uint64(i)<<8|uint64(card))
		}
	}
	return key
}
