package gamefile

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
)

// Description implements [engine.Observable].
func (b *book) Description() *engine.Description { return &b.inputs().Description }

// Observe implements [engine.Observable].
func (b *book) Observe(of engine.View, o *engine.Observation) {
	v := of.(*view)
	v.observe(&v.state, v.Seat(), v.recall(false), o)
}

// ObserveForgetting is Observe for a person who does not keep count of cards, or of
// how the others have played.
func (b *book) ObserveForgetting(of engine.View, o *engine.Observation) {
	v := of.(*view)
	r := &v.recollections().imagined
	r.copyFrom(v.recall(false))
	for seat := range engine.Seat(b.players) {
		*r.owned(b, seat) = (*r.owned(b, seat))[:0]
	}
	clear(r.totals[:])
	for i := range r.tallies {
		r.tallies[i].game = 0
	}
	v.observe(&v.state, v.Seat(), r, o)
}

// ObserveWorld implements [engine.Searchable]. A rival remembers what all have seen.
func (b *book) ObserveWorld(origin engine.View, world engine.State, since []engine.Event, o *engine.Observation) {
	v, s := origin.(*view), world.(*state)
	r := &v.recollections().imagined
	r.copyFrom(v.recall(s.turn != v.Seat()))
	r.eyes = engine.Only(s.turn)
	r.follow(b, since)
	v.observe(s, s.turn, r, o)
}

func (v *view) observe(s *state, seat engine.Seat, r *recall, o *engine.Observation) {
	o.Clear()
	w := observer{in: s.book.inputs(), s: s, seat: seat, recall: r, o: o, numbers: v.recalled.numbers}
	w.observe()
	v.recalled.numbers = w.numbers
}

// Reveal implements [engine.Searchable].
func (b *book) Reveal(s engine.State, seat engine.Seat, buf []engine.Entry) []engine.Entry {
	o := engine.Observation{Entries: buf}
	w := observer{in: b.inputs(), s: s.(*state), seat: seat, o: &o}
	w.reveal()
	return o.Entries
}

// An observer writes what one seat knows as a network's inputs.
type observer struct {
	in     *inputs
	s      *state
	seat   engine.Seat
	recall *recall
	o      *engine.Observation // nil in the survey, which notes ranges instead

	order   [engine.MaxSeats]engine.Seat // the viewer, those who play from it on, and those who are out
	places  [engine.MaxSeats]int8        // the other way round
	numbers []vm.Value
}

func (w *observer) arrange() {
	b, n := w.s.book, 0
	playing := w.s.playing() | engine.Only(w.seat)
	for _, set := range [...]engine.SeatSet{playing, b.all &^ playing} {
		seat := w.seat - 1
		for range set.Len() {
			seat = set.After(seat)
			w.order[n], w.places[seat] = seat, int8(n)
			n++
		}
	}
}

func (w *observer) observe() {
	in, s, b := w.in, w.s, w.s.book
	w.arrange()
	w.number(in.playing, s.playing().Len())
	w.fraction(&in.round.number, int(s.round), 8)
	for i, v := range b.ruleValues {
		// A rule comes as its change from the default.
		if usual := b.first.ruleValues[i]; v != usual && v.Type() == vm.Int {
			w.number(in.rules[i], v.N()-usual.N())
		} else if v != usual {
			w.count(w.codeOf(in.rules[i], v), 1)
		}
	}
	for i, v := range b.variables {
		if !v.perSeat {
			w.value(in.shared[i], s.Get(v.register))
			w.number(in.held[i], w.held(s.Get(v.register)))
		}
	}
	for i, register := range in.registers {
		if v := s.Get(register); v != vm.Unset {
			w.value(in.locals[i], v)
		}
	}
	for i, kind := range b.zoneKinds {
		if kind.shared {
			w.zone(&in.zones[i], kind.first)
		}
	}
	for i, made := range w.recall.latest {
		w.value(in.latest[i].seat, made.seat)
		w.value(in.latest[i].move, made.move)
		w.value(in.latest[i].value, made.value)
	}
	for place, seat := range w.order[:b.players] {
		w.player(&in.seats[place], seat)
	}
	for options := s.options; s.turn == w.seat && len(options) > 0; {
		move, n := int(options[0]>>32), 1
		for n < len(options) && int(options[n]>>32) == move {
			n++
		}
		w.asked(move, options[:n])
		options = options[n:]
	}
}

// held counts a card in the viewer's own zones.
func (w *observer) held(card vm.Value) (n int) {
	if card.Type() != vm.Card && card.Type() != vm.Int {
		return 0
	}
	for i := range w.s.book.zoneKinds {
		if kind := &w.s.book.zoneKinds[i]; !kind.shared && w.s.book.zones[kind.first+int(w.seat)].seenBy.Has(w.seat) {
			n += occurrences(w.s.Zones[kind.first+int(w.seat)], card)
		}
	}
	return n
}

func (w *observer) player(at *seatInputs, seat engine.Seat) {
	s, b, r := w.s, w.s.book, w.recall
	w.number(at.sittingOut, bit(s.sittingOut.Has(seat)))
	w.number(at.score, s.Score(seat))
	w.fraction(&at.lead.number, s.Score(seat)-s.Score(w.seat), 8)
	for i, v := range b.variables {
		if v.perSeat {
			w.value(at.variables[i], s.Get(v.register+int(seat)))
		}
	}
	for i, kind := range b.zoneKinds {
		if !kind.shared {
			w.zone(&at.zones[i], kind.first+int(seat))
		}
	}
	if s.out.Has(seat) {
		return
	}
	if seat != w.seat {
		w.things(at.owns, *r.owned(b, seat))
	}
	// Each rate starts at 0, and moves with the evidence.
	totals := r.totals[seat]
	for i, t := range r.tallies[int(seat)*len(b.moves):][:b.deal] {
		if t.round > 0 {
			w.fraction(&at.moves[i].times.number, int(t.round), 1)
			w.value(at.moves[i].value, t.value)
		}
		if m := &b.moves[i]; t.game > 0 && (m.takes == nothing || m.bluff != vm.Unset) {
			w.fraction(&at.moves[i].rate.number, int(t.game), int(totals.moves-t.game)+4)
		}
	}
	if totals.shown == 0 {
		return
	}
	for card, n := range r.shown[int(seat)*len(b.cards):][:len(b.cards)] {
		if n > 0 {
			w.fraction(w.codeOf(at.shows, vm.Make(vm.Card, card)), int(n), int(totals.shown-n)+2)
		}
	}
}

func (w *observer) zone(at *zoneInputs, z int) {
	cards, zone := w.s.Zones[z], &w.s.book.zones[z]
	if len(cards) == 0 {
		return
	}
	if zone.seenBy != w.s.book.all || zone.shared {
		w.number(at.size, len(cards))
	}
	if !zone.seenBy.Has(w.seat) {
		w.things(at.cards, w.recall.known[z])
		return
	}
	w.things(at.cards, cards)
	for i := 0; zone.stack && i < min(len(at.top), len(cards)); i++ {
		w.value(at.top[i], cards[len(cards)-1-i])
	}
}

func (w *observer) asked(move int, options []engine.Move) {
	at, m := &w.in.asked[move], &w.s.book.moves[move]
	_, lowest := decodeMove(options[0])
	highest := lowest
	for _, option := range options {
		_, v := decodeMove(option)
		if lowest, highest = min(lowest, v), max(highest, v); v.Type() != vm.Int && v != vm.Unset {
			w.count(w.codeOf(at.options, v), 1)
		}
	}
	w.number(at.options, 1)
	if lowest.Type() == vm.Int && highest.Type() == vm.Int {
		w.number(at.lowest, lowest.N())
		w.number(at.highest, highest.N())
	}
	if m.bluff != vm.Unset {
		w.number(at.lowBluffs, bit(w.s.askSeat("bluff=", m.bluff, lowest)))
		if highest != lowest {
			w.number(at.highBluffs, bit(w.s.askSeat("bluff=", m.bluff, highest)))
		}
	}
	if w.o != nil {
		w.open(move, options)
	}
}

// reveal writes, for each zone of a seat that the viewer does not see, whether it
// holds each card, and which is on top.
func (w *observer) reveal() {
	b := w.s.book
	w.arrange()
	for place, seat := range w.order[:b.players] {
		for i, kind := range b.zoneKinds {
			z := kind.first + int(seat)
			if kind.shared || b.zones[z].seenBy.Has(w.seat) || len(w.s.Zones[z]) == 0 {
				continue
			}
			cards, at := w.s.Zones[z], &w.in.seats[place].zones[i]
			if w.secrets(at.secret, cards); kind.stack {
				w.secrets(at.secretTop, cards[len(cards)-1:])
			}
		}
	}
}

func (w *observer) secrets(at *input, cards []vm.Value) {
	if w.o == nil {
		w.things(at, cards)
		return
	}
	for _, t := range [...]vm.Type{vm.Int, vm.Card} {
		for n, c := range at.has[t] {
			if c.first > 0 {
				w.o.Entries = append(w.o.Entries, engine.Entry{Index: int32(c.first - 1), Value: float32(bit(slices.Contains(cards, vm.Make(t, n))))})
			}
		}
	}
}

// value writes whatever a variable holds.
func (w *observer) value(at *input, v vm.Value) {
	switch v.Type() {
	case vm.Int:
		w.number(at, v.N())
	case vm.List, vm.Tuple:
		items := w.s.Cells(v)
		w.number(at, len(items))
		w.things(at, items[:min(len(items), mostCounted)])
	default:
		if v != vm.Unset && v != vm.None && v != vm.False {
			w.count(w.codeOf(at, v), 1)
		}
	}
}

// things writes how many of each there are.
func (w *observer) things(at *input, all []vm.Value) {
	for i, v := range all {
		if !slices.Contains(all[:i], v) {
			w.count(w.codeOf(at, v), occurrences(all[i:], v))
		}
	}
}

// codeOf returns the count of a thing in an input, or nil if it has none.
func (w *observer) codeOf(at *input, v vm.Value) *code {
	t, n := v.Type(), v.N()
	if t == vm.Seat {
		n = int(w.places[n])
	}
	if uint(n) < uint(len(at.has[t])) {
		return &at.has[t][n]
	}
	named := t == vm.Seat || t == vm.Card || t == vm.Move || t == vm.Atom || t == vm.Text && w.s.Literal(v)
	if w.o != nil || !named && (t != vm.Int || uint(n) >= mostCounted) {
		return nil
	}
	at.has[t] = append(at.has[t], make([]code, n+1-len(at.has[t]))...)
	return &at.has[t][n]
}

// noted notes a count if this is the survey, and reports whether there is no more to do.
func (w *observer) noted(c *code, n int) bool {
	if c != nil && w.o == nil {
		c.low, c.high = min(c.low, n), max(c.high, n)
	}
	return n == 0 || c == nil || c.first == 0
}

// count writes that there is one of a thing, and how many more.
func (w *observer) count(c *code, n int) {
	if w.noted(c, n) {
		return
	}
	if w.o.Set(c.first-1, 1); n > 1 && c.high > 1 {
		w.o.Set(c.first, min(float32(n-1)/float32(c.high-1), 1))
	}
}

// fraction writes n over its size plus rest, in one entry.
func (w *observer) fraction(c *code, n, rest int) {
	if !w.noted(c, min(max(n, -1), 1)) {
		w.o.Set(c.first-1, float32(n)/float32(max(n, -n)+rest))
	}
}

// number writes a number on the nearest marks. Each entry that is set costs a network time.
func (w *observer) number(at *input, n int) {
	c := &at.number
	if w.noted(c, n) {
		return
	}
	n = min(max(n, c.low), c.high)
	if at.amount || at.marks == nil {
		w.o.Set(c.first-1, float32(n)/float32(max(c.high, -c.low)))
	}
	if at.marks == nil {
		return
	}
	if n >= 0 && n < len(at.marks) && at.marks[n] == n { // as most are
		w.o.Set(c.first+n, 1)
		return
	}
	above, onMark := slices.BinarySearch(at.marks, n)
	part := float32(1)
	if !onMark {
		part = float32(n-at.marks[above-1]) / float32(at.marks[above]-at.marks[above-1])
		w.o.Set(c.first+above-1, 1-part)
	}
	w.o.Set(c.first+above, part)
}
