package kuhhandel

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/internal/english"
)

// Picture draws more than the layout has: who holds which animals, the money as far as the
// seat knows it, and the auction or trade under way.
func (v *View) Picture(names []string) string {
	var out strings.Builder
	grid := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	row := func(head string, cell func(engine.Seat) any) {
		fmt.Fprint(grid, head)
		for seat := range engine.Seat(v.Players()) {
			fmt.Fprint(grid, "\t", cell(seat))
		}
		fmt.Fprintln(grid)
	}
	row("animal\tset\tdeck", func(seat engine.Seat) any { return fmt.Sprint("seat ", seat+1) })
	for i := range Animal(v.Animals()) {
		a := Horse - i
		row(fmt.Sprintf("%s\t%d\t%s", a, v.Worth(a), orDot(v.deck.Count(a))), func(seat engine.Seat) any { return orDot(v.Holds(seat, a)) })
	}
	row("score\t\t", func(seat engine.Seat) any { return v.Score(seat) })
	_ = grid.Flush() // a Builder takes any write

	fmt.Fprintf(&out, "\nMoney by seat, %d in all:\n", v.Supply())
	for seat := range engine.Seat(v.Players()) {
		fmt.Fprintf(&out, "  %d  %s: %s\n", seat+1, names[seat], v.purse(seat))
	}
	if doing := v.doing(names); doing != "" {
		fmt.Fprintf(&out, "\n%s\n", doing)
	}
	return out.String()
}

func orDot(n int) string {
	if n == 0 {
		return "."
	}
	return fmt.Sprint(n)
}

func (v *View) purse(seat engine.Seat) string {
	n, known := v.MoneyCards(seat), v.Known(seat)
	switch {
	case seat == v.Seat():
		return fmt.Sprintf("%s, your hand: %s", english.Count(n, "card"), spelled(v.money))
	case n == 0 || known == 0:
		return english.Count(n, "card")
	case known.Len() == n:
		return fmt.Sprintf("%s, known to be %s", english.Count(n, "card"), spelled(known))
	}
	return fmt.Sprintf("%s, among them %s", english.Count(n, "card"), spelled(known))
}

func (v *View) doing(names []string) string {
	active := names[v.active]
	switch v.phase {
	case Choosing:
		if v.deckSize == 0 {
			return fmt.Sprintf("The deck is empty, so %s must trade.", active)
		}
		return fmt.Sprintf("It is the turn of %s, with %s in the deck.", active, english.Count(v.DeckSize(), "card"))
	case Bidding, Selling:
		text := fmt.Sprintf("%s auctions %s. ", active, v.animal.counted(1))
		if v.bid == 0 {
			return text + "There is no bid yet."
		}
		return text + fmt.Sprintf("The top bid is %d, from %s.", v.bid, names[v.rival])
	case Offering, Answering:
		text := fmt.Sprintf("%s challenges %s for %s.", active, names[v.rival], v.animal.counted(v.pairStake()))
		if v.stake(v.active, v.rival, v.animal)+v.stake(v.rival, v.active, v.animal) == 3 {
			text += " The swap limit is reached: the single would take both."
		}
		if v.tied {
			text += " They have tied once; a second tie goes to the challenger."
		}
		if v.phase == Answering {
			text += fmt.Sprintf(" The offer has %s.", english.Count(v.Offered(), "card"))
		}
		return text
	}
	return ""
}
