package liarsdice

import (
	"math/bits"

	"github.com/bluffsim/bluffsim/engine"
)

// A View is what one seat knows.
type View struct {
	engine.Memory
	bidding
	die int8
}

// Die returns the seat's own die.
func (v *View) Die() int { return int(v.die) }

// LastBid returns the bid that stands, or zeros before the first.
func (v *View) LastBid() (count, face int) {
	if v.bids == 0 {
		return 0, 0
	}
	return claim(v.lastBid())
}

// Update implements [engine.View].
func (v *View) Update(s engine.State, seen []engine.Event, _ int) {
	truth := s.(*state)
	*v = View{engine.Remember(v.Seat(), seen), truth.bidding, truth.dice[v.Seat()&1]}
}

// Sample implements [engine.View].
func (v *View) Sample(world engine.State, r *engine.Rand) {
	s, seen, other := world.(*state), v.Seen(), v.Seat()&1^1
	*s = state{bidding: v.bidding}
	s.dice[other^1] = v.die
	switch {
	case v.turn == engine.Nobody: // the last four events are the two dice and the two scores
		s.dice[other] = int8(seen[len(seen)-4+int(other)].Detail)
		s.turn = engine.Seat(bits.OnesCount16(v.bids) & 1)
		s.showDice(nil)
	case len(seen) > int(other): // the first two are the rolls
		s.dice[other] = int8(r.Below(sides)) + 1
	}
}

func (v *View) bidsMade() []string {
	bids := []string{}
	for m := range Liar {
		if v.bids>>m&1 == 1 {
			bids = append(bids, bidName(m))
		}
	}
	return bids
}

// Data implements [engine.View].
func (v *View) Data() any {
	return struct {
		Die  int8     `json:"die,omitempty"`
		Bids []string `json:"bids"`
	}{v.die, v.bidsMade()}
}
