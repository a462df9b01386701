package gamefile

import (
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
)

// The kinds of event that every file has. Unless it says otherwise, N holds two
// small numbers (see pair), and Detail a value. A Seat that does not apply is Nobody.
const (
	added     = engine.FirstKind + iota // copies of a card are put into a zone; N: zone, copies
	taken                               // the top of a stack, or a card that the file names, moves; N: from, to
	poured                              // all cards move; N: from, to; Detail: how many
	swapped                             // two zones trade their cards; N: the zones
	cleared                             // N: zone, how many cards it had
	looked                              // Seat sees cards, or with Nobody all do; N: zone, how many; Detail: 1 if it goes untold
	saw                                 // one of those, from the top; N: zone
	announced                           // Seat is told a value, or with Nobody all are; N: 1 + its saying, or 0
	satOut                              // Seat is out until the next round
	won                                 // Seat is a winner
	settled                             // the open bluffs are over; Seat's have cost it
	// These two are made only for a log, and are no part of what a seat knows.
	bluffed  // Seat's move was a chance to bluff if Detail is above 0, and a bluff if it is 2
	measured // N: metric; Detail: how much, which no seat sees
	// Then come the moves, with Other Chance if chance made it for Seat, and N: from, to.
	// Then the sayings, with their values in N and the halves of Detail.
	firstMove
)

var eventNames = [firstMove]string{
	added: "add", taken: "take", poured: "move-all", swapped: "swap", cleared: "clear", looked: "look", saw: "see",
	announced: "announce", satOut: "sit-out", won: "win", settled: "settle", bluffed: "bluff", measured: "measure",
}

const (
	noZone       = -1
	maxSaid      = 3 // values
	roundSeconds = 5
)

func pair(a, b int) int32 { return int32(a+1) | int32(b+1)<<16 }

func unpair(n int32) (a, b int) { return int(n&0xffff) - 1, int(n>>16) - 1 }

func detail(v vm.Value) uint64 { return uint64(uint32(v)) }

func valueOf(e *engine.Event) vm.Value { return vm.Value(e.Detail) }

func (b *book) firstSaying() engine.Kind { return firstMove + engine.Kind(len(b.moves)) }

func (b *book) isMove(kind engine.Kind) bool { return kind >= firstMove && kind < b.firstSaying() }

// eventTypes names the common kinds only if the file can emit them, which is how
// the metrics know what applies.
func (b *book) eventTypes() []engine.EventType {
	types := make([]engine.EventType, firstMove)
	for kind, name := range eventNames {
		types[kind].Name = name
	}
	if b.program.Uses("new_round") {
		types[engine.RoundBegan] = engine.EventType{Name: "round", Seconds: roundSeconds}
	}
	if b.program.Uses("score") {
		types[engine.Scored].Name = "score"
	}
	if b.program.Uses("out") {
		types[engine.KnockedOut].Name = "out"
	}
	for _, m := range b.moves {
		types = append(types, engine.EventType{Name: m.verb, Seconds: m.seconds})
	}
	for _, s := range b.sayings {
		types = append(types, engine.EventType{Name: "say", Seconds: s.seconds})
	}
	return types
}

// emit makes an event happen, whose Detail the seats in seenBy see. It returns the
// Detail, which for a follower is the one that its seat saw.
func (s *state) emit(kind engine.Kind, seat, other engine.Seat, seenBy engine.SeatSet, n int32, d uint64) uint64 {
	hiddenFrom := s.book.all &^ seenBy
	if s.follower != nil {
		d = s.follower.next(kind).Detail
	}
	if s.events++; s.events > maxEvents {
		s.Fail("over a million things have happened in one game, which is the limit")
	}
	s.log.Add(engine.Event{Kind: kind, Seat: seat, Other: other, HiddenFrom: hiddenFrom, N: n, Detail: d})
	const odd = 0x9e3779b97f4a7c15
	s.trail = (s.trail>>29 ^ s.trail ^ uint64(kind)<<40 ^ uint64(uint8(seat))<<32 ^ uint64(uint32(n))) * odd
	if hiddenFrom == 0 {
		s.trail += d
		return d
	}
	for ; seenBy != 0; seenBy &= seenBy - 1 {
		known := &s.private[seenBy.At(0)&(engine.MaxSeats-1)]
		*known = (*known>>29 ^ *known ^ d) * odd
	}
	return d
}

// tellAll is emit for an event with no secret.
func (s *state) tellAll(kind engine.Kind, seat engine.Seat, n int32, d uint64) {
	s.emit(kind, seat, engine.Nobody, s.book.all, n, d)
}
