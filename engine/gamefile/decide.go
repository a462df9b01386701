package gamefile

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
)

// An offer is one move of a decision, with where its values come from and go.
type offer struct {
	move     int
	values   vm.Value // a list or one value; Unset if they lie in a zone, or there are none
	from, to int      // zones, or noZone
	bottom   bool     // the card goes under the stack
	allow    vm.Value // a function, or Unset
	seenBy   engine.SeatSet
}

// choose stops the machine at a decision.
func (s *state) choose(a []vm.Value, wantsPair bool) vm.Value {
	who := engine.Chance
	if a[0] != s.book.chance {
		who = s.seat(a[0], "who chooses")
	}
	s.begin(who)
	s.wantsPair = wantsPair
	for _, v := range a[1:] {
		if t := v.Type(); t != vm.List && t != vm.Tuple {
			s.offerValue(v)
			continue
		}
		for _, item := range s.Items(v, "choose") {
			s.offerValue(item)
		}
	}
	if len(s.options) == 0 && s.follower == nil {
		s.Fail("%s has no move to choose from. Check first whether there is one, or offer a move that is always there, such as a pass", s.Describe(a[0]))
	}
	if len(a) == 2 && a[1].Type() == vm.Offer && s.offers[0].seenBy != s.book.all && s.Wanted() {
		s.Fail("what is chosen here is a secret, so it cannot be kept in a variable. Read it from its zone later, with show or announce")
	}
	return vm.None
}

func (s *state) begin(who engine.Seat) {
	s.turn, s.wantsPair, s.offers, s.options = who, false, s.offers[:0], s.options[:0]
	s.Stop()
}

// offerValue takes PASS, BET(values) or PLACE(zone, to = other, allow = function).
func (s *state) offerValue(v vm.Value) {
	o := offer{from: noZone, to: noZone}
	switch v.Type() {
	case vm.Move:
		o.move = v.N()
	case vm.Offer:
		parts := s.Items(v, "")
		if o.move, o.values = parts[0].N(), parts[1]; o.values.Type() == vm.Zone {
			o.values, o.from = vm.Unset, zoneIndex(o.values)
		}
		if parts[2].Given() {
			o.to, o.bottom = s.zone(parts[2], "to="), isBottom(parts[2])
		}
		if parts[3].Given() {
			o.allow = s.function(parts[3], "allow=")
		}
	default:
		if v == vm.None {
			return
		}
		s.Fail(`choose takes moves, not %s. Declare one at the top, as in BET = move("bet NUMBER"), and write choose(p, BET([1, 2]))`, s.Describe(v))
	}
	m := &s.book.moves[o.move]
	switch {
	case m.takes == vm.Atom && (o.values != vm.Unset || o.from != noZone || o.to != noZone):
		s.Fail(`the move %s takes no value. If it should, declare it as "%[1]s NUMBER", "%[1]s SEAT" or "%[1]s CARD"`, m.verb)
	case m.takes != vm.Atom && o.values == vm.Unset && o.from == noZone:
		s.Fail("the move %s needs its options in brackets: a list, or a zone to pick from", m.verb)
	case o.from == noZone:
	case s.book.zones[o.from].stack:
		s.Fail("%s is a stack, so only its top card can be taken, with draw. Move its cards to another zone to pick among them", s.book.zones[o.from].name)
	case s.turn != engine.Chance && !s.book.zones[o.from].seenBy.Has(s.turn):
		s.Fail("seat %d cannot pick from %s, which it does not see. For a card at random, use draw", s.turn+1, s.book.zoneName(o.from, nil))
	}
	s.offer(o)
}

// offer adds a move to the decision, and lists its options.
func (s *state) offer(o offer) {
	b := s.book
	for i := range s.offers {
		if s.offers[i].move == o.move {
			s.Fail("the move %s is offered twice. Give all its options in one list", b.moves[o.move].verb)
		}
	}
	if o.seenBy = b.all; o.to != noZone {
		o.seenBy = b.zones[o.to].seenBy
		if o.from != noZone {
			o.seenBy |= b.zones[o.from].seenBy
		}
		if s.turn != engine.Chance {
			o.seenBy |= engine.Only(s.turn)
		}
	}
	if s.offers = append(s.offers, o); s.follower != nil {
		return // it is told the moves
	}
	one := [1]vm.Value{o.values}
	values := one[:]
	if o.from != noZone {
		values = s.zones[o.from]
	} else if !o.values.Plain() {
		values = s.Items(o.values, "a move")
	}
	m, first := &b.moves[o.move], len(s.options)
	for i, v := range values {
		if !m.allows(v) {
			s.Fail("the move %s takes %v, not %s", m.verb, m.takes, s.Describe(v))
		}
		// Chance keeps its repeats, which make a move likelier.
		repeat := i > 0 && v <= values[i-1] || len(s.options) > first && encode(o.move, v) <= s.options[len(s.options)-1]
		if repeat && s.turn != engine.Chance {
			if s.Spend(len(s.options) / 16); slices.Contains(s.options[first:], encode(o.move, v)) {
				continue
			}
		}
		if o.allow == vm.Unset || s.askSeat("allow=", o.allow, v) {
			s.options = append(s.options, encode(o.move, v))
		}
	}
}

func (s *state) offerOf(move int) *offer {
	for i := range s.offers {
		if s.offers[i].move == move {
			return &s.offers[i]
		}
	}
	panic("gamefile: an illegal move was played")
}

// apply makes a move, and runs the file up to the next decision.
func (s *state) apply(o *offer, v vm.Value) {
	b, seat, by := s.book, s.turn, engine.Nobody
	if seat == engine.Chance {
		seat, by = b.ownerOf(o.from, o.to), engine.Chance
	}
	bluff := uint64(0)
	marked := b.moves[o.move].bluff != vm.Unset && s.log != nil && by != engine.Chance
	if marked && len(s.options) > 1 {
		if bluff = 1; s.askSeat("bluff=", b.moves[o.move].bluff, v) {
			bluff = 2
		}
	}
	s.emit(firstMove+engine.Kind(o.move), seat, by, o.seenBy, pair(o.from, o.to), detail(v))
	if marked {
		s.log.Add(engine.Event{Kind: bluffed, Seat: seat, Other: engine.Nobody, HiddenFrom: b.all &^ engine.Only(seat), Detail: bluff})
	}
	if o.to != noZone {
		if o.from != noZone {
			s.remove(o.from, v)
		}
		s.put(o.to, v, o.bottom)
	}
	s.moves++
	s.Tidy()
	if s.repeats = max(s.repeats-1, 0); s.repeats > 0 {
		s.Again()
	} else {
		s.Return(s.answer(o, v))
	}
	s.resume()
}

// answer is what a decision returns to the file, which is never a secret.
func (s *state) answer(o *offer, v vm.Value) vm.Value {
	move := vm.Make(vm.Move, o.move)
	if v == vm.Unset || o.seenBy != s.book.all {
		if v = move; s.wantsPair {
			v = vm.None
		}
	}
	if s.wantsPair {
		return s.Of(vm.Tuple, move, v)
	}
	return v
}

// repeat reports whether a function that asks chance count times has yet to.
func (s *state) repeat(count vm.Value) bool {
	if s.repeats == 0 {
		if s.repeats = int32(s.Option(count, 1, "count")); s.repeats < 0 || s.repeats > maxZoneSize {
			s.Fail("count must be from 0 to %d, not %d", maxZoneSize, s.repeats)
		}
		if count.Given() && s.Wanted() {
			s.Fail("with count= nothing is returned. Read the zone afterwards")
		}
	}
	return s.repeats > 0
}

func (s *state) draw(a []vm.Value) vm.Value {
	b, move, count := s.book, a[2], a[3]
	o := offer{move: b.deal, from: s.zone(a[0], "what is drawn from"), to: s.zone(a[1], "what is drawn to"), bottom: isBottom(a[1])}
	if move.Type() == vm.Int && !count.Given() {
		move, count = vm.Unset, move
	}
	if move.Given() {
		o.move = s.Need(move, vm.Move, "the third argument of draw")
	}
	seenBy := b.zones[o.from].seenBy | b.zones[o.to].seenBy
	if seenBy != b.all && s.Wanted() {
		s.Fail("not every seat sees the card that is drawn here, so it cannot be kept in a variable. Read it from its zone, with announce or show")
	}
	card := vm.None
	for s.repeat(count) {
		if len(s.zones[o.from]) == 0 {
			s.Fail("%s is empty, so no card can be drawn. Check len(...) first, or put cards back", b.zoneName(o.from, nil))
		}
		if !b.zones[o.from].stack {
			s.begin(engine.Chance)
			s.offer(o)
			break
		}
		card = s.takeEnd(o.from, isBottom(a[0]), o.to, seenBy)
		s.put(o.to, card, o.bottom)
		if s.repeats--; s.repeats == 0 {
			break
		}
	}
	if seenBy != b.all {
		return vm.None
	}
	return card
}

func (s *state) roll(a []vm.Value) vm.Value {
	o, sides := offer{move: s.book.roll, values: a[2], from: noZone, to: noZone}, a[2]
	if a[0].Given() {
		o.to = s.zone(a[0], "where dice are rolled to")
	} else if a[1].Given() {
		s.Fail("several dice need a zone to be rolled to. Or add them up: roll() + roll()")
	}
	if sides.Plain() {
		n := s.Option(sides, 6, "sides")
		o.values = s.New(vm.List, max(n, 0))
		for side := range n {
			s.Append(o.values, vm.Make(vm.Int, side+1))
		}
	}
	if s.Len(o.values) == 0 {
		s.Fail("a die needs at least one side")
	}
	if o.to != noZone && s.book.zones[o.to].seenBy != s.book.all && s.Wanted() {
		s.Fail("not every seat sees this roll, so it cannot be kept in a variable. Read it from its zone, with announce or show")
	}
	if s.repeat(a[1]) {
		s.begin(engine.Chance)
		s.offer(o)
	}
	return vm.None
}

// shuffle deals a stack's cards back one by one. Any other zone has no order.
func (s *state) shuffle(a []vm.Value) vm.Value {
	b, z := s.book, s.zone(a[0], "what is shuffled")
	if s.repeats == 0 && b.zones[z].stack {
		s.repeats = int32(len(s.zones[z]))
		s.pour(z, b.shuffled, false)
	}
	if s.repeats > 0 {
		s.begin(engine.Chance)
		s.offer(offer{move: b.deal, from: b.shuffled, to: z})
	}
	return vm.None
}
