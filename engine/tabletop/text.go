package tabletop

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/bluffsim/bluffsim/engine"
)

// Grid draws the layout for a terminal, with a row for each seat and a column for each of
// its counters and zones.
func (l Layout) Grid(names []string) string {
	var grid, out strings.Builder
	w := tabwriter.NewWriter(&grid, 0, 0, 2, ' ', 0)
	own := l.Seats[l.Viewer]
	// A hand that the others' places leave out gets a line of its own.
	apart := slices.IndexFunc(own.Zones, func(z Zone) bool { return z.Held })
	for seat, place := range l.Seats {
		if apart >= 0 && engine.Seat(seat) != l.Viewer && len(place.Zones[apart].Cards) > 0 {
			apart = -1
		}
	}
	row := func(first string, place Place, counter func(Counter) string, zone func(Zone) string, last string) {
		cells := []string{first}
		for _, c := range place.Counters {
			cells = append(cells, counter(c))
		}
		for i, z := range place.Zones {
			if i != apart {
				cells = append(cells, zone(z))
			}
		}
		fmt.Fprintln(w, strings.Join(append(cells, last), "\t"))
	}
	said := ""
	if slices.ContainsFunc(l.Seats, func(p Place) bool { return p.Said != "" }) {
		said = "Said"
	}
	row("  Seat", own, func(c Counter) string { return heading(c.Name) }, Zone.heading, said)
	for seat, place := range l.Seats {
		mark := " "
		if engine.Seat(seat) == l.Turn {
			mark = ">"
		}
		row(fmt.Sprintf("%s %d %s", mark, seat+1, names[seat]), place, func(c Counter) string { return Words(c.Value, names) }, Zone.text, place.Said)
	}
	_ = w.Flush() // a Builder takes any write
	for line := range strings.Lines(grid.String()) {
		fmt.Fprintln(&out, strings.TrimRight(line, " \n"))
	}

	if sentences := l.centreSentences(names); len(sentences) > 0 {
		fmt.Fprintf(&out, "%s.\n", strings.Join(sentences, ". "))
	}
	lead := "Unseen:"
	for counts := range slices.Chunk(l.Unseen, 5) {
		var parts []string
		for _, c := range counts {
			parts = append(parts, fmt.Sprint(c.N, " ", c.Card))
		}
		fmt.Fprintf(&out, "%7s %s\n", lead, strings.Join(parts, ", "))
		lead = ""
	}
	if apart >= 0 {
		fmt.Fprintf(&out, "Your %s: %s.\n", own.Zones[apart].Name, cmp.Or(own.Zones[apart].text(), "nothing"))
	}
	return out.String()
}

func (l Layout) centreSentences(names []string) (sentences []string) {
	for _, c := range l.Centre.Counters {
		sentences = append(sentences, heading(c.Name)+" "+Words(c.Value, names))
	}
	var things []string
	if l.Figure != "" {
		things = append(things, l.Figure)
	}
	for _, z := range l.Centre.Zones {
		if text := z.text(); text != "" && z.Name != "" {
			things = append(things, text+" ("+z.Name+")")
		} else if text != "" {
			things = append(things, text)
		}
	}
	title := l.Title
	if things != nil {
		title += ": " + strings.Join(things, ", ")
	}
	return slices.DeleteFunc(append(sentences, title, l.Note, l.Ending), func(s string) bool { return s == "" })
}

func heading(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

func (z Zone) heading() string {
	if z.Stack {
		return heading(z.Name) + " (top last)"
	}
	return heading(z.Name)
}

func (z Zone) text() string {
	words := make([]string, len(z.Cards))
	for i, card := range z.Cards {
		if words[i] = "?"; card != nil {
			words[i] = fmt.Sprint(card)
		}
	}
	return strings.Join(words, " ")
}

// List writes the layout with a numbered line for each seat, for a game whose zones may be too
// many or too long for the columns of [Layout.Grid].
func (l Layout) List(names []string) string {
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
		fmt.Fprintf(&out, "%s %d %s: %s\n", mark, seat+1, names[seat], cmp.Or(strings.Join(parts, "; "), "nothing"))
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
