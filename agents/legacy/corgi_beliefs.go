package legacy

import (
	"slices"

	"github.com/bluffsim/bluffsim/agents/internal/heuristic"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// beliefs follow a seat's events, and hold a model of each other seat and of
// what the others can tell about it. These depend on the events alone; what it has read
// is kept only to save time.
type beliefs struct {
	tuning
	seat   engine.Seat
	read   []engine.Event
	rivals [engine.MaxSeats]opponentModel
	// past is the game as far as it has been read. Only its board is true.
	past   *corgi.State
	memory *corgi.View
}

func newBeliefs(g *engine.Game) beliefs {
	r := beliefs{tuning: tuningFor(heuristic.RulesOf(g)), seat: engine.Nobody, past: g.NewState().(*corgi.State), memory: g.NewView(0).(*corgi.View)}
	for seat := range g.Players {
		r.rivals[seat].habits = r.habits
	}
	return r
}

func (r *beliefs) catchUp(v *corgi.View) {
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

func (r *beliefs) beginRound() {
	r.memory.Update(r.past, r.read, len(r.read))
	rivals := r.rivals[:r.past.Rules().Players]
	var hasButt [engine.MaxSeats]float64
	for seat := range rivals {
		if rivals[seat].begin(); len(rivals[seat].hypotheses) == 0 {
			rivals[seat].assume(r.memory.Holdings(engine.Seat(seat)))
		}
		hasButt[seat] = rivals[seat].hasButt()
	}
	for seat := range engine.Seat(len(rivals)) {
		if r.past.Live().Has(seat) {
			rivals[seat].standing = standingOf(&r.past.Board, seat, &hasButt)
		}
	}
	clear(rivals[r.seat].said[:]) // its own answers say nothing about the others
	for q := range questions {
		r.learn(rivals, q)
	}
}

// learn sets the biases for a question. What suits one seat under these rules
// suits the others, so each rival leans on the whole table, and that on the habits.
func (r *beliefs) learn(rivals []opponentModel, q question) {
	var all tally
	for i := range rivals {
		all.yes += rivals[i].said[q].yes
		all.expected += rivals[i].said[q].expected
		all.asked += rivals[i].said[q].asked
		rivals[i].biases[q] = 1
	}
	if all.asked < 0.01 {
		return
	}
	expected := all.expected / all.asked
	table := all.rate(expected, r.priorWeight)
	for i := range rivals {
		if rate := rivals[i].said[q].rate(table, r.priorWeight); i != int(r.seat) {
			rivals[i].biases[q] = rate * (1 - expected) / ((1 - rate) * expected)
		}
	}
}

func (r *beliefs) follow(e engine.Event) {
	board, mover := &r.past.Board, &r.rivals[e.Seat]
	var m engine.Move
	switch e.Kind {
	case corgi.Placed:
		mover.observeHiddenCard(board)
		r.pretend(e.Seat, corgi.Face)
		m = corgi.Place(corgi.Face)
	case corgi.Opened, corgi.Raised:
		m = corgi.Bet(int(e.N))
		mover.observeBid(board, m)
	case corgi.Passed:
		m = corgi.Pass
		mover.observeBid(board, m)
	case corgi.Polled:
		waiting := board.Live() &^ board.Passed() &^ engine.Only(board.Holder())
		m = r.past.MoveAt((waiting & engine.FirstSeats(int(e.Seat))).Len()) // chance lists them in order
	case corgi.Flipped:
		r.rivals[e.Other].observeFlip(corgi.Card(e.N))
		r.pretend(e.Other, corgi.Card(e.N))
		m = corgi.Flip(e.Other)
	case corgi.Discarded:
		mover.observeHiddenCard(board)
		m = r.past.MoveAt(0)
	default:
		return
	}
	if r.past.Play(m, nil); r.past.Phase() == corgi.Placing && r.past.OnTable() == 0 {
		r.beginRound()
	}
}

// pretend gives a seat of the past nothing but faces, except for its top card.
func (r *beliefs) pretend(seat engine.Seat, top corgi.Card) {
	s := corgi.Secrets{Hand: corgi.CardsOf(r.past.Secrets(seat).Hand.Len(), 0, 0)}
	if height := r.past.Height(seat); height > 0 {
		for range height - 1 {
			s.Pile = s.Pile.Push(corgi.Face)
		}
		s.Pile = s.Pile.Push(top)
	}
	r.past.Suppose(seat, s)
}
