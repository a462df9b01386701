// Package tabletop holds what card games have in common, whatever their rules:
// a [Layout] says what lies on the table, a [Prompt] what a player is asked, and
// [Evidence] imagines the cards that a seat cannot see.
package tabletop

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
)

// A Viewer is an [engine.View] that can say what lies on the table. The browser's table
// and the terminal's picture are drawn from that. Both methods take a name for each seat.
type Viewer interface {
	Layout(names []string) Layout
	// Prompt is called only on the viewer's turn.
	Prompt(names []string) Prompt
}

// A Layout is the table as one seat sees it. Secrets lie only in the cards of its zones
// and in Unseen, and all seats get the same zones in the same order. [Public] and
// [Revealed] rely on both.
type Layout struct {
	Viewer engine.Seat
	Turn   engine.Seat
	Round  int // from 1, or 0 in a game without rounds
	// What the round is about, around the centre's cards: "Ann bets", "3" and "The
	// table has 5 cards".
	Title, Figure, Note string
	Centre              Place
	Seats               []Place
	// Shown holds the cards that the last move showed, which may have left the table since.
	Shown []Zone
	// Unseen counts the cards that the viewer has not seen, where that helps a player.
	Unseen []Count
	// Help says what a card does, by its name.
	Help map[string]string
	// Ending says why the game is over, if that is not plain.
	Ending string
}

// A Place is what lies before a seat, or in the centre.
type Place struct {
	Out      bool
	Said     string // the seat's last move in this round, as far as all saw it, or its role
	Counters []Counter
	Zones    []Zone
	// Tally counts open cards by their kind, for a game of collecting sets.
	Tally     []Count
	TallyName string
}

// A Counter is something that all can see, such as coins or whose bet it is.
type Counter struct {
	Name string
	// Value is nil, a bool, an int, a string, an engine.Seat, or a []any of those.
	Value any
}

// A Count is the number of cards of one kind.
type Count struct {
	Card     string
	N        int
	Worth    int // of a whole set, or 0 to leave that unsaid
	Complete bool
}

// A Piece says what the things in a zone look like.
type Piece uint8

// The pieces. Dice and money are ints.
const (
	Cards Piece = iota
	Dice
	Money
)

// A Zone holds cards, dice or sealed choices.
type Zone struct {
	Name string
	// Cards holds an int or a string for each, or nil for one that the viewer cannot
	// see. The top of a stack is last. Unseen cards may be left out where a counter
	// says how many there are.
	Cards []any
	Piece Piece
	Stack bool
	Open  bool // every seat sees it
	Held  bool // it is its seat's hand, of which a seat has at most one
	Gaps  int  // empty places, for cards that are yet to come
}

// A Theme is how a game looks in the browser. The zero value is a green table of cards.
type Theme struct {
	Emblem string // the picture that stands for the game, such as "cow" or "die"
	Felt   string // "purple", "olive" or "blue"
	// Cards lists the kinds of card, so that each gets a colour of its own.
	Cards []string
	// Words, if not nil, puts the words of the game's box in place of its notation's.
	Words *strings.Replacer
}

// Reword returns a game's text in the words of its box.
func (t Theme) Reword(text string) string {
	if t.Words == nil {
		return text
	}
	return t.Words.Replace(text)
}

// A Themed is an [engine.Rulebook] with a look of its own.
type Themed interface {
	Theme() Theme
}

// Data returns the layout for encoding/json, with seats counted from 1.
func (l Layout) Data() any {
	seats := make([]map[string]any, len(l.Seats))
	for i, place := range l.Seats {
		seats[i] = place.data()
		seats[i]["seat"], seats[i]["out"] = i+1, place.Out
	}
	return map[string]any{"seat": l.Viewer + 1, "round": l.Round, "table": l.Centre.data(), "seats": seats}
}

func (p Place) data() map[string]any {
	data := map[string]any{}
	for _, c := range p.Counters {
		data[c.Name] = ForJSON(c.Value)
	}
	for _, z := range p.Zones {
		data[z.Name] = ForJSON(z.Cards)
	}
	return data
}

// ForJSON returns a counter's value with its seats counted from 1.
func ForJSON(value any) any {
	switch v := value.(type) {
	case engine.Seat:
		return int(v) + 1
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = ForJSON(item)
		}
		return items
	}
	return value
}

// Words writes a counter's value for a person, given a name for each seat.
func Words(value any, names []string) string {
	switch v := value.(type) {
	case nil:
		return "none"
	case bool:
		return map[bool]string{true: "yes", false: "no"}[v]
	case engine.Seat:
		return names[v]
	case []any:
		words := make([]string, len(v))
		for i, item := range v {
			words[i] = Words(item, names)
		}
		return cmp.Or(strings.Join(words, ", "), "none")
	}
	return fmt.Sprint(value)
}
