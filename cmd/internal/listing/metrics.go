package listing

import (
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
	"github.com/bluffsim/bluffsim/sim"
)

type metricData struct {
	Name  string   `json:"name"`
	Games []string `json:"games"`
	Help  string   `json:"help"`
}

// Metrics lists metrics with their meanings and, for one game, the seconds
// that its minutes assume.
func Metrics(catalog *sim.Catalog, game, name string) (*results.Finding, error) {
	var games []*engine.Spec
	items, err := gather(catalog, "metric", game, name, func(spec *engine.Spec) (items []item[metricData], _ error) {
		games = append(games, spec)
		g, err := spec.Setup(spec.MinSeats, nil)
		if err != nil {
			return nil, err
		}
		cell := sim.Seat(g, nil, 0)
		for _, m := range cell.Reported() {
			items = append(items, item[metricData]{name: m.Name, value: metricData{Name: m.Name, Help: m.Help}})
		}
		return items, nil
	})
	if err != nil {
		return nil, err
	}
	f := &results.Finding{
		Title: "Metrics. Each is a mean over games, with a 95% interval.",
		Sheet: [][]any{{"metric", "games", "meaning"}},
	}
	var data []metricData
	for _, it := range items {
		m, title := it.value, "In "+where(catalog, it.games)
		data = append(data, metricData{m.Name, it.games, m.Help})
		f.Sheet = append(f.Sheet, []any{m.Name, strings.Join(it.games, " "), m.Help})
		i := slices.IndexFunc(f.Tables, func(t results.Table) bool { return t.Title == title })
		if i < 0 {
			i, f.Tables = len(f.Tables), append(f.Tables, results.Table{Title: title, Columns: []string{"metric", "meaning"}})
		}
		f.Tables[i].Rows = append(f.Tables[i].Rows, []string{m.Name, m.Help})
	}
	all := map[string]any{"metrics": data}
	if slices.Contains(Names(f), metrics.Minutes) {
		if len(games) == 1 {
			all["seconds"] = addSeconds(f, games[0])
		} else {
			f.Notes = []string{"Name a game to see the seconds that its minutes assume."}
		}
	}
	f.Data = all
	return f, nil
}

func addSeconds(f *results.Finding, game *engine.Spec) map[string]int {
	seconds := map[string]int{}
	t := results.Table{Title: "What minutes assumes", Columns: []string{"event", "seconds"}}
	for _, event := range game.Events {
		if event.Seconds > 0 {
			seconds[event.Name] = event.Seconds
			t.Rows = append(t.Rows, []string{event.Name, results.Count(int64(event.Seconds))})
		}
	}
	f.Tables = append(f.Tables, t)
	return seconds
}
