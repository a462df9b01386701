package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/tabletop"
)

// A Seat is one player's place.
type Seat struct {
	Player
	Number         int // from 1
	You, Turn, Won bool
	Out            bool
	Said           string
	Counters       []Counter
	Heaps          []Heap
	Tally          []tabletop.Count
	Picture        string // for a game that gives no layout
}

// A Counter is a small figure, such as a seat's coins. Its Art, if it has one, stands
// for its name.
type Counter struct {
	Art, Name, Text string
}

// The Centre of the table holds what the round is about.
type Centre struct {
	Title, Figure, Note string
	Counters            []Counter
	Heaps               []Heap
	Shown               []Heap // by the last move
	Tally               []tabletop.Count
	TallyName           string
}

// lay fills in the seats, the centre and the viewer's hand.
func (g *Game) lay(f *Frame, l tabletop.Layout) {
	for i, place := range l.Seats {
		seat := &f.Seats[i]
		seat.Out, seat.Said, seat.Counters, seat.Tally = place.Out, g.say(place.Said), g.counters(place.Counters, true), place.Tally
		for _, z := range place.Zones {
			if z.Held && engine.Seat(i) == f.Viewer && l.Turn != engine.Nobody {
				g.hold(&f.Dock, z, l.Help)
			} else if len(z.Cards) > 0 || z.Stack && !z.Held {
				seat.Heaps = append(seat.Heaps, g.seatHeap(z))
			}
		}
	}
	c := &f.Centre
	c.Title, c.Figure, c.Note, f.Ending = g.say(l.Title), l.Figure, g.say(l.Note), g.say(l.Ending)
	c.Counters, c.Heaps, c.Shown = g.counters(l.Centre.Counters, false), g.centreHeaps(l.Centre.Zones), g.centreHeaps(l.Shown)
	if c.Tally, c.TallyName = l.Centre.Tally, l.Centre.TallyName; l.Unseen != nil {
		c.Tally, c.TallyName = l.Unseen, "Cards not yet seen"
	}
}

func (g *Game) seatHeap(z tabletop.Zone) Heap {
	h := g.heap(z, 6)
	known := slices.ContainsFunc(z.Cards, func(card any) bool { return card != nil })
	if z.Held && !known || h.Pile && !z.Held && !z.Open {
		h.Caption = "" // backs before a seat, or its pile, explain themselves
	}
	return h
}

func (g *Game) centreHeaps(zones []tabletop.Zone) (heaps []Heap) {
	for _, z := range zones {
		most := 8
		if z.Piece == tabletop.Cards && slices.Contains(z.Cards, nil) {
			most = 1 // a deck
		}
		if len(z.Cards)+z.Gaps > 0 {
			heaps = append(heaps, g.heap(z, most))
		}
	}
	return heaps
}

// counters leaves out those that are off or empty, and in the centre those at 0.
func (g *Game) counters(all []tabletop.Counter, ofSeat bool) (counters []Counter) {
	for _, c := range all {
		drawn := Counter{Name: g.say(spaced(c.Name)), Text: g.say(tabletop.Words(c.Value, g.marks()))}
		switch list, isList := c.Value.([]any); {
		case isList && len(list) == 0, !isList && (c.Value == nil || c.Value == false || c.Value == 0 && !ofSeat):
			continue
		case !isList && c.Value == true:
			drawn.Text = ""
		case ofSeat && !slices.ContainsFunc(counters, func(other Counter) bool { return other.Art == counterArt[drawn.Name] }):
			drawn.Art = counterArt[drawn.Name]
		}
		counters = append(counters, drawn)
	}
	return counters
}

func spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }

// picture draws a game that gives no layout, from its views' own pictures.
func (g *Game) picture(f *Frame, table *engine.Table) {
	names := make([]string, len(g.Who))
	for seat, who := range g.Who {
		names[seat] = who.Name
	}
	for seat := range engine.Seat(g.Players) {
		if f.Viewer == seat || f.Viewer == AllSeeing {
			f.Seats[seat].Picture = table.View(seat).Picture(names)
		}
		if table.State().Turn() == engine.Nobody { // until then a score may be a secret
			f.Seats[seat].Counters = []Counter{{"star", "score", fmt.Sprint(table.State().Score(seat))}}
		}
	}
}
