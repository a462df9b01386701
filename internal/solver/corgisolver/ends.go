package corgisolver

import "github.com/bluffsim/bluffsim/engine/corgi"

// A pairs holds a number for each hand of role 0 and, running faster, each
// hand of role 1.
type pairs [mostHands * mostHands]float64

// An end is one way for the round to finish, as the table sees it.
type end struct {
	endKey
	pays   pairs // to role 0
	chance pairs // that the round ends so
	// If the holder chooses the card that it loses, what each choice pays.
	choices [kinds]pairs
}

type endKey struct {
	next            situation // by the roles of this round
	holder, starter uint8
	lost, chosen    bool
}

// showdown adds to values what each of the hero's spots gets if a bet stands.
func (s *search) showdown(at node, bettor int, reach [2][]float64, values []float64) {
	hero, rival := s.hero&1, s.hero&1^1
	show := &s.deck.showdowns[at.table][at.ladder.top()][bettor]
	var ends [32]*end // by outcome
	stride := [2]int{len(s.hands(1)), 1}
	heroSpots, heroReach := s.spots(hero, at.table), reach[hero]
	for j, theirs := range s.spots(rival, at.table) {
		r := reach[rival][j]
		if r == 0 {
			continue
		}
		weight, outcomes := r*s.beliefs[rival][theirs.hand], show.grid[rival][theirs.pile]
		for i := range heroSpots {
			mine := &heroSpots[i]
			o := outcomes[mine.pile] & 31
			e := ends[o]
			if e == nil {
				e = s.end(at, show.outcomes[o])
				ends[o] = e
			}
			pair := mine.hand*stride[hero] + theirs.hand*stride[rival]
			values[i] += float64(weight * sign(hero) * e.pays[pair])
			e.chance[pair] += float64(r * heroReach[i])
		}
	}
}

// sign turns role 0's payoff into a role's.
func sign(role int) float64 { return float64(1 - 2*role) }

// end returns where an outcome leads, and what that pays.
func (s *search) end(at node, o outcome) *end {
	k := endKey{next: s.situation, holder: uint8(o.holder), starter: uint8(o.starter), lost: !o.made}
	for role := range k.next {
		if seat := &k.next[role]; o.butt[role] {
			seat.butt = hasButt
		} else if o.bare[role] && height(at.table, role) == int(seat.owned) {
			seat.butt = buttless
		}
	}
	if holder := &k.next[o.holder]; o.made {
		holder.need -= min(holder.need, uint16(s.rules.Reward(at.ladder.top())))
	} else {
		holder.owned, holder.butt = holder.owned-1, holder.butt.afterLoss()
		k.chosen = s.rules.ChooseDiscard && o.butt[o.holder]
	}
	if i, known := s.endsAt[k]; known {
		return s.ends[i]
	}
	if len(s.ends) == len(s.spareEnds) {
		s.spareEnds = append(s.spareEnds, new(end))
	}
	s.endsAt[k], s.ends = len(s.ends), s.spareEnds[:len(s.ends)+1]
	e := s.ends[len(s.ends)-1]
	s.price(e, k)
	return e
}

func (s *search) price(e *end, k endKey) {
	n := len(s.hands(0)) * len(s.hands(1))
	e.endKey = k
	clear(e.chance[:n])
	if !k.lost {
		s.worth(k.next, int(k.starter), &e.pays)
		return
	}
	var after pairs
	s.worth(k.next, int(k.starter), &after)
	clear(e.pays[:n])
	holder, left := int(k.holder), len(s.deck.hands[k.next[1].owned])
	for pair := range n {
		hands := s.handsOf(pair)
		h, chances := &s.hands(holder)[hands[holder]], s.loss(k, hands[holder])
		for card, chance := range chances {
			hands[holder] = h.without[card]
			e.choices[card][pair] = after[hands[0]*left+hands[1]]
			e.pays[pair] += float64(chance * e.choices[card][pair])
		}
	}
}

func (s *search) handsOf(pair int) [2]int {
	return [2]int{pair / len(s.hands(1)), pair % len(s.hands(1))}
}

func (s *search) discardRow(role int) (key uint64, row []float64) {
	hands := len(s.hands(role))
	key = discards(s.key, role, hands)
	return key, s.table.Row(key, 2*hands*kinds)
}

// loss returns the chance that a hand of the holder loses each kind of card.
func (s *search) loss(k endKey, hand int) (chances [kinds]float64) {
	if k.chosen {
		if _, row := s.discardRow(int(k.holder)); row != nil && match(row[hand*kinds:][:kinds], chances[:]) {
			return chances
		}
	}
	byChance(s.hands(int(k.holder))[hand].cards, chances[:])
	return chances
}

// valueKeys finds two rows for what a situation pays its starter with each pair
// of hands: its own, and that of all situations that are played alike. A row
// holds weighted sums of how far the payoffs lie above the guess, and then the
// sum of the weights.
func (s *situation) valueKeys() (own, kin uint64, payoff float64) {
	return s.hash(valuesKey, needs(s[0].need, s[1].need)), s.hash(kinValuesKey, s.bands()),
		guess(s[0].need, s[1].need, s[0].owned, s[1].owned)
}

// worth sets pays to what role 0 of this round gets if the next starts so.
func (s *search) worth(next situation, starter int, pays *pairs) {
	first, second := len(s.deck.hands[next[0].owned]), len(s.deck.hands[next[1].owned])
	n := first * second
	for role := range next {
		if next[role].need == 0 || next[role^1].owned == 0 {
			for pair := range n {
				pays[pair] = sign(role)
			}
			return
		}
	}
	next[0], next[1] = next[starter], next[starter^1]
	own, kin, payoff := next.valueKeys()
	var above pairs
	for level, key := range [...]uint64{kin, own} {
		if row := s.table.Row(key, n+1); row != nil {
			borrowed := float64(KinVisits * s.recency * float64(level))
			for pair, sum := range row[:n] {
				above[pair] = (sum + float64(borrowed*above[pair])) / (row[n] + borrowed)
			}
		}
	}
	for pair := range n {
		seen := pair
		if starter == 1 {
			seen = pair%second*first + pair/second
		}
		pays[pair] = sign(starter) * max(-1, min(1, payoff+above[seen]))
	}
}

// learnEnds notes what the round has paid, and what a chosen loss would have.
func (s *search) learnEnds() {
	n := len(s.hands(0)) * len(s.hands(1))
	var paid pairs
	for _, e := range s.ends {
		for pair := range n {
			paid[pair] += float64(e.chance[pair] * e.pays[pair])
		}
	}
	own, kin, payoff := s.situation.valueKeys()
	for _, key := range [...]uint64{own, kin} {
		add := s.lessons.Add(key, n+1, 0, n+1)
		for pair := range n {
			add[pair] = s.recency * (paid[pair] - payoff)
		}
		add[n] = s.recency
	}
	if s.rules.ChooseDiscard {
		s.learnDiscards()
	}
}

func (s *search) learnDiscards() {
	hands := s.hands(s.hero)
	size := len(hands) * kinds
	gains, sums := s.vector(size), s.vector(size)
	for _, e := range s.ends {
		if !e.chosen || int(e.holder) != s.hero {
			continue
		}
		for pair := range len(s.hands(0)) * len(s.hands(1)) {
			at := s.handsOf(pair)
			mine, weight := at[s.hero], e.chance[pair]*s.beliefs[s.hero^1][at[s.hero^1]]
			for card, chance := range s.loss(e.endKey, mine) {
				if hands[mine].cards.Count(corgi.Card(card)) > 0 {
					gains[mine*kinds+card] += float64(weight * sign(s.hero) * (e.choices[card][pair] - e.pays[pair]))
					sums[mine*kinds+card] += float64(s.sumWeight * weight * chance)
				}
			}
		}
	}
	key, row := s.discardRow(s.hero)
	s.addRegrets(key, row, gains)
	if some(sums) {
		copy(s.sums.Add(key, 2*size, size, 2*size), sums)
	}
}
