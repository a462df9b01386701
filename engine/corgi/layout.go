package corgi

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/internal/english"
	"github.com/bluffsim/bluffsim/engine/tabletop"
)

// Picture draws the table for a person.
func (v *View) Picture(names []string) string {
	picture := v.Layout(names).Grid(names)
	if reminders := v.rules.houseRules(); reminders != nil {
		picture += strings.Join(reminders, " ") + "\n"
	}
	return picture
}

// Layout says what lies on the table, given a name for each seat.
func (v *View) Layout(names []string) tabletop.Layout {
	l := tabletop.Layout{Viewer: v.Seat(), Turn: v.turn, Round: v.Round()}
	for seat := range engine.Seat(v.rules.Players) {
		pile := tabletop.Zone{Name: "pile", Stack: true, Cards: make([]any, v.Height(seat))}
		hand := tabletop.Zone{Name: "hand", Held: true}
		if seat == v.Seat() {
			for i, name := range v.own.Pile.names() {
				pile.Cards[i] = name
			}
			for i := range v.own.Hand.Len() {
				hand.Cards = append(hand.Cards, v.own.Hand.at(i).String())
			}
		}
		l.Seats = append(l.Seats, tabletop.Place{
			Out: !v.live.Has(seat), Said: v.said(seat), Zones: []tabletop.Zone{pile, hand},
			Counters: []tabletop.Counter{{Name: "bones", Value: fmt.Sprintf("%d/%d", v.Score(seat), v.rules.Target)}, {Name: "cards", Value: v.Owned(seat)}},
		})
	}
	if limit := v.rules.RoundLimit; limit > 0 {
		l.Centre.Counters = []tabletop.Counter{{Name: "round", Value: fmt.Sprintf("%d of %d", v.round, limit)}}
	}
	v.layCentre(&l, names)
	return l
}

func (b *Board) said(seat engine.Seat) string {
	switch {
	case !b.live.Has(seat):
		return "out"
	case b.phase == Over:
	case b.phase > Bidding && b.holder == seat:
		return fmt.Sprint("holds ", b.bet)
	case b.phase > Bidding:
	case b.passed.Has(seat):
		return "pass"
	case b.bids[seat] > 0:
		return fmt.Sprint("bets ", b.bids[seat])
	}
	return ""
}

func (v *View) layCentre(l *tabletop.Layout, names []string) {
	switch v.phase {
	case Placing:
		if v.round > 1 && v.OnTable() < v.live.Len() {
			l.Title = "Last round"
			l.Centre.Zones, l.Note = v.lastFlips(names)
		} else {
			l.Title, l.Figure, l.Note = "Cards on the table", fmt.Sprint(v.OnTable()), "No bet yet"
		}
	case Bidding:
		l.Title, l.Figure, l.Note = names[v.holder]+" bets", fmt.Sprint(v.bet), "The table has "+english.Count(v.OnTable(), "card")
	case Flipping:
		l.Title, l.Note = names[v.holder]+" is flipping", fmt.Sprintf("Found %d of %s", v.found, english.Count(v.Bet(), "face"))
		if v.flipped != [engine.MaxSeats]Pile{} {
			l.Centre.Zones, _ = v.lastFlips(names)
		}
		l.Centre.Zones = append(l.Centre.Zones, tabletop.Zone{Gaps: v.Bet() - v.Found()})
	case Discarding:
		l.Title, l.Note = "The bet fails", names[v.holder]+" loses a card"
		l.Centre.Zones, _ = v.lastFlips(names)
	case Over:
		l.Title = "The last round"
		l.Centre.Zones, l.Note = v.lastFlips(names)
		l.Ending = [...]string{
			endLastStanding: "Nobody else has a card left",
			endFirstOut:     "The first knockout ends the game, and the most bones win",
			endRoundLimit:   fmt.Sprintf("The game ends after round %d, and the most bones win", v.round),
		}[v.endingAfter(v.holder)]
	}
}

// lastFlips returns the cards of the latest round in which any was turned over, each
// under its owner's name, and how that round ended. They come from the events, since the
// move that ends a round also clears the board.
func (v *View) lastFlips(names []string) (flips []tabletop.Zone, ended string) {
	for _, e := range slices.Backward(v.Seen()) {
		switch {
		case e.Kind == Flipped:
			flips = slices.Insert(flips, 0, tabletop.Zone{Name: names[e.Other], Cards: []any{Card(e.N).String()}, Open: true})
		case flips != nil && e.Kind == Placed:
			return flips, ended
		case e.Kind == engine.Scored && e.Detail > 0:
			ended = fmt.Sprintf("%s made the bet of %d", names[e.Seat], e.Detail)
		case e.Kind == Discarded:
			ended = names[e.Seat] + " failed and lost a card"
		case e.Kind == Spared:
			ended = names[e.Seat] + " failed"
		}
	}
	return flips, ended
}

// Prompt asks the seat for its move, on its turn.
func (v *View) Prompt(names []string) (p tabletop.Prompt) {
	for _, m := range v.Menu(nil) {
		p.Options = append(p.Options, v.option(m, names))
	}
	switch {
	case v.phase == Placing && v.bets == 0:
		p.Ask, p.Help = "Lay a card face down", "A face keeps your own bet safe. A butt spoils the bet of whoever flips it."
	case v.phase == Placing:
		p.Ask, p.Help = "Lay another card, or bet", "A bet says how many faces you can flip without a butt, starting with your own pile."
		if v.own.Hand.Len() == 0 {
			p.Ask = "Your hand is empty, so you must bet"
		}
	case v.phase == Bidding:
		p.Ask = fmt.Sprintf("%s bets %d. Raise or pass?", names[v.holder], v.bet)
		p.Help = "The highest bettor must flip that many faces, starting with their own pile."
	case v.phase == Flipping:
		p.Ask, p.Help = "Find "+english.Count(v.Bet()-v.Found(), "more face"), "Tap a pile to turn over its top card. A butt fails your bet."
		if v.ownFirst {
			p.Help = "Your own pile comes first. A butt fails your bet."
		}
	default:
		p.Ask, p.Help = "Choose a card to lose", "It is gone for good, and nobody sees which."
	}
	return p
}

func (v *View) option(m engine.Move, names []string) tabletop.Option {
	o := tabletop.Option{Move: m}
	switch verb, object := split(m); verb {
	case place:
		o.Group, o.Label, o.Tap = "Lay", "a "+Card(object).String(), Card(object).String()
	case discard:
		o.Group, o.Label, o.Card = "Lose", Card(object).String(), Card(object).String()
	case bet:
		if o.Group, o.Label = "Bet", fmt.Sprint(object); v.phase == Bidding {
			o.Group = "Raise to"
		}
	case flip:
		if o.Group, o.Label, o.Tap = "Flip", names[object], engine.Seat(object); o.Tap == v.Seat() {
			o.Label = "your own"
		}
	default:
		o.Label, o.Quiet = "Pass", true
	}
	return o
}
