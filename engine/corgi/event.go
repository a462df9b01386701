package corgi

import (
	"fmt"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/internal/english"
)

// The game's own kinds of event. A success is an engine.Scored whose Detail is
// the bet. The Scored that follows a Fined has a Detail of 0.
const (
	Placed    = engine.FirstKind + iota // Seat laid the Card in Detail, which only it sees
	Opened                              // Seat made the round's first bet, of N
	Raised                              // Seat raised to N
	Passed                              // Seat passed
	Polled                              // chance picked Seat to speak next
	Flipped                             // Seat turned over the top of Other's pile, the Card in N
	Stole                               // Seat's cat took the bet of N from Other
	RanOut                              // no card is left for Seat to flip
	Discarded                           // Seat lost the Card in Detail, which only it sees
	CaughtUp                            // Seat, last alone, gets N bones on top of the success that follows
	Fined                               // Seat's failure cost it N bones
	Spared                              // Seat's failure costs it no card, and the round is over
)

var eventTypes = []engine.EventType{
	engine.RoundBegan: {Name: "round", Seconds: 5},
	engine.Scored:     {Name: "score", Seconds: 5},
	engine.KnockedOut: {Name: "out", Seconds: 5},
	Placed:            {Name: "place", Seconds: 3},
	Opened:            {Name: "bet", Seconds: 5},
	Raised:            {Name: "raise", Seconds: 4},
	Passed:            {Name: "pass", Seconds: 2},
	Polled:            {Name: "poll"},
	Flipped:           {Name: "flip", Seconds: 3},
	Stole:             {Name: "steal", Seconds: 3},
	RanOut:            {Name: "ran-out", Seconds: 2},
	Discarded:         {Name: "discard", Seconds: 8},
	CaughtUp:          {Name: "catch-up"},
	Fined:             {Name: "fine"},
	Spared:            {Name: "spared"},
}

func (b *rulebook) Narrate(e engine.Event, names []string) string {
	who := names[e.Seat]
	switch e.Kind {
	case engine.RoundBegan:
		return who + " starts a round."
	case engine.Scored:
		if e.Detail == 0 {
			return fmt.Sprintf("%s is down to %d of %d.", who, e.N, b.rules.Target)
		}
		return fmt.Sprintf("%s makes the bet and wins %s, for %d of %d.",
			who, english.Count(b.rules.Reward(int(e.Detail)), "bone"), e.N, b.rules.Target)
	case engine.KnockedOut:
		return who + " has no cards left and is out."
	case Placed:
		return fmt.Sprintf("%s lays down a %s.", who, cardIn(e))
	case Opened:
		return fmt.Sprintf("%s bets on finding %s.", who, english.Count(int(e.N), "face"))
	case Raised:
		return fmt.Sprintf("%s raises to %d.", who, e.N)
	case Passed:
		return who + " passes."
	case Flipped:
		whose := names[e.Other] + "'s"
		if e.Other == e.Seat {
			whose = "their own"
		}
		outcome := []string{Face: "a face.", Butt: "a butt! The bet fails.", Cat: "a cat."}
		return fmt.Sprintf("%s flips %s top card: %s", who, whose, outcome[e.N])
	case Stole:
		return fmt.Sprintf("%s takes over the bet of %d from %s.", who, e.N, names[e.Other])
	case RanOut:
		return "No card is left to flip, so " + who + "'s bet fails."
	case Discarded:
		return fmt.Sprintf("%s loses a %s.", who, cardIn(e))
	case CaughtUp:
		return fmt.Sprintf("%s was last alone, and gets %s.", who, english.Count(int(e.N), "extra bone"))
	case Fined:
		return fmt.Sprintf("%s is fined %s.", who, english.Count(int(e.N), "bone"))
	case Spared:
		return who + " loses no card."
	}
	return ""
}

// cardIn names the card in an event's Detail, as far as it was seen.
func cardIn(e engine.Event) string {
	if e.Hidden() {
		return "card"
	}
	return Card(e.Detail).String()
}

func (*rulebook) Describe(e engine.Event) map[string]any {
	switch e.Kind {
	case engine.Scored:
		return map[string]any{"bet": int(e.Detail), "bones": int(e.N)}
	case CaughtUp, Fined:
		return map[string]any{"bones": int(e.N)}
	case Opened, Raised:
		return map[string]any{"bet": int(e.N)}
	case Flipped:
		return map[string]any{"owner": int(e.Other) + 1, "card": Card(e.N).String()}
	case Stole:
		return map[string]any{"from": int(e.Other) + 1, "bet": int(e.N)}
	case Placed, Discarded:
		if !e.Hidden() {
			return map[string]any{"card": cardIn(e)}
		}
	}
	return map[string]any{}
}
