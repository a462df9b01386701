package ask

import (
	"cmp"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/engine"
)

type plainGoal struct{ name, label, help string }

// plainGoals are those that most designers want, in their words. A game's other
// metrics are offered under their own names.
var plainGoals = []plainGoal{
	{"minutes", "Length of a game", "on average"},
	{"minutes.p90", "Length on a bad evening", "nine games in ten are shorter"},
	{"seat_gap", "Edge of the best seat", "how much more often it wins than the worst"},
	{"longest_wait", "Time spent watching", "by the first player who is out"},
}

// firstQuestions are what the form asks of a game until it is changed. Any
// other game is asked for fair seats, over its first rule.
var firstQuestions = map[string]struct{ rule, values, least, most string }{
	"corgi-butt": {"bones", "6 to 24", "13", "17"},
	"skull":      {"bones", "1 to 4", "8", "20"},
	"kuhhandel":  {"animals", "4 to 10", "25", "35"},
	"claims":     {"hand", "2 to 6", "3", "5"},
}

// suggest returns the values of the fields that have not been sent.
func (q *Question) suggest() url.Values {
	least, most := q.Spec.MinSeats, q.Spec.MaxSeats
	preset := url.Values{
		"seed": {"1"}, "games": {"5,000"}, "pace": {"assumed"},
		"players": {strconv.Itoa(max(least, q.Spec.BoxedSeats[0]))},
		"agents":  slices.Compact([]string{q.agents.First("expert", "mcts"), q.agents.First("regular", "greedy", "random")}),
		"want":    {"seat_gap"}, "most.seat_gap": {"5"},
	}
	for n := max(least, q.Spec.BoxedSeats[0]); n <= max(min(most, 6), least); n++ {
		preset.Add("seats", strconv.Itoa(n))
	}
	if q.Takes != "" { // each seat count costs minutes
		preset.Set("seats", strconv.Itoa(min(max(4, least), most)))
	}
	for _, o := range q.options {
		if o.Default != "" && !preset.Has(fieldOf(o)) {
			preset.Set(fieldOf(o), o.Default)
		}
	}
	rules := form.RulesOf(q.Spec)
	first := firstQuestions[q.Spec.Name]
	if slices.ContainsFunc(rules, func(p engine.Param) bool { return p.Name == first.rule }) {
		preset.Add("want", "minutes")
		preset.Set("least.minutes", first.least)
		preset.Set("most.minutes", first.most)
		preset.Set("vary", first.rule)
		preset.Set("values."+first.rule, first.values)
	} else if len(rules) > 0 {
		preset.Set("vary", rules[0].Name)
	}
	return preset
}

// presetValues suggests what to try for a rule: its choices, or a few numbers
// about its default.
func (q *Question) presetValues(p engine.Param) string {
	if len(p.Choices) > 0 {
		return strings.Join(p.Choices, ", ")
	}
	usual, err := strconv.ParseFloat(form.Preset(p), 64)
	if err != nil {
		return form.Preset(p)
	}
	step := math.Abs(usual) / 2
	if _, whole := p.Default.(int); whole || step == 0 {
		step = max(math.Floor(step), 1)
	}
	var values []string
	for _, x := range []float64{usual - step, usual, usual + step} {
		values = append(values, strconv.FormatFloat(min(max(x, p.Min), p.Max), 'f', -1, 64))
	}
	return cmp.Or(q.preset.Get("values."+p.Name), strings.Join(slices.Compact(values), ", "))
}
