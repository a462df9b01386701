package gamefile

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
)

// latestMoves is how many of the last moves a learner is given.
const latestMoves = 2

// A recall is what a learner remembers of a game's events.
type recall struct {
	eyes engine.SeatSet // it knows what all of these seats saw
	// Lists of cards: by zone those known to lie there, then by seat those known to lie
	// in any of its zones.
	known   [][]vm.Value
	tallies []tally // by seat, then by move
	shown   []int32 // by seat, then by card: how often all saw it leave a hidden zone
	totals  [engine.MaxSeats]struct{ moves, shown int32 }
	latest  [latestMoves]madeMove // the last one first
}

// A tally counts one seat's moves of one verb.
type tally struct {
	game, round int32
	value       vm.Value // the latest in this round, if it was seen
}

type madeMove struct {
	seat, move, value vm.Value
}

// recollections are a view's.
type recollections struct {
	own, public, imagined recall
	ownAt, publicAt       int        // the next event of each
	numbers               []vm.Value // an observer's buffer
}

func (v *view) recollections() *recollections {
	if v.recalled == nil {
		b := v.state.book
		blank := func(eyes engine.SeatSet) recall {
			return recall{
				eyes: eyes, known: make([][]vm.Value, len(b.zones)+b.players),
				tallies: make([]tally, b.players*len(b.moves)), shown: make([]int32, b.players*len(b.cards)),
			}
		}
		v.recalled = &recollections{own: blank(engine.Only(v.Seat())), public: blank(b.all), imagined: blank(0)}
	}
	return v.recalled
}

func (r *recollections) restart() {
	r.own.forget()
	r.public.forget()
	r.ownAt, r.publicAt = 0, 0
}

// recall returns what the view's seat remembers, or what every seat does.
func (v *view) recall(public bool) *recall {
	all := v.recollections()
	r, at := &all.own, &all.ownAt
	if public {
		r, at = &all.public, &all.publicAt
	}
	r.follow(v.state.book, v.Seen()[*at:])
	*at = len(v.Seen())
	return r
}

func (r *recall) forget() {
	for i := range r.known {
		r.known[i] = r.known[i][:0]
	}
	clear(r.tallies)
	clear(r.shown)
	clear(r.totals[:])
	clear(r.latest[:])
}

func (r *recall) copyFrom(from *recall) {
	for i, cards := range from.known {
		r.known[i] = append(r.known[i][:0], cards...)
	}
	copy(r.tallies, from.tallies)
	copy(r.shown, from.shown)
	r.totals, r.latest = from.totals, from.latest
}

func (r *recall) follow(b *book, events []engine.Event) {
	for i := range events {
		e := &events[i]
		v := valueOf(e)
		if e.HiddenFrom&r.eyes != 0 {
			v = vm.Unset
		}
		switch first, second := unpair(e.N); {
		case b.isMove(e.Kind) || e.Kind == taken:
			if e.Other != engine.Chance {
				r.count(b, e, v)
			}
			if second != noZone {
				r.move(b, first, second, v)
			}
			if first != noZone && e.HiddenFrom == 0 {
				r.show(b, first, v)
			}
		case e.Kind == poured:
			r.pour(b, first, second, int(e.Detail))
		case e.Kind == engine.RoundBegan:
			for i := range r.tallies {
				r.tallies[i].round, r.tallies[i].value = 0, vm.Unset
			}
			clear(r.latest[:])
		case e.Kind == added:
			for range second {
				r.move(b, noZone, first, v)
			}
		case e.Kind == cleared:
			r.pour(b, first, noZone, second)
		case e.Kind == swapped:
			r.swap(b, first, second)
		case e.Kind == looked && events[i+1].HiddenFrom&r.eyes == 0:
			r.known[first] = r.known[first][:0]
		case e.Kind == saw && v != vm.Unset:
			r.known[first] = append(r.known[first], v)
			r.cover(b, b.zones[first].owner, v)
			if e.HiddenFrom == 0 {
				r.show(b, first, v)
			}
		}
	}
}

func (r *recall) count(b *book, e *engine.Event, v vm.Value) {
	move := int(e.Kind - firstMove)
	t := &r.tallies[int(e.Seat)*len(b.moves)+move]
	t.game, t.round, t.value = t.game+1, t.round+1, v
	r.totals[e.Seat].moves++
	copy(r.latest[1:], r.latest[:])
	r.latest[0] = madeMove{vm.Make(vm.Seat, int(e.Seat)), vm.Make(vm.Move, move), v}
}

func (r *recall) show(b *book, z int, card vm.Value) {
	if owner := b.zones[z].owner; owner != engine.Nobody && b.zones[z].seenBy != b.all && card.Type() == vm.Card {
		r.shown[int(owner)*len(b.cards)+card.N()]++
		r.totals[owner].shown++
	}
}

func (b *book) owner(z int) engine.Seat {
	if z == noZone {
		return engine.Nobody
	}
	return b.zones[z].owner
}

// owned returns the list of the cards that a seat is known to have.
func (r *recall) owned(b *book, seat engine.Seat) *[]vm.Value {
	return &r.known[len(b.zones)+int(seat)]
}

// move follows one card, which is Unset if it went unseen.
func (r *recall) move(b *book, from, to int, card vm.Value) {
	giver, taker := b.owner(from), b.owner(to)
	if from != noZone {
		takeOut(&r.known[from], card)
	}
	if to != noZone && card != vm.Unset {
		r.known[to] = append(r.known[to], card)
	}
	if giver != taker && giver != engine.Nobody {
		takeOut(r.owned(b, giver), card)
		if card == vm.Unset { // those in its other zones have stayed
			r.coverAll(b, giver)
		}
	}
	switch {
	case card == vm.Unset || taker == engine.Nobody:
	case giver == taker:
		r.cover(b, taker, card)
	default:
		*r.owned(b, taker) = append(*r.owned(b, taker), card)
	}
}

// takeOut takes a card off a list. If it went unseen, it may have been any of them.
func takeOut(list *[]vm.Value, card vm.Value) {
	cards := *list
	if card != vm.Unset {
		if at := slices.Index(cards, card); at >= 0 {
			cards[at] = cards[len(cards)-1]
			*list = cards[:len(cards)-1]
		}
		return
	}
	kept := 0
	for i, v := range cards {
		if slices.Contains(cards[i+1:], v) {
			cards[kept] = v
			kept++
		}
	}
	*list = cards[:kept]
}

func occurrences(cards []vm.Value, card vm.Value) (n int) {
	for _, v := range cards {
		n += bit(v == card)
	}
	return n
}

// cover makes a seat own at least as many of a card as are known in its zones.
func (r *recall) cover(b *book, seat engine.Seat, card vm.Value) {
	if seat == engine.Nobody {
		return
	}
	missing := -occurrences(*r.owned(b, seat), card)
	for _, kind := range b.zoneKinds {
		if !kind.shared {
			missing += occurrences(r.known[kind.first+int(seat)], card)
		}
	}
	for ; missing > 0; missing-- {
		*r.owned(b, seat) = append(*r.owned(b, seat), card)
	}
}

func (r *recall) coverAll(b *book, seat engine.Seat) {
	for _, kind := range b.zoneKinds {
		if !kind.shared {
			for _, card := range r.known[kind.first+int(seat)] {
				r.cover(b, seat, card)
			}
		}
	}
}

// pour follows all n cards of a zone.
func (r *recall) pour(b *book, from, to, n int) {
	if to != noZone && b.owner(from) == b.owner(to) {
		r.known[to], r.known[from] = append(r.known[to], r.known[from]...), r.known[from][:0]
		return
	}
	for ; n > 0; n-- {
		card := vm.Unset
		if cards := r.known[from]; len(cards) > 0 {
			card = cards[len(cards)-1]
		}
		r.move(b, from, to, card)
	}
}

// swap follows two zones that trade their cards. What is known of their owners
// starts afresh from what is known of the zones.
func (r *recall) swap(b *book, x, y int) {
	r.known[x], r.known[y] = r.known[y], r.known[x]
	for _, seat := range [...]engine.Seat{b.owner(x), b.owner(y)} {
		if seat != engine.Nobody {
			*r.owned(b, seat) = (*r.owned(b, seat))[:0]
			r.coverAll(b, seat)
		}
	}
}
