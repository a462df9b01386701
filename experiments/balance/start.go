package balance

import (
	"cmp"
	"slices"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A skilled agent may be slow, so by default it gets one part in so many of the budget.
const skilledPart = 40

// newSearch starts on a plan, which may come from a file and from any release.
// This is the only place that reads a cell's role.
func newSearch(p *runner.Plan) (*search, error) {
	config, err := runner.ConfigOf[Config](p)
	if err != nil {
		return nil, err
	}
	g, err := grid.Of(config.Vary, p.Cells)
	if err != nil {
		return nil, err
	}
	b := &search{config: config, plan: p, grid: g, choosing: 1, skilled: -1}
	b.unfit = slices.ContainsFunc(p.Planned(), func(c sim.Cell) bool { return len(c.Unfit) > 0 })
	if b.goals, err = parseGoals(&p.Cells[0].Layout, config.Want); err != nil {
		return nil, err
	}
	if b.same, err = parseSame(g, config.Same); err != nil {
		return nil, usage.At("same", "", err)
	}
	for _, read := range []func() error{b.readSettings, b.readOtherCells, b.readLineups, b.readBudgets} {
		if err := read(); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// readSettings makes a setting of each of the grid's cells.
func (b *search) readSettings() error {
	cells := b.plan.Cells[:b.grid.Size()]
	current := slices.IndexFunc(cells, func(c sim.Cell) bool { return role(c.Role) != searchRole })
	if current < 0 {
		return grid.ErrPlan
	}
	for i := range cells {
		players := cells[i].Players
		goals, err := parseGoals(&cells[i].Layout, b.config.Want)
		if err != nil {
			return usage.Errorf("with %d players: %w", players, err)
		}
		c := b.seatCount(players)
		if c == nil {
			c = &seatCount{search: b, players: players, tweaks: map[*setting][]*setting{}}
			b.seats = append(b.seats, c)
		}
		s := &setting{seats: c, index: i, steps: b.stepsBetween(current, i), at: []*trial{c.newTrial(i, searchRole, goals)}}
		b.settings, c.settings = append(b.settings, s), append(c.settings, s)
		if s.steps == 0 && role(cells[current].Role) == asIsRole {
			c.current = s
		}
	}
	return nil
}

// readOtherCells gives each further cell to the setting that has its values.
func (b *search) readOtherCells() error {
	byValues := map[string]*setting{}
	for _, s := range b.settings {
		byValues[results.Setting(s.values())] = s
	}
	for i := len(b.settings); i < len(b.plan.Planned()); i++ {
		cell := &b.plan.Cells[i]
		c, s, r := b.seatCount(cell.Players), byValues[results.Setting(cell.Setting)], role(cell.Role)
		switch pair := len(cell.Agents) == 2; {
		case c != nil && (r == houseRole || r == beyondRole || r == limitRole):
			c.changes = append(c.changes, change{cell, r})
		case s == nil || s.seats != c:
			return grid.ErrPlan
		case r == confirmRole:
			s.confirm = c.newTrial(i, r, s.at[0].goals)
			s.confirm.confirms = true
		case r == regularRole || r == skilledRole: // they have none of the main lineup's agents
			s.at = append(s.at, c.newTrial(i, r, slices.DeleteFunc(slices.Clone(b.goals), goal.OfAgent)))
		case r == duelRole && pair:
			s.duels = append(s.duels, c.newTrial(i, r, []goal{levelGoal}))
			s.duels[len(s.duels)-1].account = duelling
		case r == styleRole && pair:
			s.styles = append(s.styles, c.newTrial(i, r, nil))
		default:
			return grid.ErrPlan
		}
	}
	return nil
}

// readLineups finds out who plays, and who has a say in the pick.
func (b *search) readLineups() error {
	trials := b.settings[0].at
	if slices.ContainsFunc(b.settings, func(s *setting) bool { return s.confirm == nil || len(s.at) != len(trials) }) {
		return grid.ErrPlan
	}
	b.lineups = []string{casual}
	if len(b.config.Agents) > 0 {
		b.lineups[0] = "given"
	}
	for i, t := range trials[1:] {
		b.lineups = append(b.lineups, t.cell.Agents[0])
		if t.role == skilledRole {
			b.skilled = i + 1
		}
		// An expert is as quick as the others, so it needs no budget of its own.
		quick := b.choosing > 1 && t.cell.Entries[0].Agent == expert && b.config.SkilledBudget == 0
		if t.role == regularRole || quick {
			b.choosing++
		}
	}
	for _, s := range b.settings {
		for _, t := range s.at[b.choosing:] {
			t.account = checking
		}
	}
	return nil
}

func (b *search) readBudgets() error {
	if b.budget = b.config.Budget; b.budget == 0 {
		return grid.ErrPlan
	}
	if b.skilled < 0 {
		return nil
	}
	if b.skilledBudget = cmp.Or(b.config.SkilledBudget, b.budget/skilledPart); b.skilledBudget >= b.budget {
		return usage.Errorf("{skilled-budget} is part of {budget}, so it must be less than %s", results.Count(b.budget))
	}
	return nil
}

// seatCount returns nil if the grid lacks that number of players.
func (b *search) seatCount(players int) *seatCount {
	if i := slices.IndexFunc(b.seats, func(c *seatCount) bool { return c.players == players }); i >= 0 {
		return b.seats[i]
	}
	return nil
}

// stepsBetween counts how far two settings lie apart in the grid, seats aside.
func (b *search) stepsBetween(from, to int) (steps int) {
	for a, axis := range b.grid {
		d := b.grid.At(from, a) - b.grid.At(to, a)
		if d = max(d, -d); axis.Numbers() == nil {
			d = min(d, 1)
		}
		if axis.Key != grid.Players {
			steps += d
		}
	}
	return steps
}
