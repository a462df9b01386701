package sim

import "github.com/bluffsim/bluffsim/engine"

// The random streams that derive from a run's seed.
const (
	chanceStream = iota + 1
	lineupStream
	seatStream
)

// seating works out who sits where, and every seed, from a game's index alone.
type seating struct {
	players, agents      int
	chance, lineup, seat uint64 // the seeds of the streams

	deal   int64 // the one that order and stream are for
	order  [engine.MaxSeats]uint8
	stream engine.Rand // chance's, at its start
	rand   engine.Rand
}

func newSeating(c *Cell) seating {
	return seating{
		players: c.Players, agents: len(c.Entries), deal: -1,
		chance: engine.Mix(c.Seed, chanceStream),
		lineup: engine.Mix(c.Seed, lineupStream),
		seat:   engine.Mix(c.Seed, seatStream),
	}
}

// arrange fills in a game's line-up and starts its streams. The games of one
// deal share their chance stream and rotate one line-up through the seats.
func (s *seating) arrange(index int64, lineup *[engine.MaxSeats]uint8, chance *engine.Rand, seats []engine.Rand) {
	deal, turn := index/int64(s.players), int(index%int64(s.players))
	if deal != s.deal {
		s.stream.Seed(engine.Mix(s.chance, uint64(deal)))
		s.shuffle(deal)
	}
	game := engine.Mix(s.seat, uint64(index))
	for i := range seats {
		seats[i].Seed(engine.Mix(game, uint64(i)))
		lineup[turn] = s.order[i]
		if turn++; turn == s.players {
			turn = 0
		}
	}
	*chance = s.stream
}

// shuffle draws a deal's line-up. Agents take the seats in turn from deal to
// deal, so spare seats go round, and the order is random, so that neighbours
// vary. The first deal keeps the order that the user gave.
func (s *seating) shuffle(deal int64) {
	s.deal = deal
	agent := int(deal * int64(s.players) % int64(s.agents))
	for i := range s.players {
		s.order[i] = uint8(agent)
		if agent++; agent == s.agents {
			agent = 0
		}
	}
	if deal == 0 || s.players == 2 {
		return
	}
	s.rand.Seed(engine.Mix(s.lineup, uint64(deal)))
	for i := s.players - 1; i > 0; i-- {
		j := s.rand.Below(i + 1)
		s.order[i], s.order[j] = s.order[j], s.order[i]
	}
}
