package kuhhandel

import (
	"fmt"
	"strings"

	"github.com/bluffsim/bluffsim/engine/tabletop"
)

// Theme implements [tabletop.Themed].
func (*rules) Theme() tabletop.Theme { return tabletop.Theme{Emblem: "cow", Felt: "olive"} }

// RulesText implements [engine.Explained].
func (r *rules) RulesText() string {
	var text strings.Builder
	say := func(format string, args ...any) { fmt.Fprintf(&text, format, args...) }

	say("Collect sets of four animals. Your score is what your sets are worth, times how many you have. ")
	say("The game ends when every set is complete, and money then counts for nothing.\n\n")
	say("Everybody starts with these money cards: %s.", spelled(r.start))
	for seat, extra := range r.headStart[:r.players] {
		if extra != 0 {
			say(" Seat %d also gets %s.", seat+1, spelled(extra))
		}
	}
	say(" As the four donkeys turn up, they pay everybody %s, %s, %s and %s.\n\n", r.donkeys[0], r.donkeys[1], r.donkeys[2], r.donkeys[3])

	say("On your turn, do one of two things. Once the deck is empty, you must trade.\n\n")
	say("- Auction: Turn up the top card. The others bid in tens")
	if r.finalPass {
		say(", and a pass is final")
	}
	say(". Then sell it to the top bidder, or pay them their bid and keep it. With no bid, it is yours for nothing. No change is given. ")
	if r.noOverbid {
		say("Nobody may bid more than they have.\n")
	} else {
		say("Whoever cannot pay their bid shows their money, and is out of that auction.\n")
	}
	say("- Trade: Challenge a player who has an animal that you have too, and lay money face down. They accept it and give you the animal, ")
	say("or counter with money of their own. Then you swap the offers and keep them, and the higher takes the animal. ")
	say("After a tie you both offer again, and a second tie goes to the challenger. If you both have a pair, the pair is at stake. ")
	if r.swapLimit == 0 {
		say("A single that beats a pair takes both cards.\n\n")
	} else {
		say("After %d wins of a single over a pair of one animal, the next takes both cards.\n\n", r.swapLimit)
	}

	say("A set of four is worth:\n\n")
	for a := r.firstAnimal(); a < NumAnimals; a++ {
		say("- %s: %d\n", a, r.worth[a])
	}
	return text.String()
}
