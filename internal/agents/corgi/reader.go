package corgi

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// A reader follows a seat's events and keeps its beliefs about the others. They
// depend on the events alone; what it has read is kept only to save time.
type reader struct {
	seat   engine.Seat
	read   []engine.Event
	rivals [engine.MaxSeats]rival
	// past is the game as far as it has been read. Only its board is true.
	past   *corgi.State
	memory *corgi.View
}

func newReader(g *engine.Game) reader {
	return reader{seat: engine.Nobody, past: g.NewState().(*corgi.State), memory: g.NewView(0).(*corgi.View)}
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
	for seat := range engine.Seat(r.past.Rules().Players) {
		if seat != r.seat {
			r.rivals[seat].begin(r.memory.Holdings(seat))
		}
	}
	// What suits one seat under these rules suits the others, so each rival's
	// habits lean on those of the whole table, and these on the usual ones.
	rivals := r.rivals[:r.past.Rules().Players]
	for q := range questions {
		var all tally
		for i := range rivals {
			all.yes += rivals[i].said[q].yes
			all.asked += rivals[i].said[q].asked
		}
		table := all.rate(usual[q])
		for i := range rivals {
			rivals[i].habits[q] = rivals[i].said[q].rate(table)
		}
	}
}

func (r *reader) follow(e engine.Event) {
	board, mover := &r.past.Board, &r.rivals[e.Seat]
	var m engine.Move
	switch e.Kind {
	case corgi.Placed:
		mover.placed(board)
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
