package legacy

import "github.com/bluffsim/bluffsim/engine/corgi"

// A tuning is how the guide plays under some rules.
type tuning struct {
	// habits are what it expects of a stranger, and where its own play starts.
	habits *habits
	// mixing is the temperature times the root of the budget. The higher it is,
	// the more a move must gain before the search leaves the habits for it.
	mixing float64
	// priorWeight is the answers of a rival that the habits count for.
	priorWeight float32
}

// tuningFor keeps close to solved play against a single rival, who gains all
// that a predictable seat loses. In a crowd it pays to follow the search.
func tuningFor(rules corgi.Rules) tuning {
	switch {
	case rules.Players > 2:
		return tuning{&plainHabits, 0.25, 2.5}
	case !rules.WholePile:
		return tuning{&corgiHabits, 1.2, 5}
	case rules.ChooseDiscard && rules.OneBone:
		return tuning{&skullHabits, 2.5, 5}
	}
	return tuning{&plainHabits, 0.5, 2.5} // neither solved strategy suits these rules
}

// plainHabits are chances of a yes that no feature shifts. They are near those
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
