package liarsdice

import (
	"sync"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/internal/feature"
)

// A layout says where each entry stands. The slots are the moves.
type layout struct {
	engine.Description
	die, ownBids, otherBids, lastBid int
}

var theLayout = sync.OnceValue(func() *layout {
	l := new(layout)
	var n, slots feature.Names
	var bids []string
	for m := range Liar {
		bids = append(bids, bidName(m))
	}
	l.die = n.OneOf("own.die", feature.Numbers(1, sides)...)
	l.ownBids, l.otherBids, l.lastBid = n.OneOf("own.bid", bids...), n.OneOf("seat+1.bid", bids...), n.OneOf("last_bid", bids...)
	slots.OneOf("bid", bids...)
	slots.Add("liar")
	l.Description = engine.Description{Revision: 1, Entries: n, Slots: slots}
	return l
})

func (rulebook) Description() *engine.Description { return &theLayout().Description }

func (rulebook) Observe(view engine.View, o *engine.Observation) {
	v, at := view.(*View), theLayout()
	o.Clear()
	if v.die != 0 {
		o.Set(at.die+v.Die()-1, 1)
	}
	for _, e := range v.Seen() {
		if e.Kind == bidMade && e.Seat == v.Seat() {
			o.Set(at.ownBids+int(e.N), 1)
		} else if e.Kind == bidMade {
			o.Set(at.otherBids+int(e.N), 1)
		}
	}
	if v.bids != 0 {
		o.Set(at.lastBid+int(v.lastBid()), 1)
	}
	if v.turn == v.Seat() {
		for i := range v.NumMoves() {
			o.Open(int(v.MoveAt(i)), v.MoveAt(i))
		}
	}
}
