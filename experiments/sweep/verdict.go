package sweep

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/results"
)

// verdict says how far each shown measure moves, and whether that is real.
func (s *sweep) verdict(cells []Cell) []string {
	var moved, still []string
	for _, j := range s.shown {
		if j == 0 && s.onlyRivalsDiffer() {
			continue // rivalVerdict has said it
		}
		if sentence, isReal := s.follow(cells, s.measures[j]).sentence(); isReal {
			moved = append(moved, sentence)
		} else if sentence != "" {
			still = append(still, sentence)
		}
	}
	all := slices.Concat(s.rivalVerdict(cells), moved, still, s.sameGames(cells))
	if len(all) == 0 {
		return []string{"There is no second cell with games to compare with the base."}
	}
	return all
}

// A course is one measure, followed through the cells.
type course struct {
	*sweep
	cells []Cell
	m     results.Measure
	// Each of these lists cells, and lies within the one before.
	measured  []int // it has a figure
	compared  []int // so has its base, whose games are other ones
	apart     []int // the interval of the difference leaves out 0
	differing []int // and does so after allowing for all comparisons
	baseless  []int // it has a figure, but its base has none, despite games
}

func (s *sweep) follow(cells []Cell, m results.Measure) *course {
	c := &course{sweep: s, cells: cells, m: m}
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
			if apart(d.Estimate) {
				c.apart = append(c.apart, i)
			}
			if d.Real {
				c.differing = append(c.differing, i)
			}
		}
	}
	return c
}

func (c *course) sentence() (sentence string, isReal bool) {
	name := c.m.Name
	if len(c.measured) == 0 {
		return fmt.Sprintf("The base has no figure for %s, and nor has any other cell: with these players, what it counts never came up.", name), false
	}
	sentence, isReal = c.comparison()
	if len(c.baseless) > 0 {
		sentence = strings.TrimSpace(fmt.Sprintf("%s The base %s has no figure for %s, since what it counts never came up there, so %s cannot be compared; choose another --base.",
			sentence, c.grid.Name(c.base(c.baseless[0]), -1), name, results.Plural(int64(len(c.baseless)), "cell")))
		if len(c.compared) == 0 {
			sentence += fmt.Sprintf(" Elsewhere it %s.", c.span())
		}
	}
	return sentence, isReal
}

func (c *course) comparison() (sentence string, isReal bool) {
	name := c.m.Name
	difference := func(i int) float64 { return c.cells[i].Differences[name].Mean }
	size := func(i int) float64 { return math.Abs(difference(i)) }
	inCells := fmt.Sprintf("differs from the base by more than chance in %d of %d cells", len(c.differing), len(c.compared))
	switch {
	case len(c.compared) == 0:
		return "", false
	case len(c.differing) == 0 && len(c.apart) > 0:
		_, widest := extremes(c.apart, size)
		return fmt.Sprintf("%s may differ from the base: it changes by %s. That interval leaves out 0, but so will a few of a sweep's many by luck; more games would tell.",
			name, c.change(widest)), false
	case len(c.differing) == 0 && len(c.compared) == 1:
		return fmt.Sprintf("%s changes by %s, which could be chance, given how much a sweep compares.", name, c.change(c.compared[0])), false
	case len(c.differing) == 0:
		_, widest := extremes(c.compared, size)
		return fmt.Sprintf("%s differs from the base by no more than chance could give; the largest change is %s.", name, c.change(widest)), false
	case len(c.compared) == 1:
		return fmt.Sprintf("%s changes by %s, which is too much for chance.", name, c.change(c.compared[0])), true
	case len(c.pinned) < len(c.grid): // with many bases, the means say little of the change
		low, high := extremes(c.compared, difference)
		return fmt.Sprintf("%s %s. The change runs from %s to %s.", name, inCells, c.change(low), c.change(high)), true
	}
	return fmt.Sprintf("%s %s, and %s.", name, c.span(), inCells), true
}

func (c *course) change(cell int) string {
	mean, ci := c.cells[cell].Differences[c.m.Name].words(c.m)
	if mean = strings.TrimSuffix(mean, "*"); c.m.Share {
		mean += " points"
	}
	return fmt.Sprintf("%s (%s) at %s", mean, ci, c.grid.Name(cell, -1))
}

// span gives the least and the greatest mean.
func (c *course) span() string {
	value := func(cell int) string {
		mean, _ := c.m.Words(c.cells[cell].means[c.m.Name])
		return mean + " at " + c.grid.Name(cell, -1)
	}
	if len(c.measured) == 1 {
		return "is " + value(c.measured[0])
	}
	low, high := extremes(c.measured, func(i int) float64 { return c.cells[i].means[c.m.Name].Mean })
	return fmt.Sprintf("runs from %s to %s", value(low), value(high))
}

// extremes returns the cells with the least and the greatest value.
func extremes(cells []int, value func(cell int) float64) (low, high int) {
	byValue := func(a, b int) int { return cmp.Compare(value(a), value(b)) }
	return slices.MinFunc(cells, byValue), slices.MaxFunc(cells, byValue)
}

// sameGames tells of the cells whose change never came into play.
func (s *sweep) sameGames(cells []Cell) []string {
	var names []string
	changesAgent := false
	for i, c := range cells {
		if c.SameGames {
			names = append(names, s.grid.Name(i, -1))
			changesAgent = changesAgent || !reflect.DeepEqual(s.plan.Cells[i].Entries, s.plan.Cells[s.base(i)].Entries)
		}
	}
	const most = 4
	if len(names) == 0 {
		return nil
	} else if len(names) > most {
		names = append(names[:most-1], fmt.Sprint(len(names)-most+1, " more cells"))
	}
	why := "These players never used the rule, so this says nothing of players who would."
	if changesAgent {
		why = "What was varied never changed a move."
	}
	return []string{fmt.Sprintf("At %s every game is the same as at the base, move for move. %s", results.List(names), why)}
}
