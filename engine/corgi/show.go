package corgi

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/bluffsim/bluffsim/engine"
)

type viewData struct {
	Seat    int        `json:"seat"`
	Phase   string     `json:"phase"`
	Round   int        `json:"round,omitempty"` // only under a round limit
	Hand    handData   `json:"hand"`
	Pile    []string   `json:"pile"`
	OnTable int        `json:"on_table"`
	Bet     int        `json:"bet"`
	Holder  int        `json:"holder"`
	Found   int        `json:"found"`
	Seats   []seatData `json:"seats"`
}

type handData struct {
	Butt int `json:"butt"`
	Cat  int `json:"cat"`
	Face int `json:"face"`
}

type seatData struct {
	Seat    int      `json:"seat"`
	Bones   int      `json:"bones"`
	Cards   int      `json:"cards"`
	Height  int      `json:"height"`
	Flipped []string `json:"flipped"`
	Bet     int      `json:"bet"`
	Passed  bool     `json:"passed"`
}

// Data returns the view for encoding/json. docs/corgi-butt.md lists the keys.
func (v *View) Data() any {
	d := viewData{
		Seat: int(v.Seat()) + 1, Phase: v.phase.String(), Pile: v.own.Pile.names(),
		OnTable: v.OnTable(), Bet: v.Bet(), Found: v.Found(), Seats: make([]seatData, 0, v.rules.Players),
		Hand: handData{v.own.Hand.Count(Butt), v.own.Hand.Count(Cat), v.own.Hand.Count(Face)},
	}
	if v.rules.RoundLimit > 0 {
		d.Round = v.Round()
	}
	if v.bet > 0 {
		d.Holder = int(v.holder) + 1
	}
	for seat := range engine.Seat(v.rules.Players) {
		d.Seats = append(d.Seats, seatData{
			Seat: int(seat) + 1, Bones: v.Score(seat), Cards: v.Owned(seat), Height: v.Height(seat),
			Flipped: v.flipped[seat].names(), Bet: v.BetOf(seat), Passed: v.passed.Has(seat),
		})
	}
	return d
}

// names lists a pile from the bottom up.
func (p Pile) names() []string {
	names := make([]string, p.Len())
	for i := len(names) - 1; i >= 0; i, p = i-1, p.Pop() {
		names[i] = p.Top().String()
	}
	return names
}

// Picture draws the table for a person.
func (v *View) Picture(names []string) string {
	var table strings.Builder
	w := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, "  Seat\tBones\tCards\tPile (top last)\tFlipped\tSaid\n")
	for seat := range engine.Seat(v.rules.Players) {
		mark, pile := " ", slices.Repeat([]string{"?"}, v.Height(seat))
		if seat == v.turn {
			mark = ">"
		}
		if seat == v.Seat() {
			pile = v.own.Pile.names()
		}
		fmt.Fprintf(w, "%s %d %s\t%d/%d\t%d\t%s\t%s\t%s\n", mark, seat+1, names[seat], v.bones[seat], v.rules.Target,
			v.owned[seat], strings.Join(pile, " "), strings.Join(v.flipped[seat].names(), " "), v.said(seat))
	}
	_ = w.Flush() // a strings.Builder cannot fail

	var out strings.Builder
	for line := range strings.Lines(table.String()) {
		fmt.Fprintln(&out, strings.TrimRight(line, " \n"))
	}
	out.WriteString(v.houseRules())
	switch v.phase {
	case Placing:
		fmt.Fprintf(&out, "No bet yet, with %s on the table.\n", count(v.OnTable(), "card"))
	case Bidding:
		fmt.Fprintf(&out, "%s holds the bet of %d, with %s on the table.\n", names[v.holder], v.bet, count(v.OnTable(), "card"))
	case Flipping:
		fmt.Fprintf(&out, "%s has found %d of %s.\n", names[v.holder], v.found, count(v.Bet(), "face"))
	case Discarding:
		fmt.Fprintf(&out, "%s has failed the bet and loses a card.\n", names[v.holder])
	}
	fmt.Fprintf(&out, "Your hand: %s.\n", v.own.Hand)
	return out.String()
}

// houseRules reminds a player of those that are on, in a line if there are any.
func (b *Board) houseRules() string {
	var said []string
	r := b.rules
	if r.RoundLimit > 0 {
		said = append(said, fmt.Sprintf("Round %d of %d.", b.round, r.RoundLimit))
	}
	if r.CatchUp > 0 {
		said = append(said, fmt.Sprintf("A success from last place alone wins %s.", count(int(r.CatchUp), "extra bone")))
	}
	if r.Fine > 0 {
		said = append(said, fmt.Sprintf("A failure costs %s.", count(int(r.Fine), "bone")))
	}
	if r.Keep > 0 {
		said = append(said, fmt.Sprintf("Nobody goes below %s.", count(min(int(r.Keep), r.Deck.Len()), "card")))
	} else if r.KnockoutEnds {
		said = append(said, "The first knockout ends the game.")
	}
	if said == nil {
		return ""
	}
	return strings.Join(said, " ") + "\n"
}

func (b *Board) said(seat engine.Seat) string {
	switch {
	case !b.live.Has(seat):
		return "(out)"
	case b.passed.Has(seat):
		return "pass"
	case b.bids[seat] > 0:
		return fmt.Sprint("bet ", b.bids[seat])
	}
	return ""
}

// String lists the cards in words: "3 faces, 1 cat".
func (c Cards) String() string {
	var kinds []string
	for card, name := range cardNames {
		if n := c.Count(Card(card)); n > 0 {
			kinds = append(kinds, count(n, name))
		}
	}
	if kinds == nil {
		return "no cards"
	}
	return strings.Join(kinds, ", ")
}
