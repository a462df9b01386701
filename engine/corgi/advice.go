package corgi

import "github.com/bluffsim/bluffsim/engine"

// Words implements [engine.Advisable].
func (*rulebook) Words() *engine.Words {
	w := &engine.Words{Deed: deed}
	ownFacts(w)
	tableFacts(w)
	flipTraits(w)
	return w
}

func deed(view engine.View, m engine.Move) engine.Deed {
	v := view.(*View)
	switch verb, object := split(m); {
	case verb == place || verb == discard:
		return engine.Deed{Verb: verbNames[verb>>8], Card: Card(object).String()}
	case verb == bet && v.phase == Bidding:
		return engine.Deed{Verb: "raise to", Number: int(object), Numbered: true, Bluff: v.rules.Doomed(v.own.Pile, int(object))}
	case verb == bet:
		return engine.Deed{Verb: "bet", Number: int(object), Numbered: true, Bluff: v.rules.Doomed(v.own.Pile, int(object))}
	case m == Flip(v.Seat()):
		return engine.Deed{Verb: "flip your own card"}
	case verb == flip:
		return engine.Deed{Verb: "flip a rival's card"}
	}
	return engine.Deed{Verb: "pass"}
}

func addNumber(w *engine.Words, name string, count func(v *View) int) {
	w.Number(name, func(v engine.View) int { return count(v.(*View)) })
}

func addFlag(w *engine.Words, is, not string, holds func(v *View) bool) {
	w.Flag(is, not, func(v engine.View) bool { return holds(v.(*View)) })
}

// safeFaces counts the faces of the seat's pile that lie above any butt.
func (v *View) safeFaces() (n int) {
	for pile := v.own.Pile; pile != 0 && pile.Top() != Butt; pile = pile.Pop() {
		n += int(bit(pile.Top() == Face))
	}
	return n
}

func (v *View) needs(seat engine.Seat) int { return int(v.rules.Target) - v.Score(seat) }

func ownFacts(w *engine.Words) {
	for card := Face; card <= Cat; card++ {
		a := "a " + card.String()
		addFlag(w, "your top card is "+a, "your top card is not "+a, func(v *View) bool { return v.own.Pile != 0 && v.own.Pile.Top() == card })
		addFlag(w, "your pile has "+a, "your pile has no "+card.String(), func(v *View) bool { return v.own.Pile.Cards().Count(card) > 0 })
		addFlag(w, "your hand has "+a, "your hand has no "+card.String(), func(v *View) bool { return v.own.Hand.Count(card) > 0 })
	}
	addFlag(w, "you have a card down", "you have no card down", func(v *View) bool { return v.own.Pile != 0 })
	addFlag(w, "you have bet in this round", "you have not bet in this round", func(v *View) bool { return v.BetOf(v.Seat()) > 0 })
	addNumber(w, "the number of cards in your pile", func(v *View) int { return v.own.Pile.Len() })
	addNumber(w, "the number of cards in your hand", func(v *View) int { return v.own.Hand.Len() })
	addNumber(w, "the number of cards that you own", func(v *View) int { return v.Owned(v.Seat()) })
	addNumber(w, "the number of faces in your pile above any butt", (*View).safeFaces)
	addNumber(w, "the number of bones that you need", func(v *View) int { return v.needs(v.Seat()) })
}

func tableFacts(w *engine.Words) {
	overRivals := func(v *View, of func(seat engine.Seat) int) (sum, most int) {
		rivals := v.live &^ engine.Only(v.Seat())
		for i := range rivals.Len() {
			n := of(rivals.At(i))
			sum, most = sum+n, max(most, n)
		}
		return sum, most
	}
	addNumber(w, "the bet", (*View).Bet)
	addNumber(w, "the number of cards on the table", (*View).OnTable)
	addNumber(w, "the number of cards on the table beyond the bet", func(v *View) int { return max(v.OnTable()-v.Bet(), 0) })
	addNumber(w, "the number of faces that the lowest bet needs from rivals", func(v *View) int { return max(v.Bet()+1-v.safeFaces(), 0) })
	addNumber(w, "the number of players who are still in", func(v *View) int { return v.live.Len() })
	addNumber(w, "the number of players who have passed", func(v *View) int { return v.passed.Len() })
	addNumber(w, "the number of rivals who have bet in this round", func(v *View) int {
		sum, _ := overRivals(v, func(seat engine.Seat) int { return min(v.BetOf(seat), 1) })
		return sum
	})
	addNumber(w, "the number of cards that the lowest bet needs from rivals who have not bet", func(v *View) int {
		sum, _ := overRivals(v, func(seat engine.Seat) int { return min(v.BetOf(seat), 1) * v.Height(seat) })
		return max(v.Bet()+1-v.safeFaces()-sum, 0)
	})
	addNumber(w, "the number of faces that the lowest bet needs beyond your own and one from each rival", func(v *View) int {
		return max(v.Bet()+1-v.safeFaces()-(v.live.Len()-1), 0)
	})
	addNumber(w, "the highest score of a rival", func(v *View) int {
		_, most := overRivals(v, v.Score)
		return most
	})
	addFlag(w, "the bet would win its holder the game", "the bet would not win its holder the game", func(v *View) bool {
		return v.bet > 0 && v.rules.Reward(v.Bet()) >= v.needs(v.holder)
	})
	addFlag(w, "the lowest bet would win you the game", "the lowest bet would not win you the game", func(v *View) bool {
		return v.rules.Reward(v.Bet()+1) >= v.needs(v.Seat())
	})
}

func flipTraits(w *engine.Words) {
	add := func(most, least string, of func(v *View, owner engine.Seat) int) {
		w.Trait(most, least, func(v engine.View, m engine.Move) int {
			if verb, owner := split(m); verb == flip {
				return of(v.(*View), engine.Seat(owner))
			}
			return 0
		})
	}
	add("whoever has bet highest in this round", "whoever has bet lowest in this round, or not at all", (*View).BetOf)
	add("the highest pile", "the lowest pile", (*View).Height)
	add("whoever owns the most cards", "whoever owns the fewest cards", (*View).Owned)
	add("the pile that has shown the most cards", "the pile that has shown the fewest cards", func(v *View, owner engine.Seat) int { return v.flipped[owner].Len() })
	untouchedBet := func(v *View, owner engine.Seat) int { return v.BetOf(owner) * int(bit(v.flipped[owner] == 0)) }
	add("the highest bettor whose pile is untouched, or else the highest pile", "the lowest pile, sparing the untouched piles of bettors",
		func(v *View, owner engine.Seat) int { return untouchedBet(v, owner)*(maxCards+1) + v.Height(owner) })
	add("the highest pile and, among equals, the highest bettor's", "the lowest pile and, among equals, the lowest bettor's",
		func(v *View, owner engine.Seat) int { return v.Height(owner)<<8 + v.BetOf(owner) })
	add("whoever has bet highest in this round and, among equals, owns the fewest cards", "whoever has bet lowest in this round and, among equals, owns the most cards",
		func(v *View, owner engine.Seat) int { return v.BetOf(owner)*(maxCards+1) - v.Owned(owner) })
}

// Impression implements [engine.Intuitive].
func (v *View) Impression(m engine.Move) engine.Impression {
	// Where a butt cannot be buried, as in Skull, laying it is the game's plainest idea.
	if m == Pass || m == Place(Face) && !v.Rules().WholePile {
		return engine.Impression{Obvious: 1}
	}
	if v.Phase() > Bidding || m < Bet(1) {
		return engine.Impression{}
	}
	bet, own := int(m-Bet(0)), v.Own().Pile
	leap := bet - v.Bet()
	look := engine.Impression{Obvious: float64(3-min(leap, 5)) / 2, Risk: float64(min(max(bet-own.Cards().Count(Face), 0), 3)) / 3}
	if v.Rules().Doomed(own, bet) {
		// A bluff needs someone to raise it.
		look.Bluff, look.Senseless = 1, leap >= 3 || bet == v.OnTable()
	}
	return look
}
