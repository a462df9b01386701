package liarsdice

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/tabletop"
)

var countWords = [...]string{1: "one", 2: "two"}

// Picture implements [engine.View].
func (v *View) Picture(names []string) string { return v.Layout(names).Grid(names) }

// Layout says what lies on the table, given a name for each seat.
func (v *View) Layout(names []string) tabletop.Layout {
	l := tabletop.Layout{Viewer: v.Seat(), Turn: v.turn, Title: "No bid yet", Note: "Sixes are wild", Seats: make([]tabletop.Place, 2)}
	for seat := range l.Seats {
		l.Seats[seat].Zones = []tabletop.Zone{{Name: "die", Piece: tabletop.Dice, Held: true}}
	}
	for _, e := range v.Seen() {
		switch place := &l.Seats[e.Seat]; {
		case e.Hidden():
			place.Zones[0].Cards = []any{nil}
		case e.Kind == rolled || e.Kind == shown:
			place.Zones[0].Cards = []any{int(e.Detail)}
		case e.Kind == called:
			place.Said = "liar"
		case e.Kind == bidMade:
			count, face := claim(engine.Move(e.N))
			place.Said, l.Title = fmt.Sprintf("%d × %d", count, face), names[e.Seat]+" bids"
			l.Centre.Zones = []tabletop.Zone{{Cards: slices.Repeat([]any{face}, count), Piece: tabletop.Dice, Open: true}}
		}
	}
	return l
}

// Prompt asks the seat for its move, on its turn.
func (v *View) Prompt([]string) tabletop.Prompt {
	p := tabletop.Prompt{Ask: "Open the bidding", Help: "A bid says that the two dice show at least so many of a face."}
	if v.Allows(Liar) {
		p.Ask, p.Options = "Bid higher, or call it a lie", []tabletop.Option{{Move: Liar, Label: "Liar"}}
	}
	for m := v.MoveAt(0); m < Liar; m++ {
		count, face := claim(m)
		p.Options = append(p.Options, tabletop.Option{Move: m, Group: "Bid " + countWords[count], Label: fmt.Sprint(face, [...]string{1: "", 2: "s"}[count])})
	}
	return p
}

// Theme implements [tabletop.Themed].
func (rulebook) Theme() tabletop.Theme { return tabletop.Theme{Emblem: "die", Felt: "blue"} }

// RulesText implements [engine.Explained].
func (rulebook) RulesText() string {
	return `Both players roll one die in secret. Catch the other in a lie, or be wrongly doubted.

- Bid: In turn, say that the two dice show at least one, or two, of a face. Sixes are wild, and count as any face. Each bid must be higher than the last: a higher face, or two dice in place of one.
- Call: Instead of bidding, you may call the last bid a lie. Both dice are then shown, and whoever was wrong pays the other 1.`
}
