package chart

import (
	"fmt"
	"math"
	"strings"

	"github.com/bluffsim/bluffsim/results"
)

var oddLabels = []string{
	`<b>"bold" & 'brash'</b>`, `$\alpha$ costs $5`, "柴犬のおしり", "two\nlines\x00\xff", "",
	"mcts:sims=100:" + strings.Repeat("key=value:", 30) + "end=1",
}

func about(mean, half float64) results.Estimate {
	return results.Estimate{Mean: mean, CI: [2]float64{mean - half, mean + half}}
}

func numbered(format string, first, n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprintf(format, first+i))
	}
	return names
}

func barsOf(labels []string, value func(i float64) results.Estimate) (bars []results.Bar) {
	for i, label := range labels {
		bars = append(bars, results.Bar{Label: label, Estimate: value(float64(i))})
	}
	return bars
}

func curvesOf(labels []string, n int, at func(curve, i float64) (float64, results.Estimate)) (curves []results.Curve) {
	for c, label := range labels {
		curve := results.Curve{Label: label}
		for i := range n {
			x, e := at(float64(c), float64(i))
			curve.Points = append(curve.Points, results.Point{X: x, Estimate: e})
		}
		curves = append(curves, curve)
	}
	return curves
}

func cellsOf(rows, columns int, cell func(i, j float64) results.HeatCell) [][]results.HeatCell {
	cells := make([][]results.HeatCell, rows)
	for i := range rows * columns {
		cells[i/columns] = append(cells[i/columns], cell(float64(i/columns), float64(i%columns)))
	}
	return cells
}

// matchCharts are like the three of a match.
func matchCharts() []results.Chart {
	share := results.Axis{Label: "share of games won", Percent: true}
	var bins []results.Bin
	for i := range 40 {
		x := float64(i)
		bins = append(bins, results.Bin{From: 9.5 + 4*x, To: 13.5 + 4*x, Share: x * x * math.Exp(-x/5) / 250})
	}
	return []results.Chart{
		{
			Name: "two-bars", X: share, Marks: []results.Mark{{Label: "fair share", From: 0.5}},
			Bars: barsOf([]string{"mcts", "greedy"}, func(i float64) results.Estimate { return about(0.7-0.4*i, 0.009) }),
		},
		{
			Name: "seats", X: share, Marks: []results.Mark{{Label: "fair share", From: 0.2}},
			Bars: barsOf(numbered("seat %d", 1, 5), func(i float64) results.Estimate { return about(0.22-0.01*i, 0.004) }),
		},
		{
			Name: "histogram", Bins: bins, Marks: []results.Mark{{Label: "median", From: 64}, {Label: "mean", From: 70}},
			X: results.Axis{Label: "moves"}, Y: results.Axis{Label: "share of games", Percent: true},
		},
	}
}

// gallery has every kind of chart, at ordinary and extreme sizes, with made-up values.
func gallery() []results.Chart {
	half, agents := 0.5, []string{"mcts", "mcts:sims=50", "ismcts", "greedy", "bluffer", "cautious"}
	rate := results.Axis{Label: "win rate", Percent: true}
	cross := func(name string, names []string) results.Chart {
		return results.Chart{
			Name: name, X: results.Axis{Label: "opponent", Names: names}, Y: results.Axis{Names: names},
			Heat: &results.Heat{Scale: rate, Mid: &half, Cells: cellsOf(len(names), len(names), func(i, j float64) results.HeatCell {
				if i == j {
					return results.HeatCell{Empty: true}
				}
				v := 0.5 + (j-i)/float64(len(names))*0.45
				return results.HeatCell{Value: v, Text: fmt.Sprintf("%.0f%%", 100*v), Strong: math.Abs(v-0.5) > 0.1}
			})},
		}
	}
	charts := append(matchCharts(), []results.Chart{
		{Name: "many-bars", X: results.Axis{Label: "Elo"}, Bars: barsOf(numbered("agent %d", 1, 64), func(i float64) results.Estimate { return about(400-13*i, 25) })},
		{
			Name: "odd-bars", Marks: []results.Mark{{Label: "goal", From: 1, To: 2}},
			Bars: barsOf(oddLabels, func(i float64) results.Estimate { return about(3-i, 0.4) }),
		},
		{
			Name: "curves", X: results.Axis{Label: "bones"}, Y: results.Axis{Label: "minutes"},
			Marks: []results.Mark{{Label: "goal", From: 13, To: 17, OnY: true}, {Label: "boxed game", From: 15}},
			Curves: curvesOf(numbered("%d players", 3, 4), 19, func(c, i float64) (float64, results.Estimate) {
				return 6 + i, about((16+5*c)*(1-math.Exp(-(i+4)/11)), 0.5)
			}),
		},
		{
			Name: "many-curves", Y: rate, Marks: []results.Mark{{Label: "at most", From: math.Inf(-1), To: 0.3, OnY: true}, {Label: "fair", From: 0.5, OnY: true}},
			Curves: curvesOf(append(numbered("rate=0.%d", 1, 6), oddLabels...), 5, func(c, i float64) (float64, results.Estimate) {
				return i / 4, about(0.2+c*0.04+c*i*0.006, 0.008)
			}),
		},
		{
			Name: "log", X: results.Axis{Label: "iterations", Log: true}, Y: results.Axis{Label: "exploitability", Log: true},
			Curves: curvesOf([]string{""}, 60, func(_, i float64) (float64, results.Estimate) {
				return math.Pow(1.2, i), results.Estimate{Mean: 2 * math.Pow(0.83, i)}
			}),
		},
		{
			Name: "dots", X: results.Axis{Label: "microseconds a move", Log: true}, Y: results.Axis{Label: "Elo"},
			Curves: curvesOf(append(agents, numbered("bluffer:rate=0.%d", 1, 8)...), 1, func(c, _ float64) (float64, results.Estimate) {
				return 0.1 + 900*math.Pow(0.1, c) + c/100, about(400*math.Pow(0.6, c)-c*8, 14)
			}),
		},
		{
			Name: "categories", X: results.Axis{Label: "raising", Names: []string{"clockwise", "free", "once round"}}, Y: rate,
			Curves: curvesOf(agents[:3], 3, func(c, i float64) (float64, results.Estimate) { return i, about(0.3+0.02*c*i, 0.01) }),
		},
		{
			Name: "grid", X: results.Axis{Label: "bones", Names: numbered("%d", 6, 19)}, Y: results.Axis{Label: "players", Names: numbered("%d", 3, 4)},
			Heat: &results.Heat{Scale: results.Axis{Label: "minutes"}, Cells: cellsOf(4, 19, func(i, j float64) results.HeatCell {
				v := 5 + (1+i/3)*j*0.8
				return results.HeatCell{Value: v, Text: fmt.Sprintf("%.1f", v), Strong: j == 12-2*i}
			})},
		},
		{
			Name: "verdicts", X: results.Axis{Names: numbered("%d", 6, 19)},
			Heat: &results.Heat{Scale: results.Axis{Names: []string{"fail", "undecided", "pass"}}, Mid: new(1.0), Cells: cellsOf(4, 19, func(i, j float64) results.HeatCell {
				return results.HeatCell{Value: max(2-math.Floor(math.Abs(j-12+2*i)/2), 0), Strong: j == 12-2*i}
			})},
		},
		cross("cross-2", agents[:2]), cross("cross-6", agents), cross("cross-odd", oddLabels), cross("cross-64", numbered("agent %d", 1, 64)),
		{Name: "one-bin", Bins: []results.Bin{{From: 2.5, To: 3.5, Share: 1}}, Y: rate},
		{Name: "flat", Curves: curvesOf([]string{"a"}, 2, func(_, _ float64) (float64, results.Estimate) { return 7, about(3, 0) })},
		{Name: "zero", X: rate, Bars: []results.Bar{{Label: "never"}}},
		{Name: "even", Heat: &results.Heat{Cells: cellsOf(2, 2, func(_, _ float64) results.HeatCell { return results.HeatCell{Value: 4} })}},
		{Name: "empty"},
	}...)
	for i := range charts {
		charts[i].Title, charts[i].Note = "A chart named "+charts[i].Name, "Corgi Butt, 2 players, 10,000 games; whiskers are 95% intervals"
	}
	return charts
}
