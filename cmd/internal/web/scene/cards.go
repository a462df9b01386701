package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine/tabletop"
)

// cardArt lists the cards that the app has a picture for.
var cardArt = strings.Fields("face butt cat bone rose skull rooster goose dog sheep goat donkey pig cow horse star coin heart")

// counterArt gives the picture that stands for a counter of a seat.
var counterArt = map[string]string{
	"bones": "bone", "score": "star", "points": "star", "cards": "cards", "money cards": "purse",
	"coins": "coin", "chips": "coin", "gold": "coin", "dice": "die", "lives": "heart",
}

func artFor(card string) string {
	if name := strings.ToLower(card); slices.Contains(cardArt, name) {
		return name
	}
	return ""
}

// A Heap is the cards of one zone.
type Heap struct {
	Name, Caption string
	Cards         []Card
	Pile          bool   // they overlap, with the top one last
	Tap           Action // what tapping it plays
}

// A Card is a card, a die or a banknote.
type Card struct {
	// Look is "pictured", "named", "number", "money", "die", "back", "die back" or "gap".
	Look       string
	Art, Label string
	Hue        int    // of a card that has only a name
	Times      int    // how many it stands for, if several
	Down       bool   // it lies face down, though the viewer knows it
	Move       string // what tapping it plays
	value      any
}

func (g *Game) card(value any, piece tabletop.Piece) Card {
	c := Card{Label: g.say(fmt.Sprint(value)), value: value}
	n, isNumber := value.(int)
	switch c.Art = artFor(c.Label); {
	case value == nil && piece == tabletop.Dice:
		return Card{Look: "die back"}
	case value == nil:
		return Card{Look: "back"}
	case c.Art != "":
		c.Look = "pictured"
	case !isNumber:
		const goldenAngle = 137 // degrees, which keep any few hues far apart
		c.Look, c.Hue = "named", (45+goldenAngle*(1+slices.Index(ThemeOf(g.Game).Cards, c.Label)))%360
	case piece == tabletop.Money:
		c.Look = "money"
	case piece == tabletop.Dice:
		if c.Look = "die"; n >= 1 && n <= 6 {
			c.Art = fmt.Sprint("pips-", n)
		}
	default:
		c.Look = "number"
	}
	return c
}

// heap draws a zone. Of more than most cards, and of money in hand, it draws each run of
// equal ones once, with its length.
func (g *Game) heap(z tabletop.Zone, most int) Heap {
	const tallest = 12
	name := g.say(spaced(z.Name))
	h := Heap{Name: name, Caption: name, Pile: z.Stack && len(z.Cards) <= min(2*most, tallest)}
	crowded := len(z.Cards) > most && !h.Pile || z.Piece == tabletop.Money && z.Held
	for i, value := range z.Cards {
		if crowded && i > 0 && value == z.Cards[i-1] {
			last := &h.Cards[len(h.Cards)-1]
			last.Times = max(last.Times, 1) + 1
			continue
		}
		c := g.card(value, z.Piece)
		c.Down = value != nil && !z.Open && !z.Held
		h.Cards, h.Pile = append(h.Cards, c), h.Pile && c.Look != "named" // names must not cover each other
	}
	if z.Stack && len(h.Cards) > tallest {
		h.Cards, h.Caption = h.Cards[len(h.Cards)-tallest:], fmt.Sprintf("%s, the top of %d", name, len(z.Cards))
	}
	if z.Piece == tabletop.Money && z.Held {
		total := 0
		for _, value := range z.Cards {
			n, _ := value.(int)
			total += n
		}
		h.Caption = fmt.Sprint(name, ": ", total)
	}
	h.Cards = append(h.Cards, slices.Repeat([]Card{{Look: "gap"}}, z.Gaps)...)
	return h
}

// Initial returns the letter that stands for a card with a name.
func (c Card) Initial() string { return strings.ToUpper(string([]rune(c.Label + " ")[:1])) }
