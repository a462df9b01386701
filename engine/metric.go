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
