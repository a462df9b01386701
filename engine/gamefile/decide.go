package gamefile

import (
	"math"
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
	switch v.Type() {
	case vm.Move:
		if m := &s.book.moves[v.N()]; m.takes != nothing {
			s.Fail("the move %s needs its options in brackets: a list, or a zone to pick from", m.verb)
		}
		if s.newOffer(v.N(), noZone, noZone); s.follower == nil {
			s.options = append(s.options, encode(v.N(), vm.Unset))
		}
	case vm.Offer:
		parts := s.Cells(v)
		move, values, to, allow := parts[0].N(), parts[1], parts[2], parts[3]
		from, into := noZone, noZone
		if values.Type() == vm.Zone {
			values, from = vm.Unset, s.pickedFrom(values)
		}
		if to.Given() {
			into = s.zone(to, "to=")
		}
		if m := &s.book.moves[move]; m.takes == nothing && (parts[1] != vm.Unset || to.Given()) {
			s.Fail(`the move %s takes no value. If it should, declare it as "%[1]s NUMBER", "%[1]s SEAT" or "%[1]s CARD"`, m.verb)
		} else if m.takes == vm.Seat && to.Given() {
			s.Fail("a zone holds cards and numbers, so a seat cannot be chosen into one. Choose its number, p.number")
		}
		o := s.newOffer(move, from, into)
		if o.values, o.bottom = values, to.Given() && isBottom(to); allow.Given() {
			o.allow = s.function(allow, "allow=")
		}
		s.listOptions(o)
	default:
		if v != vm.None {
			s.Fail(`choose takes moves, not %s. Declare one at the top, as in BET = move("bet NUMBER"), and write choose(p, BET([1, 2]))`, s.Describe(v))
		}
	}
}

func (s *state) pickedFrom(zone vm.Value) int {
	z := zoneIndex(zone)
	if s.book.zones[z].stack {
		s.Fail("%s is a stack, so only its top card can be taken, with draw. Move its cards to another zone to pick among them", s.book.zoneName(z, nil))
	} else if s.turn != engine.Chance && !s.book.zones[z].seenBy.Has(s.turn) {
		s.Fail("seat %d cannot pick from %s, which it does not see. For a card at random, use draw", s.turn+1, s.book.zoneName(z, nil))
	}
	return z
}

// newOffer adds a move to the decision.
func (s *state) newOffer(move, from, to int) *offer {
	b := s.book
	for i := range s.offers {
		if s.offers[i].move == move {
			s.Fail("the move %s is offered twice. Give all its options in one list", b.moves[move].verb)
		}
	}
	s.offers = append(s.offers, offer{})
	o := &s.offers[len(s.offers)-1]
	if o.move, o.from, o.to, o.seenBy = move, from, to, b.all; to != noZone {
		if o.seenBy = b.zones[to].seenBy; from != noZone {
			o.seenBy |= b.zones[from].seenBy
		}
		if s.turn != engine.Chance {
			o.seenBy |= engine.Only(s.turn)
		}
	}
	return o
}

// listOptions adds an offer's legal moves to the decision.
func (s *state) listOptions(o *offer) {
	if s.follower != nil {
		return // it is told the moves
	}
	values := []vm.Value{o.values}
	if o.from != noZone {
		values = s.Zones[o.from]
	} else if !o.values.Plain() {
		values = s.Items(o.values, "a move")
	}
	m, first, highest := &s.book.moves[o.move], len(s.options), vm.Value(math.MinInt32)
	for _, v := range values {
		if !m.allows(v) {
			s.Fail("the move %s takes %v, not %s", m.verb, m.takes, s.Describe(v))
		}
		// Chance keeps its repeats, which make a move likelier.
		if v <= highest && s.turn != engine.Chance && (v == highest || s.listed(first, encode(o.move, v))) {
			continue
		}
		if highest = max(highest, v); o.allow == vm.Unset || s.askSeat("allow=", o.allow, v) {
			s.options = append(s.options, encode(o.move, v))
		}
	}
}

func (s *state) listed(first int, m engine.Move) bool {
	s.Spend(len(s.options) / 16)
	return slices.Contains(s.options[first:], m)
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
	b, from, to, bottom := s.book, s.zone(a[0], "what is drawn from"), s.zone(a[1], "what is drawn to"), isBottom(a[1])
	move, count := b.deal, a[3]
	if a[2].Type() == vm.Int && !count.Given() {
		count = a[2]
	} else if a[2].Given() {
		move = s.Need(a[2], vm.Move, "the third argument of draw")
	}
	seenBy := b.zones[from].seenBy | b.zones[to].seenBy
	if seenBy != b.all && s.Wanted() {
		s.Fail("not every seat sees the card that is drawn here, so it cannot be kept in a variable. Read it from its zone, with announce or show")
	}
	card := vm.None
	for more := s.repeat(count); more; more = s.repeats > 0 {
		if len(s.Zones[from]) == 0 {
			s.Fail("%s is empty, so no card can be drawn. Check len(...) first, or put cards back", b.zoneName(from, nil))
		}
		if !b.zones[from].stack {
			s.askChance(move, from, to, vm.Unset).bottom = bottom
			break
		}
		card = s.takeEnd(from, isBottom(a[0]), to, seenBy)
		s.put(to, card, bottom)
		s.repeats--
	}
	if seenBy != b.all {
		return vm.None
	}
	return card
}

// askChance stops the machine for chance to take one of a zone's cards, or of some values.
func (s *state) askChance(move, from, to int, values vm.Value) *offer {
	s.begin(engine.Chance)
	o := s.newOffer(move, from, to)
	o.values = values
	s.listOptions(o)
	return o
}

func (s *state) roll(a []vm.Value) vm.Value {
	to, sides := noZone, a[2]
	if a[0].Given() {
		to = s.zone(a[0], "where dice are rolled to")
	} else if a[1].Given() {
		s.Fail("several dice need a zone to be rolled to. Or add them up: roll() + roll()")
	}
	if sides.Plain() {
		var faces []vm.Value
		sides, faces = s.Sized(vm.List, max(s.Option(sides, 6, "sides"), 0))
		for i := range faces {
			faces[i] = vm.Make(vm.Int, i+1)
		}
	}
	if s.Len(sides) == 0 {
		s.Fail("a die needs at least one side")
	}
	if to != noZone && s.book.zones[to].seenBy != s.book.all && s.Wanted() {
		s.Fail("not every seat sees this roll, so it cannot be kept in a variable. Read it from its zone, with announce or show")
	}
	if s.repeat(a[1]) {
		s.askChance(s.book.roll, noZone, to, sides).bottom = to != noZone && isBottom(a[0])
	}
	return vm.None
}

// shuffle deals a stack's cards back one by one. Any other zone has no order.
func (s *state) shuffle(a []vm.Value) vm.Value {
	b, z := s.book, s.zone(a[0], "what is shuffled")
	if s.repeats == 0 && b.zones[z].stack {
		s.repeats = int32(len(s.Zones[z]))
		s.pour(z, b.shuffled, false)
	}
	if s.repeats > 0 {
		s.askChance(b.deal, b.shuffled, z, vm.Unset)
	}
	return vm.None
}
