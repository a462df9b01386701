package critique

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
	"github.com/bluffsim/bluffsim/results/metrics"
)

// signs returns those that any match of the player would show.
func (e *exam) signs() ([]suspicion, error) {
	s, err := e.survey()
	if err != nil {
		return nil, err
	}
	e.figures.Minutes, e.figures.BluffRate = s.Minutes, s.BluffRate
	return s.Signs, nil
}

// causes has the likely one of each sign that package design knows.
var causes = map[string]string{
	design.NeverEnds:   "No rule forces progress, or the goal is out of reach when players defend well.",
	design.AllTies:     "Each player can secure the same score, whatever the others do.",
	"always-bluff":     "Being caught costs too little, or an honest move is seldom worth anything.",
	"most-never-score": "Chances to score are too few, or the game ends before most players have had one.",
	"first-score-wins": "One score is too large a step toward the goal, or it makes the next one easier.",
	"bets-fail":        "A bet is too hard to make, and players are forced into it or lose little by failing.",
	"bets-succeed":     "Failing costs so much, or is so easy to foresee, that players only bet on sure things.",
	"long-wait":        "Players are knocked out long before the game ends.",
	"other-ending":     "That ending is easier to bring about than the first one in the rules.",
}

func signsOf(t *results.Tally, games []watched) (all []suspicion) {
	found, likely := design.Look(t, results.Alpha)
	for _, f := range likely {
		s := suspicion{Fault: Fault{Fault: f, Cause: causes[f.Kind]}}
		if at := slices.IndexFunc(found, func(sure design.Fault) bool { return sure.Kind == f.Kind }); at >= 0 {
			s.Fault.Fault, s.Sure = found[at], true
		}
		seat := design.BestSeat(t)
		if f.Kind == design.SeatAdvantage {
			s.Subject, s.Cause = fmt.Sprint("seat ", seat+1), causeOfEdge(seat, t.Layout.Players, games)
		}
		s.Moves = slices.MaxFunc(games, func(a, b watched) int {
			return cmp.Compare(shows(t.Layout, f.Kind, seat, &a.row), shows(t.Layout, f.Kind, seat, &b.row))
		}).moves
		all = append(all, s)
	}
	return all
}

// shows is highest for a game that is a clear case of a sign.
func shows(l *results.Layout, kind string, bestSeat engine.Seat, row *results.Row) int {
	count := func(metric string) int { return int(row.Metrics[l.Metric(metric)]) }
	holds := map[bool]int{true: 1}
	switch kind {
	case design.NeverEnds:
		return holds[l.Endings[row.Ending] == engine.MoveLimit]
	case "other-ending":
		return holds[row.Ending != 0]
	case design.SeatAdvantage:
		return holds[row.Winners == engine.Only(bestSeat)]
	case design.AllTies:
		return row.Winners.Len()
	case "always-bluff":
		return int(row.Bluffs[0].Made - row.Bluffs[0].Chances + min(row.Bluffs[0].Made, 1))
	case "most-never-score":
		return count(metrics.NeverScored)
	case "first-score-wins":
		return count(metrics.FirstScorerWins)
	case "bets-fail":
		return -count("bet_success")
	case "bets-succeed":
		return count("bet_success")
	case "long-wait":
		return count(metrics.KnockedOut)
	}
	return 0
}

func likeliest(odds []agents.Odds) engine.Move {
	return slices.MaxFunc(odds, func(a, b agents.Odds) int { return cmp.Compare(a.Chance, b.Chance) }).Move
}

func causeOfEdge(seat engine.Seat, players int, games []watched) string {
	cause := "Its place in the order of play is worth more than the rules make up for."
	switch int(seat) {
	case 0:
		cause = "Going first is worth more than the rules make up for."
	case players - 1:
		cause = "Going last is worth more than the rules make up for."
	}
	openings := map[string]int{}
	for _, g := range games {
		opening := g.opening[seat]
		if openings[opening]++; opening != "" && openings[opening]*10 > 9*len(games) {
			return fmt.Sprintf("%s That seat nearly always opens with %q.", cause, opening)
		}
	}
	return cause
}
