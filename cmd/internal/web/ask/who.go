package ask

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/experiments/tournament"
	"github.com/bluffsim/bluffsim/results"
)

// whoWins is a match or, of more agents than seats, a tournament.
func (q *Question) whoWins() *Study {
	var agents []string
	for _, name := range q.ticked("agents") {
		agents = append(agents, q.checkAgent("agents", name))
	}
	setup, games := q.setup(agents), q.count("games")
	if len(setup.Agents) == 0 {
		q.Fail("agents", "tick the agents that play")
	}
	usual, _ := strconv.Atoi(q.preset.Get("players"))
	setup.Players = q.Int("players", usual, q.Spec.MinSeats, q.Spec.MaxSeats)
	q.Setup(q.Spec, setup.Players, setup.Rules)

	title := fmt.Sprintf("Who wins %s?", cmp.Or(q.Spec.Title, q.Spec.Name))
	s, each := newStudy("match", title, match.Config{Setup: setup, Games: games}), ""
	if len(setup.Agents) > setup.Players {
		s, each = newStudy("tournament", title, tournament.Config{Setup: setup, Games: games}), " for each line-up"
	}
	s.Agents = setup.Agents
	s.note("Agents", results.List(setup.Agents))
	s.note("Seats", strconv.Itoa(setup.Players))
	s.noteRules(setup.Rules)
	s.note("Games", results.Count(games)+each)
	return s
}

// Agents is the field of those who play.
func (q *Question) Agents() form.Field {
	field := q.Choice("agents", "Who plays?", q.agents.Options(), q.preset["agents"]...)
	field.Many, field.Help = true, "They take turns in every seat. With more agents than seats, every line-up plays."
	return field
}

// MoreAgents is the field of agents that are typed.
func (q *Question) MoreAgents() form.Field {
	if q.WhoWins {
		return q.box("more-agents", "More agents", "With parameters, and commas between them: mcts:sims=200, greedy:noise=0.1")
	}
	return q.box("more-agents", "Agents", "Empty checks the answer on casual, regular and expert tables.")
}

// Players is the field of the seat count.
func (q *Question) Players() form.Field {
	return q.Choice("players", "How many seats?", form.Numbers(q.Spec.MinSeats, q.Spec.MaxSeats), q.preset.Get("players"))
}

// Games is the field of the number of games.
func (q *Question) Games() form.Field {
	return q.box("games", "Games", "Four times the games make the answer twice as sharp.")
}
