package gamefile

import (
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
)

// Contents implements [vm.Host]. It is the only way from a zone's cards into the
// file's code.
func (s *state) Contents(zone vm.Value) []vm.Value {
	z := zoneIndex(zone)
	switch blind := s.eyes &^ s.book.zones[z].seenBy; {
	case !s.Sealed():
		s.outsidePlay("reading a zone")
	case blind != 0 && s.eyes == s.book.all:
		s.Fail("this reads %s, which seat %d does not see. All seats know what the code does, so tell them: put the question inside announce(...), or show(...) the zone",
			s.book.zoneName(z, nil), blind.At(0)+1)
	case blind != 0:
		s.Fail("this reads %s on behalf of seat %d, who does not see it. allow= and bluff= can use only what their seat knows", s.book.zoneName(z, nil), blind.At(0)+1)
	case s.read != nil:
		s.read[z] = true
	}
	return s.Zones[z]
}

// A query is a function of the file, and whose eyes it may use.
type query struct {
	what string // for errors
	fn   vm.Value
	eyes engine.SeatSet
	// seat and value are the arguments, each unless it is Unset.
	seat, value vm.Value
}

// ask returns a query's answer. The caller must keep it from the file's code, or
// tell it to the seats.
func (s *state) ask(q query) vm.Value {
	s.eyes, s.asking = q.eyes, true
	answer := s.Ask(q.what, q.fn, q.seat, q.value)
	if s.eyes, s.asking = s.book.all, false; q.seat != vm.Unset {
		if !answer.Plain() {
			s.Fail("%s must give True or False, not %s", q.what, s.Describe(answer))
		}
		return vm.Bool(s.Truth(answer))
	}
	return answer
}

// forMover returns a query about a move's value, on behalf of the seat to move.
func (s *state) forMover(what string, fn, value vm.Value) query {
	if s.turn == engine.Chance {
		return query{what, fn, s.book.all, s.book.chance, value}
	}
	return query{what, fn, engine.Only(s.turn), vm.Make(vm.Seat, int(s.turn)), value}
}

func (s *state) askSeat(what string, fn, value vm.Value) bool {
	return s.ask(s.forMover(what, fn, value)) == vm.True
}

// inTheOpen refuses to tell the seats something from where a secret steers the code.
func (s *state) inTheOpen(what string) {
	if s.asking {
		s.Acts(what)
	}
}

func (s *state) announce(a []vm.Value) vm.Value {
	if s.eyes == 0 { // within another
		return s.Ask("announce", a[0], vm.Unset, vm.Unset)
	}
	s.inTheOpen("announce anything")
	return s.reveal(query{what: "announce", fn: a[0]}, engine.Nobody, s.book.all, 0)
}

func (s *state) tell(a []vm.Value) vm.Value {
	if s.Wanted() {
		s.Fail("only one seat hears what is told, so it cannot be kept in a variable. To tell everybody, use announce")
	}
	seat := s.seat(a[0], "who is told")
	sentence := 0
	if a[2].Given() {
		sentence = 1 + s.saying(a[2])
	}
	s.reveal(query{what: "tell", fn: a[1]}, seat, engine.Only(seat), sentence)
	return vm.None
}

// reveal tells some seats the answer to a query.
func (s *state) reveal(q query, seat engine.Seat, audience engine.SeatSet, sentence int) (answer vm.Value) {
	if s.follower == nil {
		answer = s.tellable(s.ask(q), q.what)
	}
	answer = vm.Value(s.emit(announced, seat, engine.Nobody, audience, int32(sentence), detail(answer)))
	if s.follower != nil && answer != vm.Unset {
		s.follower.test(q, answer)
	}
	return answer
}

// depth returns how many cards of a zone are looked at.
func (s *state) depth(z int, top vm.Value) int {
	n := s.Option(top, len(s.Zones[z]), "top")
	if top.Given() && !s.book.zones[z].stack {
		s.Fail("%s has no order, and so no top. Declare it with stack = True, and shuffle it", s.book.zoneName(z, nil))
	}
	return min(max(n, 0), len(s.Zones[z]))
}

func (s *state) show(a []vm.Value) vm.Value {
	s.inTheOpen("show anything")
	z := s.zone(a[0], "what is shown")
	n := s.depth(z, a[1])
	s.look(z, n, s.book.all, engine.Nobody, false)
	return s.Of(vm.List, s.Zones[z][len(s.Zones[z])-n:]...)
}

func (s *state) peek(a []vm.Value) vm.Value {
	if s.Wanted() {
		s.Fail("only one seat sees what it peeks at, so that cannot be kept in a variable. To let everybody see it, use show")
	}
	seat, z := s.seat(a[0], "who peeks"), s.zone(a[1], "what is peeked at")
	s.look(z, s.depth(z, a[2]), engine.Only(seat), seat, false)
	return vm.None
}

// look lets some seats see the top n cards of a zone.
func (s *state) look(z, n int, audience engine.SeatSet, who engine.Seat, untold bool) {
	if n == 0 {
		return
	}
	s.Spend(n)
	s.tellAll(looked, who, pair(z, n), uint64(bit(untold)))
	audience |= s.book.zones[z].seenBy
	if s.follower != nil && audience.Has(s.follower.seat) {
		s.follower.look(z, n)
	}
	cards := s.Zones[z]
	for i := range n {
		s.emit(saw, who, engine.Nobody, audience, pair(z, noZone), detail(cards[len(cards)-1-i]))
	}
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
