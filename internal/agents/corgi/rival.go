package corgi

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// maxStories bounds the work for one rival. The boxed decks need 20. Past it,
// the rival's cards count as laid at random for the rest of the round.
const maxStories = 256

// A rival is what the guide believes about another seat.
type rival struct {
	habits  habits
	said    [questions]tally // in finished rounds
	stories []story
	spare   []story
}

// A tally counts the answers to a question, each weighted by the belief in it.
type tally struct{ yes, asked float32 }

// rate estimates the chance of a yes, given what was expected before.
func (t tally) rate(expected float32) float32 {
	const firmness = 2.5 // the answers that the expectation counts for
	return (t.yes + float32(firmness*expected)) / (t.asked + firmness)
}

// A story is one way that a rival's round may have gone.
type story struct {
	corgi.Secrets
	chance  float64
	count   uint8
	answers [15]uint8 // twice the question, plus 1 for a yes
}

func (r *rival) forget() {
	const room = 3 * maxStories // one more card splits a story in three
	r.stories, r.spare = slices.Grow(r.stories[:0], room), slices.Grow(r.spare[:0], room)
	clear(r.said[:])
}

// begin tallies the round that ended, and starts the next.
func (r *rival) begin(holdings []corgi.Holding) {
	for i := range r.stories {
		s := &r.stories[i]
		for _, a := range s.answers[:s.count] {
			r.said[a/2].asked += float32(s.chance)
			r.said[a/2].yes += float32(float32(s.chance) * float32(a%2))
		}
	}
	r.stories = r.stories[:0]
	for _, h := range holdings {
		r.stories = append(r.stories, story{Secrets: corgi.Secrets{Hand: h.Cards}, chance: h.Chance})
	}
}

// placed splits each story by the card that may have gone down.
func (r *rival) placed(b *corgi.Board) {
	var at spot
	next := r.spare[:0]
	for _, s := range r.stories {
		at.set(b, s.Secrets)
		for card := corgi.Face; card <= corgi.Cat; card++ {
			if s.Hand.Count(card) > 0 {
				after := s
				after.Secrets = corgi.Secrets{Hand: s.Hand - corgi.One(card), Pile: s.Pile.Push(card)}
				r.weigh(&after, &at, corgi.Place(card))
				next = append(next, after)
			}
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
		at.set(b, r.stories[i].Secrets)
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
	at.explain(m, func(q question, yes bool) {
		s.chance = max(s.chance*r.habits.chance(q, yes), least)
		if int(s.count) < len(s.answers) {
			s.answers[s.count] = 2 * uint8(q)
			if yes {
				s.answers[s.count]++
			}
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
