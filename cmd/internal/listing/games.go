package listing

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

type gameData struct {
	Name       string   `json:"name"`
	Aliases    []string `json:"aliases,omitempty"`
	Help       string   `json:"help"`
	Revision   int      `json:"revision"`
	MinPlayers int      `json:"min_players"`
	MaxPlayers int      `json:"max_players"`
	Rules      []param  `json:"rules"`
	Endings    []string `json:"endings"`
	Agents     []string `json:"agents"`
}

// Games lists games with their rules.
func Games(catalog *sim.Catalog, game, name string) (*results.Finding, error) {
	games, err := narrow(catalog, cmp.Or(name, game))
	if err != nil {
		return nil, err
	}
	f := &results.Finding{
		Title: "Games. Choose one with --game NAME, and change a rule with --rule KEY=VALUE.",
		Sheet: [][]any{{"game", "min_players", "max_players", "rule", "default", "range", "meaning"}},
	}
	var data []gameData
	for _, g := range games {
		var agents []string
		for _, agent := range catalog.Agents(g) {
			agents = append(agents, agent.Name)
		}
		all := g.AllRules()
		rules, house := paramData(all), all[len(g.Rules):]
		for i := range house {
			rules[len(g.Rules)+i].House = true
		}
		data = append(data, gameData{g.Name, g.Aliases, g.Help, g.Revision, g.MinSeats, g.MaxSeats, rules, g.Endings, agents})
		seats := fmt.Sprint(g.MinSeats)
		if g.MaxSeats > g.MinSeats {
			seats += fmt.Sprint(" to ", g.MaxSeats)
		}
		title := fmt.Sprintf("%s (%s players): %s. Endings: %s. Agents: %s.",
			strings.Join(append([]string{g.Name}, g.Aliases...), " or "), seats,
			strings.TrimSuffix(g.Help, "."), strings.Join(g.Endings, ", "), strings.Join(agents, ", "))
		f.Tables = append(f.Tables, paramTable(title, "rule", g.Rules))
		if len(house) > 0 {
			f.Tables = append(f.Tables, paramTable("House rules of "+g.Name+", which are off at their defaults.", "rule", house))
		}
		f.Sheet = append(f.Sheet, paramSheet([]any{g.Name, g.MinSeats, g.MaxSeats}, all)...)
	}
	f.Data = map[string]any{"games": data}
	return f, nil
}
