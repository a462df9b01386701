package sweep

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/results"
)

// A course is one measure, followed through the cells.
type course struct {
	*sweep
	cells []Cell
	m     results.Measure
	topic topic
	// Each of these lists cells, and lies within the one before.
	measured  []int // it has a figure
	compared  []int // so has its base, whose games are other ones
	apart     []int // the interval of the difference leaves out 0
	differing []int // and does so after allowing for all comparisons

	baseless []int // it has a figure, but its base has none, despite games
}

func (s *sweep) follow(cells []Cell, m results.Measure) *course {
	c := &course{sweep: s, cells: cells, m: m, topic: topicOf(&s.plan.Cells[0].Layout, m)}
	for i, cell := range cells {
		if _, ok := cell.means[m.Name]; !ok {
			continue
		}
		c.measured = append(c.measured, i)
		d, ok := cell.Differences[m.Name]
		if base := s.base(i); !ok && base != i && cells[base].Games > 0 {
			c.baseless = append(c.baseless, i)
		}
		if ok && !cell.SameGames {
			c.compared = append(c.compared, i)
			if d.Sign() != 0 {
				c.apart = append(c.apart, i)
			}
			if d.Real {
				c.differing = append(c.differing, i)
			}
		}
	}
	return c
}

func (c *course) mean(cell int) results.Estimate { return c.cells[cell].means[c.m.Name] }

// sentence says how the measure moves, or is empty if nothing was compared. Unless
// named is set it leaves out the settings, which an earlier sentence has given.
func (c *course) sentence(named bool) string {
	if len(c.measured) == 0 {
		return fmt.Sprintf("The base has no figure for %s, and nor has any other setting: with these players, what it counts never came up.", c.m.Name)
	}
	sentence := c.comparison(named)
	if len(c.baseless) > 0 {
		sentence = strings.TrimSpace(fmt.Sprintf("%s The base %s has no figure for %s, since what it counts never came up there, so %s cannot be compared with it.",
			sentence, c.grid.Name(c.base(c.baseless[0]), -1), c.m.Name, results.Plural(int64(len(c.baseless)), "setting")))
		if len(c.compared) == 0 {
			sentence += fmt.Sprintf(" Elsewhere it %s.", c.span())
		}
	}
	return sentence
}

func (c *course) comparison(named bool) string {
	widest := func(cells []int) int {
		_, cell := extremes(cells, func(i int) float64 { return math.Abs(c.cells[i].Differences[c.m.Name].Mean) })
		return cell
	}
	switch {
	case len(c.compared) == 0:
		return ""
	case len(c.differing) == 0 && len(c.apart) > 0:
		return fmt.Sprintf("%s may change: it %s. That interval leaves out 0, but so will a few of a sweep's many by luck; more games would tell.",
			c.topic.subject(c.m), c.change(widest(c.apart), named))
	case len(c.differing) == 0 && len(c.compared) == 1:
		return fmt.Sprintf("%s %s, which could be chance.", c.topic.subject(c.m), c.change(c.compared[0], named))
	case len(c.differing) == 0:
		return fmt.Sprintf("%s changes by no more than chance could give. At most it %s.", c.topic.subject(c.m), c.change(widest(c.compared), true))
	case len(c.differing) == 1:
		return fmt.Sprintf("%s %s.", c.topic.subject(c.m), c.change(c.differing[0], named))
	case len(c.pinned) < len(c.grid): // with many bases, the means say little of the change
		return fmt.Sprintf("%s clearly changes in %d of %d comparisons. At most it %s.",
			c.topic.subject(c.m), len(c.differing), len(c.compared), c.change(widest(c.differing), true))
	}
	return fmt.Sprintf("%s %s.", c.topic.subject(c.m), c.span())
}

func (c *course) value(cell int, named bool) string {
	mean := meanWords(c.cells, c.m)(cell)
	if named {
		return mean + " at " + c.grid.Name(cell, -1)
	}
	return mean
}

// change sets a cell against its base.
func (c *course) change(cell int, named bool) string {
	d, verb := c.cells[cell].Differences[c.m.Name].Estimate, "rises"
	if d.Mean < 0 {
		d, verb = d.Negated(), "falls"
	} else if d.Mean == 0 {
		verb = "goes"
	}
	by, interval := d.Number()
	if c.m.Share {
		by, interval = d.Points()
		by += " points"
	}
	return fmt.Sprintf("%s from %s to %s (by %s, 95%% interval %s)", verb, c.value(c.base(cell), named), c.value(cell, named), by, interval)
}

// span gives the least and the greatest mean, in the order of the grid.
func (c *course) span() string {
	if len(c.measured) == 1 {
		return "is " + c.value(c.measured[0], true)
	}
	low, high := extremes(c.measured, func(i int) float64 { return c.mean(i).Mean })
	return fmt.Sprintf("ranges from %s to %s", c.value(min(low, high), true), c.value(max(low, high), true))
}

// extremes returns the cells with the least and the greatest value.
func extremes(cells []int, value func(cell int) float64) (low, high int) {
	byValue := func(a, b int) int { return cmp.Compare(value(a), value(b)) }
	return slices.MinFunc(cells, byValue), slices.MaxFunc(cells, byValue)
}
