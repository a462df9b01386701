package engine

import "slices"

// A Table is a game in progress: the state, its events, and what each seat
// has seen. It is reused from game to game.
type Table struct {
	state State
	log   Log
	seats []seatAtTable
}

type seatAtTable struct {
	view View
	seen []Event
}

// NewTable returns a table at the start of a game.
func NewTable(g *Game) *Table {
	t := &Table{state: g.NewState(), seats: make([]seatAtTable, g.Players)}
	for seat := range t.seats {
		t.seats[seat].view = g.NewView(Seat(seat))
	}
	return t
}

// Reset clears the table for a new game.
func (t *Table) Reset() {
	t.state.Reset()
	t.log = t.log[:0]
	for i := range t.seats {
		t.seats[i].seen = t.seats[i].seen[:0]
	}
}

// State returns the position. Make moves with the table's Play, not its own.
func (t *Table) State() State { return t.state }

// Play makes a legal move.
func (t *Table) Play(m Move) { t.state.Play(m, &t.log) }

// Events returns all that has happened, secrets included.
func (t *Table) Events() []Event { return t.log }

// View brings a seat's view up to date and returns it.
func (t *Table) View(seat Seat) View {
	s := &t.seats[seat]
	from, all := len(s.seen), len(t.log)
	if all > cap(s.seen) {
		s.seen = slices.Grow(s.seen, all-from)
	}
	s.seen = s.seen[:all]
	copyFor(seat, s.seen[from:], t.log[from:])
	s.view.Update(t.state, s.seen, from)
	return s.view
}
