package abstraction

import "github.com/bluffsim/bluffsim/engine"

// Exact keeps apart all decisions that a seat can tell apart.
var Exact = &Abstraction{Name: "exact", Games: 1_000_000, ReplyGames: 200_000, NewTracker: func() Tracker { return new(Recall) }}

// Recall is a hash, for each seat, of every event as that seat saw it.
type Recall [Seats]uint64

// Reset implements [Tracker].
func (r *Recall) Reset() { *r = Recall{} }

// CopyFrom implements [Tracker].
func (r *Recall) CopyFrom(other Tracker) { *r = *other.(*Recall) }

// Observe implements [Tracker].
func (r *Recall) Observe(events []engine.Event) bool {
	for _, event := range events {
		for seat := range engine.Seat(Seats) {
			e := event.For(seat)
			public := uint64(e.Kind) | uint64(uint8(e.Seat))<<8 | uint64(uint8(e.Other))<<16 |
				uint64(e.HiddenFrom)<<24 | uint64(uint32(e.N))<<32
			r[seat] = engine.Mix(engine.Mix(r[seat], public), e.Detail)
		}
	}
	return false
}

// Key implements [Tracker].
func (r *Recall) Key(seat engine.Seat, _ Level) uint64 { return engine.Mix(r[seat], uint64(seat)) }

// Minor implements [Tracker].
func (*Recall) Minor() bool { return false }

// Arrange implements [Tracker].
func (*Recall) Arrange(engine.Seat, []engine.Move) {}
