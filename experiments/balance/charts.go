package balance

import (
	"fmt"
	"math"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/results"
)

// charts draws the verdicts, and each goal's measure against its bounds.
func (b *search) charts() (charts []results.Chart) {
	if len(b.grid) == 0 {
		return b.bars()
	}
	l := &b.plan.Cells[0].Layout
	note := l.Title + " at the " + b.tables[0] + " table"
	picked := map[*setting]bool{}
	for _, c := range b.seats {
		picked[c.pick()] = true
	}
	keep := func(c results.Chart, ok bool) {
		if ok {
			charts = append(charts, c)
		}
	}
	keep(b.grid.Heat(
		results.Chart{Name: "verdicts", Title: "Which settings meet the goals", Note: note + "; the pick stands out, and ? is undecided"},
		results.Heat{Scale: results.Axis{Label: "verdict", Names: []string{"fail", "undecided", "pass"}}, Mid: new(1.0)},
		func(i int) results.HeatCell {
			s := b.settings[i]
			cell := map[Verdict]results.HeatCell{Fail: {}, Undecided: {Value: 1, Text: "?"}, Pass: {Value: 2, Text: "ok"}}[s.verdict()]
			if picked[s] {
				cell.Text, cell.Strong = "pick", true
			}
			return cell
		}))
	for j, g := range b.goals {
		if g.Name == results.SeatGap {
			continue // in the few games that most settings get, it is all noise
		}
		c := results.Chart{
			Name: grid.FileName(l, g.Measure), Title: b.grid.Title(g.Measure),
			Note: note + "; bands are wide where few games were needed",
			Y:    results.Axis{Label: grid.Label(g.Measure), Percent: g.Share}, Marks: []results.Mark{g.mark(true)},
		}
		curves, ok := b.grid.Curves(c, grid.Series{At: func(i int) (results.Estimate, bool) {
			e := b.trials[i].seen[j]
			if e == nil {
				return results.Estimate{}, false
			}
			return clipped(*e), true
		}})
		if keep(curves, ok); ok {
			continue
		}
		keep(b.grid.Heat(results.Chart{Name: c.Name, Title: c.Title, Note: note + "; those that meet the goal stand out"}, results.Heat{Scale: c.Y},
			func(i int) results.HeatCell {
				e := b.trials[i].seen[j]
				if e == nil {
					return results.HeatCell{Empty: true}
				}
				text, _ := g.Words(*e)
				return results.HeatCell{Value: e.Mean, Text: text, Strong: b.trials[i].judge(j) == Pass}
			}))
	}
	return append(charts, b.bars()...)
}

// bars draws each goal for the answers, at each table.
func (b *search) bars() (charts []results.Chart) {
	l := &b.plan.Cells[0].Layout
	for _, g := range b.goals {
		c := results.Chart{
			Name: grid.FileName(l, g.Measure) + "-answers", Title: grid.Heading(g.Measure) + " of each answer, against the goal",
			Note: l.Title + "; whiskers hold with 95% confidence",
			X:    results.Axis{Label: grid.Label(g.Measure), Percent: g.Share}, Marks: []results.Mark{g.mark(false)},
		}
		for _, seats := range b.seats {
			for _, l := range seats.lines() {
				if e := b.cell(l.trial).Goals[g.Name].Estimate; e != nil {
					c.Bars = append(c.Bars, results.Bar{Label: fmt.Sprintf("%d players, %s (%s), %s", seats.players, l.rules, l.as, l.table), Estimate: clipped(*e)})
				}
			}
		}
		if len(c.Bars) > 0 {
			charts = append(charts, c)
		}
	}
	return charts
}

// clipped keeps a bound that few games leave far out from squeezing a chart flat.
func clipped(e results.Estimate) results.Estimate {
	e.CI[1] = min(e.CI[1], e.Mean+max(4*math.Abs(e.Mean), 1))
	return e
}

func (g goal) mark(onY bool) results.Mark {
	switch {
	case math.IsInf(g.lo, -1):
		return results.Mark{Label: "at most", From: g.hi, To: g.hi, OnY: onY}
	case math.IsInf(g.hi, 1):
		return results.Mark{Label: "at least", From: g.lo, To: g.lo, OnY: onY}
	}
	return results.Mark{Label: "goal", From: g.lo, To: g.hi, OnY: onY}
}
