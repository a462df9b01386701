package balance

import (
	"math"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/results"
)

// charts draws the verdicts, and each goal's measure against its bounds.
func (b *search) charts() (charts []results.Chart) {
	if len(b.grid) == 0 {
		return nil
	}
	l := &b.plan.Cells[0].Layout
	note := l.Title + " among " + b.who(0)
	keep := func(c results.Chart, ok bool) {
		if ok {
			c.Detail = len(charts) >= 2
			charts = append(charts, c)
		}
	}
	keep(b.grid.Heat(
		results.Chart{Name: "verdicts", Title: "Which settings meet the goals", Note: note + "; the pick stands out, and ? is undecided"},
		results.Heat{Scale: results.Axis{Label: "verdict", Names: []string{"fail", "undecided", "pass"}}, Mid: new(1.0)},
		func(i int) results.HeatCell {
			s := b.settings[i]
			cell := map[Verdict]results.HeatCell{Fail: {}, Undecided: {Value: 1, Text: "?"}, Pass: {Value: 2, Text: "ok"}}[s.verdict()]
			if s == s.seats.pick {
				cell.Text, cell.Strong = "pick", true
			} else if s.flawed() {
				cell.Text = string(s.faults[0].Severity)
			}
			return cell
		}))
	for j, g := range b.goals {
		if g.Name == results.SeatGap || g.Name == results.SeatScoreGap {
			continue // in the few games that most settings get, it is all noise
		}
		label := g.label()
		if g.Assumed {
			label += " (assumed)"
		}
		c := results.Chart{
			Name: grid.FileName(l, g.Measure), Title: b.grid.Title(g.Measure),
			Note: note + "; wide bands had few games, and may be cut off",
			Y:    results.Axis{Label: label, Percent: g.Share}, Marks: []results.Mark{g.mark()},
		}
		top := b.ceiling(j)
		curves, ok := b.grid.Curves(c, grid.Series{At: func(i int) (results.Estimate, bool) {
			e := b.settings[i].evidence(0).seen[j]
			if e == nil {
				return results.Estimate{}, false
			}
			return results.Estimate{Mean: e.Mean, CI: [2]float64{e.CI[0], min(e.CI[1], top)}}, true
		}})
		keep(curves, ok)
	}
	return charts
}

// ceiling is how high the chart of a goal goes. Few games leave an interval so wide
// that it would squeeze the chart flat.
func (b *search) ceiling(j int) (top float64) {
	g := b.goals[j]
	for _, bound := range []float64{g.lo, g.hi} {
		if !math.IsInf(bound, 0) {
			top = max(top, bound)
		}
	}
	for _, s := range b.settings {
		if e := s.evidence(0).seen[j]; e != nil {
			top = max(top, math.Abs(e.Mean))
		}
	}
	return results.Round(1.25 * top)
}

func (g goal) mark() results.Mark {
	switch {
	case math.IsInf(g.lo, -1):
		return results.Mark{Label: "at most", From: g.hi, To: g.hi, OnY: true}
	case math.IsInf(g.hi, 1):
		return results.Mark{Label: "at least", From: g.lo, To: g.lo, OnY: true}
	}
	return results.Mark{Label: "goal", From: g.lo, To: g.hi, OnY: true}
}
