package corgi

import "github.com/bluffsim/bluffsim/engine"

// A history is what a learner remembers of a game: only what everybody saw. It
// holds no pointer, so a search copies it by assignment.
type history struct {
	read  int   // events
	bet   uint8 // the latest
	seats [engine.MaxSeats]seatHistory
}

type seatHistory struct {
	owned uint8
	lost  [3]float32 // how many cards of each kind it has lost, on average
	sure  [3]uint8   // how many it is known to own

	// In this round.
	shown    [3]uint8
	firstBet uint8
	passedOn uint8 // the lowest bet that it let stand
	opened   bool

	// In this game, of the top cards of its piles that were turned over, by whether
	// it had bet in that round: how many there were, and how many of each kind.
	tops [2]struct {
		all   uint8
		kinds [3]uint8
	}
	bets, rounds uint8 // the rounds in which it bet, and all of them
}

// catchUp reads the events that are new.
func (h *history) catchUp(seen []engine.Event, rules *Rules) {
	if h.read == 0 {
		for seat := range rules.Players {
			s := seatHistory{owned: uint8(rules.Deck.Len())}
			for card := range s.sure {
				s.sure[card] = uint8(rules.Deck.Count(Card(card)))
			}
			h.seats[seat] = s
		}
	}
	h.follow(seen[h.read:], rules)
	h.read = len(seen)
}

func (h *history) follow(events []engine.Event, rules *Rules) {
	for i := range events {
		e := &events[i]
		s := &h.seats[e.Seat&7]
		switch e.Kind {
		case Opened, Raised:
			if s.firstBet == 0 {
				s.firstBet, s.opened = uint8(e.N), e.Kind == Opened
			}
			h.bet = uint8(e.N)
		case Passed:
			if s.passedOn == 0 {
				s.passedOn = h.bet
			}
		case Flipped:
			h.seats[e.Other].show(Card(e.N), rules.Deck)
		case Discarded:
			s.loseUnseen(rules.Deck)
			h.endRound(rules)
		case Spared:
			h.endRound(rules)
		case engine.Scored:
			if e.Detail != 0 { // otherwise a fine, and a discard is yet to come
				h.endRound(rules)
			}
		}
	}
}

func (h *history) endRound(rules *Rules) {
	for seat := range h.seats[:rules.Players] {
		s := &h.seats[seat]
		if s.rounds < 255 {
			s.rounds++
			s.bets += min(s.firstBet, 1)
		}
		s.shown, s.firstBet, s.passedOn, s.opened = [3]uint8{}, 0, 0, false
	}
}

// forget leaves this round, and the number of cards that each seat has lost.
func (h *history) forget(rules *Rules) {
	for seat := range h.seats[:rules.Players] {
		s := &h.seats[seat]
		clear(s.tops[:])
		s.bets, s.rounds = 0, 0
		for kind := range s.lost {
			s.lost[kind] = float32((rules.Deck.Len()-int(s.owned))*rules.Deck.Count(Card(kind))) / float32(rules.Deck.Len())
		}
	}
}

func (s *seatHistory) show(card Card, deck Cards) {
	if tops := &s.tops[min(s.firstBet, 1)]; s.shown == [3]uint8{} && tops.all < 255 {
		tops.all++
		tops.kinds[card]++
	}
	s.shown[card]++
	if s.shown[card] <= s.sure[card] {
		return
	}
	s.sure[card] = s.shown[card]
	// The cards that it is not known to own share the losses between them.
	doubtful := deck.Len() - int(s.sure[Face]+s.sure[Butt]+s.sure[Cat])
	for kind := range s.lost {
		s.lost[kind] = float32((deck.Len()-int(s.owned))*(deck.Count(Card(kind))-int(s.sure[kind]))) / float32(doubtful)
	}
}

// loseUnseen takes a discard as random, even the observer's own: the history is
// what the others can tell.
func (s *seatHistory) loseUnseen(deck Cards) {
	for kind := range s.lost {
		s.lost[kind] += s.expected(Card(kind), deck) / float32(s.owned)
		s.sure[kind] -= min(s.sure[kind], 1)
	}
	s.owned--
}

// expected returns how many cards of a kind the seat owns, on average.
func (s *seatHistory) expected(card Card, deck Cards) float32 {
	return max(float32(deck.Count(card))-s.lost[card], 0)
}
