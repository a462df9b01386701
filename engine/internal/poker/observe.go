package poker

import (
	"fmt"
	"sync"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/internal/feature"
)

// longestRound is check, bet, raise and call.
const longestRound = 4

// A layout says where each entry stands. The slots are the moves.
type layout struct {
	engine.Description
	seat, card, board, pair int
	moves                   [2][longestRound]int // by round
}

var theLayout = sync.OnceValue(func() *layout {
	l := new(layout)
	var n feature.Names
	l.seat, l.card, l.board = n.OneOf("own.seat", "1", "2"), n.OneOf("own.card", rankNames[:]...), n.OneOf("board", rankNames[:]...)
	l.pair = n.Add("own.pair")
	for round := range l.moves {
		for i := range longestRound {
			l.moves[round][i] = n.OneOf(fmt.Sprintf("round%d.move%d", round+1, i+1), moveNames...)
		}
	}
	l.Description = engine.Description{Revision: 1, Entries: n, Slots: moveNames}
	return l
})

func (*rulebook) Description() *engine.Description { return &theLayout().Description }

func (*rulebook) Observe(view engine.View, o *engine.Observation) {
	v, at := view.(*View), theLayout()
	o.Clear()
	o.Set(at.seat+int(v.Seat()), 1)
	if v.card != NoCard {
		o.Set(at.card+v.card.Rank(), 1)
	}
	if v.board != NoCard {
		o.Set(at.board+v.board.Rank(), 1)
		feature.Flag(o, at.pair, v.board.Rank() == v.card.Rank())
	}
	round, made := 0, 0
	for _, e := range v.Seen() {
		if e.Kind == Turned {
			round, made = 1, 0
		} else if e.Kind >= Checked && e.Kind <= Raised {
			o.Set(at.moves[round][made]+int(e.Kind-Checked), 1)
			made++
		}
	}
	if v.at.turn == v.Seat() {
		for _, m := range v.at.moves {
			o.Open(int(m), m)
		}
	}
}
