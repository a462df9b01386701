package legacy

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// maxHypotheses bounds the work for one rival. The boxed decks need 20. Past it,
// the rival's cards count as laid at random for the rest of the round.
const maxHypotheses = 256

// An opponentModel is what can be told about a seat without seeing its cards.
type opponentModel struct {
	habits     *habits
	biases     biases
	standing   standing
	said       [questions]tally // in finished rounds
	hypotheses []hypothesis
	spare      []hypothesis
}

// A tally counts the answers to a question, each weighted by the belief in it.
// expected is the yeses that the habits foretold.
type tally struct{ yes, expected, asked float32 }

// rate estimates the chance of a yes, given what was expected before.
func (t tally) rate(expected, priorWeight float32) float32 {
	const doubt = 1e-6 // so that no long game rounds a rate to certainty, whose odds are infinite
	return min(max((t.yes+float32(priorWeight*expected))/(t.asked+priorWeight), doubt), 1-doubt)
}

// A hypothesis is one way that a rival's round may have gone.
type hypothesis struct {
	corgi.Secrets
	cards   corgi.Cards // all that it owns
	count   uint8
	answers [14]answer
	chance  float64
}

type answer struct {
	said     uint8 // twice the question, plus 1 for a yes
	expected uint8 // the chance of a yes by the habits, in 256ths
}

func (r *opponentModel) forget() {
	const room = 3 * maxHypotheses // one more card splits a hypothesis in three
	r.hypotheses, r.spare = slices.Grow(r.hypotheses[:0], room), slices.Grow(r.spare[:0], room)
	clear(r.said[:])
}

// begin tallies the round that ended, and starts the next with a hypothesis for each
// hand that is left. So a seat that never plays as if it had a butt is doubted.
func (r *opponentModel) begin() {
	next := r.spare[:0]
	for i := range r.hypotheses {
		s := &r.hypotheses[i]
		weight := float32(s.chance)
		for _, a := range s.answers[:s.count] {
			t := &r.said[a.said/2]
			t.asked += weight
			t.yes += float32(weight * float32(a.said%2))
			t.expected += float32(weight * ((float32(a.expected) + 0.5) / 256))
		}
		at := slices.IndexFunc(next, func(n hypothesis) bool { return n.cards == s.cards })
		if at < 0 {
			at, next = len(next), append(next, hypothesis{Secrets: corgi.Secrets{Hand: s.cards}, cards: s.cards})
		}
		next[at].chance += s.chance
	}
	r.hypotheses, r.spare = next, r.hypotheses
}

// assume gives a seat without hypotheses one for each hand that it may own.
func (r *opponentModel) assume(holdings []corgi.Holding) {
	for _, h := range holdings {
		r.hypotheses = append(r.hypotheses, hypothesis{Secrets: corgi.Secrets{Hand: h.Cards}, cards: h.Cards, chance: h.Chance})
	}
}

// hasButt returns the chance that the seat owns a butt.
func (r *opponentModel) hasButt() (chance float64) {
	for i := range r.hypotheses {
		if r.hypotheses[i].cards.Count(corgi.Butt) > 0 {
			chance += r.hypotheses[i].chance
		}
	}
	return chance
}

// observeHiddenCard splits each hypothesis by the card that may have gone down, or been lost.
func (r *opponentModel) observeHiddenCard(b *corgi.Board) {
	var at decision
	next := r.spare[:0]
	for _, s := range r.hypotheses {
		if at.hand = s.cards; b.Turn() != engine.Chance {
			at.set(b, s.Secrets, &r.standing)
		}
		for card := corgi.Face; card <= corgi.Cat; card++ {
			if at.hand.Count(card) == 0 {
				continue
			}
			after := s
			if b.Phase() == corgi.Placing {
				after.Secrets = corgi.Secrets{Hand: s.Hand - corgi.One(card), Pile: s.Pile.Push(card)}
			} else {
				after.cards -= corgi.One(card)
			}
			if b.Turn() == engine.Chance {
				after.chance *= float64(s.cards.Count(card))
			} else {
				r.weigh(&after, &at, at.part(card))
			}
			next = append(next, after)
		}
	}
	if len(next) > maxHypotheses {
		next = next[:0]
	}
	r.hypotheses, r.spare = next, r.hypotheses
	r.normalise()
}

// observeBid weighs each hypothesis by how well it explains a bet or a pass.
func (r *opponentModel) observeBid(b *corgi.Board, m engine.Move) {
	var at decision
	for i := range r.hypotheses {
		at.set(b, r.hypotheses[i].Secrets, &r.standing)
		r.weigh(&r.hypotheses[i], &at, m)
	}
	r.normalise()
}

// observeFlip keeps the hypotheses that had this card on top.
func (r *opponentModel) observeFlip(card corgi.Card) {
	kept := r.hypotheses[:0]
	for _, s := range r.hypotheses {
		if s.Pile.Top() == card {
			s.Pile = s.Pile.Pop()
			kept = append(kept, s)
		}
	}
	r.hypotheses = kept
	r.normalise()
}

func (r *opponentModel) weigh(s *hypothesis, at *decision, m engine.Move) {
	const least = 1e-100 // so that no hypothesis is ever ruled out by rounding
	at.explain(m, func(q question, t features, yes bool) {
		odds := r.habits.odds(q, t)
		s.chance = max(s.chance*chance(odds*r.biases[q], yes), least)
		if int(s.count) < len(s.answers) {
			a := answer{said: 2 * uint8(q), expected: uint8(min(256*chance(odds, true), 255))}
			if yes {
				a.said++
			}
			s.answers[s.count] = a
			s.count++
		}
	})
}

func (r *opponentModel) normalise() {
	total := 0.0
	for i := range r.hypotheses {
		total += r.hypotheses[i].chance
	}
	for i := range r.hypotheses {
		r.hypotheses[i].chance /= total
	}
}

// at returns the hypothesis that covers x, from 0 to 1.
func (r *opponentModel) at(x float64) corgi.Secrets {
	last := len(r.hypotheses) - 1
	for i := range r.hypotheses[:last] {
		s := &r.hypotheses[i]
		if x < s.chance {
			return s.Secrets
		}
		x -= s.chance
	}
	return r.hypotheses[last].Secrets
}
