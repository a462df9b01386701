package results

import (
	"fmt"
	"strconv"

	"github.com/bluffsim/bluffsim/engine"
)

// Playtests sets the real games that the minutes were fitted to beside the model.
type Playtests struct {
	// Claim gives the real minutes and the model's, and says for which table they hold.
	Claim string `json:"claim"`
	// HoldsFor is that table alone, such as "3 people and 1 agent on screens".
	HoldsFor string `json:"holds_for"`
	// WithAgents says that agents sat at it, so that people alone would take longer.
	WithAgents bool `json:"with_agents"`
	// Settings are those that were played most often.
	Settings []PlaytestSetting `json:"settings"`
}

// A PlaytestSetting is the playtests of one seating and one set of rules.
type PlaytestSetting struct {
	Players int           `json:"players"`
	Agents  int           `json:"agents"` // how many of the players
	Rules   engine.Values `json:"rules"`  // those that differ from the game's own
	Games   int           `json:"games"`
	Real    float64       `json:"real_minutes"` // the mean of the games
	Model   float64       `json:"model_minutes"`
}

// Table has a row for each setting.
func (p *Playtests) Table() Table {
	t := Table{Title: "The playtests beside the model", Columns: []string{"rules", "people", "agents", "games", "real minutes", "model"}}
	for _, s := range p.Settings {
		rules := "as printed"
		if len(s.Rules) > 0 {
			rules = Setting(s.Rules)
		}
		t.Rows = append(t.Rows, []string{
			rules, strconv.Itoa(s.Players - s.Agents), strconv.Itoa(s.Agents), strconv.Itoa(s.Games), fmt.Sprintf("%.1f", s.Real), fmt.Sprintf("%.1f", s.Model),
		})
	}
	return t
}
