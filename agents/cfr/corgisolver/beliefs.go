package corgisolver

import (
	"github.com/bluffsim/bluffsim/agents/cfr/strategy"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// The hands that a role brings are counted in ever narrower company, since the
// score and the rival's cards say much about them. Each count corrects the one
// before.
var companies = [...]struct {
	needs []uint16
	rival bool // its cards, and whether it has a butt
}{{oneBand, false}, {wideBands, false}, {wideBands, true}, {narrowBands, true}}

// handsBefore is how many hands the count before weighs as much as.
const handsBefore = 10

// countKeys finds the rows of those counts.
func (s *study) countKeys(now situation, role int) (keys [len(companies)]uint64) {
	for level, company := range companies {
		seen := s.blur(now.ledBy(role), &grain{company.needs, buttOrNot, false})
		if !company.rival {
			seen[1] = standing{need: seen[1].need}
		}
		seen[0].could, seen[0].doubt = now[role].could, now[role].doubt
		keys[level] = seen.key(engine.Mix(handsKey, uint64(word(level).flag(company.rival && role == 0))))
	}
	return keys
}

// countHand counts a hand, for more the later it comes.
func (s *study) countHand(now situation, role int, cards corgi.Cards) {
	i := s.deck.hand(cards)
	for _, key := range s.countKeys(now, role) {
		s.lessons.Add(key, len(s.deck.hands[cards.Len()]), i, i+1)[0] = s.games
	}
}

// believe returns the chance of each hand that a role could bring. It starts
// from what random losses give.
func (s *study) believe(role int) []float64 {
	hands, spots := s.deck.hands[s.situation[role].cards], s.brings[role].spots[0]
	chances := s.kept.take(len(spots))
	for i, at := range spots {
		chances[i] = hands[at.hand].chance
	}
	strategy.Normalise(chances, chances)
	for _, key := range s.countKeys(s.situation, role) {
		if counts := s.table.Row(key, len(hands)); counts != nil {
			for i, at := range spots {
				chances[i] = float64(handsBefore*s.games/2*chances[i]) + counts[at.hand]
			}
			strategy.Normalise(chances, chances)
		}
	}
	const rarest = 0.01 // so that the rival is ready for every hand
	for i := range chances {
		chances[i] += rarest
	}
	strategy.Normalise(chances, chances)
	return chances
}
