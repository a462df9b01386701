package heuristic

import (
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// RoundsLeft returns how many rounds may follow this one under a round limit.
func RoundsLeft(b *corgi.Board) (rounds int, limited bool) {
	limit := int(b.Rules().RoundLimit)
	return limit - b.Round(), limit > 0
}

// Shortcut returns by how many bones a round limit brings the finish nearer
// than the target. A player adds it to every score, and so races for the bones
// that should be enough to lead at the limit: one more than the leader can
// expect by then, if every other round is a success for some seat.
func Shortcut(b *corgi.Board) int {
	left, limited := RoundsLeft(b)
	if !limited {
		return 0
	}
	rules, most := b.Rules(), 0
	for seat := range engine.Seat(rules.Players) {
		if b.Live().Has(seat) {
			most = max(most, b.Score(seat))
		}
	}
	expected := left * rules.Reward(UsualBet(rules)) / b.Live().Len()
	return max(int(rules.Target)-(most+expected+1), 0)
}

// Leads reports whether no live seat but one has more bones than a seat.
func Leads(b *corgi.Board, seat, apartFrom engine.Seat) bool {
	for other := range engine.Seat(b.Rules().Players) {
		if other != apartFrom && b.Live().Has(other) && b.Score(other) > b.Score(seat) {
			return false
		}
	}
	return true
}
