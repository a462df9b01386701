package engine

// A Teller is a Rulebook that tells some runs of events in one sentence, such as
// the dealing of a hand.
type Teller interface {
	// Tell is Narrate for the first of the events and any that belong with it. It
	// returns how many it has told.
	Tell(events []Event, names []string) (sentence string, told int)
}

// Tell returns a sentence for each event, as it was seen. That is empty for one
// that is not worth telling, or that an earlier sentence covers.
func (g *Game) Tell(events []Event, names []string) []string {
	sentences := make([]string, len(events))
	teller, _ := g.Rulebook.(Teller)
	for i, told := 0, 1; i < len(events); i += told {
		if teller != nil {
			sentences[i], told = teller.Tell(events[i:], names)
		} else {
			sentences[i] = g.Narrate(events[i], names)
		}
	}
	return sentences
}

// An Explained is a Rulebook that can give its rules in words.
type Explained interface {
	// RulesText returns plain text with this game's values filled in. Empty lines
	// part its paragraphs, and a line that starts with "- " is an item of a list.
	RulesText() string
}
