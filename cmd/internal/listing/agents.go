package listing

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

type agentData struct {
	Name     string         `json:"name"`
	Games    []string       `json:"games"`
	Help     string         `json:"help"`
	Revision int            `json:"revision"`
	Params   []param        `json:"params"`
	Earlier  []revisionData `json:"earlier,omitempty"`
}

type revisionData struct {
	Revision int     `json:"revision"`
	Help     string  `json:"help"`
	Params   []param `json:"params"`
}

// Agents lists agents with their parameters.
func Agents(catalog *sim.Catalog, game, name string) (*results.Finding, error) {
	items, err := gather(catalog, "agent", game, name, func(g *engine.Spec) (items []item[agents.Spec], _ error) {
		for _, agent := range catalog.Agents(g) {
			agent.New, agent.Warn = nil, nil // functions never compare equal
			agent.Earlier = slices.Clone(agent.Earlier)
			for i := range agent.Earlier {
				agent.Earlier[i].New, agent.Earlier[i].Warn = nil, nil
			}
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
		data = append(data, agentData{a.Name, it.games, a.Help, a.Revision, paramData(a.AllParams()), nil})
		title := fmt.Sprintf("%s (%s): %s", a.Name, where(catalog, it.games), a.Help)
		f.Tables = append(f.Tables, paramTable(title, "parameter", a.Params))
		for _, old := range a.Earlier {
			listed := &data[len(data)-1]
			listed.Earlier = append(listed.Earlier, revisionData{old.Revision, old.Help, paramData(old.AllParams())})
			if name != "" { // only on request, as few want them
				title := fmt.Sprintf("%s:revision=%d (%s): %s", a.Name, old.Revision, where(catalog, it.games), old.Help)
				f.Tables = append(f.Tables, paramTable(title, "parameter", old.Params))
			}
		}
		f.Sheet = append(f.Sheet, paramSheet([]any{a.Name, strings.Join(it.games, " ")}, a.AllParams())...)
	}
	f.Tables = append(f.Tables, paramTable("Every agent also takes:", "parameter", agents.Spec{}.AllParams()))
	f.Data = map[string]any{"agents": data}
	return f, nil
}
