// Package listing describes a catalog's games, agents and metrics, for the
// command list. Each function takes a game and a name to narrow its list to,
// either of which may be empty.
package listing

import (
	"reflect"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A param is a rule or an agent's parameter, as JSON gives it.
type param struct {
	Name    string   `json:"name"`
	Default any      `json:"default"`
	Min     *float64 `json:"min,omitempty"`
	Max     *float64 `json:"max,omitempty"`
	Choices []string `json:"choices,omitempty"`
	Help    string   `json:"help"`
	House   bool     `json:"house,omitempty"` // a house rule, which results name only when it is on
}

func paramData(params []engine.Param) []param {
	data := make([]param, len(params))
	for i, p := range params {
		data[i] = param{Name: p.Name, Default: p.Default, Choices: p.Choices, Help: p.Help}
		if _, isText := p.Default.(string); !isText && len(p.Choices) == 0 {
			data[i].Min, data[i].Max = &p.Min, &p.Max
		}
	}
	return data
}

func paramTable(title, kind string, params []engine.Param) results.Table {
	t := results.Table{Title: title}
	for _, p := range params {
		t.Columns = []string{kind, "default", "range", "meaning"}
		t.Rows = append(t.Rows, []string{p.Name, engine.Values{p.Name: p.Default}.Text(p.Name), p.Range(), p.Help})
	}
	return t
}

// paramSheet returns a row for each parameter, or one row if there are none.
func paramSheet(start []any, params []engine.Param) (rows [][]any) {
	for _, p := range params {
		rows = append(rows, slices.Concat(start, []any{p.Name, p.Default, p.Range(), p.Help}))
	}
	if rows == nil {
		rows = append(rows, slices.Concat(start, make([]any, 4)))
	}
	return rows
}

// Names returns the names in a listing.
func Names(f *results.Finding) (names []string) {
	for _, row := range f.Sheet[1:] {
		if name := row[0].(string); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// An item is an agent or a metric, with the games that have it.
type item[T any] struct {
	name  string
	value T
	games []string
}

// gather lists what the games have, each distinct thing once, and narrows the
// list. A name that is a game's stands for the game.
func gather[T any](catalog *sim.Catalog, what, game, name string, of func(*engine.Spec) ([]item[T], error)) ([]item[T], error) {
	if _, err := catalog.Game(name); err == nil && game == "" {
		game, name = name, ""
	}
	games, err := narrow(catalog, game)
	if err != nil {
		return nil, err
	}
	var all []item[T]
	var known []string
	for _, spec := range games {
		items, err := of(spec)
		if err != nil {
			return nil, err
		}
		for _, it := range items {
			if !slices.Contains(known, it.name) {
				known = append(known, it.name)
			}
			if name != "" && usage.Fold(name) != usage.Fold(it.name) {
				continue
			}
			i := slices.IndexFunc(all, func(other item[T]) bool { return reflect.DeepEqual(other.value, it.value) })
			if i < 0 {
				i, all = len(all), append(all, it)
			}
			all[i].games = append(all[i].games, spec.Name)
		}
	}
	if len(all) == 0 {
		return nil, usage.Unknown(what, name, game, known)
	}
	return all, nil
}

func narrow(catalog *sim.Catalog, game string) ([]*engine.Spec, error) {
	if game == "" {
		return catalog.Games(), nil
	}
	spec, err := catalog.Game(game)
	return []*engine.Spec{spec}, err
}

// where names some games, briefly if they are all.
func where(catalog *sim.Catalog, games []string) string {
	if len(games) == len(catalog.Games()) {
		return "every game"
	}
	return results.List(games)
}
