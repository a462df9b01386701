package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/tabletop"
)

// The Dock holds the viewer's hand and, on their turn, their moves.
type Dock struct {
	Asking    bool
	Ask, Help string
	Hand      Heap
	Powers    []Item // what the cards in Hand do
	Rows      []Row
	Amounts   []tabletop.Amount // with no Verb, any move can be typed
	Offer     tabletop.Offer    // completed by the cards that are picked from Hand
}

// A Row holds moves of one sort.
type Row struct {
	Label   string
	Actions []Action
	More    []Action // behind a fold
	Folded  bool     // all of it, behind its label
}

// An Action is a move as a thing to tap.
type Action struct {
	Label, Move string
	Art, Hint   string
	Quiet       bool
}

func (g *Game) hold(d *Dock, z tabletop.Zone, help map[string]string) {
	const mostInHand, mostPowers = 8, 2
	d.Hand = g.heap(z, mostInHand)
	for _, card := range d.Hand.Cards {
		name, _ := card.value.(string)
		if power := (Item{Term: card.Label, Text: g.say(help[name])}); power.Text != "" && !slices.Contains(d.Powers, power) {
			d.Powers = append(d.Powers, power)
		}
	}
	if len(d.Powers) > mostPowers || len(d.Hand.Cards) > mostPowers {
		d.Powers = nil // there is no room, and the rules have them
	}
}

// prompt makes one up from the notation for a game that gives none.
func (g *Game) prompt(v engine.View) tabletop.Prompt {
	if viewer, ok := v.(tabletop.Viewer); ok {
		return viewer.Prompt(g.marks())
	}
	p := tabletop.Prompt{Ask: "Your move"}
	for _, m := range v.Menu(nil) {
		p.Options = append(p.Options, tabletop.Option{Move: m, Label: g.Format(m)})
	}
	return p
}

// ask puts the viewer's moves on their cards, on the piles, and in rows of buttons.
func (g *Game) ask(f *Frame, v engine.View) {
	d, p := &f.Dock, g.prompt(v)
	d.Asking, d.Ask, d.Help, d.Offer = true, g.say(p.Ask), g.say(p.Help), p.Offer
	for _, o := range p.Options {
		action := Action{Label: g.say(o.Label), Move: g.Format(o.Move), Art: artFor(g.say(o.Card)), Hint: g.say(o.Hint), Quiet: o.Quiet}
		if seat, ok := o.Tap.(engine.Seat); ok {
			f.Seats[seat].tapPile(Action{Label: g.describe(o), Move: action.Move})
			d.Hand, d.Powers = Heap{}, nil // the piles need the room
		} else if o.Tap != nil && d.Hand.tapCard(o.Tap, action.Move) {
			continue
		}
		if label := g.say(o.Group); d.Rows == nil || d.Rows[len(d.Rows)-1].Label != label {
			d.Rows = append(d.Rows, Row{Label: label})
		}
		row := &d.Rows[len(d.Rows)-1]
		row.Actions = append(row.Actions, action)
	}
	if p.Offer.Verb != "" {
		d.Hand.spread()
	} else if p.Amount.Verb != "" || len(p.Options) < v.NumMoves() {
		d.Amounts = []tabletop.Amount{p.Amount}
	}
	d.shortenRows()
}

func (s *Seat) tapPile(action Action) {
	if i := slices.IndexFunc(s.Heaps, func(h Heap) bool { return h.Pile }); i >= 0 {
		s.Heaps[i].Tap = action
	}
}

// tapCard reports whether the heap has the card.
func (h *Heap) tapCard(value any, move string) (found bool) {
	for i, card := range h.Cards {
		if card.value == value {
			h.Cards[i].Move, found = move, true
		}
	}
	return found
}

// spread draws each card on its own, to be picked.
func (h *Heap) spread() {
	var cards []Card
	for _, card := range h.Cards {
		times := max(card.Times, 1)
		card.Times = 0
		cards = append(cards, slices.Repeat([]Card{card}, times)...)
	}
	h.Cards = cards
}

// shortenRows fits the buttons on a phone.
func (d *Dock) shortenRows() {
	const (
		longestRow  = 12 // buttons
		longestFold = 60 // after which numbers are typed
		mostLetters = 36 // on the buttons of several labelled rows
	)
	labelled, letters := 0, 0
	for i := range d.Rows {
		row := &d.Rows[i]
		if len(row.Actions) > longestRow && row.Actions[0].Art == "" {
			amount, numbers := amountOf(row.Actions)
			if row.Actions, row.More = row.Actions[:longestRow-2], row.Actions[longestRow-2:]; numbers && len(row.More) > longestFold {
				row.More, d.Amounts = nil, append(d.Amounts, amount)
			}
		}
		if row.Label != "" {
			labelled++
			for _, action := range row.Actions {
				letters += len(action.Label)
			}
		}
	}
	for i, row := range d.Rows {
		d.Rows[i].Folded = row.Label != "" && labelled > 1 && letters > mostLetters
	}
}

// amountOf reports whether the moves are one verb with a number, and gives their range.
func amountOf(actions []Action) (tabletop.Amount, bool) {
	var numbers []int
	for _, action := range actions {
		n, err := strconv.Atoi(action.Label)
		if numbers = append(numbers, n); err != nil {
			return tabletop.Amount{}, false
		}
	}
	verb, ok := strings.CutSuffix(actions[0].Move, " "+actions[0].Label)
	return tabletop.Amount{Verb: verb, Low: slices.Min(numbers), High: slices.Max(numbers), Step: 1}, ok
}

func (g *Game) describe(o tabletop.Option) string {
	text := strings.TrimSpace(o.Group + " " + o.Label)
	if o.Hint != "" {
		text = fmt.Sprintf("%s (%s)", text, o.Hint)
	}
	return g.say(text)
}

// Choice words a move as its player chose it, and so with no word of what came of it.
func (g *Game) Choice(v engine.View, move engine.Move) string {
	for _, o := range g.prompt(v).Options {
		if o.Move == move {
			return g.describe(o)
		}
	}
	return g.say(g.Format(move))
}
