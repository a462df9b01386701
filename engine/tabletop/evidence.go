package tabletop

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// A Face is what a card or die shows, in a code of the game's choice other than 0.
type Face int32

// A Card stands for one that a seat cannot see. The game moves it between its
// zones like any other, until it is seen or leaves the game.
type Card int32

// A Judge says how far a test is from its outcome if its cards have these faces: 0
// if it has that outcome. It sets matters for the cards that it looked at.
type Judge interface {
	Miss(test int, faces []Face, matters []bool) int
}

// Evidence is what one seat has learned about the cards that it cannot see. It
// draws worlds that agree with all of it, however many there are to choose from.
//
// It keeps one whole past that agrees: which actual card lay behind each Card, at
// each moment. Where Cards were mixed, two of them can trade their actual cards from
// then on, and every card still comes from somewhere and goes somewhere. So only
// two things can be wrong with such a past: a Card that was seen has another face,
// or a test has another outcome. New evidence is met by trades, which
// [Evidence.Settle] searches for, and [Evidence.Sample] makes trades at random.
type Evidence struct {
	Judge Judge

	cards   []card
	sides   []Face // of all dice
	moments []moment
	tests   []test
	// By place in past.actual, what each test's cards were when it was last judged.
	judged  []Face
	matters []bool

	known, drawn past
	unsettled    bool
	search       search
}

type card struct {
	seen        Face  // 0 until it is
	first, last int32 // the sides of the die that began as this Card
	involved    bool  // in a moment
}

// A moment is a mixing or a test. Its cards are past.actual[first:last]. Of those
// that were mixed, the first is the one that was then taken.
type moment struct {
	first, last int32
	test        int32 // or -1
}

type test struct{ miss, weight int }

// A past says which actual card was where. Actual cards are numbered like the Card
// as which they began.
type past struct {
	actual []Card // at the moments
	face   []Face // by actual card
	behind []Card // for each Card, the actual card that ends up behind it
	endsAs []Card // the other way round
}

func (p *past) copyFrom(from *past) {
	p.actual, p.face = append(p.actual[:0], from.actual...), append(p.face[:0], from.face...)
	p.behind, p.endsAs = append(p.behind[:0], from.behind...), append(p.endsAs[:0], from.endsAs...)
}

// Reset forgets everything, and every Card.
func (e *Evidence) Reset() {
	e.known.copyFrom(&past{})
	e.cards, e.sides = e.cards[:0], e.sides[:0]
	e.dropMoments()
}

func (e *Evidence) dropMoments() {
	e.moments, e.tests, e.known.actual, e.judged, e.matters = e.moments[:0], e.tests[:0], e.known.actual[:0], e.judged[:0], e.matters[:0]
	e.unsettled = false
}

// Keep says which Cards are still in the game. If none of them was ever mixed or
// tested, the past has no bearing on them. It is then forgotten, and tests count from 0 again.
func (e *Evidence) Keep(cards []Card) {
	if slices.ContainsFunc(cards, func(c Card) bool { return e.cards[c].involved }) {
		return
	}
	if len(cards) == 0 {
		e.Reset()
	}
	e.dropMoments()
	for c := range e.cards {
		e.cards[c].seen = 0
	}
}

// New returns a Card that has one of these faces, such as a die. A likelier face
// stands several times.
func (e *Evidence) New(faces ...Face) Card {
	c, first := Card(len(e.cards)), len(e.sides)
	if len(faces) > 1 {
		e.sides = append(e.sides, faces...)
	}
	e.cards = append(e.cards, card{first: int32(first), last: int32(len(e.sides))})
	p := &e.known
	p.face, p.behind, p.endsAs = append(p.face, faces[0]), append(p.behind, c), append(p.endsAs, c)
	return c
}

func (e *Evidence) sidesOf(actual Card) []Face {
	return e.sides[e.cards[actual].first:e.cards[actual].last]
}

// Mix says that the seat can no longer tell these Cards apart, as the first of
// them is about to be taken.
func (e *Evidence) Mix(cards []Card) {
	if len(cards) > 1 {
		e.add(cards, -1)
	}
}

func (e *Evidence) add(cards []Card, test int) {
	p := &e.known
	e.moments = append(e.moments, moment{int32(len(p.actual)), int32(len(p.actual) + len(cards)), int32(test)})
	for _, c := range cards {
		p.actual, e.judged, e.matters = append(p.actual, p.behind[c]), append(e.judged, 0), append(e.matters, false)
		e.cards[c].involved = true
	}
}

// See says that a Card was seen. The game uses it no more.
func (e *Evidence) See(c Card, face Face) {
	e.cards[c].seen = face
	e.unsettled = e.unsettled || e.known.face[e.known.behind[c]] != face
}

// Tests returns how many there are, which is the number of the next.
func (e *Evidence) Tests() int { return len(e.tests) }

// Test says that the Judge's next test, of these Cards, must hold. One that looks
// at none of them is dropped.
func (e *Evidence) Test(cards []Card) {
	s := &e.search
	s.faces = s.faces[:0]
	for _, c := range cards {
		s.faces = append(s.faces, e.known.face[e.known.behind[c]])
	}
	if s.matters = zeroed(s.matters, len(cards)); len(cards) == 0 {
		return
	}
	miss := e.Judge.Miss(len(e.tests), s.faces, s.matters)
	if !slices.Contains(s.matters, true) {
		return
	}
	first := len(e.judged)
	e.add(cards, len(e.tests))
	copy(e.judged[first:], s.faces)
	copy(e.matters[first:], s.matters)
	e.tests, e.unsettled = append(e.tests, test{miss: miss}), e.unsettled || miss > 0
}

// miss judges a test, unless the cards that mattered last time are the same.
func (e *Evidence) miss(p *past, m moment) int {
	actual, judged, matters := p.actual[m.first:m.last], e.judged[m.first:m.last], e.matters[m.first:m.last]
	same := true
	for i, c := range actual {
		same = same && (!matters[i] || judged[i] == p.face[c])
		judged[i] = p.face[c]
	}
	if !same {
		clear(matters)
		e.tests[m.test].miss = e.Judge.Miss(int(m.test), judged, matters)
	}
	return e.tests[m.test].miss
}

// Settle makes the past that is kept agree with the evidence. It is quickest if
// it is called after each move, and reports false if it gave up.
func (e *Evidence) Settle() bool {
	if !e.unsettled {
		return true
	}
	var r engine.Rand
	r.Seed(uint64(len(e.cards) + len(e.moments)))
	e.unsettled = !e.repair(&e.known, &r)
	return !e.unsettled
}

// Sample draws a world from settled evidence, for [Evidence.Face] to tell. The
// same evidence and stream give the same world. Worlds are about as likely as
// they would be if every unseen choice had been made at random.
func (e *Evidence) Sample(r *engine.Rand) {
	const shuffles, tries = 2, 16
	p := &e.drawn
	p.copyFrom(&e.known)
	for i := range shuffles + tries {
		e.shuffle(p, r)
		if i+1 >= shuffles && !slices.ContainsFunc(e.moments, func(m moment) bool { return m.test >= 0 && e.miss(p, m) > 0 }) {
			return
		}
	}
	if !e.repair(p, r) {
		p.copyFrom(&e.known)
	}
}

// Face returns a Card's face in the world that was drawn last.
func (e *Evidence) Face(c Card) Face { return e.drawn.face[e.drawn.behind[c]] }

// shuffle makes random trades that leave every Card that was seen its face: between
// two that were never seen, or two with the same face. It rolls unseen dice again.
func (e *Evidence) shuffle(p *past, r *engine.Rand) {
	s := &e.search
	s.now, s.free = s.now[:0], s.free[:0] // by actual card: which one takes its place, and whether that is never seen
	for actual, c := range p.endsAs {
		free := e.cards[c].seen == 0
		s.now, s.free = append(s.now, Card(actual)), append(s.free, free)
		if sides := e.sidesOf(Card(actual)); free && len(sides) > 0 {
			p.face[actual] = sides[r.Below(len(sides))]
		}
	}
	for _, m := range e.moments {
		actual := p.actual[m.first:m.last]
		if taken := actual[0]; m.test < 0 {
			s.cards = s.cards[:0]
			for _, c := range actual {
				if s.free[taken] && s.free[c] || p.face[s.now[c]] == p.face[s.now[taken]] && !s.free[taken] {
					s.cards = append(s.cards, c)
				}
			}
			other := s.cards[r.Below(len(s.cards))]
			s.now[taken], s.now[other] = s.now[other], s.now[taken]
		}
		for i, c := range actual {
			actual[i] = s.now[c]
		}
	}
	for c, actual := range p.behind {
		p.behind[c], p.endsAs[s.now[actual]] = s.now[actual], Card(c)
	}
}

// zeroed returns n zeros, in the memory of buf if that is enough.
func zeroed[T any](buf []T, n int) []T { return append(buf[:0], make([]T, n)...) }
