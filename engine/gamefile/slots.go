package gamefile

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
	"github.com/bluffsim/bluffsim/engine/internal/feature"
)

// slots are the first of a move's outputs of each sort.
//
// A number has a slot by its rank among the legal ones: the lowest few, some spread
// over the rest, and the highest. A small one also adds the logit of its own value,
// and a card that is a bluff adds that of bluffing.
type slots struct {
	plain, bluff, rank, value int
	low, spread               int // how many ranks of each sort
}

const (
	lowRanks    = 12
	spreadRanks = 7
	ownValues   = 40
)

func (in *inputs) addSlots(b *book) {
	names := (*feature.Names)(&in.Slots)
	for i, m := range b.moves[:b.deal] {
		at := slots{plain: len(*names)}
		switch m.takes {
		case nothing:
			names.Add(m.verb)
		case vm.Seat:
			for seat := range b.maxSeats {
				names.Add(m.key() + "=" + feature.Seat(seat))
			}
		case vm.Card:
			for _, c := range b.cards {
				names.Add(m.key() + "=" + c.name)
			}
			if m.bluff != vm.Unset && len(b.cards) > 0 {
				at.bluff = names.Add(m.key() + ".bluff")
			}
		}
		if m.takes == vm.Int || m.takes == vm.Card {
			if at.low = 1; m.takes == vm.Int || in.asked[i].highest.number.first > 0 || len(b.cards) == 0 {
				at.low, at.spread = lowRanks, spreadRanks
			}
			at.rank = names.OneOf(m.key()+".lowest+", feature.Numbers(0, at.low-1)...)
			names.OneOf(m.key()+".spread", feature.Numbers(1, at.spread)...)
			names.Add(m.key() + ".highest")
			at.value = len(*names)
			for n := range min(in.asked[i].highest.number.high+1, ownValues) {
				names.Add(fmt.Sprint(m.key(), ".value=", n))
			}
		}
		in.slots = append(in.slots, at)
	}
	in.slots = append(in.slots, slots{plain: len(*names)})
}

// open gives slots to the options of one move.
func (w *observer) open(move int, options []engine.Move) {
	at, numbers := w.in.slots[move], w.numbers[:0]
	for _, option := range options {
		switch _, v := decodeMove(option); v.Type() {
		case vm.Int:
			numbers = append(numbers, v)
		case vm.Seat:
			w.o.Open(at.plain+int(w.places[v.N()]), option)
		default:
			w.o.Open(at.plain+v.N(), option)
			if at.bluff > 0 && w.s.askSeat("bluff=", w.s.book.moves[move].bluff, v) {
				w.o.Options[len(w.o.Options)-1].Plus = int32(at.bluff)
			}
		}
	}
	slices.Sort(numbers)
	w.numbers = numbers
	last, values := len(numbers)-1, w.in.slots[move+1].plain-at.value
	for slot := range min(len(numbers), at.low+at.spread+1) {
		rank := slot
		if slot >= at.low && last > at.low+at.spread {
			rank = at.low - 1 + (slot-at.low+1)*(last-at.low+1)/(at.spread+1)
		}
		if rank == last && last > 0 {
			slot = at.low + at.spread
		}
		option := engine.Option{Slot: int32(at.rank + slot), Move: encode(move, numbers[rank])}
		if n := numbers[rank].N(); n >= 0 && n < values {
			option.Plus = int32(at.value + n)
		}
		w.o.Options = append(w.o.Options, option)
	}
}
