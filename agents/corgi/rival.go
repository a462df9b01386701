package corgi

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// maxStories bounds the work for one rival. The boxed decks need 20. Past it,
// the rival's cards count as laid at random for the rest of the round.
const maxStories = 256

// A rival is what can be told about a seat without seeing its cards.
type rival struct {
	habits   *habits
	quirks   quirks
	standing standing
	said     [questions]tally // in finished rounds
	stories  []story
	spare    []story
}

// A tally counts the answers to a question, each weighted by the belief in it.
// expected is the yeses that the habits foretold.
type tally struct{ yes, expected, asked float32 }

// rate estimates the chance of a yes, given what was expected before.
func (t tally) rate(expected, firmness float32) float32 {
	const doubt = 1e-6 // so that no long game rounds a rate to certainty, whose odds are infinite
	return min(max((t.yes+float32(firmness*expected))/(t.asked+firmness), doubt), 1-doubt)
}

// A story is one way that a rival's round may have gone.
type story struct {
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

func (r *rival) forget() {
	const room = 3 * maxStories // one more card splits a story in three
	r.stories, r.spare = slices.Grow(r.stories[:0], room), slices.Grow(r.spare[:0], room)
	clear(r.said[:])
}

// begin tallies the round that ended, and starts the next with a story for each
// hand that is left. So a seat that never plays as if it had a butt is doubted.
func (r *rival) begin() {
	next := r.spare[:0]
	for i := range r.stories {
		s := &r.stories[i]
		weight := float32(s.chance)
		for _, a := range s.answers[:s.count] {
			t := &r.said[a.said/2]
			t.asked += weight
			t.yes += float32(weight * float32(a.said%2))
			t.expected += float32(weight * ((float32(a.expected) + 0.5) / 256))
		}
		at := slices.IndexFunc(next, func(n story) bool { return n.cards == s.cards })
		if at < 0 {
			at, next = len(next), append(next, story{Secrets: corgi.Secrets{Hand: s.cards}, cards: s.cards})
		}
		next[at].chance += s.chance
	}
	r.stories, r.spare = next, r.stories
}

// assume gives a seat without stories one for each hand that it may own.
func (r *rival) assume(holdings []corgi.Holding) {
	for _, h := range holdings {
		r.stories = append(r.stories, story{Secrets: corgi.Secrets{Hand: h.Cards}, cards: h.Cards, chance: h.Chance})
	}
}

// armed returns the chance that the seat owns a butt.
func (r *rival) armed() (chance float64) {
	for i := range r.stories {
		if r.stories[i].cards.Count(corgi.Butt) > 0 {
			chance += r.stories[i].chance
		}
	}
	return chance
}

// parted splits each story by the card that may have gone down, or been lost.
func (r *rival) parted(b *corgi.Board) {
	var at spot
	next := r.spare[:0]
	for _, s := range r.stories {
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
	if len(next) > maxStories {
		next = next[:0]
	}
	r.stories, r.spare = next, r.stories
	r.normalise()
}

// spoke weighs each story by how well it explains a bet or a pass.
func (r *rival) spoke(b *corgi.Board, m engine.Move) {
	var at spot
	for i := range r.stories {
		at.set(b, r.stories[i].Secrets, &r.standing)
		r.weigh(&r.stories[i], &at, m)
	}
	r.normalise()
}

// showed keeps the stories that had this card on top.
func (r *rival) showed(card corgi.Card) {
	kept := r.stories[:0]
	for _, s := range r.stories {
		if s.Pile.Top() == card {
			s.Pile = s.Pile.Pop()
			kept = append(kept, s)
		}
	}
	r.stories = kept
	r.normalise()
}

func (r *rival) weigh(s *story, at *spot, m engine.Move) {
	const least = 1e-100 // so that no story is ever ruled out by rounding
	at.explain(m, func(q question, t traits, yes bool) {
		odds := r.habits.odds(q, t)
		s.chance = max(s.chance*chance(odds*r.quirks[q], yes), least)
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

func (r *rival) normalise() {
	total := 0.0
	for i := range r.stories {
		total += r.stories[i].chance
	}
	for i := range r.stories {
		r.stories[i].chance /= total
	}
}

// at returns the story that covers x, from 0 to 1.
func (r *rival) at(x float64) corgi.Secrets {
	last := len(r.stories) - 1
	for i := range r.stories[:last] {
		s := &r.stories[i]
		if x < s.chance {
			return s.Secrets
		}
		x -= s.chance
	}
	return r.stories[last].Secrets
}
