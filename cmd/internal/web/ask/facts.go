package ask

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// Facts says in a designer's words what a Config of any kind asks, but for its game
// and what it leaves at a default.
func Facts(config experiments.Any) (facts []results.Fact) {
	for _, o := range config.Options().Without("game", "record", "no-moves") {
		items := o.Texts()
		if len(items) == 0 || o.Name == "seed" && items[0] == fmt.Sprint(sim.DefaultSeed) || o.Name != "n" && items[0] == o.Default {
			continue
		}
		for i, item := range items {
			items[i] = inWords(o, item)
		}
		label := form.Capital(o.Label)
		if o.Name == "vary" && strings.HasPrefix(items[0], "Players: ") {
			facts, items = append(facts, results.Fact{Name: "Seats", Value: strings.TrimPrefix(items[0], "Players: ")}), items[1:]
		}
		if len(items) > 0 {
			facts = append(facts, results.Fact{Name: label, Value: strings.Join(items, "; ")})
		}
	}
	return facts
}

func inWords(o *option.Option, item string) string {
	key, value, _ := strings.Cut(item, "=")
	switch n, isCount := usage.Count(item); {
	case o.Name == "want":
		least, most, _ := strings.Cut(value, "..")
		return goalLabel(key) + ": " + span(least, most)
	case o.Table:
		return form.Words(key) + ": " + rangeInWords.Replace(value)
	case o.IsSwitch():
		return "yes"
	case o.Name == "players":
		return rangeInWords.Replace(item)
	case o.Path:
		return sheetName(filepath.Base(item))
	case isCount && o.IsNumber() && o.Name != "seed":
		return results.Count(n)
	}
	return item
}

var rangeInWords = strings.NewReplacer("..", " to ", ":", " by ", ",", ", ")

func goalLabel(name string) string {
	if i := slices.IndexFunc(plainGoals, func(g plainGoal) bool { return g.name == name }); i >= 0 {
		return plainGoals[i].label
	}
	return form.Words(name)
}

func span(least, most string) string {
	switch {
	case least == "":
		return "at most " + most
	case most == "":
		return "at least " + least
	}
	return least + " to " + most
}
