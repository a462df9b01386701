package poker

import "github.com/bluffsim/bluffsim/engine"

// Words implements [engine.Advisable].
func (*rulebook) Words() *engine.Words {
	w := &engine.Words{Deed: func(view engine.View, m engine.Move) engine.Deed {
		v := view.(*View)
		return engine.Deed{Verb: moveNames[m], Bluff: (m == Bet || m == Raise) && v.card.Rank() == 0 && !v.paired()}
	}}
	for rank, name := range rankNames {
		w.Flag("you hold a "+name, "you hold no "+name, func(v engine.View) bool { return v.(*View).card.Rank() == rank })
	}
	w.Flag("you have a pair", "you have no pair", func(v engine.View) bool { return v.(*View).paired() })
	w.Flag("the board is out", "the board is not out", func(v engine.View) bool { return v.(*View).board != NoCard })
	w.Flag("you speak first", "you speak second", func(v engine.View) bool { return v.Seat() == 0 })
	w.Number("your rival's stake", func(v engine.View) int { return v.(*View).Staked(v.Seat() ^ 1) })
	return w
}

func (v *View) paired() bool { return v.board.Rank() == v.card.Rank() }
