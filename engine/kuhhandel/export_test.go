package kuhhandel

import "github.com/bluffsim/bluffsim/engine"

// StartWith gives the first turn of a new game to another seat.
func (s *State) StartWith(seat engine.Seat) { s.active, s.turn = seat, seat }
