package liarsdice

import (
	"fmt"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

const (
	rolled  = engine.FirstKind + iota // Seat rolls Detail
	bidMade                           // Seat makes the bid N
	called
	shown // Seat shows Detail
)

// Spec declares the game.
var Spec = &engine.Spec{
	Name:     "liars-dice",
	Title:    "Liar's Dice",
	Help:     "one die each and rising bids; its exact solution is known",
	Revision: 1,
	MinSeats: 2, MaxSeats: 2,
	Endings: []string{bidHeld: "bid-held", bidFailed: "bid-failed"},
	Events: []engine.EventType{
		rolled: {Name: "roll", Seconds: 2}, bidMade: {Name: "bid", Seconds: 5}, called: {Name: "liar", Seconds: 5},
		shown: {Name: "show", Seconds: 1}, engine.Scored: {Name: "score", Seconds: 1},
	},
	Metrics:       []engine.Metric{{Name: "bids", Help: "bids in a game"}},
	Bluff:         "a bid on a face that the bidder's own die does not help, out of all bids; it pays when it is not called",
	ScoreIsPayoff: true,
	New:           func(int, engine.Values) (engine.Rulebook, error) { return rulebook{}, nil },
}

type rulebook struct{}

func (rulebook) NewState() engine.State { return &state{bidding: bidding{turn: engine.Chance}} }

func (rulebook) NewView(seat engine.Seat) engine.View {
	return &View{Memory: engine.Remember(seat, nil)}
}

func bidName(bid engine.Move) string {
	count, face := claim(bid)
	return fmt.Sprintf("%d-%d", count, face)
}

func (rulebook) Format(m engine.Move) string {
	switch {
	case m < Liar:
		return "bid " + bidName(m)
	case m == Liar:
		return "liar"
	}
	return fmt.Sprintf("roll %d", m-Liar)
}

func (b rulebook) Parse(text string) (engine.Move, error) {
	for m := range roll + sides {
		if b.Format(m) == text {
			return m, nil
		}
	}
	return 0, usage.Errorf(`%s is not a move; the moves are "bid 1-1" to "bid 2-6" (count-face), "liar", and "roll 1" to "roll 6"`, usage.Quote(text))
}

func (rulebook) Narrate(e engine.Event, names []string) string {
	who := names[e.Seat]
	switch {
	case e.Hidden():
		return who + " rolls."
	case e.Kind == rolled:
		return fmt.Sprintf("%s rolls a %d.", who, e.Detail)
	case e.Kind == bidMade:
		count, face := claim(engine.Move(e.N))
		return fmt.Sprintf([]string{1: "%s bids one %d.", 2: "%s bids two %ds."}[count], who, face)
	case e.Kind == called:
		return who + " calls it a lie."
	case e.Kind == shown:
		return fmt.Sprintf("%s shows a %d.", who, e.Detail)
	case e.N > 0:
		return who + " was right, and wins 1."
	}
	return ""
}

func (rulebook) Describe(e engine.Event) map[string]any {
	switch {
	case e.Kind == bidMade:
		count, face := claim(engine.Move(e.N))
		return map[string]any{"count": count, "face": face}
	case e.Kind == engine.Scored:
		return map[string]any{"payoff": e.N}
	case e.Kind == shown, e.Kind == rolled && !e.Hidden():
		return map[string]any{"die": e.Detail}
	}
	return map[string]any{}
}

// Watch implements [engine.Watcher].
func (rulebook) Watch(events []engine.Event, metrics []int32, bluffs []engine.Bluffs) {
	var dice [2]int8
	bluffing := false
	for _, e := range events {
		switch e.Kind {
		case rolled:
			dice[e.Seat] = int8(e.Detail)
		case bidMade:
			if bluffing {
				bluffs[e.Seat^1].Paid++
			}
			_, face := claim(engine.Move(e.N))
			bluffing = !holds(Bid(1, face), [2]int8{dice[e.Seat]})
			metrics[0]++
			bluffs[e.Seat].Chances++
			if bluffing {
				bluffs[e.Seat].Made++
			}
		}
	}
}
