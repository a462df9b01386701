package engine

// An Observable is a Rulebook that describes its game to a learner: a view as a
// vector of named entries, and the moves as a fixed set of named slots.
type Observable interface {
	// Description returns the names, which are the same for every seat count and
	// all rule values, so that one network can play them all.
	Description() *Description
	// Observe describes a view in o, which it clears first. On the seat's turn
	// at least one slot is open; at any other time none is.
	Observe(v View, o *Observation)
}

// A Description names what a learner sees and does.
type Description struct {
	// Revision goes up whenever an entry or a slot comes to mean something else.
	Revision int
	Entries  []string
	Slots    []string
	// Secrets names facts that a seat cannot see and a learner learns to guess,
	// such as "seat+1.top=butt". Only a Searchable has any.
	Secrets []string
}

// An Observation is a view as a learner gets it. Most entries are 0, so it lists
// only the others.
type Observation struct {
	Entries []Entry  // each index at most once
	Options []Option // the open slots, with a different legal move in each
}

// An Entry is one number of an observation, from -1 to 1.
type Entry struct {
	Index int32 // into Description.Entries
	Value float32
}

// An Option is an open slot, and the move that it stands for at this decision.
type Option struct {
	Slot int32 // into Description.Slots
	Move Move
	// Plus, unless it is 0, is a second slot whose logit is added to the first's.
	// Thus a bet can be both "the lowest" and "3". It is never open itself.
	Plus int32
}

// Clear empties the observation and keeps its memory.
func (o *Observation) Clear() { o.Entries, o.Options = o.Entries[:0], o.Options[:0] }

// Set gives an entry its value.
func (o *Observation) Set(index int, value float32) {
	if value != 0 {
		o.Entries = append(o.Entries, Entry{int32(index), value})
	}
}

// Open makes a slot stand for a legal move.
func (o *Observation) Open(slot int, m Move) {
	o.Options = append(o.Options, Option{Slot: int32(slot), Move: m})
}

// A Searchable is an Observable whose network can also guide a search.
type Searchable interface {
	Observable
	// ObserveWorld is Observe for the seat to move in an imagined world: one that
	// was sampled from origin, and then played on with the events in since. Of
	// what came before, that seat remembers what origin's seat does.
	ObserveWorld(origin View, world State, since []Event, o *Observation)
	// Reveal appends to buf those of Description.Secrets that are in doubt for
	// seat, each with the value 1 if it is true in s and 0 if not. Which are in
	// doubt follows from what the seat knows.
	Reveal(s State, seat Seat, buf []Entry) []Entry
}

// Payoff returns what a finished game pays a seat: its score if the game is
// played for that, and otherwise its share of the win less a fair share.
func (g *Game) Payoff(s State, seat Seat) float64 {
	if g.Spec.ScoreIsPayoff {
		return float64(s.Score(seat))
	}
	share := 0.0
	if winners, _ := s.Result(); winners.Has(seat) {
		share = 1 / float64(winners.Len())
	}
	return share - 1/float64(g.Players)
}
