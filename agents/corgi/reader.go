package corgi

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// A reader follows a seat's events and keeps its beliefs about the others, and
// what they can tell about it. These depend on the events alone; what it has read
// is kept only to save time.
type reader struct {
	manner
	seat   engine.Seat
	read   []engine.Event
	rivals [engine.MaxSeats]rival
	// past is the game as far as it has been read. Only its board is true.
	past   *corgi.State
	memory *corgi.View
}

func newReader(g *engine.Game) reader {
	r := reader{manner: mannerFor(rulesOf(g)), seat: engine.Nobody, past: g.NewState().(*corgi.State), memory: g.NewView(0).(*corgi.View)}
	for seat := range g.Players {
		r.rivals[seat].habits = r.habits
	}
	return r
}

func (r *reader) catchUp(v *corgi.View) {
	seen := v.Seen()
	if v.Seat() != r.seat || len(seen) < len(r.read) || !slices.Equal(seen[:len(r.read)], r.read) {
		r.seat, r.read = v.Seat(), r.read[:0]
		r.past.Reset()
		r.memory.Update(r.past, nil, 0)
		for seat := range v.Rules().Players {
			r.rivals[seat].forget()
		}
		r.beginRound()
	}
	for _, e := range seen[len(r.read):] {
		r.read = append(r.read, e)
		r.follow(e)
	}
}

func (r *reader) beginRound() {
	r.memory.Update(r.past, r.read, len(r.read))
	rivals := r.rivals[:r.past.Rules().Players]
	var armed [engine.MaxSeats]float64
	for seat := range rivals {
		if rivals[seat].begin(); len(rivals[seat].stories) == 0 {
			rivals[seat].assume(r.memory.Holdings(engine.Seat(seat)))
		}
		armed[seat] = rivals[seat].armed()
	}
	for seat := range engine.Seat(len(rivals)) {
		if r.past.Live().Has(seat) {
			rivals[seat].standing = standingOf(&r.past.Board, seat, &armed)
		}
	}
	clear(rivals[r.seat].said[:]) // its own answers say nothing about the others
	for q := range questions {
		r.learn(rivals, q)
	}
}

// learn sets the quirks for a question. What suits one seat under these rules
// suits the others, so each rival leans on the whole table, and that on the habits.
func (r *reader) learn(rivals []rival, q question) {
	var all tally
	for i := range rivals {
		all.yes += rivals[i].said[q].yes
		all.expected += rivals[i].said[q].expected
		all.asked += rivals[i].said[q].asked
		rivals[i].quirks[q] = 1
	}
	if all.asked < 0.01 {
		return
	}
	expected := all.expected / all.asked
	table := all.rate(expected, r.firmness)
	for i := range rivals {
		if rate := rivals[i].said[q].rate(table, r.firmness); i != int(r.seat) {
			rivals[i].quirks[q] = rate * (1 - expected) / ((1 - rate) * expected)
		}
	}
}

func (r *reader) follow(e engine.Event) {
	board, mover := &r.past.Board, &r.rivals[e.Seat]
	var m engine.Move
	switch e.Kind {
	case corgi.Placed:
		mover.parted(board)
		r.pretend(e.Seat, corgi.Face)
		m = corgi.Place(corgi.Face)
	case corgi.Opened, corgi.Raised:
		m = corgi.Bet(int(e.N))
		mover.spoke(board, m)
	case corgi.Passed:
		m = corgi.Pass
		mover.spoke(board, m)
	case corgi.Polled:
		waiting := board.Live() &^ board.Passed() &^ engine.Only(board.Holder())
		m = r.past.MoveAt((waiting & engine.FirstSeats(int(e.Seat))).Len()) // chance lists them in order
	case corgi.Flipped:
		r.rivals[e.Other].showed(corgi.Card(e.N))
		r.pretend(e.Other, corgi.Card(e.N))
		m = corgi.Flip(e.Other)
	case corgi.Discarded:
		mover.parted(board)
		m = r.past.MoveAt(0)
	default:
		return
	}
	if r.past.Play(m, nil); r.past.Phase() == corgi.Placing && r.past.OnTable() == 0 {
		r.beginRound()
	}
}

// pretend gives a seat of the past nothing but faces, except for its top card.
func (r *reader) pretend(seat engine.Seat, top corgi.Card) {
	s := corgi.Secrets{Hand: corgi.CardsOf(r.past.Secrets(seat).Hand.Len(), 0, 0)}
	if height := r.past.Height(seat); height > 0 {
		for range height - 1 {
			s.Pile = s.Pile.Push(corgi.Face)
		}
		s.Pile = s.Pile.Push(top)
	}
	r.past.Suppose(seat, s)
}
