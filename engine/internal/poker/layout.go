package poker

import (
	"fmt"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/tabletop"
)

// Picture implements [engine.View].
func (v *View) Picture(names []string) string { return v.Layout(names).Grid(names) }

// Layout implements [tabletop.Viewer].
func (v *View) Layout([]string) tabletop.Layout {
	l := tabletop.Layout{Viewer: v.Seat(), Turn: v.at.turn, Title: "The pot", Figure: fmt.Sprint(v.Staked(0) + v.Staked(1))}
	for seat := range engine.Seat(2) {
		l.Seats = append(l.Seats, tabletop.Place{
			Counters: []tabletop.Counter{{Name: "staked", Value: v.Staked(seat)}}, Zones: []tabletop.Zone{{Name: "card", Held: true}},
		})
	}
	for _, e := range v.Seen() {
		switch {
		case e.Kind == Turned:
			l.Centre.Zones = []tabletop.Zone{{Name: "board", Cards: []any{v.rules.face(Card(e.Detail))}, Open: true}}
		case e.Kind == Dealt && e.Hidden():
			l.Seats[e.Seat].Zones[0].Cards = []any{nil}
		case e.Kind == Dealt || e.Kind == Shown:
			l.Seats[e.Seat].Zones[0].Cards = []any{v.rules.face(Card(e.Detail))}
		case e.Kind >= Checked && e.Kind <= Raised:
			l.Seats[e.Seat].Said = moveNames[e.Kind-Checked]
		}
	}
	if moves := v.moves(); len(moves) > 0 {
		l.Note = "So far: " + strings.Join(moves, ", ")
	}
	return l
}

// face writes a card as it is printed.
func (r Rules) face(c Card) string {
	if r.Suits == 1 {
		return rankNames[c.Rank()]
	}
	return rankNames[c.Rank()] + [...]string{" ♥", " ♠"}[c/ranks]
}

// Prompt implements [tabletop.Viewer].
func (v *View) Prompt(names []string) tabletop.Prompt {
	me, p := v.Seat(), tabletop.Prompt{Ask: "Check or bet?"}
	if v.at.raises > 0 {
		p.Ask = fmt.Sprintf("%s has staked %d more", names[me^1], v.Staked(me^1)-v.Staked(me))
	}
	for _, m := range v.at.moves {
		o := tabletop.Option{Move: m, Label: strings.ToUpper(moveNames[m][:1]) + moveNames[m][1:], Quiet: m == Check || m == Fold}
		if !o.Quiet {
			o.Hint = fmt.Sprint("pay ", v.at.next[m].staked[me]-v.at.staked[me])
		}
		p.Options = append(p.Options, o)
	}
	return p
}

// Theme implements [tabletop.Themed].
func (*rulebook) Theme() tabletop.Theme { return tabletop.Theme{Emblem: "coin"} }

// RulesText implements [engine.Explained].
func (b *rulebook) RulesText() string {
	deck, raise := "a jack, a queen and a king", ""
	if b.Suits > 1 {
		deck = "two jacks, two queens and two kings"
	}
	if b.Raises > 1 {
		raise = " They may also raise by as much again, which can only be called or folded to."
	}
	text := fmt.Sprintf(`Win the other player’s chips. The deck has %s. Both put 1 chip in the pot, and get a card that only they see.

- Bet: Seat 1 checks, or bets %d. After a check, seat 2 may do the same. Against a bet, a player folds and gives up the pot, or calls by paying as much.%s
`, deck, b.Stakes[0], raise)
	if b.Stakes[1] == 0 {
		return text + "- Show: If nobody has folded, the higher card takes the pot."
	}
	return text + fmt.Sprintf(`- Board: A card is turned up for both. Then you bet once more, now %d at a time.
- Show: If nobody has folded, a pair with the board takes the pot, or else the higher card. Equal cards share it.`, b.Stakes[1])
}
