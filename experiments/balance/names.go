package balance

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/results"
)

// rules names a setting without its seat count.
func (s *setting) rules() string {
	g := s.seats.search.grid
	name := g.Name(s.index, g.Find(grid.Players))
	switch {
	case s.change != nil:
		return strings.TrimSpace(name + " + " + results.Setting(s.change.Setting))
	case name == "":
		return "the current rules"
	}
	return name
}

func (s *setting) String() string {
	return fmt.Sprintf("%s with %d players", s.rules(), s.seats.players)
}

// who names a lineup's players.
func (b *search) who(lineup int) string {
	if lineup == 0 && len(b.plan.Spec.Agents) > 0 {
		return results.List(b.grid.Fullest(b.plan.Cells).Agents) + " players"
	}
	return b.lineups[lineup] + " players"
}

// skilledAgent names the skilled agent with all its parameters.
func (b *search) skilledAgent() string { return b.settings[0].at[b.skilled].cell.Entries[0].String() }

// seatList writes "3, 4 and 6 players".
func seatList(seats []*seatCount) string {
	var counts []string
	for _, c := range seats {
		counts = append(counts, strconv.Itoa(c.players))
	}
	return results.List(counts) + " players"
}

// groupSeats calls each once for each text that some seat counts have, in order.
// The empty text is left out.
func groupSeats(seats []*seatCount, text func(*seatCount) string, each func(text string, alike []*seatCount)) {
	var texts []string
	alike := map[string][]*seatCount{}
	for _, c := range seats {
		t := text(c)
		if t != "" && alike[t] == nil {
			texts = append(texts, t)
		}
		alike[t] = append(alike[t], c)
	}
	for _, t := range texts {
		each(t, alike[t])
	}
}

// bySeats writes "With 3 and 4 players TEXT." for each text that some seat counts have.
func (b *search) bySeats(text func(*seatCount) string) (sentences []string) {
	groupSeats(b.seats, text, func(text string, alike []*seatCount) {
		sentences = append(sentences, fmt.Sprintf("With %s %s.", seatList(alike), text))
	})
	return sentences
}

// rulebook writes a setting for each seat count that has one, and what --same holds once.
func (b *search) rulebook(seats []*seatCount, of func(*seatCount) *setting) string {
	var parts []string
	shared := false
	groupSeats(seats, func(c *seatCount) string {
		if of(c) == nil {
			return ""
		}
		var pairs []string
		for a, axis := range b.grid {
			if axis.Key != grid.Players && !slices.Contains(b.same, a) {
				pairs = append(pairs, axis.Name(b.grid.At(of(c).index, a)))
			}
		}
		if len(pairs) == 0 {
			return of(c).rules()
		}
		shared = len(b.same) > 0
		return strings.Join(pairs, " ")
	}, func(rules string, alike []*seatCount) { parts = append(parts, rules+" with "+seatList(alike)) })
	if shared {
		parts = slices.Insert(parts, 0, results.Setting(b.sharedValues())+" for all")
	}
	return strings.Join(parts, "; ")
}

// someOf names the first few settings, and counts the rest.
func someOf(settings []*setting) string {
	const few = 2
	var names []string
	for _, s := range settings {
		names = append(names, s.String())
	}
	if len(names) > few+1 {
		names = append(names[:few], fmt.Sprintf("%d more settings", len(names)-few))
	}
	return results.List(names)
}

// figure writes "18.2 (17.9 to 18.5)" for the goal of that name, or a dash.
func (t *trial) figure(name string) string {
	i := slices.IndexFunc(t.goals, func(g goal) bool { return g.Name == name })
	if i < 0 || t.seen[i] == nil {
		return "-"
	}
	mean, interval := t.goals[i].Words(*t.seen[i])
	return fmt.Sprintf("%s (%s)", mean, interval)
}
