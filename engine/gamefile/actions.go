package gamefile

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
)

// actions are the functions of play. Those of this file keep the turns and the score.
var actions = []vm.Native{
	action("choose", "seat, *moves", func(s *state, a []vm.Value) vm.Value { return s.choose(a, false) }),
	action("decide", "seat, *moves", func(s *state, a []vm.Value) vm.Value { return s.choose(a, true) }),
	action("draw", "zone, to, move?, count?", (*state).draw),
	action("roll", "to?, count?, sides?", (*state).roll),
	action("shuffle", "zone", (*state).shuffle),

	action("add", "zone, cards", (*state).add),
	action("move_card", "card, zone, to", (*state).moveCard),
	action("move_all", "zone, to", (*state).moveAll),
	action("swap", "zone, other", (*state).swap),
	action("clear", "*zones", (*state).clear),
	reading("top", "zone", (*state).top),
	reading("bottom", "zone", (*state).bottom),
	reading("count", "zone, card", func(s *state, a []vm.Value) vm.Value { return vm.Make(vm.Int, s.Occurrences(a[0], a[1])) }),

	reading("announce", "&value", (*state).announce),
	reading("show", "zone, top?", (*state).show),
	action("tell", "seat, &value, says?", (*state).tell),
	action("peek", "seat, zone, top?", (*state).peek),

	reading("seat", "number", (*state).seatNumbered),
	reading("seats", "first?", (*state).seats),
	reading("left", "seat", (*state).left),
	reading("right", "seat", (*state).right),
	reading("leaders", "", func(s *state, _ []vm.Value) vm.Value { return s.seatList(s.leaders(), 0) }),
	action("new_round", "starter?", (*state).newRound),
	action("out", "seat", (*state).knockOut),
	action("sit_out", "seat", (*state).sitOut),
	action("win", "seats, ending?", (*state).win),
	action("finish", "ending?", func(s *state, a []vm.Value) vm.Value { return s.stop(s.leaders(), a[0]) }),

	action("say", "text, *values, seconds?", (*state).say),
	action("measure", "metric, &amount?", (*state).measure),
	action("settle_bluffs", "caught?", (*state).settleBluffs),
}

// A reading moves no card and changes no variable, so it may stand in a key=.
func reading(name, params string, f func(*state, []vm.Value) vm.Value) vm.Native {
	return vm.Native{Name: name, Params: params, Call: func(m *vm.Machine, a []vm.Value) vm.Value {
		s := m.Host.(*state)
		if !s.Sealed() && (s.book.title == "" || !slices.Contains([]string{"seat", "seats", "left", "right", "count"}, name)) {
			s.outsidePlay(name)
		}
		return f(s, a)
	}}
}

func action(name, params string, f func(*state, []vm.Value) vm.Value) vm.Native {
	what := "call " + name
	outlined := slices.Contains([]string{"say", "win", "finish", "settle_bluffs"}, name) // readOutline must find its calls
	return vm.Native{Name: name, Params: params, CallOnly: outlined, Call: func(m *vm.Machine, a []vm.Value) vm.Value {
		s := m.Host.(*state)
		if s.Acts(what); !s.Sealed() {
			s.outsidePlay(name)
		}
		return f(s, a)
	}}
}

func (s *state) outsidePlay(name string) {
	s.Fail("%s(...) is a part of playing, so it belongs in play() or in a function that play() calls. The file does not call play() itself", name)
}

func (s *state) seat(v vm.Value, what string) engine.Seat {
	return engine.Seat(s.Need(v, vm.Seat, what))
}

// seatSet reads a seat or a list of them.
func (s *state) seatSet(v vm.Value, what string) (set engine.SeatSet) {
	if v.Plain() {
		return engine.Only(s.seat(v, what))
	}
	for _, item := range s.Items(v, what) {
		set |= engine.Only(s.seat(item, what))
	}
	return set
}

// seatList lists a set clockwise from first.
func (s *state) seatList(set engine.SeatSet, first engine.Seat) vm.Value {
	list, seats := s.Sized(vm.List, set.Len())
	seat := first - 1
	for i := range seats {
		seat = set.After(seat)
		seats[i] = vm.Make(vm.Seat, int(seat))
	}
	return list
}

func (s *state) playing() engine.SeatSet { return s.book.all &^ s.out &^ s.sittingOut }

func (s *state) seatNumbered(a []vm.Value) vm.Value {
	n := s.Need(a[0], vm.Int, "a seat's number")
	if n < 1 || n > s.book.players {
		s.Fail("there is no seat %d at a table of %d; they count from 1", n, s.book.players)
	}
	return vm.Make(vm.Seat, n-1)
}

func (s *state) seats(a []vm.Value) vm.Value {
	if a[0] == vm.Unset {
		return s.seatList(s.playing(), 0)
	}
	return s.seatList(s.playing(), s.seat(a[0], "the first of the seats"))
}

func (s *state) neighbours() engine.SeatSet {
	if s.playing() == 0 {
		s.Fail("every seat is out, so there is no next one. End the game before that")
	}
	return s.playing()
}

func (s *state) left(a []vm.Value) vm.Value {
	return vm.Make(vm.Seat, int(s.neighbours().After(s.seat(a[0], "the argument of left"))))
}

func (s *state) right(a []vm.Value) vm.Value {
	set, seat := s.neighbours(), s.seat(a[0], "the argument of right")
	for {
		if seat = (seat - 1) & (engine.MaxSeats - 1); set.Has(seat) {
			return vm.Make(vm.Seat, int(seat))
		}
	}
}

// leaders returns the seats with the highest score, of those that are not out for
// good. In a game for the score, or if all are out, all count.
func (s *state) leaders() (leaders engine.SeatSet) {
	among, best := s.book.all&^s.out, -vm.MaxInt
	if among == 0 || s.book.forScore {
		among = s.book.all
	}
	for ; among != 0; among &= among - 1 {
		seat := among.At(0)
		if score := s.Score(seat); score > best {
			leaders, best = engine.Only(seat), score
		} else if score == best {
			leaders |= engine.Only(seat)
		}
	}
	return leaders
}

func (s *state) newRound(a []vm.Value) vm.Value {
	s.sittingOut = 0
	s.round++
	starter := s.neighbours().At(0)
	if a[0].Given() {
		starter = s.seat(a[0], "who starts a round")
	}
	s.tellAll(engine.RoundBegan, starter, 0, 0)
	return vm.None
}

func (s *state) knockOut(a []vm.Value) vm.Value {
	if seat := s.seat(a[0], "who is out"); !s.out.Has(seat) {
		s.out |= engine.Only(seat)
		s.tellAll(engine.KnockedOut, seat, 0, 0)
	}
	return vm.None
}

func (s *state) sitOut(a []vm.Value) vm.Value {
	if seat := s.seat(a[0], "who sits out"); s.playing().Has(seat) {
		s.sittingOut |= engine.Only(seat)
		s.tellAll(satOut, seat, 0, 0)
	}
	return vm.None
}

func (s *state) win(a []vm.Value) vm.Value {
	winners := s.seatSet(a[0], "a winner")
	if winners == 0 {
		s.Fail("win is given nobody. For a draw, write win(EVERYONE)")
	}
	return s.stop(winners, a[1])
}

func (s *state) stop(winners engine.SeatSet, ending vm.Value) vm.Value {
	name := plainEnding
	if ending.Type() == vm.Text {
		name = s.TextOf(ending)
	}
	s.end(winners, slices.Index(s.book.endings, name))
	s.Stop()
	return vm.None
}

func (s *state) end(winners engine.SeatSet, ending int) {
	s.turn, s.winners, s.ending = engine.Nobody, winners, uint8(ending)
	s.offers, s.options = s.offers[:0], s.options[:0]
	for ; winners != 0; winners &= winners - 1 {
		s.tellAll(won, winners.At(0), 0, 0)
	}
}

func (s *state) say(a []vm.Value) vm.Value {
	index, values := s.saying(a[0]), a[2:]
	var said [maxSaid]vm.Value
	for i, v := range values {
		said[i] = s.tellable(v, "say")
	}
	s.tellAll(s.book.firstSaying()+engine.Kind(index), engine.Nobody, int32(said[0]), detail(said[1])|detail(said[2])<<32)
	return vm.None
}

// saying returns the index of a sentence that the outline has found.
func (s *state) saying(v vm.Value) int {
	return slices.IndexFunc(s.book.sayings, func(said saying) bool { return said.text == s.TextOf(v) })
}

// tellable returns a value that fits in an event.
func (s *state) tellable(v vm.Value, by string) vm.Value {
	if t := v.Type(); v == vm.Unset || t != vm.Atom && t != vm.Int && t != vm.Text && t != vm.Seat && t != vm.Card && t != vm.Move {
		s.Fail("%s takes a number, a card, a seat, a text, True, False or None, not %s. For several, use %[1]s once for each; for a whole zone, use show or peek", by, s.Describe(v))
	}
	return v
}
