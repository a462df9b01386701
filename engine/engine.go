// Package engine defines what a game is, and knows no game itself.
//
// A [Spec] declares a game. Setting it up for a seat count and rule values
// gives a [Game], whose [Rulebook] makes states and views. A [State] is the
// whole truth and belongs to the referee. A [View] is what one seat knows, and
// is all that an agent gets. Every move played at a [Table] emits [Event]s,
// from which narration, metrics and each seat's memory derive.
//
// Nothing that runs once a move may allocate. Package enginetest checks that,
// and the other promises made here, for any game.
package engine

// A Move is one entry in a game record, in an encoding of the game's choice.
// Equal moves have equal values.
type Move uint64

// Choices are the moves open at one moment. Legal moves can run to thousands,
// so counting them, checking one and listing a few are separate things.
type Choices interface {
	// NumMoves counts the distinct legal moves of the seat to move. On
	// chance's turn it counts equally likely outcomes, among which a likelier
	// move stands several times. It is 0 when the game is over.
	NumMoves() int
	// MoveAt returns move i of those, from 0.
	MoveAt(i int) Move
	// Allows reports whether m is legal. m may be any value.
	Allows(m Move) bool
	// Menu appends the distinct legal moves to buf or, where they are very
	// many, a short selection that depends only on what the mover knows.
	Menu(buf []Move) []Move
}

// A State is a position with all its secrets.
type State interface {
	Choices
	// Reset returns to the start of a game.
	Reset()
	// CopyFrom makes this state equal to another of the same game, sharing
	// nothing that either could change.
	CopyFrom(State)
	// Turn returns the seat to move, Chance, or Nobody once the game is over.
	Turn() Seat
	// Play makes a legal move and adds what happened to log. A search passes
	// a nil log.
	Play(m Move, log *Log)
	// Key hashes what seat knows of the position, so that a search can tell
	// when it faces the same decision. Secrets of others never change it.
	Key(seat Seat) uint64
	// Score returns a seat's score as it stands.
	Score(seat Seat) int
	// Result returns the winners and an index into Spec.Endings. Before the
	// game is over there are no winners.
	Result() (winners SeatSet, ending int)
}

// A View is what one seat knows. It has no field for another's secrets and no
// pointer to the state. Its Choices are valid on that seat's turn.
type View interface {
	Choices
	// Seat returns whose view this is.
	Seat() Seat
	// Seen returns the events of this game so far, as the seat saw them.
	Seen() []Event
	// Sample makes world a random state that agrees with the view.
	Sample(world State, r *Rand)
	// Data returns the view as a value for encoding/json, with seats counted
	// from 1. Outside bots depend on its keys.
	Data() any
	// Picture draws the table for a person, given a name for each seat.
	Picture(names []string) string
	// Update is for the referee. It copies from s what the seat may know.
	// seen holds the seat's events, of which those before from were given to
	// the previous Update; when from is 0 the view forgets all it knew.
	Update(s State, seen []Event, from int)
}

// A Rulebook is a game's logic and notation, for one seat count and one set of
// rule values. Many goroutines use it at once.
type Rulebook interface {
	// NewState returns a state at the start of a game.
	NewState() State
	// NewView returns a view for seat, to be filled by Update.
	NewView(seat Seat) View
	// Format writes a move in the game's notation.
	Format(m Move) string
	// Parse reads a move, legal or not, from lower-case words that are
	// separated by single spaces. See Game.ReadMove for text as typed.
	Parse(text string) (Move, error)
	// Narrate tells an event in a sentence, given a name for each seat, or
	// returns "" for one that is not worth telling.
	Narrate(e Event, names []string) string
	// Describe returns the fields of an event, other than its kind and seat,
	// for encoding/json. Outside bots depend on the keys.
	Describe(e Event) map[string]any
}

// RandomMove draws evenly among the legal moves, or by the odds on chance's turn.
func RandomMove(c Choices, r *Rand) Move {
	return c.MoveAt(r.Below(c.NumMoves()))
}
