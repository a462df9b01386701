package claims

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/tabletop"
)

// Picture draws the table.
func (v *View) Picture(names []string) string { return v.Layout(names).Grid(names) }

// Layout says what lies on the table, given a name for each seat.
func (v *View) Layout(names []string) tabletop.Layout {
	l := tabletop.Layout{Viewer: v.Seat(), Turn: (&State{v.position}).Turn()}
	for seat := range engine.Seat(v.rules.players) {
		stack, cards := tabletop.Zone{Name: "stack", Stack: true}, v.stack(seat)
		if v.claim != none && seat == v.claimer() {
			cards = cards[1:] // that one lies in the centre
		}
		for _, name := range slices.Backward(cards) {
			if stack.Cards = append(stack.Cards, nil); name != none.String() {
				stack.Cards[len(stack.Cards)-1] = name
			}
		}
		l.Seats = append(l.Seats, tabletop.Place{
			Counters: []tabletop.Counter{{Name: "score", Value: v.Score(seat)}, {Name: "cards", Value: len(cards)}}, Zones: []tabletop.Zone{stack},
		})
	}
	for a, name := range animals {
		l.Unseen = append(l.Unseen, tabletop.Count{Card: name, N: v.Unseen(Animal(a))})
	}
	v.layClaim(&l, names)
	return l
}

// layClaim puts the latest claim in the centre, where it stays after its answer.
func (v *View) layClaim(l *tabletop.Layout, names []string) {
	l.Title, l.Centre.Zones = "No claim yet", []tabletop.Zone{{Gaps: 1}}
	seen := v.Seen()
	start := len(seen) - 1
	for start > 0 && seen[start].Kind != Claimed {
		start--
	}
	for _, e := range seen[max(start, 0):] {
		switch e.Kind {
		case Claimed:
			played := tabletop.Zone{Name: "played", Cards: []any{nil}}
			if !e.Hidden() {
				played.Cards[0] = Animal(e.Detail).String()
			}
			l.Title = names[e.Seat] + " claims"
			l.Centre.Zones = []tabletop.Zone{{Name: "said", Cards: []any{Animal(e.N).String()}, Open: true}, played}
		case Accepted:
			l.Note = names[e.Seat] + " accepted"
		case Challenged:
			l.Note = names[e.Seat] + " challenged"
		case WasTrue, WasFalse:
			if l.Title = names[e.Seat] + " told the truth"; e.Kind == WasFalse {
				l.Title = names[e.Seat] + " lied"
			}
			l.Centre.Zones[1] = tabletop.Zone{Name: "played", Cards: []any{Animal(e.N).String()}, Open: true}
		}
	}
}

// Prompt asks the seat for its move, on its turn.
func (v *View) Prompt(names []string) tabletop.Prompt {
	p := tabletop.Prompt{Help: v.rules.scoring()}
	if claim, ok := v.Claim(); ok {
		p.Ask = fmt.Sprintf("%s claims a %s. Do you believe it?", names[v.claimer()], claim)
		p.Help += fmt.Sprintf(" You have seen %d of the %d.", Copies-v.Unseen(claim), Copies)
		p.Options = []tabletop.Option{{Move: Accept, Label: "Accept", Quiet: true}, {Move: Challenge, Label: "Challenge"}}
		return p
	}
	p.Ask = fmt.Sprintf("You play a %s. What do you say?", v.Top())
	for a := range Animal(NumAnimals) {
		o := tabletop.Option{Move: Claim(a), Group: "Claim", Label: a.String(), Card: a.String(), Quiet: true}
		if a == v.Top() {
			o.Hint, o.Quiet = "true", false
		}
		p.Options = append(p.Options, o)
	}
	return p
}

func (r rules) scoring() string {
	if r.tricks {
		return "A lie that is accepted wins a point. After a challenge, whoever was wrong loses one."
	}
	return "After a challenge, whoever was wrong draws a penalty card, and here each one wins a point."
}

// Theme implements [tabletop.Themed].
func (rules) Theme() tabletop.Theme { return tabletop.Theme{Emblem: "rooster", Felt: "blue"} }

// RulesText implements [engine.Explained].
func (r rules) RulesText() string {
	return fmt.Sprintf(`Everybody has a stack of %d. Have the highest score when all its cards are played.

- Claim: On your turn, play your top card face down and say which animal it is. You may lie.
- Answer: The next player accepts or challenges, and then makes the next claim.
- Score: %s

The deck has four each of ten animals. The more of one you have seen, the less likely a claim of it is true.`, r.hand, r.scoring())
}
