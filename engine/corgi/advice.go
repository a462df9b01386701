package corgi

import "github.com/bluffsim/bluffsim/engine"

// Words implements [engine.Advisable].
func (*rulebook) Words() *engine.Words {
	w := &engine.Words{Deed: deed}
	ownFacts(w)
	tableFacts(w)
	betTraits(w)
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
	addFlag(w, "you have bet in this round", "you have not bet in this round", func(v *View) bool { return v.BetOf(v.Seat()) > 0 })
	addNumber(w, "your pile has {} card(s)", func(v *View) int { return v.own.Pile.Len() })
	addNumber(w, "your hand has {} card(s)", func(v *View) int { return v.own.Hand.Len() })
	addNumber(w, "you own {} card(s)", func(v *View) int { return v.Owned(v.Seat()) })
	addNumber(w, "your pile has {} face(s) above any butt", (*View).safeFaces)
	addNumber(w, "you need {} more bone(s)", func(v *View) int { return v.needs(v.Seat()) })
}

// count returns how many live rivals something is true of.
func (v *View) count(holds func(rival engine.Seat) bool) (n int) {
	rivals := v.live &^ engine.Only(v.Seat())
	for i := range rivals.Len() {
		n += int(bit(holds(rivals.At(i))))
	}
	return n
}

func (v *View) bettors() int {
	return v.count(func(rival engine.Seat) bool { return v.BetOf(rival) > 0 })
}

// short returns how many faces the seat must find in its rivals' piles: for the bet that
// it is flipping for, or else for the lowest that it could make.
func (v *View) short() int {
	if v.phase == Flipping {
		return max(v.Bet()-v.Found()-v.safeFaces(), 0)
	}
	return max(v.Bet()+1-v.safeFaces(), 0)
}

func tableFacts(w *engine.Words) {
	addNumber(w, "the bet", (*View).Bet)
	addNumber(w, "the table has {} card(s)", (*View).OnTable)
	addNumber(w, "the table has {} card(s) more than the bet", func(v *View) int { return max(v.OnTable()-v.Bet(), 0) })
	addNumber(w, "you would need {} face(s) from rivals", (*View).short)
	addNumber(w, "you would need {} face(s) beyond your own and one from each bettor", func(v *View) int { return max(v.short()-v.bettors(), 0) })
	addNumber(w, "you have {} rival(s) left", func(v *View) int { return v.live.Len() - 1 })
	addNumber(w, "you have heard {} rival(s) pass", func(v *View) int { return v.count(v.passed.Has) })
	addNumber(w, "you have heard {} rival(s) bet", (*View).bettors)
	addNumber(w, "you have {} rival(s) with three cards or fewer", func(v *View) int { return v.count(func(s engine.Seat) bool { return v.Owned(s) <= 3 }) })
	addNumber(w, "you have {} rival(s) with an empty hand", func(v *View) int { return v.count(func(s engine.Seat) bool { return v.Owned(s) == v.Height(s) }) })
	addNumber(w, "the best rival needs {} more bone(s)", func(v *View) int {
		least := int(v.rules.Target)
		for seat := range engine.Seat(v.rules.Players) {
			if seat != v.Seat() && v.live.Has(seat) {
				least = min(least, v.needs(seat))
			}
		}
		return least
	})
	addNumber(w, "you have {} rival(s) ahead of you", func(v *View) int { return v.count(func(s engine.Seat) bool { return v.Score(s) > v.Score(v.Seat()) }) })
	ofHolder := func(name string, of func(v *View) int) {
		addNumber(w, name, func(v *View) int {
			if v.phase != Bidding {
				return 0
			}
			return max(of(v), 0)
		})
	}
	ofHolder("the highest bettor owns {} card(s)", func(v *View) int { return v.Owned(v.holder) })
	ofHolder("the highest bettor needs {} more bone(s)", func(v *View) int { return v.needs(v.holder) })
	ofHolder("the bet needs {} card(s) beyond its bettor's pile", func(v *View) int { return v.Bet() - v.Height(v.holder) })
	addFlag(w, "the bet would win its holder the game", "the bet would not win its holder the game", func(v *View) bool {
		return v.bet > 0 && v.rules.Reward(v.Bet()) >= v.needs(v.holder)
	})
	addFlag(w, "the lowest bet would win you the game", "the lowest bet would not win you the game", func(v *View) bool {
		return v.rules.Reward(v.Bet()+1) >= v.needs(v.Seat())
	})
}

func betTraits(w *engine.Words) {
	add := func(words string, aim func(v *View) int) {
		w.Trait(words, "", func(v engine.View, m engine.Move) int {
			verb, n := split(m)
			if miss := int(n) - aim(v.(*View)); verb == bet {
				return -max(miss, -miss)
			}
			return 0
		})
	}
	add("as many as your own safe faces", (*View).safeFaces)
	add("one more than your own safe faces", func(v *View) int { return v.safeFaces() + 1 })
	add("your own safe faces and one for each bettor", func(v *View) int { return v.safeFaces() + v.bettors() })
	add("just enough to win", func(v *View) int { return v.needs(v.Seat()) })
}

func flipTraits(w *engine.Words) {
	// Each of the orders breaks the ties of those before it.
	add := func(words string, orders ...func(v *View, owner engine.Seat) int) {
		w.Trait(words, "", func(v engine.View, m engine.Move) (rank int) {
			if verb, owner := split(m); verb == flip {
				for _, of := range orders {
					rank = rank<<12 + of(v.(*View), engine.Seat(owner))
				}
			}
			return rank
		})
	}
	untouched := func(v *View, owner engine.Seat) int { return int(bit(v.flipped[owner] == 0)) }
	vouched := func(v *View, owner engine.Seat) int { return min(v.BetOf(owner), 1) * untouched(v, owner) }
	vouchedFor := func(v *View, owner engine.Seat) int { return v.BetOf(owner) * untouched(v, owner) }
	fewest := func(v *View, owner engine.Seat) int { return -v.Owned(owner) }
	smallHand := func(v *View, owner engine.Seat) int { return v.Height(owner) + v.flipped[owner].Len() - v.Owned(owner) }
	add("the highest pile", (*View).Height, (*View).BetOf)
	add("whoever has bet highest", (*View).BetOf, fewest)
	add("whoever owns the fewest cards", fewest, (*View).Height)
	add("the untouched pile of the highest bettor, or else the highest pile", vouchedFor, (*View).Height)
	add("a bettor's untouched pile, or else whoever owns the fewest cards", vouched, fewest, (*View).Height)
	add("a bettor's untouched pile, or else whoever has the fewest cards in hand", vouched, smallHand, (*View).Height)
	add("the untouched pile of the highest bettor, or else any untouched pile", untouched, (*View).BetOf, fewest)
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
