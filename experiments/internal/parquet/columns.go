package parquet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// The names, order and types of the columns are part of the folder's format:
// cell, index and hash, then those listed here, then record and move_list
// if they are kept.

// A Column is one small value of a row. All parts of a run have the same
// columns, so that other tools can read them as one table.
type Column struct {
	Name string
	// Metric is the metric that it counts, if any. Raw says that the count is
	// yet to be scaled, or divided by another.
	Metric string
	Raw    bool
	// Flag marks a column of 0 and 1.
	Flag bool
	// Slot returns what to pass to Get for the rows of a cell, or -1 if they
	// lack the column.
	Slot func(l *results.Layout) int
	Get  func(r *results.Row, slot int) int32
	// Words, if set, gives the text that each value stands for in a cell.
	Words func(l *results.Layout) []string

	set func(r *results.Row, slot int, value int32)
}

// Columns lists the columns of a plan's rows.
func Columns(plan *runner.Plan) []Column {
	always := func(*results.Layout) int { return 0 }
	columns := []Column{{
		Name: "ending", Slot: always,
		Words: func(l *results.Layout) []string { return distinct(l.Endings) },
		Get:   func(r *results.Row, _ int) int32 { return int32(r.Ending) },
		set:   func(r *results.Row, _ int, v int32) { r.Ending = uint8(v) },
	}}
	var seats int
	var bluffs, outcomes bool
	for i := range plan.Cells {
		seats, bluffs = max(seats, plan.Cells[i].Players), bluffs || plan.Cells[i].Bluff != ""
		outcomes = outcomes || plan.Cells[i].Outcomes
	}
	bySeat := func(kinds []Column) {
		for _, kind := range kinds {
			for seat := range seats {
				c := kind
				c.Name = fmt.Sprint(kind.Name, "_", seat+1)
				c.Slot = func(l *results.Layout) int {
					if seat >= l.Players {
						return -1
					}
					return seat
				}
				columns = append(columns, c)
			}
		}
	}
	bySeat(seatColumns)
	if plan.Spec.Forfeit {
		bySeat(forfeitColumns)
	}
	if slices.ContainsFunc(plan.Cells, func(c sim.Cell) bool { return c.Faults != nil }) {
		bySeat(faultColumns)
	}
	if bluffs {
		bySeat(bluffColumns)
	}
	if outcomes {
		bySeat(outcomeColumns)
	}
	return appendMetrics(columns, plan)
}

func bit(seats engine.SeatSet, seat int) int32 { return int32(seats >> seat & 1) }

var seatColumns = []Column{{
	Name:  "agent",
	Words: func(l *results.Layout) []string { return distinct(l.Agents) },
	Get:   func(r *results.Row, seat int) int32 { return int32(r.Lineup[seat]) },
	set:   func(r *results.Row, seat int, v int32) { r.Lineup[seat] = uint8(v) },
}, {
	Name: "score",
	Get:  func(r *results.Row, seat int) int32 { return r.Scores[seat] },
	set:  func(r *results.Row, seat int, v int32) { r.Scores[seat] = v },
}, {
	Name: "won", Flag: true,
	Get: func(r *results.Row, seat int) int32 { return bit(r.Winners, seat) },
	set: func(r *results.Row, seat int, v int32) { r.Winners |= engine.SeatSet(v << seat) },
}}

var forfeitColumns = []Column{{
	Name: "forfeited", Flag: true,
	Get: func(r *results.Row, seat int) int32 { return bit(r.Forfeits, seat) },
	set: func(r *results.Row, seat int, v int32) { r.Forfeits |= engine.SeatSet(v << seat) },
}}

var faultColumns = []Column{{
	Name:  "fault",
	Words: func(l *results.Layout) []string { return distinct(append([]string{""}, l.Faults...)) },
	Get:   func(r *results.Row, seat int) int32 { return int32(r.Faults[seat]) },
	set:   func(r *results.Row, seat int, v int32) { r.Faults[seat] = uint8(v) },
}}

var bluffColumns = []Column{{
	Name: "bluff_chances",
	Get:  func(r *results.Row, seat int) int32 { return r.Bluffs[seat].Chances },
	set:  func(r *results.Row, seat int, v int32) { r.Bluffs[seat].Chances = v },
}, {
	Name: "bluffs",
	Get:  func(r *results.Row, seat int) int32 { return r.Bluffs[seat].Made },
	set:  func(r *results.Row, seat int, v int32) { r.Bluffs[seat].Made = v },
}, {
	Name: "bluffs_paid",
	Get:  func(r *results.Row, seat int) int32 { return r.Bluffs[seat].Paid },
	set:  func(r *results.Row, seat int, v int32) { r.Bluffs[seat].Paid = v },
}}

var outcomeColumns = []Column{{
	Name: "bluffs_cost",
	Get:  func(r *results.Row, seat int) int32 { return r.Outcomes[seat].BluffsCost },
	set:  func(r *results.Row, seat int, v int32) { r.Outcomes[seat].BluffsCost = v },
}, {
	Name: "honest_paid",
	Get:  func(r *results.Row, seat int) int32 { return r.Outcomes[seat].HonestPaid },
	set:  func(r *results.Row, seat int, v int32) { r.Outcomes[seat].HonestPaid = v },
}}

func appendMetrics(columns []Column, plan *runner.Plan) []Column {
	var names []string
	raw := map[string]bool{}
	for i := range plan.Cells {
		for _, m := range plan.Cells[i].Metrics {
			if _, seen := raw[m.Name]; !seen {
				names = append(names, m.Name)
			}
			raw[m.Name] = raw[m.Name] || m.Scale != 1 || m.Per != ""
		}
	}
	taken := map[string]bool{"cell": true, "index": true, "hash": true, "record": true, moveListColumn: plan.MoveLists}
	for _, c := range columns {
		taken[c.Name] = true
	}
	for _, metric := range names {
		name := metric
		if raw[metric] {
			name += "_raw"
		}
		for taken[strings.ToLower(name)] {
			name = "metric_" + name
		}
		taken[strings.ToLower(name)] = true
		columns = append(columns, Column{
			Name: name, Metric: metric, Raw: raw[metric],
			Slot: func(l *results.Layout) int { return l.Metric(metric) },
			Get:  func(r *results.Row, i int) int32 { return r.Metrics[i] },
			set:  func(r *results.Row, i int, v int32) { r.Metrics[i] = v },
		})
	}
	return columns
}

// distinct marks repeated words, so that each leads back to one value.
func distinct(words []string) []string {
	marked := slices.Clone(words)
	for i := range marked {
		for slices.Contains(marked[:i], marked[i]) {
			marked[i] += "'"
		}
	}
	return marked
}
