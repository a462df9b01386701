package metagame

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/results"
)

func (m *metagame) heatMap(t table, played string) results.Chart {
	fair := 1 / float64(m.players)
	c := results.Chart{
		Name: "invasions", Title: "Who can invade whom",
		Note: fmt.Sprintf("%s A fair share is %s. Bold squares are surely above it, and ? marks those that could be on either side.", played, percent(fair)),
		X:    results.Axis{Label: "at a table of"}, Y: results.Axis{Label: "one seat of"},
		Heat: &results.Heat{Scale: results.Axis{Label: "win rate", Percent: true}, Mid: &fair},
	}
	if m.byScore {
		c.Note = played + " Bold squares are surely above 0, and ? marks those that could be on either side."
		c.Heat = &results.Heat{Scale: results.Axis{Label: "lead in score"}, Mid: new(0.0)}
	}
	for agent, row := range t {
		c.Y.Names = append(c.Y.Names, m.pool[agent].Label)
		var cells []results.HeatCell
		for _, i := range row {
			cell := results.HeatCell{Value: i.payoff().Mean, Empty: i.Games == 0, Strong: i.Verdict == Invades}
			if !cell.Empty {
				cell.Text, _ = m.plan.Cells[0].PayoffWords(i.payoff())
			}
			if !cell.Empty && i.Verdict == Open {
				cell.Text += " ?"
			}
			cells = append(cells, cell)
		}
		c.Heat.Cells = append(c.Heat.Cells, cells)
	}
	c.X.Names = c.Y.Names
	return c
}

func (m *metagame) graph(t table, ranks []Rank, played string) results.Chart {
	g, cycles := new(results.Graph), t.cycles()
	for a, entry := range m.pool {
		node := results.Node{Label: entry.Label, Strong: len(t.against(a, Repelled)) == len(t)-1}
		if ranks != nil {
			node.Size = ranks[a].Mass
		}
		g.Nodes = append(g.Nodes, node)
		for b, i := range t[a] {
			onCycle := slices.ContainsFunc(cycles, func(cycle []int) bool {
				at := slices.Index(cycle, a)
				return at >= 0 && cycle[(at+1)%len(cycle)] == b
			})
			if i.Verdict == Invades {
				g.Arrows = append(g.Arrows, results.Arrow{From: a, To: b, Strong: onCycle})
			}
		}
	}
	return results.Chart{
		Name: "who-beats-whom", Title: "Who beats whom", Graph: g,
		Note: played + " An arrow points from an agent to one that it surely invades, and heavy red ones form cycles. " +
			"A larger circle has a higher alpha-rank, and a dark one is stable.",
	}
}

func (r *Result) rankChart(played string) results.Chart {
	c := results.Chart{
		Name: "alpha-rank", Title: "Alpha-rank", Detail: true, X: results.Axis{Label: "share of the time", Percent: true},
		Note: fmt.Sprintf("%s Population %d, intensity %v. Error bars are 95%% intervals.", played, r.Population, r.Alpha),
	}
	for _, rank := range r.AlphaRank {
		c.Bars = append(c.Bars, results.Bar{Label: rank.Name, Estimate: rank.estimate()})
	}
	return c
}
