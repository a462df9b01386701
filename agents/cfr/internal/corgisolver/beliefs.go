package corgisolver

import (
	"github.com/bluffsim/bluffsim/agents/cfr/internal/strategy"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// The hands that a role brings are counted in ever narrower contexts, since the
// score and the rival's cards say much about them. Each count is the prior of
// the next.
var contexts = [...]struct {
	needs []uint16
	rival bool // its cards, and whether it has a butt
}{{oneBand, false}, {wideBands, false}, {wideBands, true}, {narrowBands, true}}

// priorHands is the weight of that prior, in hands.
const priorHands = 10

// countKeys finds the rows of those counts.
func (s *subgame) countKeys(now situation, role int) (keys [len(contexts)]uint64) {
	for level, context := range contexts {
		seen := s.bucket(now.ledBy(role), &granularity{context.needs, buttOrNot, false})
		if !context.rival {
			seen[1] = standing{need: seen[1].need}
		}
		seen[0].could, seen[0].doubt = now[role].could, now[role].doubt
		keys[level] = seen.key(engine.Mix(handsKey, uint64(word(level).flag(context.rival && role == 0))))
	}
	return keys
}

// countHand counts a hand, for more the later it comes.
func (s *subgame) countHand(now situation, role int, cards corgi.Cards) {
	i := s.deck.hand(cards)
	for _, key := range s.countKeys(now, role) {
		s.updates.Add(key, len(s.deck.hands[cards.Len()]), i, i+1)[0] = s.games
	}
}

// handPrior returns the chance of each hand that a role could bring. It starts
// from what random losses give.
func (s *subgame) handPrior(role int) []float64 {
	hands, secrets := s.deck.hands[s.situation[role].cards], s.brings[role].secrets[0]
	chances := s.numbers.take(len(secrets))
	for i, at := range secrets {
		chances[i] = hands[at.hand].chance
	}
	strategy.Normalise(chances, chances)
	for _, key := range s.countKeys(s.situation, role) {
		if counts := s.table.Row(key, len(hands)); counts != nil {
			for i, at := range secrets {
				chances[i] = float64(priorHands*s.games/2*chances[i]) + counts[at.hand]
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
