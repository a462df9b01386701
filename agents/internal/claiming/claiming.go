// Package claiming holds what players of Claims work out from their view.
package claiming

import (
	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/claims"
)

// ClaimOdds shares the chance of a lie among the animals. A lie names each as
// often as the truth would, as far as others can tell.
func ClaimOdds(v *claims.View, lie float64, tricks bool, buf []agents.Odds) []agents.Odds {
	top := v.Top()
	others := unshown(v) - (claims.Copies - v.Shown(top))
	if others == 0 && tricks {
		lie = 0 // any lie would be plain to all
	}
	for a := range claims.Animal(claims.NumAnimals) {
		switch {
		case a == top:
			buf = Add(buf, claims.Claim(a), 1-lie)
		case others == 0:
			buf = Add(buf, claims.Claim(a), lie/(claims.NumAnimals-1))
		default:
			buf = Add(buf, claims.Claim(a), lie*float64(claims.Copies-v.Shown(a))/float64(others))
		}
	}
	return buf
}

// Add appends a move, unless it has no chance.
func Add(buf []agents.Odds, m engine.Move, chance float64) []agents.Odds {
	if chance <= 0 {
		return buf
	}
	return append(buf, agents.Odds{Move: m, Chance: chance})
}

// Unseen counts the cards that the seat has not seen.
func Unseen(v *claims.View) (n int) {
	for a := range claims.Animal(claims.NumAnimals) {
		n += v.Unseen(a)
	}
	return n
}

// unshown counts the cards that are not public.
func unshown(v *claims.View) int {
	n := claims.NumAnimals * claims.Copies
	for a := range claims.Animal(claims.NumAnimals) {
		n -= v.Shown(a)
	}
	return n
}

// A Record is what a seat has been seen to do in this game.
type Record struct{ Lies, Truths, Accepts, Challenges int }

// Neighbour returns the seat that is so many places clockwise from the view's.
func Neighbour(v *claims.View, places, seats int) engine.Seat {
	return engine.Seat((int(v.Seat()) + places + seats) % seats)
}

// RecordOf counts what the view has seen a seat do.
func RecordOf(v *claims.View, seat engine.Seat) (r Record) {
	for _, e := range v.Seen() {
		if e.Seat != seat {
			continue
		}
		switch e.Kind {
		case claims.WasFalse:
			r.Lies++
		case claims.WasTrue:
			r.Truths++
		case claims.Accepted:
			r.Accepts++
		case claims.Challenged:
			r.Challenges++
		}
	}
	return r
}

// DoubtOf says how much likelier a liar is to name an animal than an honest
// rival is to hold it, given the cards that only this seat has seen.
func DoubtOf(v *claims.View, claim claims.Animal) float64 {
	return float64((claims.Copies-v.Shown(claim))*Unseen(v)) / float64(v.Unseen(claim)*unshown(v))
}

// Surely returns the chance of what is certain, or impossible.
func Surely(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}
