package gamefile

import (
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
	"github.com/bluffsim/bluffsim/engine/tabletop"
)

// A follower plays a game again from one seat's events. The file's code runs as
// it did, since no secret steers it. Its zones hold an Unknown for each card that
// the seat cannot name, and what the seat learns about those becomes evidence.
type follower struct {
	state
	seat     engine.Seat
	seen     []engine.Event
	at       int // the next event
	evidence tabletop.Evidence
	tests    []*test // those of the evidence, and then spare ones

	judge *state
	cards []tabletop.Card
	faces []tabletop.Face
}

// mostRemembered bounds the values in all of a follower's tests.
const mostRemembered = 1 << 24

// A test is a query whose answer the seat knows, with the game as it then stood.
type test struct {
	query
	answer vm.Value
	state  *state
}

func (b *book) newFollower(seat engine.Seat) *follower {
	f := &follower{seat: seat, judge: b.newState()}
	f.init(b)
	f.follower, f.evidence.Judge, f.judge.read = f, f, make([]bool, len(b.zones))
	f.restart()
	return f
}

func (f *follower) restart() {
	f.Reset()
	f.evidence.Reset()
	f.at = len(f.book.opening)
}

// catchUp plays the moves that are new among the seat's events.
func (f *follower) catchUp(seen []engine.Event) {
	for f.seen = seen; f.skip(); {
		e := &seen[f.at]
		o := f.offerOf(int(e.Kind - firstMove))
		v := f.chosen(o, valueOf(e))
		if o.allow != vm.Unset {
			f.test(f.forMover("allow=", o.allow, v), vm.True)
		}
		if f.apply(o, v); !f.evidence.Settle() {
			f.Fail("by this line, a search could find no cards that agree with all that seat %d has been told. Let announce, tell and allow= ask simpler questions", f.seat+1)
		}
	}
}

// skip passes the events that a follower does not make, and reports whether any is left.
func (f *follower) skip() bool {
	for f.at < len(f.seen) && (f.seen[f.at].Kind == bluffed || f.seen[f.at].Kind == measured) {
		f.at++
	}
	return f.at < len(f.seen)
}

// next returns the event that the follower's own game is making.
func (f *follower) next(kind engine.Kind) *engine.Event {
	if !f.skip() || f.seen[f.at].Kind != kind {
		panic("gamefile: a view was given the events of another game")
	}
	f.at++
	return &f.seen[f.at-1]
}

func unknown(c tabletop.Card) vm.Value { return vm.Make(vm.Unknown, int(c)) }

// chosen returns the value of a move, given what the seat saw of it.
func (f *follower) chosen(o *offer, seen vm.Value) vm.Value {
	switch {
	case o.from != noZone && seen != vm.Unset:
		f.find(f.Zones[o.from], seen)
	case o.from != noZone:
		return f.mix(f.Zones[o.from])
	case seen == vm.Unset && o.values.Plain():
		return o.values
	case seen == vm.Unset:
		f.faces = f.faces[:0]
		for _, v := range f.Items(o.values, "") {
			f.faces = append(f.faces, tabletop.Face(v))
		}
		return unknown(f.evidence.New(f.faces...))
	}
	return seen
}

// mix makes the cards of a zone alike, and returns the one that is taken unseen.
func (f *follower) mix(cards []vm.Value) vm.Value {
	if !slices.ContainsFunc(cards, func(v vm.Value) bool { return v != cards[0] }) {
		return cards[0]
	}
	for i, v := range cards {
		if v.Type() != vm.Unknown {
			cards[i] = unknown(f.evidence.New(tabletop.Face(v)))
		}
	}
	f.evidence.Mix(f.unknownIn(cards))
	return cards[0]
}

// find notes that a card is among some that have no order, and returns its place.
func (f *follower) find(cards []vm.Value, seen vm.Value) int {
	if at := slices.Index(cards, seen); at >= 0 {
		return at
	}
	f.evidence.Mix(f.unknownIn(cards))
	at := slices.Index(cards, unknown(f.cards[0]))
	cards[at] = f.see(cards[at], seen)
	return at
}

// unknownIn lists the unknown cards of some zones, in the follower's buffer.
func (f *follower) unknownIn(zones ...[]vm.Value) []tabletop.Card {
	f.cards = f.cards[:0]
	for _, cards := range zones {
		for _, v := range cards {
			if v.Type() == vm.Unknown {
				f.cards = append(f.cards, tabletop.Card(v.N()))
			}
		}
	}
	return f.cards
}

// see notes what a card turned out to be, and returns that.
func (f *follower) see(card, seen vm.Value) vm.Value {
	if card.Type() == vm.Unknown {
		f.evidence.See(tabletop.Card(card.N()), tabletop.Face(seen))
	}
	return seen
}

// look reads the top n cards of a zone from the events that come next.
func (f *follower) look(z, n int) {
	cards := f.Zones[z]
	for i := range n {
		last, seen := len(cards)-1-i, valueOf(&f.seen[f.at+i])
		if f.book.zones[z].stack {
			cards[last] = f.see(cards[last], seen)
		} else {
			at := f.find(cards[:last+1], seen)
			cards[at], cards[last] = cards[last], cards[at]
		}
	}
}

// forget drops the evidence about cards that have left the game.
func (f *follower) forget() { f.evidence.Keep(f.unknownIn(f.Zones...)) }

// test notes that a query has an answer.
func (f *follower) test(q query, answer vm.Value) {
	if f.unknownIn(f.Zones...); q.value.Type() == vm.Unknown && !slices.Contains(f.cards, tabletop.Card(q.value.N())) {
		f.cards = append(f.cards, tabletop.Card(q.value.N())) // a sealed choice, not yet in its zone
	}
	n := f.evidence.Tests()
	if n*f.Size() > mostRemembered {
		f.Fail("a search cannot keep track of %d answers about unseen cards. Let announce or tell ask less often, or show the cards", n)
	}
	if n == len(f.tests) {
		f.tests = append(f.tests, &test{state: f.book.newState()})
	}
	f.tests[n].query, f.tests[n].answer = q, answer
	f.tests[n].state.copyFrom(&f.state)
	f.evidence.Test(f.cards)
}

// Miss implements [tabletop.Judge].
func (f *follower) Miss(index int, faces []tabletop.Face, matters []bool) int {
	t, s := f.tests[index], f.judge
	s.copyFrom(t.state)
	clear(s.read)
	q, next, valueAt := t.query, 0, len(faces)-1
	for z, cards := range s.Zones {
		for i, v := range cards {
			if v.Type() == vm.Unknown {
				if cards[i] = vm.Value(faces[next]); v == q.value {
					valueAt = next
				}
				next++
			}
		}
		s.sort(z)
	}
	if q.value.Type() == vm.Unknown {
		q.value, matters[valueAt] = vm.Value(faces[valueAt]), true
	}
	answer, err := s.try(q)
	next = 0
	for z, cards := range t.state.Zones {
		for _, v := range cards {
			if v.Type() == vm.Unknown {
				matters[next] = matters[next] || s.read[z]
				next++
			}
		}
	}
	switch {
	case err != nil: // in a world that cannot have been
		return math.MaxInt32
	case answer.Type() == vm.Int && t.answer.Type() == vm.Int:
		return max(answer.N()-t.answer.N(), t.answer.N()-answer.N())
	}
	return bit(answer != t.answer)
}

func (s *state) try(q query) (answer vm.Value, err error) {
	defer engine.Catch(&err)
	return s.ask(q), nil
}

// sample makes world a game that agrees with all that the seat has seen.
func (f *follower) sample(world *state, r *engine.Rand) {
	f.evidence.Sample(r)
	world.copyFrom(&f.state)
	world.keepPrivate(f.seat)
	for z, cards := range world.Zones {
		for i, v := range cards {
			if v.Type() == vm.Unknown {
				cards[i] = vm.Value(f.evidence.Face(tabletop.Card(v.N())))
			}
		}
		world.sort(z)
	}
	if world.turn != engine.Nobody { // the options depend on the cards
		world.Again()
		world.resume()
	}
}
