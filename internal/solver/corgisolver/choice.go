package corgisolver

import "github.com/bluffsim/bluffsim/engine/corgi"

// begin works out the hands that a role plays the round with, from those that
// it brings, and sets reach to 1 for each that it can have.
func (s *search) begin(role int, reach []float64) {
	s.becomes[role], s.beliefs[role] = [mostHands][mostHands]float64{}, [mostHands]float64{}
	for i, h := range s.brought(role) {
		prior := s.priors[role][i]
		if prior == 0 {
			continue
		}
		if s.situation[role].chose == 0 {
			s.becomes[role][i][i], s.beliefs[role][i], reach[i] = 1, prior, 1
			continue
		}
		for card, chance := range s.choice(role, i) {
			if left := h.without[card]; h.cards.Count(corgi.Card(card)) > 0 {
				s.becomes[role][i][left], reach[left] = chance, 1
				s.beliefs[role][left] += float64(prior * chance)
			}
		}
	}
}

func (s *search) choiceRow(role int) (key uint64, row []float64) {
	hands := len(s.brought(role))
	key = discards(s.key, hands)
	return key, s.table.Row(key, 2*hands*kinds)
}

// choice returns the chance that a role gives up each kind of card from a hand.
func (s *search) choice(role, hand int) (chances [kinds]float64) {
	if _, row := s.choiceRow(role); row == nil || !match(row[hand*kinds:][:kinds], chances[:]) {
		byChance(s.brought(role)[hand].cards, chances[:])
	}
	return chances
}

// learnChoice notes what the hero would have gained by losing another card.
func (s *search) learnChoice(paid *pairs) {
	pays := func(hands [mostHands]float64) float64 {
		both := s.beliefs
		both[s.hero] = hands
		return float64(sign(s.hero) * s.mean(paid, &both[0], &both[1]))
	}
	key, row := s.choiceRow(s.hero)
	size := len(s.brought(s.hero)) * kinds
	gains, sums := s.vector(size), s.sums.Add(key, 2*size, size, 2*size)
	for i, h := range s.brought(s.hero) {
		for card, chance := range s.choice(s.hero, i) {
			if s.priors[s.hero][i] > 0 && h.cards.Count(corgi.Card(card)) > 0 {
				var left [mostHands]float64
				left[h.without[card]] = 1
				gains[i*kinds+card], sums[i*kinds+card] = pays(left)-pays(s.becomes[s.hero][i]), s.sumWeight*chance
			}
		}
	}
	s.addRegrets(key, row, gains)
}
