package ask

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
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
		"seed": {"1"}, "games": {"5000"}, "pace": {"assumed"},
		"players": {strconv.Itoa(max(least, q.Spec.BoxedSeats[0]))},
		"agents":  slices.Compact([]string{q.agents.First("expert", "mcts"), q.agents.First("regular", "greedy", "random")}),
		"want":    {"seat_gap"}, "most.seat_gap": {"5"},
	}
	for n := max(least, q.Spec.BoxedSeats[0]); n <= max(min(most, 6), least); n++ {
		preset.Add("seats", strconv.Itoa(n))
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

// Again returns the form that asks what a stored run of this game asked, given
// the arguments that repeat it, or nil if no form can.
func (q *Question) Again(args []string) url.Values {
	values := url.Values{"question": {"who"}, "agents": {""}}
	switch {
	case len(args) > 0 && args[0] == "balance":
		values = url.Values{"vary": {""}, "want": {""}}
	case len(args) == 0 || args[0] != "tournament" && !strings.HasPrefix(args[0], "--"):
		return nil
	}
	for i, flag := range args[:len(args)-1] {
		text := args[i+1]
		key, value, _ := strings.Cut(text, "=")
		switch flag {
		case "--game", "--seed", "--budget":
			values.Set(flag[2:], text)
		case "--players":
			values["players"], values["seats"] = []string{text}, []string{text}
		case "--n":
			values.Set("games", text)
		case "--agents":
			values.Set("more-agents", strings.ReplaceAll(text, ",", ", "))
		case "--rule":
			values.Set(form.RuleField(key), value)
		case "--vary":
			if key == "players" {
				values["seats"] = seatCounts(value)
				continue
			}
			values.Add("vary", key)
			values.Set("values."+key, strings.NewReplacer("..", " to ", ":", " by ", ",", ", ").Replace(value))
		case "--want":
			least, most, _ := strings.Cut(value, "..")
			values.Add("want", key)
			values.Set("least."+key, q.inPercent(key, least))
			values.Set("most."+key, q.inPercent(key, most))
		}
	}
	return values
}

// seatCounts lists those of a --vary.
func seatCounts(text string) (counts []string) {
	for item := range strings.SplitSeq(text, ",") {
		var from, to, step int
		n, _ := fmt.Sscanf(strings.ReplaceAll(item, "..", " "), "%d %d:%d", &from, &to, &step) // it may end early
		for seats := max(from, 0); n > 0 && seats <= min(max(from, to), engine.MaxSeats); seats += max(step, 1) {
			counts = append(counts, strconv.Itoa(seats))
		}
	}
	return counts
}

// inPercent writes a bound of a share as the form takes it: 0.03 and 3% as 3.
func (q *Question) inPercent(metric, bound string) string {
	x, err := strconv.ParseFloat(bound, 64)
	if err == nil && slices.ContainsFunc(q.measures, func(m results.Metric) bool { return m.Name == metric && m.Share }) {
		return strconv.FormatFloat(100*x, 'g', 12, 64)
	}
	return strings.TrimSuffix(bound, "%")
}
