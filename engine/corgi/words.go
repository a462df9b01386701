package corgi

import (
	"fmt"
	"strings"

	"github.com/bluffsim/bluffsim/engine/internal/english"
	"github.com/bluffsim/bluffsim/engine/tabletop"
)

// skullWords are those of Skull's box. The first pairs keep other uses of the words.
var skullWords = strings.NewReplacer(
	"face down", "face down", "Corgi Butt", "Corgi Butt",
	"face", "rose", "butt", "skull", "bone", "point", "Face", "Rose", "Butt", "Skull", "Bone", "Point",
)

// Theme implements [tabletop.Themed].
func (b *rulebook) Theme() tabletop.Theme {
	if b.skull {
		return tabletop.Theme{Emblem: "skull", Felt: "purple", Words: skullWords}
	}
	return tabletop.Theme{Emblem: "face"}
}

// RulesText implements [engine.Explained].
func (b *rulebook) RulesText() string {
	r := b.rules
	var text strings.Builder
	say := func(format string, args ...any) { fmt.Fprintf(&text, format, args...) }

	say("Be the first to win %s", english.Count(int(r.Target), "bone"))
	if r.Keep == 0 && !r.KnockoutEnds {
		say(", or the last who still owns a card")
	}
	say(".")
	if r.RoundLimit > 0 {
		say(" If nobody has won after %s, the most bones win.", english.Count(int(r.RoundLimit), "round"))
	}
	for seat, bones := range b.headStart {
		if bones > 0 {
			say(" Seat %d starts with %s.", seat+1, english.Count(int(bones), "bone"))
		}
	}
	say("\n\n")
	for card, does := range [...]string{Face: "Counts for a bet", Butt: "Fails a bet", Cat: "Steals a bet"} {
		if n := r.Deck.Count(Card(card)); n > 0 {
			say("- %s: %s. Everybody has %d.\n", Card(card), does, n)
		}
	}

	say("\nA round has four steps.\n\n")
	say("- Lay: In turn, lay a card face down on your own pile. Once you have one down, you may bet instead.\n")
	say("- Bet: Say how many faces you can turn over, from any piles. The others raise or pass%s.\n",
		[...]string{Reopen: " in turn, and a raise lets all speak again", FinalPass: " in turn, and a pass is final", Shuffled: " in a random order, and a raise lets all speak again"}[r.Raising])
	say("- Flip: The highest bettor turns over %s first, and then the top card of any pile.", either(r.WholePile, "their own whole pile", "their own top card"))
	if r.Deck.Count(Cat) > 0 {
		say(" Another’s cat hands the bet, and the faces found, to its owner. Your own cat makes you flip the card under it.")
	}
	say("\n- Score: Find enough faces, and you win %s. ", either(r.OneBone, "one bone", "that many bones"))
	say("%s out of cards to flip, and the bet fails", either(r.Deck.Count(Butt) > 0, "Meet a butt or run", "Run"))
	if int(r.Keep) < r.Deck.Len() {
		say(": you lose a card for good, at random%s", either(r.ChooseDiscard && r.Deck.Count(Butt) > 0, ", or of your choice if the butt was your own", ""))
	}
	say(". %s\n\n", strings.Join(r.houseRules(), " "))
	say("Then all take their cards back, and %s starts the next round.", either(r.BettorStarts, "whoever held the bet", "whoever laid the last one"))
	if r.Deck.Count(Butt) > 0 {
		say("\n\nThe bluff is to lay your butt and bet anyway. If somebody trusts you and raises, they may flip it. If nobody does, you must.")
	}
	return b.Theme().Reword(text.String())
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// houseRules says what the house rules that are on do to a success or a failure.
func (r Rules) houseRules() (sentences []string) {
	if r.CatchUp > 0 {
		sentences = append(sentences, fmt.Sprintf("A success from last place alone wins %s.", english.Count(int(r.CatchUp), "extra bone")))
	}
	if r.Fine > 0 {
		sentences = append(sentences, fmt.Sprintf("A failure costs %s.", english.Count(int(r.Fine), "bone")))
	}
	if r.Keep > 0 {
		sentences = append(sentences, fmt.Sprintf("Nobody goes below %s.", english.Count(min(int(r.Keep), r.Deck.Len()), "card")))
	} else if r.KnockoutEnds {
		sentences = append(sentences, "The first knockout ends the game, and the most bones win.")
	}
	return sentences
}
