package results

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
)

// Reasons counts an agent's forfeits by their reason, such as "timed out".
type Reasons map[string]int64

// Plus returns the sum of two counts, and changes neither.
func (r Reasons) Plus(more Reasons) Reasons {
	if len(more) == 0 {
		return r
	}
	sum := maps.Clone(more)
	for reason, n := range r {
		sum[reason] += n
	}
	return sum
}

// Warning tells of an agent's forfeits. There are no reasons in a run of the
// first release, whose games ended at the fault.
func (r Reasons) Warning(agent string, forfeits int64) string {
	if len(r) == 0 {
		return fmt.Sprintf("%s forfeited %s. A forfeit counts as a loss, and cuts the game's length and scores short.", agent, Plural(forfeits, "game"))
	}
	var counts []string
	for _, reason := range slices.Sorted(maps.Keys(r)) {
		counts = append(counts, reason+": "+Count(r[reason]))
	}
	return fmt.Sprintf("%s forfeited %s (%s). A stand-in that plays at random and cannot win finished each, which sways the scores and other figures too. "+
		"Without forfeits, the first fault is told in full.", agent, Plural(forfeits, "game"), strings.Join(counts, ", "))
}

// Forfeits counts the games that an agent forfeited.
func (t *Tally) Forfeits(agent int) int64 { return t.forfeits[agent] }

// Reasons counts them by their reason. It is nil if there are none.
func (t *Tally) Reasons(agent int) Reasons { return maps.Clone(t.reasons[agent]) }

// addForfeits counts a game once for each agent that failed in it, with the
// reason of its first such seat.
func (t *Tally) addForfeits(row *Row) {
	var counted [engine.MaxSeats]bool
	for i := range row.Forfeits.Len() {
		seat := row.Forfeits.At(i)
		agent := int(row.Lineup[seat])
		if counted[agent] {
			continue
		}
		counted[agent] = true
		t.forfeits[agent]++
		if reason := t.Layout.Fault(row, seat); reason != "" {
			t.reasons[agent] = t.reasons[agent].Plus(Reasons{reason: 1})
		}
	}
}

// Fault returns why a seat forfeited a game, or "" if it did not or no reason was kept.
func (l *Layout) Fault(row *Row, seat engine.Seat) string {
	if i := int(row.Faults[seat]); i > 0 && i <= len(l.Faults) {
		return l.Faults[i-1]
	}
	return ""
}

// FaultsBySeat is Fault for every seat, or nil if there is nothing to tell.
func (l *Layout) FaultsBySeat(row *Row) (reasons []string) {
	if row.Faults == [engine.MaxSeats]uint8{} {
		return nil
	}
	for seat := range engine.Seat(l.Players) {
		reasons = append(reasons, l.Fault(row, seat))
	}
	return reasons
}
