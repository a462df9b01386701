package legacy

import (
	"github.com/bluffsim/bluffsim/agents/internal/heuristic"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// A decision is a seat's turn to place, raise or discard, with the cards that it may hold.
type decision struct {
	hand            corgi.Cards
	features        features
	lay             question // the offset among the questions about laying
	start           question // whether to bet at all
	lowest, highest int      // the legal bets; none if highest is 0
	safe, reach     int      // the highest bet that is sure, and that can succeed
	loses           int      // as in its standing
	phase           corgi.Phase
}

func (s *decision) set(b *corgi.Board, own corgi.Secrets, st *standing) {
	seat := b.Turn()
	height := b.Height(seat)
	s.hand, s.phase, s.lowest, s.highest = own.Hand, b.Phase(), b.Bet()+1, b.OnTable()
	s.features, s.loses = st.features, st.loses
	down := own.Pile.Cards()
	if s.phase == corgi.Discarding {
		s.hand, s.lay, s.highest = s.hand+down+b.Flipped(seat).Cards(), toLose, 0
		return
	}
	s.features |= buttless.when((own.Hand+down).Count(corgi.Butt) == 0) | faceless.when(own.Hand.Count(corgi.Face) == 0)
	if height == 0 {
		s.lay, s.highest = toStart+question(min(b.OnTable(), 1)), 0
		return
	}
	s.safe = heuristic.SafeFaces(own.Pile)
	s.reach = s.safe + b.OnTable() - height
	if down.Count(corgi.Butt) > 0 && (s.safe == 0 || b.Rules().WholePile) { // its own butt fails any higher bet
		s.reach = s.safe
	}
	s.features |= buttDown.when(down.Count(corgi.Butt) > 0) | catDown.when(down.Count(corgi.Cat) > 0) | catOnTop.when(own.Pile.Top() == corgi.Cat) |
		shorter.when(height*b.Live().Len() < s.highest) | tall.when(s.highest >= 5) | low.when(s.highest <= 2)
	if s.phase == corgi.Placing {
		depth := oneDown + question(min(height-1, 1))
		if own.Hand.Len() == 1 {
			depth = oneLeft
		}
		s.features |= opening
		if s.lay, s.start = onFace+question(own.Pile.Top()), openBet+depth; s.reach == 0 {
			s.start = openBluff + depth
		}
		return
	}
	s.features |= trapped.when(b.Bet() > s.highest-height+s.safe) | covered.when(b.Bet() <= b.Height(b.Holder())) | hasBet.when(b.BetOf(seat) > 0)
	switch {
	case b.Bet() >= winningBet(b.Rules(), b.Score(b.Holder())):
		s.start = mustRaise + s.danger(s.lowest)
	case own.Pile.Top() == corgi.Cat && s.lowest > s.safe && s.lowest <= s.reach:
		s.start = raiseOnCat
	default:
		s.start = raiseBet + s.danger(s.lowest)
	}
}

// with returns the features for a question about one bet.
func (s *decision) with(bet int) features {
	return s.features | topBet.when(bet == s.highest) | risky.when(bet >= s.loses)
}

func (s *decision) danger(bet int) question {
	switch {
	case bet == s.highest && bet-s.safe == 1 && bet <= s.reach:
		return lastOne
	case bet <= s.reach:
		return question(min(max(bet-s.safe, 0), int(manyMore)))
	case bet < s.highest:
		return bluff
	}
	return hopeless
}

// free reports whether the seat may both bet and do something else.
func (s *decision) free() bool { return s.highest > 0 && (s.hand != 0 || s.phase == corgi.Bidding) }

// may reports whether laying a card of one kind is a choice: the seat holds it,
// and also a card of a kind that is asked about later.
func (s *decision) may(card corgi.Card) bool {
	later := s.hand.Count(corgi.Face)
	if card == corgi.Butt {
		later += s.hand.Count(corgi.Cat)
	}
	return s.hand.Count(card) > 0 && later > 0
}

// play draws a move by the habits.
func (s *decision) play(h *habits, k *biases, r *engine.Rand) engine.Move {
	// One draw serves for several questions, sixteen bits at a time.
	bits := r.Uint64()
	yes := func(q question, t features) bool {
		bits = bits>>16 | bits<<48
		x := float32(uint16(bits))
		return x < (1<<16-x)*k[q]*h.odds(q, t)
	}
	if s.highest > 0 && (!s.free() || yes(s.start, s.with(s.lowest))) {
		bet := s.lowest
		for bet < s.highest && yes(goHigher+s.danger(bet+1), s.with(bet+1)) {
			bet++
			bits *= 0x9e3779b97f4a7c15
		}
		return corgi.Bet(bet)
	}
	switch faces := s.hand.Count(corgi.Face); {
	case s.phase == corgi.Bidding:
		return corgi.Pass
	case s.hand.Count(corgi.Butt) > 0 && (!s.may(corgi.Butt) || yes(layButt+s.lay, s.features)):
		return s.part(corgi.Butt)
	case faces == 0 || s.may(corgi.Cat) && yes(layCat+s.lay, s.features):
		return s.part(corgi.Cat)
	}
	return s.part(corgi.Face)
}

// part returns the move that lays a card, or gives it up.
func (s *decision) part(card corgi.Card) engine.Move {
	if s.phase == corgi.Discarding {
		return corgi.Discard(card)
	}
	return corgi.Place(card)
}

// explain is the inverse of play: it reports the answers that lead to a legal move.
func (s *decision) explain(m engine.Move, answer func(q question, t features, yes bool)) {
	betting := m >= corgi.Bet(s.lowest) && m <= corgi.Bet(s.highest)
	if s.free() {
		answer(s.start, s.with(s.lowest), betting)
	}
	switch {
	case betting:
		for bet := s.lowest; bet < s.highest && corgi.Bet(bet) <= m; bet++ {
			answer(goHigher+s.danger(bet+1), s.with(bet+1), corgi.Bet(bet) < m)
		}
	case s.phase != corgi.Bidding:
		if s.may(corgi.Butt) {
			answer(layButt+s.lay, s.features, m == s.part(corgi.Butt))
		}
		if s.may(corgi.Cat) && m != s.part(corgi.Butt) {
			answer(layCat+s.lay, s.features, m == s.part(corgi.Cat))
		}
	}
}
