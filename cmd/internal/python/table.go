package python

import (
	"fmt"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/sim"
)

const (
	// deals is how many deals a table draws from. Times the seats, it fits an index.
	deals = 1 << 56
	// mostSkipped bounds the search for a game in which Python has a choice.
	mostSkipped = 1000
	// learner is the entry whose seat Python takes when it has opponents.
	learner = 0
)

// A table plays one game after another, and stops wherever Python has a choice.
type table struct {
	config  *tablesConfig
	session *sim.Session
	rand    engine.Rand // draws its deals, and the learner's seat
	now     observer    // of the seat to move or, after the end, the one that moved last
	move    engine.Move // the one to play next

	// Set by the step that ends a game.
	ended   bool
	final   observer // of the seat that moved last, if the next game has begun
	outcome outcome
}

// deal starts games until one gives Python a choice.
func (t *table) deal() error {
	for range mostSkipped {
		if err := t.start(); err != nil {
			return err
		}
		seat, err := t.session.Advance()
		if err != nil {
			return err
		}
		if seat != engine.Nobody {
			t.now.observe(t.session.View(seat))
			return nil
		}
	}
	return fmt.Errorf("%d games in a row ended before Python had a choice; try other rules or opponents", mostSkipped)
}

// start begins a game on a fresh deal. A match plays each deal once for every
// rotation of the seats, which a learner with a memory could exploit.
func (t *table) start() error {
	players := t.session.Game().Players
	first := int64(t.rand.Below(deals)) * int64(players)
	if len(t.config.Opponents) == 0 {
		return t.session.Start(first, engine.FirstSeats(players))
	}
	seat := engine.Seat(t.rand.Below(players))
	if t.config.Player != nil {
		seat = engine.Seat(*t.config.Player)
	}
	// One of the deal's rotations has the learner in that seat.
	index := first
	for t.session.Lineup(index)[seat] != learner {
		index++
	}
	return t.session.Start(index, engine.Only(seat))
}

func (t *table) over() bool { return t.session.Turn() == engine.Nobody }

// step plays the table's move, and goes on to Python's next choice.
// After the end of a game it starts the next.
func (t *table) step() error {
	s := t.session
	if t.over() {
		t.ended = false
		return t.deal()
	}
	if err := s.Play(t.move); err != nil {
		return err
	}
	seat, err := s.Advance()
	if err != nil {
		return err
	}
	if t.ended = seat == engine.Nobody; !t.ended {
		t.now.observe(s.View(seat))
		return nil
	}
	t.outcome.mover = t.now.seat
	t.outcome.winners, _ = s.State().Result()
	for seat := range engine.Seat(s.Game().Players) {
		t.outcome.payoffs[seat] = s.Game().Payoff(s.State(), seat)
		t.outcome.scores[seat] = int32(s.State().Score(seat))
	}
	if t.config.Autoreset == sameStep {
		t.final.observe(s.View(t.now.seat))
		return t.deal()
	}
	t.now.observe(s.View(t.now.seat))
	return nil
}
