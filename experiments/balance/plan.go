package balance

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/roster"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// maxSettings leaves room within run.MaxCells for every role of each setting.
const maxSettings = 500

// A plan lists each setting in each role, though most of them are never played.
const (
	searchRole  = "search"  // the casual table, or the user's
	currentRole = "current" // the same, at the setting nearest to the current rules
	exactRole   = "as-is"   // the same, at the current rules themselves
	confirmRole = "confirm" // the same on fresh deals
	regularRole = "regular" // regular in every seat
	skilledRole = "skilled" // the skilled agent in every seat
	skillRole   = "skill"   // the skilled agent against one plain style
	styleRole   = "style"   // two styles, where the seats do not hold them all
	remedyRole  = "remedy"  // a nearest miss with one more change; added when it is needed

	// The patterns of remedies, which are never played.
	houseRole  = "house"  // a house rule
	beyondRole = "beyond" // a rule's value well outside its range
	limitRole  = "limit"  // the least or the most that a rule can be
)

func isPattern(role string) bool { return role == houseRole || role == beyondRole || role == limitRole }

// confirmStream derives the seed of fresh deals from the run's.
const confirmStream = 0xc0f1

// The agents that make the tables. Where a game has no network, the casual table
// is made of its scripted styles, with noise.
const (
	casual, regular, expert = "casual", "regular", "expert"

	casualNoise = ":noise=0.1"
	searcher    = "mcts"
	noAgent     = "none"
)

var styles = []string{"greedy", "bluffer", "cautious"}

// Scripted players are much quicker than a network, so they get a larger budget.
const scriptedBudget = 2_000_000

// lineups returns who plays the lead table, and who else plays each setting.
func lineups(known []agents.Spec, s *runner.Spec) (lead []string, others []lineup) {
	has := func(name string) bool {
		return slices.ContainsFunc(known, func(a agents.Spec) bool { return a.Name == name })
	}
	// A goal or an axis such as bluffer.rate asks for the table that has that style.
	namesStyle := slices.ContainsFunc(slices.Concat(s.Options["vary"], s.Options["want"]), func(text string) bool {
		agent, _, _ := strings.Cut(usage.Fold(text), ".")
		return slices.Contains(styles, agent)
	})
	plain, skilled := filter(styles, has), s.Option("skilled")
	switch {
	case len(s.Agents) > 0:
		lead = s.Agents
	case has(casual) && has(regular) && has(expert) && !namesStyle:
		lead, others, skilled = []string{casual}, []lineup{{regularRole, []string{regular}}}, cmp.Or(skilled, expert)
	case len(plain) > 0:
		for i, name := range plain {
			lead = append(lead, name+casualNoise+":as="+name)
			for _, other := range lead[:i] {
				others = append(others, lineup{styleRole, []string{other, lead[i]}})
			}
		}
	case has(searcher):
		lead = []string{searcher + ":sims=20" + casualNoise + ":as=" + casual}
	default:
		lead = []string{"random"}
	}
	if skilled == "" && len(s.Agents) == 0 && has(searcher) {
		skilled = searcher
	}
	if skilled == "" || usage.Fold(skilled) == noAgent {
		return lead, others
	}
	if len(plain) == 0 {
		plain = []string{"random"}
	}
	checks := []lineup{{skilledRole, []string{skilled}}}
	for _, name := range plain {
		checks = append(checks, lineup{skillRole, []string{skilled, name}})
	}
	if len(others) > 0 && others[0].role == regularRole {
		return lead, append(others, checks...)
	}
	return lead, append(checks, others...)
}

func plan(_ context.Context, catalog *sim.Catalog, s runner.Spec) (*runner.Plan, error) {
	g, err := grid.Parse(s.Options["vary"], maxSettings)
	if err != nil {
		return nil, err
	}
	game, err := catalog.Game(s.Game)
	if err != nil {
		return nil, err
	}
	s.Game = game.Name
	known, table := catalog.Agents(game), s
	lead, others := lineups(known, &s)
	table.Agents = lead
	if s.Options = maps.Clone(s.Options); s.Option(runner.Budget) == "" {
		if s.SetCount(runner.Budget, scriptedBudget); len(others) > 0 && others[0].role == regularRole {
			s.SetCount(runner.Budget, DefaultBudget)
		}
	}
	cells, current, err := g.Cells(catalog, table, len(s.Agents) == 0)
	if err != nil {
		return nil, err
	}
	p := &runner.Plan{Spec: s, Cells: cells}
	if g, err = grid.Of(p); err != nil {
		return nil, err
	}
	for i := range g.Size() {
		p.Cells[i].Role = searchRole
		fresh := p.Cells[i]
		fresh.Role, fresh.Seed = confirmRole, engine.Mix(s.Seed, confirmStream)
		p.Cells = append(p.Cells, fresh)
		for _, l := range others {
			if l.role == styleRole && fresh.Players >= len(lead) {
				continue
			}
			c, err := l.seat(catalog, known, &p.Cells[i])
			if err != nil {
				return nil, usage.At("skilled", "", err)
			}
			p.Cells = append(p.Cells, c)
		}
	}
	markCurrent(p, g, current)
	b, err := newSearch(p)
	if err != nil {
		return nil, err
	}
	for _, c := range b.seats {
		own := filter(p.Cells[:g.Size()], func(cell sim.Cell) bool { return cell.Players == c.players })
		if more := patterns(game, b, own); len(p.Cells)+len(more) <= runner.MaxCells {
			p.Cells = append(p.Cells, more...)
		}
	}
	return p, nil
}

// A lineup is who plays a setting in one of its roles.
type lineup struct {
	role   string
	agents []string
}

func (l lineup) seat(catalog *sim.Catalog, known []agents.Spec, like *sim.Cell) (sim.Cell, error) {
	game, err := like.Setup(catalog)
	if err != nil {
		return sim.Cell{}, err
	}
	entries, err := roster.ParseAll(known, like.Game, l.agents)
	if err != nil {
		return sim.Cell{}, usage.At("skilled", "", err)
	}
	c := sim.Seat(game, entries, like.Seed)
	c.Setting, c.Role, c.Endings = like.Setting, l.role, like.Endings
	return c, nil
}

// markCurrent gives its role to the setting that is nearest to the current rules.
func markCurrent(p *runner.Plan, g grid.Grid, current engine.Values) {
	setting, role := 0, exactRole
	for a, axis := range g {
		value := current.Text(axis.Key)
		if axis.Index(value) < 0 && axis.Key != grid.Players {
			role = currentRole
		}
		setting = g.With(setting, a, axis.Nearest(value))
	}
	p.Cells[setting].Role = role
}
