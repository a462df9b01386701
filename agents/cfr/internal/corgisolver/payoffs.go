package corgisolver

import "github.com/bluffsim/bluffsim/engine/corgi"

// A pairs holds a payoff for each hand of role 0 and each hand of role 1.
type pairs [mostHands][mostHands]float64

// addLoss adds what a role's hand gets by the chance that it becomes another.
func (p *pairs) addLoss(role, hand, left int, chance float64, after *pairs) {
	for other := range mostHands {
		if role == 0 {
			p[hand][other] += float64(chance * after[left][other])
		} else {
			p[other][hand] += float64(chance * after[other][left])
		}
	}
}

// payoffs say what a showdown pays in the round at hand. They are worked out as
// they are needed.
type payoffs struct {
	*showdown
	// By style, a role and a secret of the other: what each of the role's secrets gets.
	columns [styles][2][][]float64
}

func (s *subgame) payoffsAt(at node) *payoffs {
	p := &s.payoffs[at.table][at.bets.top()][at.bettor()]
	if *p == nil {
		*p = &s.payoffArena.take(1)[0]
		(*p).showdown = &s.deck.showdowns[at.table][at.bets.top()][at.bettor()]
	}
	return *p
}

// column returns what each of a role's secrets gets against one of the other's.
func (s *subgame) column(t *searchNode, style, role, j int) []float64 {
	mine, theirs := s.secrets(role, t.table), &s.secrets(role^1, t.table)[j]
	column := s.numbers.take(len(mine))
	for i := range mine {
		if role == 0 {
			column[i] = s.pay(t, style, &mine[i], theirs)
		} else {
			column[i] = -s.pay(t, style, theirs, &mine[i])
		}
	}
	return column
}

// pay returns what role 0 gets if a bet stands with the roles in these secrets.
func (s *subgame) pay(t *searchNode, style int, first, second *secret) float64 {
	o := t.payoffs.grid[style][first.pile][second.pile]
	if s.ends[o] == nil {
		s.ends[o] = s.end(&s.deck.outcomes[o])
	}
	return s.ends[o][first.hand][second.hand]
}

// end returns what an outcome pays role 0, by the hands of this round.
func (s *subgame) end(o *outcome) *pairs {
	next := s.situation.after(o, &s.start.rules)
	key := next.key(uint64(o.starter))
	pays := s.endsAt[key]
	if pays != nil {
		return pays
	}
	pays = &s.pays.take(1)[0]
	s.endsAt[key] = pays
	if next[o.holder].cards == s.situation[o.holder].owned() {
		s.value(next, o.starter, pays)
		return pays
	}
	var after pairs // a card is lost at random
	s.value(next, o.starter, &after)
	for i, h := range s.deck.hands[s.situation[o.holder].owned()] {
		for card := range corgi.Card(kinds) {
			pays.addLoss(o.holder, i, h.without[card], float64(h.cards.Count(card))/float64(h.cards.Len()), &after)
		}
	}
	return pays
}
