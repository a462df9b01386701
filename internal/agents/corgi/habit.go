package corgi

import (
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// The guide pictures a move as the answers to a few yes-or-no questions, such
// as "lay the butt?" or "bet one higher?", and a player as the chance of a yes
// to each. A question is named by the situation in which it comes up.
type question uint8

const (
	// Lay a butt? If not, lay a cat? Each for the round's first card, a seat's
	// first card, and a card on its own face, butt or cat.
	layButt question = 0
	layCat           = layButt + 5
	// Open the betting? With one card down, with more, or with only one left in
	// hand; each on a safe pile and on its own butt.
	openBet = layCat + 5
	// Raise a risky bet, when the holder would meet its cat first?
	raiseOnCat = openBet + 6
	// Raise? Raise when the holder is about to win the game? And, once it
	// bets, go one higher? Each by the danger of that bet.
	raiseBet  = raiseOnCat + 1
	mustRaise = raiseBet + dangers
	goHigher  = mustRaise + dangers
	questions = goHigher + dangers
)

// How dangerous a bet is for the seat that makes it.
const (
	sure     question = iota // its own faces are enough
	oneMore                  // it needs one face from the others
	twoMore                  // two
	manyMore                 // three or more
	lastOne                  // one, and it is the only card that they have down
	bluff                    // it cannot succeed, but somebody may raise
	hopeless                 // it cannot succeed, and nobody can raise
	dangers
)

// habits holds the chance of a yes to each question.
type habits [questions]float32

// usual is how the guide expects a stranger to play, and how it expects to play
// itself later in the round. The chances are near those of a solved two-seat
// strategy, with more room for bluffs and less for blunders.
var usual = habits{
	layButt: 0.3, 0.45, 0.3, 0.3, 0.65,
	layCat: 0.2, 0.12, 0.2, 0.03, 0.1,
	openBet: 0.2, 0.06, 0.15, 0.06, 0.68, 0.35,
	raiseOnCat: 0.12,
	raiseBet:   0.92, 0.8, 0.7, 0.38, 0.85, 0.08, 0.06,
	mustRaise: 0.97, 0.9, 0.8, 0.6, 0.95, 0.3, 0.33,
	goHigher: 0.88, 0.35, 0.45, 0.4, 0.75, 0.2, 0.04,
}

// wary is how the guide plays against a single rival, who can afford to spend
// every round burying a butt for it. A trained best reply does just that, so
// the guide makes fewer of the bets that reach deep, and bluffs less.
var wary = func() habits {
	h := usual
	for _, q := range []question{raiseBet + twoMore, raiseBet + manyMore, goHigher + twoMore, goHigher + manyMore} {
		h[q] *= 0.7
	}
	for _, q := range []question{raiseBet + bluff, openBet + 1, openBet + 3} {
		h[q] *= 0.6
	}
	return h
}()

// A spot is a seat's turn to place or raise, with the cards that it may hold.
type spot struct {
	hand            corgi.Cards
	lay             question // the offset among the questions about laying
	start           question // whether to bet at all
	lowest, highest int      // the legal bets; none if highest is 0
	safe, reach     int      // the highest bet that is sure, and that can succeed
	placing         bool
}

func (s *spot) set(b *corgi.Board, own corgi.Secrets) {
	seat, rules := b.Turn(), b.Rules()
	height := b.Height(seat)
	s.hand, s.placing, s.lowest, s.highest = own.Hand, b.Phase() == corgi.Placing, b.Bet()+1, b.OnTable()
	if height == 0 {
		s.lay, s.highest = question(min(b.OnTable(), 1)), 0
		return
	}
	s.safe = safeFaces(own.Pile)
	s.reach = s.safe + b.OnTable() - height
	if rules.Doomed(own.Pile, s.safe+1) {
		s.reach = s.safe
	}
	switch {
	case s.placing:
		stage := question(min(height-1, 1))
		if own.Hand.Len() == 1 {
			stage = 2
		}
		s.lay, s.start = 2+question(own.Pile.Top()), openBet+2*stage+question(1-min(s.reach, 1))
	case wins(b, b.Holder(), b.Bet()):
		s.start = mustRaise + s.danger(s.lowest)
	case own.Pile.Top() == corgi.Cat && s.lowest > s.safe && s.lowest <= s.reach:
		s.start = raiseOnCat
	default:
		s.start = raiseBet + s.danger(s.lowest)
	}
}

func (s *spot) danger(bet int) question {
	switch {
	case bet == s.highest && bet-s.safe == 1:
		return lastOne
	case bet <= s.reach:
		return question(min(max(bet-s.safe, 0), int(manyMore)))
	case bet < s.highest:
		return bluff
	}
	return hopeless
}

// free reports whether the seat may both bet and do something else.
func (s *spot) free() bool { return s.highest > 0 && (s.hand != 0 || !s.placing) }

// may reports whether laying a card of one kind is a choice: the seat holds it,
// and also a card of a kind that is asked about later.
func (s *spot) may(card corgi.Card) bool {
	later := s.hand.Count(corgi.Face)
	if card == corgi.Butt {
		later += s.hand.Count(corgi.Cat)
	}
	return s.hand.Count(card) > 0 && later > 0
}

// play draws a move by the habits.
func (s *spot) play(h *habits, r *engine.Rand) engine.Move {
	// One draw serves for several questions, sixteen bits at a time.
	bits := r.Uint64()
	yes := func(q question) bool {
		bits = bits>>16 | bits<<48
		return float32(uint16(bits)) < h[q]*(1<<16)
	}
	if s.highest > 0 && (!s.free() || yes(s.start)) {
		bet := s.lowest
		for bet < s.highest && yes(goHigher+s.danger(bet+1)) {
			bet++
			bits *= 0x9e3779b97f4a7c15
		}
		return corgi.Bet(bet)
	}
	switch faces := s.hand.Count(corgi.Face); {
	case !s.placing:
		return corgi.Pass
	case s.hand.Count(corgi.Butt) > 0 && (!s.may(corgi.Butt) || yes(layButt+s.lay)):
		return corgi.Place(corgi.Butt)
	case faces == 0 || s.may(corgi.Cat) && yes(layCat+s.lay):
		return corgi.Place(corgi.Cat)
	}
	return corgi.Place(corgi.Face)
}

// explain is the inverse of play: it reports the answers that lead to a legal move.
func (s *spot) explain(m engine.Move, answer func(q question, yes bool)) {
	betting := m >= corgi.Bet(s.lowest) && m <= corgi.Bet(s.highest)
	if s.free() {
		answer(s.start, betting)
	}
	switch {
	case betting:
		for bet := s.lowest; bet < s.highest && corgi.Bet(bet) <= m; bet++ {
			answer(goHigher+s.danger(bet+1), corgi.Bet(bet) < m)
		}
	case s.placing:
		if s.may(corgi.Butt) {
			answer(layButt+s.lay, m == corgi.Place(corgi.Butt))
		}
		if s.may(corgi.Cat) && m != corgi.Place(corgi.Butt) {
			answer(layCat+s.lay, m == corgi.Place(corgi.Cat))
		}
	}
}

// chance returns how likely a yes or a no is.
func (h *habits) chance(q question, yes bool) float64 {
	if yes {
		return float64(h[q])
	}
	return float64(1 - h[q])
}
