package claims

import (
	"fmt"

	"github.com/bluffsim/bluffsim/engine"
)

// The kinds of event. In a round, numbered by N, every seat claims once.
const (
	Dealt      = engine.FirstKind + iota // Seat gets the card Detail
	Claimed                              // Seat says that its top card, Detail, is N
	Accepted                             // Seat accepts Other's claim
	Challenged                           // Seat challenges Other's claim
	WasTrue                              // all learn that Seat's card is N, as claimed
	WasFalse                             // all learn that Seat's card is N, and that it lied
	Penalised                            // Seat draws a penalty card
)

var eventTypes = []engine.EventType{
	engine.RoundBegan: {Name: "round"},
	engine.Scored:     {Name: "score"},
	Dealt:             {Name: "deal", Seconds: 1},
	Claimed:           {Name: "claim", Seconds: 5},
	Accepted:          {Name: "accept", Seconds: 4},
	Challenged:        {Name: "challenge", Seconds: 5},
	WasTrue:           {Name: "truth", Seconds: 1},
	WasFalse:          {Name: "lie", Seconds: 3},
	Penalised:         {Name: "penalty", Seconds: 3},
}

func (rules) Narrate(e engine.Event, names []string) string {
	who := names[e.Seat]
	switch e.Kind {
	case engine.RoundBegan:
		return fmt.Sprintf("Round %d.", e.N)
	case engine.Scored:
		return fmt.Sprintf("The score of %s is now %d.", who, e.N)
	case Dealt:
		if !e.Hidden() {
			return fmt.Sprintf("%s is dealt a %s.", who, Animal(e.Detail))
		}
	case Claimed:
		if !e.Hidden() && Animal(e.Detail) != Animal(e.N) {
			return fmt.Sprintf("%s claims a %s, holding a %s.", who, Animal(e.N), Animal(e.Detail))
		}
		return fmt.Sprintf("%s claims a %s.", who, Animal(e.N))
	case Accepted:
		return who + " accepts."
	case Challenged:
		return who + " challenges!"
	case WasTrue:
		return fmt.Sprintf("It was a %s: %s told the truth.", Animal(e.N), who)
	case WasFalse:
		return fmt.Sprintf("It was a %s: %s lied.", Animal(e.N), who)
	case Penalised:
		return who + " draws a penalty card."
	}
	return ""
}

func (rules) Describe(e engine.Event) map[string]any {
	fields := map[string]any{}
	switch e.Kind {
	case engine.RoundBegan:
		fields["round"] = e.N
	case engine.Scored:
		fields["score"] = e.N
	case Claimed:
		fields["claim"] = Animal(e.N).String()
	case Accepted, Challenged:
		fields["claimer"] = e.Other + 1
	case WasTrue, WasFalse:
		fields["card"] = Animal(e.N).String()
	}
	if (e.Kind == Dealt || e.Kind == Claimed) && !e.Hidden() {
		fields["card"] = Animal(e.Detail).String()
	}
	return fields
}

const (
	answers = iota
	challenges
	challengeRate
	liesCaught
)

var metrics = []engine.Metric{
	answers:       {Name: "answers", Help: "claims that were answered", Hidden: true},
	challenges:    {Name: "challenges", Help: "claims that were challenged"},
	challengeRate: {Name: "challenge_rate", Help: "the share of claims that were challenged", Per: "answers", Share: true},
	liesCaught:    {Name: "challenge_success", Help: "the share of challenges that caught a lie", Per: "challenges", Share: true},
}

func (r rules) Watch(events []engine.Event, counts []int32, bluffs []engine.Bluffs) {
	var claim engine.Event
	for _, e := range events {
		if e.Kind == Claimed {
			claim = e
		}
		lied, claimer := Animal(claim.Detail) != Animal(claim.N), &bluffs[claim.Seat]
		switch e.Kind {
		case Claimed:
			claimer.Chances++
			if lied {
				claimer.Made++
			}
		case Accepted:
			counts[answers]++
			if lied && r.tricks {
				claimer.Paid++
			}
		case Challenged:
			counts[answers]++
			counts[challenges]++
			counts[challengeRate]++
			if lied {
				counts[liesCaught]++
			}
			if lied && !r.tricks {
				claimer.Paid++
			}
		}
	}
}
