package python

import (
	"math"

	"github.com/bluffsim/bluffsim/engine"
)

// A batch is observations and outcomes in the form that NumPy reads without a
// loop. Its body is three uint32 (the rows, the entries that are not 0 and the
// games that ended) and then these arrays in order.
type batch struct {
	cells   []byte // uint32: where each such entry lies in the rows × entries matrix
	values  []byte // float32: its value
	tables  []byte // uint32: the table of each game that ended
	payoffs []byte // float64: ended × players
	scores  []byte // int32: the same
	winners []byte // bool: the same
	seats   []byte // uint8: whose view each row is, from 0
	masks   []byte // int8: rows × slots

	head [12]byte
}

func (b *batch) clear() {
	for _, part := range []*[]byte{&b.cells, &b.values, &b.tables, &b.payoffs, &b.scores, &b.winners, &b.seats, &b.masks} {
		*part = (*part)[:0]
	}
}

func (b *batch) addRow(o *observer) {
	first := uint32(len(b.seats) * len(o.names.Entries))
	cells, values := b.cells, b.values
	for _, e := range o.Entries {
		cells = le.AppendUint32(cells, first+uint32(e.Index))
		values = le.AppendUint32(values, math.Float32bits(e.Value))
	}
	b.cells, b.values = cells, values
	b.seats = append(b.seats, byte(o.seat))
	mask := len(b.masks)
	b.masks = append(b.masks, make([]byte, len(o.names.Slots))...)
	for _, option := range o.Options {
		b.masks[mask+int(option.Slot)] = 1
	}
}

// An outcome is how a game ended.
type outcome struct {
	payoffs [engine.MaxSeats]float64
	scores  [engine.MaxSeats]int32
	winners engine.SeatSet
}

func (b *batch) addOutcome(table, players int, o *outcome) {
	b.tables = le.AppendUint32(b.tables, uint32(table))
	for seat := range players {
		b.payoffs = le.AppendUint64(b.payoffs, math.Float64bits(o.payoffs[seat]))
		b.scores = le.AppendUint32(b.scores, uint32(o.scores[seat]))
		won := byte(0)
		if o.winners.Has(engine.Seat(seat)) {
			won = 1
		}
		b.winners = append(b.winners, won)
	}
}

// parts returns the body, in pieces that are valid until the batch is cleared.
func (b *batch) parts() [][]byte {
	le.PutUint32(b.head[0:], uint32(len(b.seats)))
	le.PutUint32(b.head[4:], uint32(len(b.cells)/4))
	le.PutUint32(b.head[8:], uint32(len(b.tables)/4))
	return [][]byte{b.head[:], b.cells, b.values, b.tables, b.payoffs, b.scores, b.winners, b.seats, b.masks}
}
