package corgisolver

import "github.com/bluffsim/bluffsim/engine"

// What a situation pays its starter, with each pair of hands, is worked out when
// a game comes to it. For the others it is estimated in layers, each of which
// holds what those before it miss. Their rows have weighted sums of that, and
// then the sums of the weights.
var layers = [...]granularity{
	{wideBands, anyHand, false},
	{narrowBands, buttOrNot, false},
	{wideBands, everyHand, false},
	{nil, buttOrNot, false},
	{narrowBands, everyHand, true},
}

// size returns how many hands each role has in a row of values.
func (s *subgame) size(now situation) (first, second int) {
	return len(s.deck.hands[now[0].cards]), len(s.deck.hands[now[1].cards])
}

// estimate sets pays to what the layers say. If truth is not nil, they learn
// from it, for the hands of the round at hand.
func (s *subgame) estimate(now situation, pays, truth *pairs) {
	first, second := s.size(now)
	payoff, n := guess(now[0].need, now[1].need, now[0].owned(), now[1].owned()), first*second
	for i := range first {
		for j := range second {
			pays[i][j] = payoff
		}
	}
	// Values pass back through a dozen rounds, so old ones have to fade fast.
	weight := float64((s.games * s.games) * (s.games * s.games))
	shrinkage := float64(weight / 2)
	for layer := range layers {
		key := s.bucket(now, &layers[layer]).key(engine.Mix(layerKey, uint64(layer)))
		if truth != nil {
			add := s.updates.Add(key, 2*n, 0, 2*n)
			for _, a := range s.brings[0].secrets[0] {
				for _, b := range s.brings[1].secrets[0] {
					pair := a.hand*second + b.hand
					add[pair], add[n+pair] = weight*(truth[a.hand][b.hand]-pays[a.hand][b.hand]), weight
				}
			}
		}
		row := s.table.Row(key, 2*n)
		for i := 0; row != nil && i < first; i++ {
			for j := range second {
				pays[i][j] += row[i*second+j] / (row[n+i*second+j] + shrinkage)
			}
		}
	}
}

// ownValues returns the key and the width of a situation's own row: the games
// played when it was last valued, and then what it paid.
func (s *subgame) ownValues(now situation) (key uint64, width int) {
	first, second := s.size(now)
	return s.bucket(now, &granularities[0]).key(valuesKey), 1 + first*second
}

func (s *subgame) valuedAt(now situation) float64 {
	if row := s.table.Row(s.ownValues(now)); row != nil {
		return row[0]
	}
	return 0
}

// recall sets pays to what a situation pays its starter. Its own values give way
// to the layers as they age.
func (s *subgame) recall(now situation, pays *pairs) {
	const stale, fresh = 0.05, 0.45 // shares of the games so far
	row, trust := s.table.Row(s.ownValues(now)), 0.0
	if row != nil {
		trust = min(1, max(0, (row[0]/s.games-stale)/(fresh-stale)))
	}
	if trust < 1 {
		s.estimate(now, pays, nil)
	}
	first, second := s.size(now)
	for i := 0; row != nil && i < first; i++ {
		for j := range second {
			pays[i][j] += float64(trust * (row[1+i*second+j] - pays[i][j]))
		}
	}
}

// value sets pays to what role 0 of this round gets if the next starts so.
func (s *subgame) value(next situation, starter int, pays *pairs) {
	var seen pairs
	payoff := 0.0
	switch {
	case next[0].need == 0 || next[1].owned() == 0:
		payoff = 1
	case next[1].need == 0 || next[0].owned() == 0:
		payoff = -1
	default:
		s.recall(next.ledBy(starter), &seen)
	}
	first, second := s.size(next)
	for i := range first {
		for j := range second {
			x := seen[i][j]
			if starter == 1 {
				x = -seen[j][i]
			}
			pays[i][j] = max(-1, min(1, payoff+x))
		}
	}
}

// learnValues notes what the round pays under its strategy.
func (s *subgame) learnValues() {
	paid := s.expect()
	s.estimate(s.situation, new(pairs), &paid)
	key, width := s.ownValues(s.situation)
	first, second := s.size(s.situation)
	row := s.scratch.take(width)
	row[0] = s.games
	for i := range first {
		copy(row[1+i*second:], paid[i][:second])
	}
	s.updates.Set(key, width, 0, row)
}
