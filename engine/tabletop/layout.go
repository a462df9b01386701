// Package tabletop holds what card games have in common, whatever their rules:
// a [Layout] says what lies on the table, and [Evidence] imagines the cards that a
// seat cannot see.
package tabletop

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
)

// A Viewer is an [engine.View] that can say what lies on the table.
type Viewer interface {
	Layout() Layout
}

// A Layout is the table as one seat sees it.
type Layout struct {
	Viewer engine.Seat
	Turn   engine.Seat
	Round  int // from 1, or 0 in a game without rounds
	Centre Place
	Seats  []Place
}

// A Place is what lies before a seat, or in the centre.
type Place struct {
	Out      bool
	Said     string // the seat's last move in this round, as far as it was seen
	Counters []Counter
	Zones    []Zone
}

// A Counter is something that all can see, such as coins or whose bet it is.
type Counter struct {
	Name string
	// Value is nil, a bool, an int, a string, an engine.Seat, or a []any of those.
	Value any
}

// A Zone holds cards, dice or sealed choices.
type Zone struct {
	Name string
	// Cards holds an int or a string for each, or nil for one that the viewer cannot
	// see. The top of a stack is last.
	Cards []any
	Stack bool
	Open  bool // every seat sees it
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

// Picture draws the layout as text, given a name for each seat.
func (l Layout) Picture(names []string) string {
	var out strings.Builder
	if centre := l.Centre.parts(names); len(centre) > 0 {
		fmt.Fprintf(&out, "  On the table: %s\n", strings.Join(centre, "; "))
	}
	for seat, place := range l.Seats {
		mark, parts := " ", place.parts(names)
		if engine.Seat(seat) == l.Turn {
			mark = ">"
		}
		if place.Out {
			parts = append([]string{"out"}, parts...)
		} else if place.Said != "" {
			parts = append(parts, "last move: "+place.Said)
		}
		fmt.Fprintf(&out, "%s %s: %s\n", mark, names[seat], cmp.Or(strings.Join(parts, "; "), "nothing"))
	}
	return out.String()
}

// parts words what there is to see, and leaves out what is empty or off.
func (p Place) parts(names []string) (parts []string) {
	for _, c := range p.Counters {
		if name := strings.ReplaceAll(c.Name, "_", " "); c.Value == true {
			parts = append(parts, name)
		} else if c.Value != nil && c.Value != false {
			parts = append(parts, name+" "+Words(c.Value, names))
		}
	}
	for _, z := range p.Zones {
		switch name := strings.ReplaceAll(z.Name, "_", " "); {
		case len(z.Cards) == 0:
		case z.Cards[0] == nil:
			parts = append(parts, fmt.Sprintf("%s: %d unseen", name, len(z.Cards)))
		case z.Stack && len(z.Cards) > 1:
			parts = append(parts, name+": "+Words(z.Cards, names)+" (on top)")
		default:
			parts = append(parts, name+": "+Words(z.Cards, names))
		}
	}
	return parts
}
