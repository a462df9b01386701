package engine

import "math/bits"

// MaxSeats is the most seats that any game may have.
const MaxSeats = 8

// A Seat is a place at the table. Code counts seats from 0, clockwise; all
// text and JSON count them from 1.
type Seat int8

// The turns that belong to no seat.
const (
	Chance Seat = -1
	Nobody Seat = -2
)

// A SeatSet is a set of seats, one bit each.
type SeatSet uint8

// Everyone holds every seat.
const Everyone SeatSet = 1<<MaxSeats - 1

// Only returns the set that holds just seat.
func Only(seat Seat) SeatSet { return 1 << (seat & (MaxSeats - 1)) }

// AllBut returns the set that holds every seat except one.
func AllBut(seat Seat) SeatSet { return ^Only(seat) }

// FirstSeats returns the seats of a table for n players.
func FirstSeats(n int) SeatSet { return SeatSet(uint(1)<<n - 1) }

// Has reports whether seat is in the set.
func (s SeatSet) Has(seat Seat) bool { return s&Only(seat) != 0 }

// Len counts the seats in the set.
func (s SeatSet) Len() int { return bits.OnesCount8(uint8(s)) }

// After returns the first member clockwise from seat, coming round to seat
// itself last. The set must not be empty.
func (s SeatSet) After(seat Seat) Seat {
	skipped := bits.TrailingZeros8(bits.RotateLeft8(uint8(s), -int(seat+1)))
	return (seat + 1 + Seat(skipped)) & (MaxSeats - 1)
}

// At returns member i of the set, from 0, in the order of the seats.
func (s SeatSet) At(i int) Seat {
	for range i {
		s &= s - 1
	}
	return Seat(bits.TrailingZeros8(uint8(s)))
}
