package engine

// An Advisable is a Rulebook that can put positions and moves into plain words. A guide
// to the game is written in those words, and a critique tells moves apart by them.
type Advisable interface {
	Words() *Words
}

// Words are all that a guide may say of a game. Their functions get the view of the
// seat to move. A stored guide names facts and traits by their texts, so those must stay.
type Words struct {
	Facts  []Fact
	Traits []Trait
	// Deed says what a legal move does.
	Deed func(v View, m Move) Deed
	// NoSecrets says that no seat ever knows what another does not.
	NoSecrets bool
}

// A Fact is something that a person can see or count at the table.
type Fact struct {
	// Name is a number's, such as "the bet", or a sentence with a gap for it, such as "you
	// own {} card(s)". If Not is set, the two are the sentences for a Count of 1 and of 0,
	// such as "you hold a butt" and "you hold no butt".
	Name, Not string
	Count     func(v View) int
}

// A Trait ranks the moves of one verb, such as those that name a rival.
type Trait struct {
	// Most and Least name the two ends, such as "the player with the most cards". Least
	// is empty if nobody would pick by it.
	Most, Least string
	// Of is 0 for a move that it does not apply to.
	Of func(v View, m Move) int
}

// A Deed is a move as a person thinks of it.
type Deed struct {
	Verb     string
	Card     string // that it names, if any
	Number   int    // that it names, if Numbered
	Numbered bool
	Bluff    bool // as Spec.Bluff defines one
}

// Number adds a fact that is counted.
func (w *Words) Number(name string, count func(View) int) {
	w.Facts = append(w.Facts, Fact{Name: name, Count: count})
}

// Flag adds a fact that holds or does not.
func (w *Words) Flag(is, not string, holds func(View) bool) {
	w.Facts = append(w.Facts, Fact{is, not, func(v View) int {
		if holds(v) {
			return 1
		}
		return 0
	}})
}

// Trait adds a trait.
func (w *Words) Trait(most, least string, of func(View, Move) int) {
	w.Traits = append(w.Traits, Trait{most, least, of})
}

// An Intuitive is a View that can say how its seat's legal moves look to a person. In
// any other they all look alike to the models of people.
type Intuitive interface {
	Impression(m Move) Impression
}

// An Impression is how a move looks to somebody who does not think it through. Each
// number runs from about 0 to 1.
type Impression struct {
	Obvious, Risk, Bluff float64
	Senseless            bool // nobody would play it
}
