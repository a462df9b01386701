package corgisolver

// A pairs holds a number for each hand of role 0 and, running faster, each
// hand of role 1.
type pairs [mostHands * mostHands]float64

// An end is one way for the round to finish, as the table sees it.
type end struct {
	endKey
	pays   pairs // to role 0
	chance pairs // that the round ends so
}

type endKey struct {
	next            situation // by the roles of this round
	holder, starter uint8
	lost            bool // to a random draw
}

func (s *search) showdownAt(at node) *showdown {
	return &s.deck.showdowns[at.table][at.ladder.top()][at.bettor()]
}

// showdown adds to values what each of the hero's spots gets if a bet stands.
func (s *search) showdown(at node, style int, reach [2][]float64, values []float64) {
	hero, rival := s.hero&1, s.hero&1^1
	show := s.showdownAt(at)
	shedding := style == shedCat && at.bettor() == hero // which not every spot can
	var ends [mostOutcomes]*end                         // by outcome
	stride := [2]int{len(s.hands(1)), 1}
	heroSpots, heroReach := s.spots(hero, at.table), reach[hero]
	for j, theirs := range s.spots(rival, at.table) {
		r := reach[rival][j]
		if r == 0 {
			continue
		}
		weight, outcomes := r*s.beliefs[rival][theirs.hand], show.grid[style][rival][theirs.pile]
		for i := range heroSpots {
			mine := &heroSpots[i]
			if shedding && !show.styled[mine.pile] {
				continue
			}
			o := outcomes[mine.pile] % mostOutcomes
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
	k := endKey{next: s.situation, holder: uint8(o.holder), starter: uint8(o.starter)}
	for role := range k.next {
		seat := &k.next[role]
		if seat.chose = 0; o.some[role] {
			seat.butt = seat.butt.afterFlips(o.butt[role], o.whole[role] && height(at.table, role) == int(seat.owned))
		}
	}
	if holder := &k.next[o.holder]; o.made {
		holder.need -= min(holder.need, uint16(s.rules.Reward(at.ladder.top())))
	} else {
		holder.owned, holder.butt = holder.owned-1, holder.butt.afterLoss()
		if k.lost = !s.rules.ChooseDiscard || !o.butt[o.holder]; !k.lost {
			holder.chose, holder.picked = 1, 1
		}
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
		hands := [2]int{pair / len(s.hands(1)), pair % len(s.hands(1))}
		h := &s.hands(holder)[hands[holder]]
		var chances [kinds]float64
		byChance(h.cards, chances[:])
		for card, chance := range chances {
			hands[holder] = h.without[card]
			e.pays[pair] += float64(chance * after[hands[0]*left+hands[1]])
		}
	}
}

// valueKeys finds two rows for what a situation pays its starter with each pair
// of hands: its own, and that of all situations that are played alike. A row
// holds weighted sums of how far the payoffs lie above the guess, and then the
// sum of the weights.
func (s *situation) valueKeys() (own, kin uint64, payoff float64) {
	return s.hash(valuesKey, needs(s[0].need, s[1].need)), s.hash(kinValuesKey, s.bands()),
		guess(s[0].need, s[1].need, s[0].owned, s[1].owned)
}

// Like situations count for as much as this share of a fresh search of the situation itself.
const kinSearches = 0.3

// worth sets pays to what role 0 of this round gets if the next starts so.
func (s *search) worth(next situation, starter int, pays *pairs) {
	first, second := len(s.deck.hands[next.brings(0)]), len(s.deck.hands[next.brings(1)])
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
			borrowed := float64(kinSearches * s.recency * float64(level))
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

// learnEnds notes what the round has paid.
func (s *search) learnEnds() {
	var paid, brought pairs
	for _, e := range s.ends {
		for pair := range len(s.hands(0)) * len(s.hands(1)) {
			paid[pair] += float64(e.chance[pair] * e.pays[pair])
		}
	}
	n := 0
	for first := range s.brought(0) {
		for second := range s.brought(1) {
			brought[n] = s.mean(&paid, &s.becomes[0][first], &s.becomes[1][second])
			n++
		}
	}
	own, kin, payoff := s.situation.valueKeys()
	for _, key := range [...]uint64{own, kin} {
		add := s.lessons.Add(key, n+1, 0, n+1)
		for pair := range n {
			add[pair] = s.recency * (brought[pair] - payoff)
		}
		add[n] = s.recency
	}
	if s.situation[s.hero].chose == 1 {
		s.learnChoice(&paid)
	}
}

// mean averages over the hands of both roles, given the chance of each.
func (s *search) mean(p *pairs, first, second *[mostHands]float64) (sum float64) {
	across := len(s.hands(1))
	for i, chance := range first[:len(s.hands(0))] {
		for j := 0; chance > 0 && j < across; j++ {
			sum += float64(chance * second[j] * p[i*across+j])
		}
	}
	return sum
}
