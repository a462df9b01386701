package gamefile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
	"github.com/bluffsim/bluffsim/engine/tabletop"
)

func (v *view) Data() any { return v.contents(nil).Data() }

func (v *view) Picture(names []string) string {
	l := v.contents(nil)
	v.addMoves(&l, names)
	return l.List(names)
}

// Theme implements [tabletop.Themed].
func (b *book) Theme() (theme tabletop.Theme) {
	if b.program.Uses("roll") {
		theme.Emblem, theme.Felt = "die", "blue"
	}
	for _, c := range b.cards {
		theme.Cards = append(theme.Cards, c.name)
	}
	return theme
}

// Layout implements [tabletop.Viewer].
func (v *view) Layout(names []string) tabletop.Layout {
	s, b := &v.state, v.state.book
	pieces := v.pieces()
	l := v.contents(pieces)
	v.addMoves(&l, names)
	l.Shown, l.Help = v.shown(pieces, names), map[string]string{}
	for _, c := range b.cards {
		if c.help != "" {
			l.Help[c.name] = b.filledIn(c.help)
		}
	}
	if s.turn == engine.Nobody && b.endings[s.ending] == engine.MoveLimit {
		l.Ending = fmt.Sprintf("The game was cut off after %d moves, and the highest score wins", b.moveLimit)
	}
	return l
}

// contents returns the zones and variables. pieces, which may be nil, is by kind of zone.
func (v *view) contents(pieces map[int]tabletop.Piece) tabletop.Layout {
	s, b := &v.state, v.state.book
	l := tabletop.Layout{Viewer: v.Seat(), Turn: s.turn, Round: int(s.round), Seats: make([]tabletop.Place, b.players)}
	for seat := range l.Seats {
		// To sit out the last round is nothing, once the game is over.
		l.Seats[seat].Out = s.out.Has(engine.Seat(seat)) || s.sittingOut.Has(engine.Seat(seat)) && s.turn != engine.Nobody
		if b.program.Uses("score") {
			l.Seats[seat].Counters = []tabletop.Counter{{Name: "score", Value: s.Score(engine.Seat(seat))}}
		}
	}
	for _, x := range b.variables {
		if !x.perSeat {
			l.Centre.Counters = append(l.Centre.Counters, tabletop.Counter{Name: x.name, Value: s.plain(s.Get(x.register))})
			continue
		}
		for seat := range l.Seats {
			l.Seats[seat].Counters = append(l.Seats[seat].Counters, tabletop.Counter{Name: x.name, Value: s.plain(s.Get(x.register + seat))})
		}
	}
	hand := b.handKind()
	for i, z := range b.zones {
		if z.index < 0 {
			continue // the zone through which a stack is shuffled
		}
		drawn := tabletop.Zone{Name: z.name, Cards: []any{}, Piece: pieces[z.index], Stack: z.stack, Open: z.seenBy == b.all, Held: z.index == hand}
		for _, card := range s.Zones[i] {
			drawn.Cards = append(drawn.Cards, s.plain(card))
		}
		place := &l.Centre
		if !z.shared {
			place = &l.Seats[z.owner]
		}
		place.Zones = append(place.Zones, drawn)
	}
	return l
}

// handKind returns the first kind of zone that its owner sees and not all do, or -1.
func (b *book) handKind() int {
	return slices.IndexFunc(b.zoneKinds, func(kind zoneKind) bool {
		return !kind.shared && b.zones[kind.first].seenBy.Has(0) && b.zones[kind.first].seenBy != b.all
	})
}

// pieces marks the kinds of zone that dice have been rolled or moved into.
func (v *view) pieces() map[int]tabletop.Piece {
	b, pieces := v.state.book, map[int]tabletop.Piece{}
	for _, e := range v.Seen() {
		if from, to := unpair(e.N); (e.Kind == taken || e.Kind == poured || b.isMove(e.Kind)) && to != noZone {
			if int(e.Kind-firstMove) == b.roll || from != noZone && pieces[b.zones[from].index] == tabletop.Dice {
				pieces[b.zones[to].index] = tabletop.Dice
			}
		}
	}
	return pieces
}

func (b *book) bySeat(e engine.Event) bool { return b.isMove(e.Kind) && e.Other != engine.Chance }

// shown returns what has been shown or peeked at since a seat last moved.
func (v *view) shown(pieces map[int]tabletop.Piece, names []string) (zones []tabletop.Zone) {
	b, seen := v.state.book, v.Seen()
	for i := len(seen) - 1; i >= 0 && !b.bySeat(seen[i]); i-- {
		if z, n := unpair(seen[i].N); seen[i].Kind == looked && seen[i].Detail == 0 {
			zone := tabletop.Zone{Name: b.zoneName(z, names), Cards: make([]any, n), Piece: pieces[b.zones[z].index], Open: true}
			copy(zone.Cards, b.seenValues(seen[i+1:min(i+1+n, len(seen))]))
			zones = slices.Insert(zones, 0, zone)
		}
	}
	return zones
}

// addMoves notes each seat's last move in this round, as far as all saw it. Of several
// moves in a row it takes the last open one, with any whose sentence that goes on from.
func (v *view) addMoves(l *tabletop.Layout, names []string) {
	b, seen := v.state.book, v.Seen()
	start := len(seen)
	for start > 0 && seen[start-1].Kind != engine.RoundBegan {
		start--
	}
	last := engine.Nobody
	for _, e := range seen[start:] {
		if !b.bySeat(e) {
			continue
		}
		m, said := &b.moves[e.Kind-firstMove], &l.Seats[e.Seat].Said
		text := m.verb
		if m.takes != vm.Atom && e.HiddenFrom == 0 {
			text += " " + b.words(valueOf(&e), names)
		}
		switch {
		case e.Seat == last && e.HiddenFrom != 0:
		case e.Seat == last && m.goesOn():
			*said += " " + text
		default:
			*said = text
		}
		last = e.Seat
	}
}

// goesOn reports whether a move's sentence ends that of the move before.
func (m *move) goesOn() bool { return strings.HasPrefix(m.says, "...") }

// Prompt implements [tabletop.Viewer].
func (v *view) Prompt(names []string) tabletop.Prompt {
	s, b := &v.state, v.state.book
	p := tabletop.Prompt{Ask: "Your move"}
	// The cards of the hand can be tapped if just one move takes them.
	tapped, takers := -1, 0
	var help []string
	for _, o := range s.offers {
		if o.from != noZone && b.zones[o.from].owner == v.Seat() && b.zones[o.from].index == b.handKind() {
			tapped, takers = o.move, takers+1
		}
		if m := &b.moves[o.move]; m.help != "" {
			help = append(help, upper(m.verb)+": "+strings.TrimSuffix(b.filledIn(m.help), ".")+".")
		}
	}
	offered := map[int]bool{}
	for _, move := range s.options {
		i, value := decodeMove(move)
		m := &b.moves[i]
		o := tabletop.Option{Move: move, Label: upper(m.verb), Quiet: slices.Contains([]string{"pass", "fold", "check"}, m.verb)}
		if m.takes != vm.Atom {
			o.Group, o.Label = o.Label, b.words(value, names)
		}
		if value.Type() == vm.Card {
			o.Card = o.Label
		}
		if i == tapped && takers == 1 {
			o.Tap = s.plain(value)
		}
		p.Options, offered[i] = append(p.Options, o), true
	}
	first, _ := decodeMove(s.options[0])
	switch m := &b.moves[first]; {
	case takers == 1 && offered[tapped] && len(offered) == 1:
		p.Ask = "Tap a card to " + m.verb + " it"
	case takers == 1 && offered[tapped]:
		help = slices.Insert(help, 0, "Tap a card to "+b.moves[tapped].verb+" it.")
	case len(offered) == 1 && m.goesOn():
		l := v.contents(nil)
		v.addMoves(&l, names)
		p.Ask = upper(strings.TrimSpace(l.Seats[v.Seat()].Said+" "+m.verb)) + " …"
	}
	p.Help = strings.Join(help, " ")
	return p
}

func upper(text string) string {
	letters := []rune(text)
	return strings.ToUpper(string(letters[:1])) + string(letters[1:])
}
