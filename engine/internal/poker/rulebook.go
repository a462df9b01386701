package poker

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// The kinds of event. Those from Checked to Raised follow the moves, and have
// the seat's chips in the pot as N.
const (
	Dealt  = engine.FirstKind + iota // Seat gets the card Detail
	Turned                           // the card Detail becomes the board
	Checked
	Opened
	Folded
	Called
	Raised
	Shown // Seat shows the card Detail
)

var (
	moveNames = []string{Check: "check", Bet: "bet", Fold: "fold", Call: "call", Raise: "raise"}
	rankNames = [ranks]string{"jack", "queen", "king"}
	suitNames = [...]string{"hearts", "spades"}
)

// Spec declares a game of these rules.
func (r Rules) Spec(name, title, help string) *engine.Spec {
	events := []engine.EventType{
		Dealt: {Name: "deal", Seconds: 2}, Turned: {Name: "board", Seconds: 2},
		Shown: {Name: "show", Seconds: 2}, engine.Scored: {Name: "score", Seconds: 2},
	}
	for m, move := range moveNames {
		events[int(Checked)+m] = engine.EventType{Name: move, Seconds: 4}
	}
	return &engine.Spec{
		Name: name, Title: title, Help: help, Revision: 1,
		MinSeats: 2, MaxSeats: 2,
		Endings:       []string{showdown: "showdown", folded: "fold"},
		Events:        events,
		Metrics:       []engine.Metric{{Name: "pot", Help: "chips in the pot at the end"}},
		Bluff:         "a bet or raise with a jack that has no pair, out of all bets and raises; it pays when the other seat folds to it",
		ScoreIsPayoff: true,
		New:           func(int, engine.Values) (engine.Rulebook, error) { return &rulebook{r, r.tree()}, nil },
	}
}

type rulebook struct {
	Rules
	start *node
}

func (b *rulebook) NewState() engine.State {
	s := &state{book: b}
	s.Reset()
	return s
}

func (b *rulebook) NewView(seat engine.Seat) engine.View {
	return &View{Memory: engine.Remember(seat, nil), position: position{b.start}, rules: b.Rules}
}

func (r Rules) name(c Card) string {
	switch {
	case c == NoCard:
		return ""
	case r.Suits == 1:
		return rankNames[c.Rank()]
	}
	return rankNames[c.Rank()] + "-" + suitNames[c/ranks]
}

func (b *rulebook) numMoves() engine.Move { return deal + engine.Move(ranks*b.Suits) }

func (b *rulebook) Format(m engine.Move) string {
	switch {
	case m < deal:
		return moveNames[m]
	case m < b.numMoves():
		return "deal " + b.name(Card(m-deal))
	}
	return fmt.Sprintf("move %d", m)
}

func (b *rulebook) Parse(text string) (engine.Move, error) {
	var known []string
	for m := range b.numMoves() {
		known = append(known, b.Format(m))
	}
	if m := slices.Index(known, text); m >= 0 {
		return engine.Move(m), nil
	}
	return 0, usage.Unknown("move", text, "", known)
}

func (b *rulebook) Narrate(e engine.Event, names []string) string {
	card := "the " + strings.Replace(b.name(Card(e.Detail)), "-", " of ", 1)
	if e.Kind == Turned {
		return fmt.Sprintf("The board is %s.", card)
	}
	who := names[e.Seat]
	switch e.Kind {
	case Dealt:
		if e.Hidden() {
			card = "a card"
		}
		return fmt.Sprintf("%s is dealt %s.", who, card)
	case Checked, Folded, Called:
		return fmt.Sprintf("%s %ss.", who, moveNames[e.Kind-Checked])
	case Opened, Raised:
		return fmt.Sprintf("%s %ss, and has %d in the pot.", who, moveNames[e.Kind-Checked], e.N)
	case Shown:
		return fmt.Sprintf("%s shows %s.", who, card)
	case engine.Scored:
		if e.N > 0 {
			return fmt.Sprintf("%s wins %d.", who, e.N)
		}
	}
	return ""
}

func (b *rulebook) Describe(e engine.Event) map[string]any {
	switch {
	case e.Hidden():
		return map[string]any{}
	case e.Kind == Dealt, e.Kind == Turned, e.Kind == Shown:
		return map[string]any{"card": b.name(Card(e.Detail))}
	case e.Kind == engine.Scored:
		return map[string]any{"chips": e.N}
	}
	return map[string]any{"staked": e.N}
}

// Watch implements [engine.Watcher].
func (b *rulebook) Watch(events []engine.Event, metrics []int32, bluffs []engine.Bluffs) {
	var weak [2]int32 // 1 for a jack that has no pair
	staked, bluffing := [2]int32{1, 1}, int32(0)
	for i := 0; i < len(events) && events[i].Kind != Shown && events[i].Kind != engine.Scored; i++ {
		e := &events[i]
		seat := e.Seat & 1
		switch e.Kind {
		case Dealt:
			weak[seat] = isJack(e.Detail)
		case Turned:
			weak[0], weak[1] = weak[0]&^isJack(e.Detail), weak[1]&^isJack(e.Detail)
		case Opened, Raised:
			staked[seat], bluffing = e.N, weak[seat]
			bluffs[seat].Chances++
			bluffs[seat].Made += bluffing
		case Called:
			staked[seat] = e.N
		case Folded:
			bluffs[seat^1].Paid += bluffing
		}
	}
	metrics[0] += staked[0] + staked[1]
}

// isJack returns 1 for a jack of either suit, and else 0.
func isJack(card uint64) int32 { return (1 | 1<<ranks) >> (card & 7) & 1 }
