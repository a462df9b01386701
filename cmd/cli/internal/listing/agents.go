package listing

import (
	"fmt"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/roster"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

type agentData struct {
	Name     string   `json:"name"`
	Games    []string `json:"games"`
	Help     string   `json:"help"`
	Revision int      `json:"revision"`
	Params   []param  `json:"params"`
}

// Agents lists agents with their parameters.
func Agents(catalog *sim.Catalog, game, name string) (*results.Finding, error) {
	items, err := gather(catalog, "agent", game, name, func(g *engine.Spec) (items []item[agents.Spec], _ error) {
		for _, agent := range catalog.Agents(g) {
			agent.New = nil // functions never compare equal
			items = append(items, item[agents.Spec]{name: agent.Name, value: agent})
		}
		return items, nil
	})
	if err != nil {
		return nil, err
	}
	f := &results.Finding{
		Title: "Agents. Write them as --agents NAME:KEY=VALUE:KEY=VALUE,NAME.",
		Sheet: [][]any{{"agent", "games", "parameter", "default", "range", "meaning"}},
	}
	var data []agentData
	for _, it := range items {
		a := it.value
		data = append(data, agentData{a.Name, it.games, a.Help, a.Revision, paramData(roster.Params(a))})
		title := fmt.Sprintf("%s (%s): %s", a.Name, where(catalog, it.games), a.Help)
		f.Tables = append(f.Tables, paramTable(title, "parameter", a.Params))
		f.Sheet = append(f.Sheet, paramSheet([]any{a.Name, strings.Join(it.games, " ")}, roster.Params(a))...)
	}
	f.Tables = append(f.Tables, paramTable("Every agent also takes:", "parameter", roster.Common))
	f.Data = map[string]any{"agents": data}
	return f, nil
}
