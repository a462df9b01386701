package python

import (
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// A batch is observations and outcomes in the form that NumPy reads without a
// loop. Its body is three uint32 (the rows, the entries that are not 0 and the
// tables) and then these arrays in order.
type batch struct {
	cells   []byte // uint32: where each such entry lies in the rows × entries matrix
	values  []byte // float32: its value
	seats   []byte // int64: whose view each row is, from 0
	rewards []byte // float64, by table: the payoff of the seat that ended a game there, or 0
	payoffs []byte // float64: tables × players
	scores  []byte // int32: the same
	winners []byte // bool: the same
	ended   []byte // bool, by table
	masks   []byte // int8: rows × slots

	head [12]byte
}

// reset leaves no rows, and so many tables at which no game has ended.
func (b *batch) reset(tables, players int) {
	for _, part := range []*[]byte{&b.cells, &b.values, &b.seats, &b.rewards, &b.payoffs, &b.scores, &b.winners, &b.ended, &b.masks} {
		*part = (*part)[:0]
	}
	clear(extend(&b.rewards, 8*tables))
	clear(extend(&b.payoffs, 8*tables*players))
	clear(extend(&b.scores, 4*tables*players))
	clear(extend(&b.winners, tables*players))
	clear(extend(&b.ended, tables))
}

// extend makes a part n bytes longer, and returns those, which may hold anything.
func extend(part *[]byte, n int) []byte {
	end := len(*part)
	*part = slices.Grow(*part, n)[:end+n]
	return (*part)[end:]
}

func (b *batch) addRow(o *observer) {
	first := uint32(len(b.seats) / 8 * len(o.names.Entries))
	cells, values := extend(&b.cells, 4*len(o.Entries)), extend(&b.values, 4*len(o.Entries))
	for i, e := range o.Entries {
		le.PutUint32(cells[4*i:4*i+4], first+uint32(e.Index))
		le.PutUint32(values[4*i:4*i+4], math.Float32bits(e.Value))
	}
	b.seats = le.AppendUint64(b.seats, uint64(o.seat))
	mask := extend(&b.masks, len(o.names.Slots))
	clear(mask)
	for _, option := range o.Options {
		mask[option.Slot] = 1
	}
}

// An outcome is how a game ended.
type outcome struct {
	mover   engine.Seat // the last that Python played
	payoffs [engine.MaxSeats]float64
	scores  [engine.MaxSeats]int32
	winners engine.SeatSet
}

func (b *batch) setOutcome(table, players int, o *outcome) {
	b.ended[table] = 1
	le.PutUint64(b.rewards[8*table:], math.Float64bits(o.payoffs[o.mover]))
	for seat := range players {
		at := table*players + seat
		le.PutUint64(b.payoffs[8*at:], math.Float64bits(o.payoffs[seat]))
		le.PutUint32(b.scores[4*at:], uint32(o.scores[seat]))
		if o.winners.Has(engine.Seat(seat)) {
			b.winners[at] = 1
		}
	}
}

// parts returns the body, in pieces that are valid until the batch is reset.
func (b *batch) parts() [][]byte {
	le.PutUint32(b.head[0:], uint32(len(b.seats)/8))
	le.PutUint32(b.head[4:], uint32(len(b.cells)/4))
	le.PutUint32(b.head[8:], uint32(len(b.ended)))
	return [][]byte{b.head[:], b.cells, b.values, b.seats, b.rewards, b.payoffs, b.scores, b.winners, b.ended, b.masks}
}
