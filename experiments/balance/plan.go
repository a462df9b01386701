package balance

import (
	"cmp"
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

// maxSettings leaves room within runner.MaxCells for every role of each setting.
const maxSettings = 500

// A role says what a cell is for. Stored runs and games_by_role hold these words.
type role string

// A plan lists each setting in each role, though most of them are never played.
const (
	searchRole  role = "search"  // the main lineup
	currentRole role = "current" // the same, at the setting nearest to the current rules
	asIsRole    role = "as-is"   // the same, at the current rules themselves
	confirmRole role = "confirm" // the same, on fresh deals
	regularRole role = "regular" // regular in every seat
	skilledRole role = "skilled" // the skilled agent in every seat
	duelRole    role = "skill"   // the skilled agent against one plain style
	styleRole   role = "style"   // two styles, where the seats do not hold them all
	tweakRole   role = "remedy"  // a tweak, which is added when it is needed

	// The changes that tweaks are made from. These cells are never played.
	houseRole  role = "house"  // a house rule
	beyondRole role = "beyond" // a rule's value well outside its range
	limitRole  role = "limit"  // the least or the most that a rule can be
)

// confirmStream derives the seed of fresh deals from the run's.
const confirmStream = 0xc0f1

// The agents that make the lineups. Where a game has no network, its scripted
// styles with noise stand in for casual players.
const (
	casual, regular, expert = "casual", "regular", "expert"

	casualNoise = ":noise=0.1"
	searcher    = "mcts"
	noAgent     = "none"
)

var styles = []string{"greedy", "bluffer", "cautious"}

// The usual budgets. Scripted players are much quicker than a network.
const networkBudget, scriptedBudget = 600_000, 2_000_000

// A lineup is who plays a setting in one of its roles.
type lineup struct {
	role   role
	agents []string
}

// chooseLineups returns the agents of the main lineup, and who else plays each setting.
func (c Config) chooseLineups(known []agents.Spec) (main []string, others []lineup) {
	has := func(name string) bool {
		return slices.ContainsFunc(known, func(a agents.Spec) bool { return a.Name == name })
	}
	// A goal or an axis such as bluffer.rate asks for the lineup that has that style.
	namesStyle := slices.ContainsFunc(slices.Concat(c.Vary, c.Want), func(text string) bool {
		agent, _, _ := strings.Cut(usage.Fold(text), ".")
		return slices.Contains(styles, agent)
	})
	plain, skilled := filter(styles, has), c.Skilled
	switch {
	case len(c.Agents) > 0:
		main = c.Agents
	case has(casual) && has(regular) && has(expert) && !namesStyle:
		main, others, skilled = []string{casual}, []lineup{{regularRole, []string{regular}}}, cmp.Or(skilled, expert)
	case len(plain) > 0:
		for i, name := range plain {
			main = append(main, name+casualNoise+":as="+name)
			for _, other := range main[:i] {
				others = append(others, lineup{styleRole, []string{other, main[i]}})
			}
		}
	case has(searcher):
		main = []string{searcher + ":sims=20" + casualNoise + ":as=" + casual}
	default:
		main = []string{"random"}
	}
	if skilled == "" && len(c.Agents) == 0 && has(searcher) {
		skilled = searcher
	}
	if skilled == "" || usage.Fold(skilled) == noAgent {
		return main, others
	}
	if len(plain) == 0 {
		plain = []string{"random"}
	}
	others = append(others, lineup{skilledRole, []string{skilled}})
	for _, name := range plain {
		others = append(others, lineup{duelRole, []string{skilled, name}})
	}
	return main, others
}

func (c Config) plan(catalog *sim.Catalog) (*runner.Plan, error) {
	g, err := grid.Parse(c.Vary, maxSettings)
	if err != nil {
		return nil, err
	}
	game, err := c.Spec(catalog)
	if err != nil {
		return nil, err
	}
	known, seated := catalog.Agents(game), c.Setup
	main, others := c.chooseLineups(known)
	seated.Agents = main
	if slices.ContainsFunc(others, func(l lineup) bool { return l.role == regularRole }) {
		c.Budget = cmp.Or(c.Budget, networkBudget)
	}
	c.Game, c.Budget = game.Name, cmp.Or(c.Budget, scriptedBudget)
	cells, current, err := g.Cells(catalog, seated, len(c.Agents) == 0)
	if err != nil {
		return nil, err
	}
	p := method.NewPlan(&c, cells...)
	if g, err = grid.Of(c.Vary, cells); err != nil {
		return nil, err
	}
	for i := range g.Size() {
		p.Cells[i].Role = string(searchRole)
		fresh := p.Cells[i]
		fresh.Role, fresh.Seed = string(confirmRole), engine.Mix(c.SeedValue(), confirmStream)
		p.Cells = append(p.Cells, fresh)
		for _, l := range others {
			if l.role == styleRole && fresh.Players >= len(main) {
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
	standIn, err := roster.ParseAll(known, game.Name, []string{"random"})
	if err != nil {
		return nil, err
	}
	for _, c := range b.seats {
		if more := c.listChanges(game, standIn); len(p.Cells)+len(more) <= runner.MaxCells {
			p.Cells = append(p.Cells, more...)
		}
	}
	return p, nil
}

// seat returns the cell in which the lineup plays the setting of another.
func (l lineup) seat(catalog *sim.Catalog, known []agents.Spec, like *sim.Cell) (sim.Cell, error) {
	game, err := like.Setup(catalog)
	if err != nil {
		return sim.Cell{}, err
	}
	entries, err := roster.ParseAll(known, like.Game, l.agents)
	if err != nil {
		return sim.Cell{}, err
	}
	c := sim.Seat(game, entries, like.Seed)
	c.Setting, c.Role, c.Endings = like.Setting, string(l.role), like.Endings
	return c, nil
}

// markCurrent gives its role to the setting that is nearest to the current rules.
func markCurrent(p *runner.Plan, g grid.Grid, current engine.Values) {
	setting, mark := 0, asIsRole
	for a, axis := range g {
		value := current.Text(axis.Key)
		if axis.Index(value) < 0 && axis.Key != grid.Players {
			mark = currentRole
		}
		setting = g.With(setting, a, axis.Nearest(value))
	}
	p.Cells[setting].Role = string(mark)
}
