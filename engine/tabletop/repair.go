package tabletop

import (
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// The search mends one wrong thing at a time, by the trades that spoil the least
// else, and then mends what they spoiled. Whatever is mended grows dearer to spoil,
// which leads the search out of circles, as in PathFinder (McMurchie and Ebeling 1995).
const (
	mostRepairs = 100_000
	spoilSeen   = 16 // what it costs to spoil a Card that was seen, times its weight
	spoilTest   = 4  // and to change a card of a test, which may still hold
	unreached   = math.MaxInt32
)

// A search holds buffers.
type search struct {
	weight []int32 // by Card: how often it was mended
	cost   []int32 // by actual card: of taking it to where it is needed
	tested []int32 // by actual card: the cost of the tests that look at it later
	turned []int32 // by actual card: of turning it to another side
	via    []int32 // by actual card: its first trade on that way, or -1
	trades []trade

	cards, now []Card
	free       []bool
	faces      []Face
	matters    []bool
}

// A trade is with whichever actual card is at past.actual[with], in a moment that
// starts at first.
type trade struct{ first, with, next int32 }

// repair makes a past agree with the evidence, and reports false if it gave up.
func (e *Evidence) repair(p *past, r *engine.Rand) bool {
	s := &e.search
	for done, restart := 0, 0; done < mostRepairs; done++ {
		if done == restart {
			restart += 32 + done/8
			e.restart(p, min(done, 1+done/128), r)
		}
		wrongCard, wrongTest, wrong := -1, -1, 0 // one of them all, evenly
		for c, card := range e.cards {
			if card.seen != 0 && card.seen != p.face[p.behind[c]] {
				if wrong++; r.Below(wrong) == 0 {
					wrongCard = c
				}
			}
		}
		for i, m := range e.moments {
			if m.test >= 0 && e.miss(p, m) > 0 {
				if wrong++; r.Below(wrong) == 0 {
					wrongTest = i
				}
			}
		}
		switch noise := 2 + min(done/8, spoilSeen); {
		case wrong == 0:
			return true
		case wrongTest >= 0:
			actual, face := e.suggest(p, e.moments[wrongTest], r)
			e.tests[e.moments[wrongTest].test].weight++
			e.fetch(p, face, actual, wrongTest, noise, r)
		default:
			s.weight[wrongCard]++
			e.fetch(p, e.cards[wrongCard].seen, p.behind[wrongCard], len(e.moments), noise, r)
		}
	}
	return false
}

// restart forgets what was mended, and makes some trades at random. Since those can
// lead to any past at all, no trap holds the search for good.
func (e *Evidence) restart(p *past, trades int, r *engine.Rand) {
	e.search.weight = zeroed(e.search.weight, len(e.cards))
	for i := range e.tests {
		e.tests[i].weight = 1
	}
	for ; trades > 0 && len(e.moments) > 0; trades-- {
		if m := e.moments[r.Below(len(e.moments))]; m.test < 0 {
			p.trade(p.actual[m.first], p.actual[m.first+int32(r.Below(int(m.last-m.first)))], m.first)
		}
	}
}

// suggest returns a card of a test that fails, and a better face for it: the best
// of a random number of guesses, so that now and then it is no better.
func (e *Evidence) suggest(p *past, m moment, r *engine.Rand) (actual Card, face Face) {
	s := &e.search
	s.cards, s.faces = s.cards[:0], append(s.faces[:0], e.judged[m.first:m.last]...)
	s.matters = zeroed(s.matters, len(s.faces))
	for i, matters := range e.matters[m.first:m.last] {
		if matters {
			s.cards = append(s.cards, Card(i))
		}
	}
	least := math.MaxInt
	for guesses := 1 + r.Below(16); guesses > 0 && least > 0; guesses-- {
		at := s.cards[r.Below(len(s.cards))]
		like := p.actual[m.first+int32(at)]
		if len(e.sidesOf(like)) == 0 || r.Below(4) == 0 {
			like = Card(r.Below(len(p.face)))
		}
		guess, was := p.face[like], s.faces[at]
		if sides := e.sidesOf(like); len(sides) > 0 {
			guess = sides[r.Below(len(sides))]
		}
		s.faces[at] = guess
		if miss := e.Judge.Miss(int(m.test), s.faces, s.matters); miss < least && (guess != was || least == math.MaxInt) {
			least, actual, face = miss, p.actual[m.first+int32(at)], guess
			if guess == was {
				least = math.MaxInt - 1
			}
		}
		s.faces[at] = was
	}
	return actual, face
}

// fetch brings a card with a face to where an actual card is, just before a moment. It
// goes back through the moments, and notes for each actual card the cheapest way
// there, until one with that face gets there for next to nothing.
func (e *Evidence) fetch(p *past, face Face, target Card, before, noise int, r *engine.Rand) {
	s := &e.search
	n := len(p.face)
	s.cost, s.tested, s.via, s.trades = zeroed(s.cost, n), zeroed(s.tested, n), zeroed(s.via, n), s.trades[:0]
	for actual := range s.cost {
		s.cost[actual] = unreached
	}
	e.priceTurns(p, before)
	best, way, least := Card(-1), int32(-1), int32(unreached)
	reach := func(actual Card, cost, via int32) {
		s.cost[actual], s.via[actual] = cost, via
		if p.face[actual] != face {
			if cost >= least || !slices.Contains(e.sidesOf(actual), face) {
				return
			}
			cost += s.turned[actual]
		}
		if cost < least {
			best, way, least = actual, via, cost
		}
	}
	reach(target, 0, -1)
	for i := len(e.moments) - 1; i >= 0 && least >= spoilTest; i-- {
		m := e.moments[i]
		actual := p.actual[m.first:m.last]
		if m.test >= 0 {
			for at, c := range actual {
				if e.matters[int(m.first)+at] {
					s.tested[c] += int32(spoilTest * e.tests[m.test].weight)
				}
			}
		}
		if m.test >= 0 || i >= before {
			continue
		}
		at := 0
		for j, c := range actual {
			if s.cost[c] < s.cost[actual[at]] {
				at = j
			}
		}
		with := actual[at]
		if s.cost[with] >= least {
			continue
		}
		s.trades = append(s.trades, trade{m.first, m.first + int32(at), s.via[with]})
		for _, c := range actual {
			cost := s.cost[with] + s.tested[c] + int32(r.Below(noise))
			if end := p.endsAs[c]; e.cards[end].seen == p.face[c] && p.face[with] != p.face[c] {
				cost += spoilSeen * (1 + s.weight[end])
			}
			if cost < s.cost[c] {
				reach(c, cost, int32(len(s.trades)-1))
			}
		}
	}
	if best < 0 {
		return
	}
	p.face[best] = face
	for ; way >= 0; way = s.trades[way].next {
		p.trade(best, p.actual[s.trades[way].with], s.trades[way].first)
	}
}

// priceTurns works out what it costs to turn each die to another side, by the tests
// that look at it, except that of one moment.
func (e *Evidence) priceTurns(p *past, except int) {
	s := &e.search
	s.turned = zeroed(s.turned, len(p.face))
	for i, m := range e.moments {
		for at := m.first; m.test >= 0 && i != except && at < m.last; at++ {
			if e.matters[at] {
				s.turned[p.actual[at]] += int32(spoilTest * e.tests[m.test].weight)
			}
		}
	}
}

// trade makes two actual cards take each other's places, from a place in p.actual on.
func (p *past) trade(a, b Card, from int32) {
	later := p.actual[from:]
	for i, c := range later {
		if c == a || c == b {
			later[i] = a ^ b ^ c
		}
	}
	p.endsAs[a], p.endsAs[b] = p.endsAs[b], p.endsAs[a]
	p.behind[p.endsAs[a]], p.behind[p.endsAs[b]] = a, b
}
