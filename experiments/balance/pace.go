package balance

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/bluffsim/bluffsim/results"
)

// paces are the factors on every move's time that an answer is tried under.
var paces = []float64{0.75, 1.25}

// timed reports whether a goal is counted in minutes, assumed or calibrated.
func (g goal) timed() bool { return g.Assumed || len(g.ScaleCI) == 2 }

// paceMiss says how far a setting would miss the goals at the lead table, and how
// far off centre it would be, if all took so many times as long. The pace changes
// no move, so the games are the same. Goals on time go by their means.
func paceMiss(s *setting, factor float64) (miss, off float64) {
	t := s.lead()
	for i, g := range t.goals {
		switch e := t.seen[i]; {
		case e == nil:
			miss += unmeasuredMiss
		case g.timed():
			mean := float64(e.Mean * factor)
			miss, off = miss+g.outside(mean), max(off, g.offCentre(mean))
		case t.judge(i) == Fail:
			miss += 1 + g.outside(e.Mean)
		}
	}
	return miss, off + float64(stepCost*float64(s.change))
}

// atPace orders the answer's tunings under another pace, the best first. There are
// none if no goal is on time.
func (c *seatCount) atPace(factor float64) []*setting {
	answer := c.answer()
	if answer == nil || !slices.ContainsFunc(c.search.goals, goal.timed) {
		return nil
	}
	return slices.SortedStableFunc(slices.Values(c.search.tunings(answer)), func(x, y *setting) int {
		missX, offX := paceMiss(x, factor)
		missY, offY := paceMiss(y, factor)
		return cmp.Or(cmp.Compare(missX, missY), cmp.Compare(offX, offY))
	})
}

func (c *seatCount) planPace(r *round) {
	for _, factor := range paces {
		for i, s := range c.atPace(factor) {
			if i < 3 && s.lead().rung >= 0 {
				r.climb(s.lead(), s.lead().rungFor(firmGames/8), nil)
			}
		}
	}
}

func (c *seatCount) paces() (all []Pace) {
	for _, factor := range paces {
		if s := first(c.atPace(factor)); s != nil {
			miss, _ := paceMiss(s, factor)
			all = append(all, Pace{factor, c.search.plan.Cells[s.index].Setting, miss == 0})
		}
	}
	return all
}

func (b *search) paceTable() results.Table {
	table := results.Table{
		Title:   "If the pace is a quarter off (" + b.tables[0] + " table)",
		Columns: []string{"seats", "moves 25% shorter", "as above", "moves 25% longer"},
	}
	for _, c := range b.seats {
		row := []string{strconv.Itoa(c.players)}
		for _, factor := range paces {
			s := first(c.atPace(factor))
			if s == nil {
				break
			}
			if miss, _ := paceMiss(s, factor); miss > 0 {
				row = append(row, "none (nearest "+b.rules(s)+")")
			} else {
				row = append(row, b.rules(s))
			}
		}
		if len(row) > 1 {
			now := "none"
			if pick := c.pick(); pick != nil {
				now = b.rules(pick)
			}
			table.Rows = append(table.Rows, slices.Insert(row, 2, now))
		}
	}
	return table
}
