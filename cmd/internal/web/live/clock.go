package live

import (
	"math"
	"time"
)

// Waits past these, in seconds, are interruptions and no part of the game.
const (
	longestFrame     = 5  // a page shows one move for so long at its slowest pace
	longestAgentMove = 30 // the server was down, or the agent had failed
)

// A clock times people's moves, and the whole game.
type clock struct {
	played   float64 // seconds, without interruptions
	lastMove time.Time
	unseen   int // the moves of agents and chance since a person's, which the next person watches first

	// The turn in hand.
	shown     time.Time // when it was first shown
	onPhone   time.Time // when it was first shown on the phone that now has the seat
	restarted bool      // the server was restarted during it
}

func (c *clock) show(now time.Time) {
	if c.shown.IsZero() {
		c.shown = now
	}
	if c.onPhone.IsZero() {
		c.onPhone = now
	}
}

func (c *clock) changePhone() { c.onPhone = time.Time{} }

// read splits the turn in hand into thinking and interruptions. Both are 0 if
// that is unknown. It believes a page that counted less thinking than it did.
func (c *clock) read(now time.Time, counted float64) (thinking, interrupted float64) {
	if c.onPhone.IsZero() || c.restarted {
		return 0, 0
	}
	if thinking = now.Sub(c.onPhone).Seconds(); counted > 0 {
		thinking = min(thinking, counted)
	}
	return max(hundredths(thinking), 0.01), hundredths(now.Sub(c.shown).Seconds() - thinking)
}

// count adds a move to the playing time, and begins the next turn.
func (c *clock) count(move entry, byPerson bool) {
	waited := max(move.Time.Sub(c.lastMove).Seconds()-move.Seconds-move.Interrupted, 0)
	next := clock{lastMove: move.Time}
	if byPerson {
		next.played = c.played + move.Seconds + min(waited, float64(longestFrame*(c.unseen+1)))
	} else {
		next.played, next.unseen = c.played+min(waited, longestAgentMove), c.unseen+1
	}
	*c = next
}

func hundredths(seconds float64) float64 { return math.Round(100*seconds) / 100 }
