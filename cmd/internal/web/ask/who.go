package ask

import (
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/internal/option"
)

// Where rules are varied, so are the seats, and agents are typed. Elsewhere there
// is one seat count, and agents are ticked.

// Agents is the field of those who play.
func (q *Question) Agents() form.Field {
	field := q.Choice("agents", "Who plays?", q.agents.Options(), q.preset["agents"]...)
	field.Many, field.Help = true, "They take turns in every seat. With more agents than seats, every line-up plays."
	return field
}

func (q *Question) moreAgents() form.Field {
	if q.Asks("vary") {
		return q.box("more-agents", "Agents", "Empty checks the answer on casual, regular and expert tables.")
	}
	return q.box("more-agents", "More agents", "With parameters, and commas between them: mcts:sims=200, greedy:noise=0.1")
}

func (q *Question) readAgents() (agents []string) {
	if !q.Asks("vary") {
		for _, name := range q.ticked("agents") {
			agents = append(agents, q.checkAgent("agents", name))
		}
	}
	for _, text := range option.Split(q.text("more-agents")) {
		if text != "" {
			agents = append(agents, q.checkAgent("more-agents", text))
		}
	}
	if agents == nil && !q.Asks("vary") {
		q.Fail("agents", "tick the agents that play")
	}
	return agents
}

func (q *Question) writeAgents(agents []string) {
	ticked, typed := []string{""}, []string{}
	for _, agent := range q.withoutRuns(agents) {
		hasTick := slices.ContainsFunc(q.agents.Options(), func(o form.Option) bool { return o.Value == agent })
		if hasTick && !q.Asks("vary") && !slices.Contains(ticked, agent) {
			ticked = append(ticked, agent)
		} else {
			typed = append(typed, option.Join([]string{agent}))
		}
	}
	q.Values()["agents"] = ticked
	q.Values().Set("more-agents", strings.Join(typed, ", "))
}

func (q *Question) agentField(agent string) string {
	if !q.Asks("vary") && (agent == "" || slices.Contains(q.ticked("agents"), agent)) {
		return "agents"
	}
	return "more-agents"
}

func (q *Question) checkAgent(field, text string) string {
	text, err := q.agents.Check(text)
	if err != nil {
		q.Fail(field, Say(err, q.options, q.Spec, q.runs))
	}
	return text
}

// Seats is the field of the seat count, or of the counts.
func (q *Question) Seats() form.Field {
	numbers := form.Numbers(q.Spec.MinSeats, q.Spec.MaxSeats)
	if q.playersField("") == "players" {
		return q.Choice("players", "How many seats?", numbers, q.preset.Get("players"))
	}
	field := q.Choice("seats", "For how many players?", numbers, q.preset["seats"]...)
	field.Many = true
	return field
}

// seatCounts returns those that are chosen, or else the least.
func (q *Question) seatCounts() (counts []int) {
	for _, text := range q.ticked(q.playersField("")) {
		n, _ := strconv.Atoi(text) // the Config refuses what is no number
		counts = append(counts, n)
	}
	if counts == nil {
		return []int{q.Spec.MinSeats}
	}
	return counts
}

func (q *Question) readPlayers() []string {
	if q.Asks("vary") {
		return nil
	}
	counts := q.ticked(q.playersField(""))
	if len(counts) == 0 {
		q.Fail(q.playersField(""), "tick at least one")
	}
	return counts
}

func (q *Question) writePlayers(items []string) {
	if len(items) > 0 {
		q.Values()[q.playersField("")] = eachSeatCount(strings.Join(items, ","))
	}
}

func (q *Question) playersField(string) string {
	if q.Asks("vary") || q.options.Find("players").IsList() {
		return "seats"
	}
	return "players"
}
