// Package balance finds the rules that meet a designer's goals, for each seat
// count, and says how sure that is.
//
// Each setting is a trial whose intervals stay valid however often they are
// looked at (trial.go). A search gives games to the settings that could still
// be the pick (search.go). Each seat count confirms its pick on fresh deals, and
// checks it again with skilled players (table.go). Last come the things that a
// designer would want pointed out (duels.go, pointers.go).
// docs/sweep-and-balance.md has the method.
package balance

import (
	"math"
	"slices"
	"strconv"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/internal/run"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

var method = run.Method{
	Name: "balance", Revision: 1, Rounds: true, Plan: plan, Loads: loads,
	New: func(p *run.Plan) (run.Experiment, error) { return newBalance(p) },
}

// Skilled games are slow, so by default they get one part in so many of the
// budget. The test of skill gets at most one part in so many of that.
const (
	skilledPart = 40
	skillPart   = 2
)

type balance struct {
	plan   *run.Plan
	grid   grid.Grid
	seats  int // the axis of players, or -1
	goals  []goal
	tables []*table
	trials []*trial // by cell
	// duels and bouts hold each setting's cells in skillRole and styleRole.
	duels, bouts map[int][]*trial

	budget, skilledBudget int64
	checking              bool // the casual answer is in
	news                  []string
}

// News gives the casual answer, which is ready long before the skilled check
// is, and word of what that check may cost.
func (b *balance) News() (news []string) {
	news, b.news = b.news, nil
	return news
}

func newBalance(p *run.Plan) (*balance, error) {
	g, err := grid.Of(p)
	if err != nil {
		return nil, err
	}
	b := &balance{plan: p, grid: g, seats: g.Find(grid.Players), duels: map[int][]*trial{}, bouts: map[int][]*trial{}}
	if b.goals, err = parseGoals(&p.Cells[0].Layout, p.Spec.Options["want"]); err != nil {
		return nil, err
	}
	if err := b.sortCells(); err != nil {
		return nil, err
	}
	if b.budget, err = strconv.ParseInt(p.Spec.Option("budget"), 10, 64); err != nil || b.budget < 1 || b.budget > run.MaxGames {
		return nil, grid.ErrPlan
	}
	if len(b.duels) == 0 {
		return b, nil
	}
	if b.skilledBudget, _ = strconv.ParseInt(p.Spec.Option("skilled-budget"), 10, 64); b.skilledBudget <= 0 {
		b.skilledBudget = b.budget / skilledPart
	}
	if b.skilledBudget >= b.budget {
		return nil, usage.Errorf("--skilled-budget is part of --budget, so it must be less than %s", results.Count(b.budget))
	}
	return b, nil
}

// sortCells makes a trial of each cell, and gives it its place by its role.
func (b *balance) sortCells() error {
	cells, settings := b.plan.Cells, b.grid.Size()
	origin := slices.IndexFunc(cells[:settings], func(c sim.Cell) bool { return c.Role != searchRole })
	if origin < 0 {
		return grid.ErrPlan
	}
	setting := -1 // after the grid, each setting's other cells follow its confirmRole
	for i := range cells {
		c := &cells[i]
		if c.Role == confirmRole {
			setting++
		}
		at := setting
		if i < settings {
			at = i
		} else if setting < 0 || setting >= settings {
			return grid.ErrPlan
		}
		goals, err := b.goalsIn(c)
		if err != nil {
			return err
		}
		t, table := newTrial(i, at, &c.Layout, goals), b.table(c.Players)
		b.trials = append(b.trials, t)
		switch {
		case i < settings:
			table.casual.trials = append(table.casual.trials, t)
			if table.casual.change[t] = b.steps(origin, at); table.casual.change[t] == 0 && cells[origin].Role == exactRole {
				table.current = t
			}
		case c.Role == confirmRole:
			table.confirm[b.trials[at]], t.confirms = t, true
		case c.Role == skilledRole:
			table.skilled.trials = append(table.skilled.trials, t)
			table.skilled.change[t] = b.steps(origin, at)
		case c.Role == skillRole && len(c.Agents) == 2:
			b.duels[at] = append(b.duels[at], t)
		case c.Role == styleRole && len(c.Agents) == 2:
			b.bouts[at] = append(b.bouts[at], t)
		default:
			return grid.ErrPlan
		}
	}
	for _, t := range b.tables {
		if n := len(t.casual.trials); len(t.confirm) != n || len(t.skilled.trials) != 0 && len(t.skilled.trials) != n {
			return grid.ErrPlan
		}
	}
	return nil
}

// goalsIn returns what a cell is tested for. The skilled table has none of the
// casual agents, so goals for those are left out there.
func (b *balance) goalsIn(c *sim.Cell) ([]goal, error) {
	switch c.Role {
	case skillRole, styleRole:
		return []goal{{c.Measures()[0], 0.5 - level, 0.5 + level}}, nil
	case skilledRole:
		return slices.DeleteFunc(slices.Clone(b.goals), goal.OfAgent), nil
	}
	goals, err := parseGoals(&c.Layout, b.plan.Spec.Options["want"])
	if err != nil {
		return nil, usage.Errorf("with %d players: %w", c.Players, err)
	}
	return goals, nil
}

func (b *balance) table(players int) *table {
	if i := slices.IndexFunc(b.tables, func(t *table) bool { return t.players == players }); i >= 0 {
		return b.tables[i]
	}
	t := &table{
		players: players, confirm: map[*trial]*trial{}, variants: b.variants, kind: b.kind,
		casual: search{first: firstRung, change: map[*trial]int{}}, skilled: search{first: firstRung / 2, change: map[*trial]int{}},
	}
	b.tables = append(b.tables, t)
	return t
}

// steps counts how far two settings lie apart in the grid, seats aside.
func (b *balance) steps(from, to int) (steps int) {
	for a, axis := range b.grid {
		d := b.grid.At(from, a) - b.grid.At(to, a)
		if d = max(d, -d); axis.Numbers() == nil {
			d = min(d, 1)
		}
		if a != b.seats {
			steps += d
		}
	}
	return steps
}

func (b *balance) variants(setting int) (others []int) {
	for a, axis := range b.grid {
		for v := 0; axis.Numbers() == nil && v < len(axis.Values); v++ {
			if other := b.grid.With(setting, a, v); other != setting {
				others = append(others, other)
			}
		}
	}
	return others
}

func (b *balance) kind(setting int) int {
	for a, axis := range b.grid {
		if axis.Numbers() != nil {
			setting = b.grid.With(setting, a, 0)
		}
	}
	return setting
}

func (b *balance) look(tallies []*results.Tally) {
	for i, t := range b.trials {
		t.tally = tallies[i]
		t.look()
	}
}

func (b *balance) Next(tallies []*results.Tally) []run.Range {
	b.look(tallies)
	if !b.checking {
		casual := func(t *table) int64 { return b.spentBy(t, searchRole, currentRole, exactRole, confirmRole, styleRole) }
		if steps := b.share(b.budget-b.skilledBudget, casual, b.planCasual); len(steps) > 0 {
			for _, t := range b.tables {
				t.casual.rounds++
			}
			return take(steps)
		}
		b.checking = true
		if b.skilledBudget > 0 {
			b.news = []string{"Before the skilled check: " + b.headline(), b.skilledCost()}
		}
	}
	duels := func(t *table) int64 { return b.spentBy(t, skillRole) }
	if steps := b.share(b.skilledBudget/skillPart, duels, b.planDuels); len(steps) > 0 && b.spentOn(skilledRole) == 0 {
		return take(steps)
	}
	skilled := func(t *table) int64 { return spent(t.skilled.trials) }
	steps := b.share(b.skilledBudget-b.spentOn(skillRole), skilled, (*table).planSkilled)
	for _, t := range b.tables {
		t.skilled.rounds++
	}
	return take(steps)
}

func (b *balance) planCasual(t *table, r *round) {
	if t.planCasual(r); len(r.steps) == 0 {
		b.planBouts(t, r)
	}
}

// share plans a round. The seat counts that want more games get equal parts of
// what the others have left of a budget.
func (b *balance) share(budget int64, spent func(*table) int64, plan func(*table, *round)) (steps []step) {
	var open []*table
	left := budget
	for _, t := range b.tables {
		left -= spent(t)
		wishes := round{left: math.MaxInt64 / 4}
		if plan(t, &wishes); len(wishes.steps) > 0 {
			open = append(open, t)
		} else {
			budget -= spent(t)
		}
	}
	for _, t := range open {
		r := round{left: max(min(budget/int64(len(open))-spent(t), left), 0)}
		left -= r.left
		plan(t, &r)
		left += r.left
		steps = append(steps, r.steps...)
	}
	return steps
}

// spentBy counts the games asked for in some roles at one table, or at all if it is nil.
func (b *balance) spentBy(t *table, roles ...string) (games int64) {
	for i, trial := range b.trials {
		if c := &b.plan.Cells[i]; (t == nil || c.Players == t.players) && slices.Contains(roles, c.Role) {
			games += trial.games
		}
	}
	return games
}

func (b *balance) spentOn(role string) int64 { return b.spentBy(nil, role) }
