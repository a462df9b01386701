package balance

import (
	"slices"
	"strconv"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// newSearch starts on a plan, which may come from a file and from the first release.
func newSearch(p *runner.Plan) (*search, error) {
	g, err := grid.Of(p)
	if err != nil {
		return nil, err
	}
	b := &search{plan: p, grid: g, players: g.Find(grid.Players), together: 1, skilled: -1}
	if b.goals, err = parseGoals(&p.Cells[0].Layout, p.Spec.Options["want"]); err != nil {
		return nil, err
	}
	if b.same, err = parseSame(g, p.Spec.Options["same"]); err != nil {
		return nil, usage.At("same", "", err)
	}
	if err := b.sortCells(); err != nil {
		return nil, err
	}
	if err := b.nameTables(); err != nil {
		return nil, err
	}
	for _, c := range b.seats {
		c.startRaces()
	}
	return b, b.readBudgets()
}

func (b *search) readBudgets() (err error) {
	spec := &b.plan.Spec
	if b.budget, err = strconv.ParseInt(spec.Option(runner.Budget), 10, 64); err != nil || b.budget < 1 || b.budget > runner.MaxGames {
		return grid.ErrPlan
	}
	if b.skilled < 0 {
		return nil
	}
	if b.skilledBudget, _ = strconv.ParseInt(spec.Option("skilled-budget"), 10, 64); b.skilledBudget <= 0 {
		b.skilledBudget = b.budget / skilledPart
	}
	if b.skilledBudget >= b.budget {
		return usage.At("skilled-budget", "", usage.Errorf("--skilled-budget is part of --budget, so it must be less than %s", results.Count(b.budget)))
	}
	return nil
}

// sortCells makes a trial of each cell, and gives it its place by its role.
func (b *search) sortCells() error {
	cells, size := b.plan.Planned(), b.grid.Size()
	origin := slices.IndexFunc(cells[:size], func(c sim.Cell) bool { return c.Role != searchRole })
	if origin < 0 {
		return grid.ErrPlan
	}
	at := -1 // after the grid, each setting's other cells follow its confirmRole
	for i := range cells {
		cell := &cells[i]
		t, err := b.addTrial(i)
		if err != nil {
			return err
		}
		c := b.seatsFor(cell.Players)
		if i < size {
			s := &setting{index: i, change: b.steps(origin, i), at: []*trial{t}}
			b.settings, c.settings = append(b.settings, s), append(c.settings, s)
			if s.change == 0 && cells[origin].Role == exactRole {
				c.current = s
			}
			continue
		}
		if cell.Role == confirmRole {
			at++
		}
		if at < 0 || at >= size || len(c.settings) == 0 {
			return grid.ErrPlan
		}
		switch s, pair := b.settings[at], len(cell.Agents) == 2; {
		case cell.Role == confirmRole:
			s.confirm, t.confirms = t, true
		case cell.Role == regularRole || cell.Role == skilledRole:
			s.at = append(s.at, t)
		case cell.Role == skillRole && pair:
			s.skill = append(s.skill, t)
		case cell.Role == styleRole && pair:
			s.styles = append(s.styles, t)
		case isPattern(cell.Role):
			c.patterns = append(c.patterns, i)
		default:
			return grid.ErrPlan
		}
	}
	return nil
}

func (b *search) addTrial(cell int) (*trial, error) {
	c := &b.plan.Cells[cell]
	goals, err := b.goalsIn(c)
	if err != nil {
		return nil, err
	}
	b.trials = append(b.trials, newTrial(cell, &c.Layout, goals))
	return b.trials[len(b.trials)-1], nil
}

// goalsIn returns what a cell is tested for. The other tables have none of the
// lead table's agents, so goals for those are left out there.
func (b *search) goalsIn(c *sim.Cell) ([]goal, error) {
	switch c.Role {
	case skillRole, styleRole:
		return []goal{{Measure: c.Measures()[0], lo: 0.5 - level, hi: 0.5 + level}}, nil
	case regularRole, skilledRole:
		return slices.DeleteFunc(slices.Clone(b.goals), goal.OfAgent), nil
	}
	goals, err := parseGoals(&c.Layout, b.plan.Spec.Options["want"])
	if err != nil {
		return nil, usage.Errorf("with %d players: %w", c.Players, err)
	}
	return goals, nil
}

func (b *search) seatsFor(players int) *seatCount {
	if i := slices.IndexFunc(b.seats, func(c *seatCount) bool { return c.players == players }); i >= 0 {
		return b.seats[i]
	}
	b.seats = append(b.seats, &seatCount{search: b, players: players, remedies: map[*setting][]*setting{}})
	return b.seats[len(b.seats)-1]
}

// nameTables reads from the cells who plays, and who has a say in the pick.
func (b *search) nameTables() error {
	first := b.settings[0]
	if slices.ContainsFunc(b.settings, func(s *setting) bool { return s.confirm == nil || len(s.at) != len(first.at) }) {
		return grid.ErrPlan
	}
	b.tables = []string{casual}
	if len(b.plan.Spec.Agents) > 0 {
		b.tables[0] = "given"
	}
	for i, t := range first.at[1:] {
		cell := &b.plan.Cells[t.cell]
		b.tables = append(b.tables, cell.Agents[0])
		if cell.Role == skilledRole {
			b.skilled = i + 1
		}
		// An expert is as quick as the others, so it needs no budget of its own.
		quick := b.together > 1 && cell.Entries[0].Agent == expert && b.plan.Spec.Option("skilled-budget") == ""
		if cell.Role == regularRole || quick {
			b.together++
		}
	}
	return nil
}

// steps counts how far two settings lie apart in the grid, seats aside.
func (b *search) steps(from, to int) (steps int) {
	for a, axis := range b.grid {
		d := b.grid.At(from, a) - b.grid.At(to, a)
		if d = max(d, -d); axis.Numbers() == nil {
			d = min(d, 1)
		}
		if a != b.players {
			steps += d
		}
	}
	return steps
}

// variants returns the settings that differ from one in a rule whose values are
// words. Those are other games rather than a tuning, so each gets a closer look.
func (b *search) variants(s *setting) (others []*setting) {
	for a, axis := range b.grid {
		for v := 0; axis.Numbers() == nil && v < len(axis.Values); v++ {
			if other := b.grid.With(s.index, a, v); other != s.index {
				others = append(others, b.settings[other])
			}
		}
	}
	return others
}

// tunings lists the settings that differ from one in numbers alone, and keep its
// seat count and what --same holds.
func (b *search) tunings(s *setting) []*setting {
	all := b.settings
	for a, axis := range b.grid {
		if a == b.players || axis.Numbers() == nil || slices.Contains(b.same, a) {
			all = filter(all, func(other *setting) bool { return b.grid.At(other.index, a) == b.grid.At(s.index, a) })
		}
	}
	return all
}

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(x T) bool { return !keep(x) })
}
