package engine

// A Metric is a whole number counted once a game and reported as a mean.
type Metric struct {
	Name string
	Help string
	// Per names another metric of the game to divide by, over all games, as a
	// price is divided by sales. If it is empty the mean is per game.
	Per string
	// Share marks a mean that lies between 0 and 1.
	Share bool
	// Hidden marks a count that is stored but only serves as another's Per.
	Hidden bool
}

// A Watcher is a Rulebook that counts metrics of its own. It reads the events
// of a finished game, so neither the rules nor a search pay for it.
type Watcher interface {
	// Watch adds to metrics, which follow Spec.Metrics, and to bluffs, which
	// follow the seats. Both start at zero. A forfeit cuts the events short.
	Watch(events []Event, metrics []int32, bluffs []Bluffs)
}

// Bluffs counts one seat's bluffs in one game, as Spec.Bluff defines them.
type Bluffs struct {
	Chances int32 // moves that could have been a bluff
	Made    int32 // those that were
	Paid    int32 // those that paid
}

// A Judge is a Watcher that tells choices from forced moves, and counts what
// the share of bluffs that pay must be held against.
type Judge interface {
	// Judge is Watch, but only choices are chances to bluff, and it also adds
	// to outcomes, which follow the seats.
	Judge(events []Event, metrics []int32, bluffs []Bluffs, outcomes []Outcomes)
	// JudgedBluff is Spec.Bluff for Judge, and also says when a bluff costs.
	JudgedBluff() string
}

// Outcomes counts what else came of one seat's chances to bluff in one game.
type Outcomes struct {
	BluffsCost int32 // bluffs that went against the seat
	HonestPaid int32 // chances played honestly that paid, by the test that bluffs get
}

// A Ranker is a Rulebook whose scores say little until late in a game, and
// which has a better measure of who leads.
type Ranker interface {
	// Standings appends to buf the seats' points at some moments of a
	// game, in order. They start at zero, and a finished game's last are its scores.
	Standings(events []Event, buf []Standing) []Standing
	// Points says what they are, in a few words that can follow "the lead in".
	Points() string
}

// A Standing is how the race stood at one moment.
type Standing struct {
	Seconds int // since the start, by Spec.Events
	Points  [MaxSeats]int32
}
