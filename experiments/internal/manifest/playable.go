package manifest

import (
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/inputs"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// WithoutAgents says what can still be done with the run if one of its agents has
// changed or is gone.
func (m *Manifest) WithoutAgents() string {
	for cell := range m.Cells {
		if !m.StoresMoves(cell) {
			return "The run holds its results but no moves, so only report and the export of CSV rows still work."
		}
	}
	return "The run holds its games and their moves, so report, replay and export still work."
}

// revised refuses to mix what two revisions of something play.
func (m *Manifest) revised(what string, stored, own int, stillWorks string) error {
	return usage.Errorf("%s has changed since the run was made: it had revision %d in bluffsim %s, and has revision %d now.\n%s\n"+
		"To resume or verify it, use the program that made it. Its report says how to start afresh.",
		what, stored, m.Version, own, stillWorks)
}

// Game returns a cell's game, if it still has the rules that the run was played by.
func (m *Manifest) Game(catalog *sim.Catalog, cell int) (*engine.Game, error) {
	return m.game(catalog, &m.Cells[cell])
}

func (m *Manifest) game(catalog *sim.Catalog, c *sim.Cell) (*engine.Game, error) {
	spec, err := catalog.Game(c.Game)
	switch {
	case err != nil && catalog.Files().Has(c.Game):
		return nil, err
	case err != nil:
		return nil, usage.Errorf("the run was made by bluffsim %s with the game %s, which this program lacks", m.Version, usage.Quote(c.Game))
	case spec.Revision != c.Revision:
		return nil, m.revised("the game "+spec.Name, c.Revision, spec.Revision, "The run holds its results, so report and export still work.")
	}
	return spec.Setup(c.Players, c.Rules)
}

// Playable checks that the catalog would play and count the same games as the
// program that made the run, and returns the plan to play them by.
func (m *Manifest) Playable(catalog *sim.Catalog) (*runner.Plan, error) {
	plan := &runner.Plan{Spec: m.Spec, Chosen: m.Chosen}
	for i := range m.Cells {
		cell, err := m.PlayableCell(catalog, i)
		if err != nil {
			return nil, err
		}
		plan.Cells = append(plan.Cells, *cell)
	}
	return plan, nil
}

// PlayableCell is Playable for one cell.
func (m *Manifest) PlayableCell(catalog *sim.Catalog, i int) (*sim.Cell, error) {
	cell, err := m.Replayable(catalog, m.Cells[i])
	if err != nil {
		return nil, err
	}
	stored, counted := &m.Cells[i], cell.Metrics
	lost := func(metric results.Metric) bool {
		at := cell.Metric(metric.Name)
		return at < 0 || counted[at].Per != metric.Per
	}
	if !slices.Equal(cell.Endings, stored.Endings) || slices.ContainsFunc(stored.Metrics, lost) {
		return nil, usage.Errorf("the run was made by bluffsim %s, in which %s had other metrics or endings; use that version to play on", m.Version, cell.Game)
	}
	// The game may have gained metrics. The runner keeps those that the run began with.
	cell.Layout = stored.Layout
	if !slices.EqualFunc(counted, stored.Metrics, func(a, b results.Metric) bool { return a.Name == b.Name }) {
		cell.Metrics = counted
	}
	return &cell, nil
}

// Replayable returns a cell that makes the same moves as a stored one. It has this
// program's metrics and endings, so its rows may differ.
func (m *Manifest) Replayable(catalog *sim.Catalog, c sim.Cell) (sim.Cell, error) {
	game, err := m.game(catalog, &c)
	if err != nil {
		return c, err
	}
	// A cell may also list endings that only other cells of its run can have.
	both := []sim.Cell{c, sim.Seat(game, nil, 0)}
	sim.ShareEndings(game.Spec, both)
	c.Endings = both[0].Endings
	if err := c.CountAs(game, c.MetricsRevision); err != nil {
		return c, err
	}
	known := catalog.Agents(game.Spec)
	for _, e := range c.Entries {
		if err := m.checkAgent(catalog.Files(), known, e); err != nil {
			return c, err
		}
	}
	return c, nil
}

// checkAgent makes sure that an entry's agent is known in its revision, and that
// its files are there.
func (m *Manifest) checkAgent(files *inputs.Set, known []agents.Spec, e agents.Entry) error {
	var agent agents.Spec
	i := slices.IndexFunc(known, func(a agents.Spec) bool { return usage.Fold(a.Name) == usage.Fold(e.Agent) })
	if i >= 0 {
		agent = known[i]
	}
	switch {
	case e.Outside && !agent.Outside && len(m.Spec.Bots) == 0:
		return usage.Errorf("the run has the outside agent %s, whose code is not stored. If it is a Python function, give it again: bots={%q: function}", usage.Quote(e.Agent), e.Agent)
	case e.Outside && !agent.Outside: // a built-in agent may have its name
		return usage.Errorf("the run has the bot %s, and a stored command is never run; give {bot} again. It was: %.500q", usage.Quote(e.Agent), m.Spec.Bots)
	case i >= 0 && agent.Outside != e.Outside:
		return usage.Errorf("the bot %s hides the agent of that name that the run was made with; leave it out", usage.Quote(e.Agent))
	case i < 0:
		return usage.Errorf("the run was made by bluffsim %s with the agent %s, which this program lacks.\n%s", m.Version, usage.Quote(e.Agent), m.WithoutAgents())
	}
	stored, err := agent.At(e.Revision)
	if err != nil {
		return m.revised("the agent "+agent.Name, e.Revision, agent.Revision, m.WithoutAgents())
	}
	for _, p := range stored.Params {
		if name, _ := e.Params[p.Name].(string); p.File && name != "" {
			if _, err := files.Path(name); err != nil {
				return err
			}
		}
	}
	return nil
}
