package gamefile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
)

// Words implements [engine.Advisable]. A file has no types, so each variable gets a
// fact for all that it could hold, and most of those never change.
func (b *book) Words() *engine.Words {
	partlySeen := func(z zone) bool { return z.seenBy != 0 && z.seenBy != b.all }
	w := wording{b, &engine.Words{
		Deed:      b.deed,
		NoSecrets: !slices.ContainsFunc(b.zones, partlySeen) && !b.program.Uses("peek") && !b.program.Uses("tell"),
	}}
	for i := range b.zoneKinds {
		w.zoneFacts(&b.zoneKinds[i])
	}
	for _, x := range append([]variable{{"score", b.scores, true}}, b.variables...) {
		if x.perSeat {
			w.seatFacts(x)
		} else {
			w.sharedFacts(x)
		}
	}
	for move := range b.moves[:b.deal] {
		w.moveFacts(move)
	}
	w.number("the round", func(v *view) int { return int(v.state.round) })
	w.number("you have {} rival(s) left", func(v *view) int { return (v.state.playing() &^ engine.Only(v.Seat())).Len() })
	w.number("the number that the last move named", func(v *view) int { return amount(v.recall(false).latest[0].value) })
	w.valueTraits()
	return w.Words
}

func (b *book) deed(of engine.View, m engine.Move) engine.Deed {
	move, value := decodeMove(m)
	d := engine.Deed{Verb: b.moves[move].verb}
	switch value.Type() {
	case vm.Card:
		d.Card = b.cards[value.N()].name
	case vm.Int:
		d.Number, d.Numbered = value.N(), true
	}
	if bluff := b.moves[move].bluff; bluff != vm.Unset {
		d.Bluff = of.(*view).state.askSeat("bluff=", bluff, value)
	}
	return d
}

// Impression implements [engine.Intuitive]. A file tells only which moves are bluffs.
func (v *view) Impression(m engine.Move) engine.Impression {
	return engine.Impression{Bluff: float64(bit(v.state.book.deed(v, m).Bluff))}
}

// A wording collects the words of a file.
type wording struct {
	*book
	*engine.Words
}

func (w wording) number(name string, count func(v *view) int) {
	w.Number(name, func(v engine.View) int { return count(v.(*view)) })
}

// flag puts "is" or "is not" between the two parts of a sentence.
func (w wording) flag(before, after string, holds func(v *view) bool) {
	w.Flag(before+" is "+after, before+" is not "+after, func(v engine.View) bool { return holds(v.(*view)) })
}

// seatTrait ranks the moves that name a seat.
func (w wording) seatTrait(most, least string, of func(v *view, seat int) int) {
	w.Trait("the player "+most, "the player "+least, func(v engine.View, m engine.Move) int {
		if _, value := decodeMove(m); value.Type() == vm.Seat {
			return of(v.(*view), value.N())
		}
		return 0
	})
}

func spoken(name string) string { return strings.ReplaceAll(name, "_", " ") }

// amount returns a number, 1 for True, and 0 for anything else.
func amount(v vm.Value) int {
	if v.Type() == vm.Int {
		return v.N()
	}
	return bit(v == vm.True)
}

// extremes returns the least and the most of something among the rivals that are in.
func (v *view) extremes(of func(seat int) int) (least, most int) {
	rivals := v.state.playing() &^ engine.Only(v.Seat())
	for i := range rivals.Len() {
		if n := of(int(rivals.At(i))); i == 0 {
			least, most = n, n
		} else {
			least, most = min(least, n), max(most, n)
		}
	}
	return least, most
}

// held counts a card or a number in the seat's own zones.
func (v *view) held(card vm.Value) int { return (&observer{s: &v.state, seat: v.Seat()}).held(card) }

func highest(cards []vm.Value) (n int) {
	for _, card := range cards {
		n = max(n, amount(card))
	}
	return n
}

// zoneFacts tells of the seat's own zone of a kind, or of a shared one.
func (w wording) zoneFacts(kind *zoneKind) {
	name := "the " + spoken(kind.name)
	cards := func(v *view) []vm.Value { return v.state.Zones[kind.first] }
	if !kind.shared {
		name = "your " + spoken(kind.name)
		cards = func(v *view) []vm.Value { return v.state.Zones[kind.first+int(v.Seat())] }
		w.rivalZoneFacts(kind)
	}
	for i, c := range w.cards {
		card := vm.Make(vm.Card, i)
		w.number(fmt.Sprintf("%s has {} %s card(s)", name, c.name), func(v *view) int { return occurrences(cards(v), card) })
		if kind.stack {
			w.flag("the top of "+name, "a "+c.name, func(v *view) bool { return len(cards(v)) > 0 && cards(v)[len(cards(v))-1] == card })
		}
	}
	w.number(name+" has {} card(s)", func(v *view) int { return len(cards(v)) })
	w.number("the highest number in "+name, func(v *view) int { return highest(cards(v)) })
	w.number("the lowest number in "+name, func(v *view) int {
		lowest := highest(cards(v))
		for _, card := range cards(v) {
			lowest = min(lowest, amount(card))
		}
		return lowest
	})
}

func (w wording) rivalZoneFacts(kind *zoneKind) {
	name := spoken(kind.name)
	size := func(v *view, seat int) int { return len(v.state.Zones[kind.first+seat]) }
	w.seatTrait("with the largest "+name, "with the smallest "+name, size)
	w.number("the smallest "+name+" of a rival has {} card(s)", func(v *view) int {
		least, _ := v.extremes(func(seat int) int { return size(v, seat) })
		return least
	})
	w.number("everybody's "+name+" together has {} card(s)", func(v *view) (sum int) {
		for seat := range w.players {
			sum += size(v, seat)
		}
		return sum
	})
	w.flag("the highest number in your "+name, "above all that you see in a rival's", func(v *view) bool {
		_, most := v.extremes(func(seat int) int { return highest(v.state.Zones[kind.first+seat]) })
		return highest(v.state.Zones[kind.first+int(v.Seat())]) > most
	})
}

func (w wording) seatFacts(x variable) {
	name := spoken(x.name)
	of := func(v *view, seat int) int { return amount(v.state.Get(x.register + seat)) }
	own := func(v *view) int { return of(v, int(v.Seat())) }
	best := func(v *view) int {
		_, most := v.extremes(func(seat int) int { return of(v, seat) })
		return most
	}
	w.flag("your "+name, "true", func(v *view) bool { return v.state.Get(x.register+int(v.Seat())) == vm.True })
	w.number("your "+name, own)
	w.number("the highest "+name+" of a rival", best)
	w.number("your lead in "+name, func(v *view) int { return max(own(v)-best(v), 0) })
	w.number("the leader's lead over you in "+name, func(v *view) int { return max(best(v)-own(v), 0) })
	w.seatTrait("who is highest in "+name, "who is lowest in "+name, of)
	for _, other := range w.variables {
		if !other.perSeat {
			w.flag("your "+name, "above the "+spoken(other.name), func(v *view) bool {
				limit := v.state.Get(other.register)
				return limit.Type() == vm.Int && own(v) > limit.N()
			})
		}
	}
}

func (w wording) sharedFacts(x variable) {
	name := "the " + spoken(x.name)
	is := func(words string, value func(v *view) vm.Value) {
		w.flag(name, words, func(v *view) bool { return v.state.Get(x.register) == value(v) })
	}
	is("true", func(*view) vm.Value { return vm.True })
	is("you", func(v *view) vm.Value { return vm.Make(vm.Seat, int(v.Seat())) })
	for i, c := range w.cards {
		is(c.name, func(*view) vm.Value { return vm.Make(vm.Card, i) })
	}
	for i, m := range w.moves[:w.deal] {
		is(`"`+m.key()+`"`, func(*view) vm.Value { return vm.Make(vm.Move, i) })
	}
	w.number(name, func(v *view) int { return amount(v.state.Get(x.register)) })
	w.number("you hold {} card(s) like "+name, func(v *view) int { return v.held(v.state.Get(x.register)) })
}

func (w wording) moveFacts(move int) {
	name := `"` + w.moves[move].key() + `"`
	made := func(v *view, seat int) tally { return v.recall(false).tallies[seat*len(w.moves)+move] }
	w.flag("the last move", name, func(v *view) bool { return v.recall(false).latest[0].move == vm.Make(vm.Move, move) })
	w.number("you have chosen "+name+" {} time(s) in this round", func(v *view) int { return int(made(v, int(v.Seat())).round) })
	if w.moves[move].takes != vm.Int {
		return
	}
	w.seatTrait("whose "+name+" was highest in this round", "whose "+name+" was lowest in this round", func(v *view, seat int) int { return amount(made(v, seat).value) })
	w.number("the lowest "+name+" that you may choose", func(v *view) int {
		lowest, found := 0, false
		for _, option := range v.state.options {
			if m, value := decodeMove(option); m == move && (!found || value.N() < lowest) {
				lowest, found = value.N(), true
			}
		}
		return lowest
	})
}

// valueTraits rank the moves that name a card or a number.
func (w wording) valueTraits() {
	w.seatTrait("nearest on your right", "nearest on your left", func(v *view, seat int) int { return (seat - int(v.Seat()) + w.players - 1) % w.players })
	w.Trait("the one of which you hold most", "the one of which you hold fewest", func(v engine.View, m engine.Move) int {
		_, value := decodeMove(m)
		return v.(*view).held(value)
	})
	w.Trait("the one that the last move named", "one that the last move did not name", func(v engine.View, m engine.Move) int {
		_, value := decodeMove(m)
		return bit(value == v.(*view).recall(false).latest[0].value)
	})
	w.Trait("the card that the rules list last", "the card that the rules list first", func(_ engine.View, m engine.Move) int {
		_, value := decodeMove(m)
		return bit(value.Type() == vm.Card) * value.N()
	})
	w.Trait("the card of which most are unseen", "the card of which fewest are unseen", func(v engine.View, m engine.Move) (unseen int) {
		if _, card := decodeMove(m); card.Type() == vm.Card {
			unseen = w.cards[card.N()].copies
			for _, cards := range v.(*view).state.Zones {
				unseen -= occurrences(cards, card)
			}
		}
		return unseen
	})
}
