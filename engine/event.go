package engine

// A Kind says what sort of thing happened. It indexes Spec.Events.
type Kind uint8

// The kinds that mean the same in every game, from which the common metrics
// derive. A game emits those that it names in Spec.Events, and numbers its own
// from FirstKind.
const (
	RoundBegan Kind = iota // Seat starts a round, the first one included
	Scored                 // Seat's score is now N
	KnockedOut             // Seat takes no further part
	FirstKind
)

// An EventType describes one Kind of a game.
type EventType struct {
	Name    string // as outside bots get it
	Seconds int    // how long people at a table are assumed to take over it
}

// An Event is one thing that happened. Every seat learns of every event, and
// all of it but Detail is public.
type Event struct {
	Kind       Kind
	Seat       Seat    // who acted, or whom chance affected
	Other      Seat    // a second seat, where the kind has one
	HiddenFrom SeatSet // who does not see Detail
	N          int32
	Detail     uint64
}

// For returns the event as seat saw it.
func (e Event) For(seat Seat) Event {
	if e.HiddenFrom.Has(seat) {
		e.HiddenFrom, e.Detail = Everyone, 0
	}
	return e
}

// copyFor is For on many events, with no branch to mispredict.
func copyFor(seat Seat, to, from []Event) {
	to, own := to[:len(from)], uint64(Only(seat))
	for i := range from {
		e, seen := &from[i], &to[i]
		hidden := uint64(-int64(uint64(e.HiddenFrom)&own) >> 63) // all ones or none
		*seen = *e
		seen.HiddenFrom, seen.Detail = e.HiddenFrom|SeatSet(hidden), e.Detail&^hidden
	}
}

// Hidden reports whether whoever holds this event may not know its Detail.
func (e Event) Hidden() bool { return e.HiddenFrom == Everyone }

// A Log collects the events of a game.
type Log []Event

// Add appends an event. A nil log drops it.
func (l *Log) Add(e Event) {
	if l == nil {
		return
	}
	// Field by field, because reading a just-built event as a whole stalls the
	// processor for about as long as the rest of a move takes.
	*l = append(*l, Event{})
	to := &(*l)[len(*l)-1]
	to.Kind, to.Seat, to.Other, to.HiddenFrom, to.N, to.Detail = e.Kind, e.Seat, e.Other, e.HiddenFrom, e.N, e.Detail
}

// A Memory gives a View its Seat and Seen methods, when embedded.
type Memory struct {
	seat Seat
	seen []Event
}

// Remember returns the memory of a seat that has seen these events.
func Remember(seat Seat, seen []Event) Memory { return Memory{seat, seen} }

// Seat returns whose memory this is.
func (m *Memory) Seat() Seat { return m.seat }

// Seen returns the events of this game so far, as the seat saw them.
func (m *Memory) Seen() []Event { return m.seen }
