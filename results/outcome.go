package results

// A Result is what an experiment came to: a struct of numbers, whose JSON is
// that of the command line. Each one embeds an [Outcome].
type Result interface {
	Common() *Outcome
}

// An Outcome is the part that every [Result] has.
type Outcome struct {
	// Finding puts the numbers into sentences, tables and charts.
	Finding *Finding `json:"-"`
	// Partial says that games are missing: the run was stopped, or is a shard.
	Partial bool `json:"-"`
	// Dir is the folder that the result is saved in, if any.
	Dir string `json:"-"`
	// Unfinished says that resuming Dir has work to do.
	Unfinished bool `json:"-"`
}

// Common implements Result.
func (o *Outcome) Common() *Outcome { return o }
