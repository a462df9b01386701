package claims

import "github.com/bluffsim/bluffsim/engine"

// Words implements [engine.Advisable].
func (r rules) Words() *engine.Words {
	w := &engine.Words{Deed: func(v engine.View, m engine.Move) engine.Deed {
		if m < firstClaim {
			return engine.Deed{Verb: r.Format(m)}
		}
		return engine.Deed{Verb: "claim", Bluff: m != Claim(v.(*View).Top())}
	}}
	inQuestion := func(v *View) Animal {
		if claim, ok := v.Claim(); ok {
			return claim
		}
		return v.Top()
	}
	w.Number("the animal that is claimed, or that you must name, has {} unseen card(s)", func(view engine.View) int {
		v := view.(*View)
		return v.Unseen(inQuestion(v))
	})
	w.Number("your score", func(v engine.View) int { return v.(*View).Score(v.Seat()) })
	w.Flag("the claimer is ahead of you", "the claimer is not ahead of you", func(view engine.View) bool {
		v := view.(*View)
		return v.Score(v.claimer()) > v.Score(v.Seat())
	})
	w.Trait("the animal that has been shown most", "the animal that has been shown least", func(v engine.View, m engine.Move) int {
		if m < firstClaim {
			return 0
		}
		return v.(*View).Shown(Animal(m - firstClaim))
	})
	return w
}

// Impression implements [engine.Intuitive].
func (v *View) Impression(m engine.Move) engine.Impression {
	switch m {
	case Challenge:
		return engine.Impression{Risk: 1}
	case Accept, Claim(v.Top()):
		return engine.Impression{Obvious: 1}
	}
	return engine.Impression{Bluff: 1, Senseless: v.Shown(Animal(m-Claim(0))) == Copies}
}
