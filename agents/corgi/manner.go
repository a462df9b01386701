package corgi

import "github.com/bluffsim/bluffsim/engine/corgi"

// A manner is how the guide plays under some rules.
type manner struct {
	// habits are what it expects of a stranger, and where its own play starts.
	habits *habits
	// warmth is the temperature times the root of the budget. The higher it is,
	// the more a move must gain before the search leaves the habits for it.
	warmth float64
	// firmness is the answers of a rival that the habits count for.
	firmness float32
}

// mannerFor keeps close to solved play against a single rival, who gains all
// that a predictable seat loses. In a crowd it pays to follow the search.
func mannerFor(rules corgi.Rules) manner {
	switch {
	case rules.Players > 2:
		return manner{&plainHabits, 0.25, 2.5}
	case !rules.WholePile:
		return manner{&corgiHabits, 1.2, 5}
	case rules.ChooseDiscard && rules.OneBone:
		return manner{&skullHabits, 2.5, 5}
	}
	return manner{&plainHabits, 0.5, 2.5} // neither solved strategy suits these rules
}

// plainHabits are chances of a yes that no trait shifts. They are near those
// of a solved two-seat strategy, with more room for bluffs and less for blunders.
var plainHabits = fromChances([questions]float32{
	layButt: 0.3, 0.45, 0.3, 0.3, 0.65, 0.15,
	layCat: 0.2, 0.12, 0.2, 0.03, 0.1, 0.8,
	openBet: 0.2, 0.15, 0.68,
	openBluff: 0.06, 0.06, 0.35,
	raiseOnCat: 0.12,
	raiseBet:   0.92, 0.8, 0.7, 0.38, 0.85, 0.08, 0.06,
	mustRaise: 0.97, 0.9, 0.8, 0.6, 0.95, 0.3, 0.33,
	goHigher: 0.88, 0.35, 0.45, 0.4, 0.75, 0.2, 0.04,
})

func fromChances(chances [questions]float32) (h habits) {
	for q, c := range chances {
		h[q].odds = c / (1 - c)
	}
	return h
}
