package liarsdice

import "github.com/bluffsim/bluffsim/engine"

// Words implements [engine.Advisable].
func (rulebook) Words() *engine.Words {
	helps := func(v engine.View, face int) bool { return face > 0 && holds(Bid(1, face), [2]int8{v.(*View).die}) }
	last := func(v engine.View) (count, face int) { return v.(*View).LastBid() }
	w := &engine.Words{Deed: func(v engine.View, m engine.Move) engine.Deed {
		if m == Liar {
			return engine.Deed{Verb: "call liar"}
		}
		_, face := claim(m)
		return engine.Deed{Verb: "bid", Bluff: !helps(v, face)}
	}}
	w.Number("your die", func(v engine.View) int { return v.(*View).Die() })
	w.Number("the number of dice in the last bid", func(v engine.View) int { count, _ := last(v); return count })
	w.Number("the face of the last bid", func(v engine.View) int { _, face := last(v); return face })
	w.Flag("your die counts for the last bid", "your die does not count for the last bid", func(v engine.View) bool {
		_, face := last(v)
		return helps(v, face)
	})
	w.Trait("the highest bid", "the lowest bid", func(_ engine.View, m engine.Move) int { return int(m) })
	return w
}
