package train

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bluffsim/bluffsim/agents/cfr"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/reply"
	"github.com/bluffsim/bluffsim/experiments/internal/training"
	"github.com/bluffsim/bluffsim/results"
)

// A Result is what a training came to, and its JSON summary.
type Result struct {
	results.Outcome
	Network   *neural.Network `json:"-"`
	Game      string          `json:"game"`
	Players   int             `json:"players"`
	Rules     engine.Values   `json:"rules"`
	Seed      uint64          `json:"seed"`
	Games     int64           `json:"games"`
	Decisions int64           `json:"decisions"` // the network's own, which it learned from
	Curves    []Curve         `json:"curves"`
	// Exploitability is exact, and given where the game is small enough for that.
	Exploitability *float64 `json:"exploitability,omitempty"`
}

type (
	// A Curve says how the network did at a table of one rival, as it learned.
	Curve = training.Curve
	// A Point is a win rate or, in a game that is played for its score, a mean score.
	Point = training.Point
)

func (c Config) conclude(course *training.Course, o *training.Outcome) (*results.Finding, error) {
	g := course.Game
	r := &Result{
		Network: o.Network, Game: g.Spec.Name, Players: g.Players, Rules: g.Rules, Seed: c.SeedValue(),
		Games: o.Games, Decisions: o.Decisions, Curves: o.Curves,
	}
	f := &results.Finding{
		Title: fmt.Sprintf("%s, %d players: a trained network", reply.Title(g), g.Players),
		Facts: []results.Fact{
			reply.GameFact(g),
			{Name: "rivals", Value: c.rivals(course)},
			{Name: "training", Value: fmt.Sprintf("%s, %s, seed %d, from %s",
				results.Plural(o.Games, "game"), results.Plural(o.Decisions, "decision"), r.Seed, cmp.Or(c.From, "random weights"))},
		},
		Charts: []results.Chart{training.Chart(g, o.Curves)},
		Notes: []string{"Play it as policy:file=FILE, or search with it as mcts:file=FILE where mcts takes a network. " +
			"Wins against rivals that it trained with say little of others."},
		Steps: []results.Step{{Purpose: "To attack it", Command: "exploit"}},
		Sheet: [][]any{{"rival", "after_games", "mean", "ci95_low", "ci95_high"}},
		Data:  r,
	}
	if g.Players == cfr.Seats && cfr.Fits(g) {
		exploitability, err := exact(g, o.Network)
		if err != nil {
			return nil, err
		}
		r.Exploitability = &exploitability
		f.Verdict = append(f.Verdict, fmt.Sprintf("The network's exploitability is exactly %.4g.", exploitability))
	}
	for _, curve := range o.Curves {
		f.Verdict = append(f.Verdict, verdict(g, curve))
		for _, p := range curve.Points {
			f.Sheet = append(f.Sheet, []any{curve.Rival, p.Trained, p.Mean, p.CI[0], p.CI[1]})
		}
	}
	return f, nil
}

func (c Config) rivals(course *training.Course) string {
	if course.Config.SelfPlay == 1 {
		return "itself"
	}
	var names []string
	if len(c.Against) == 0 {
		names = append(names, "itself")
	}
	for _, e := range course.Rivals {
		names = append(names, e.Label)
	}
	return strings.Join(names, ", ")
}

func exact(g *engine.Game, network *neural.Network) (float64, error) {
	tree, err := cfr.NewTree(g)
	if err != nil {
		return 0, err
	}
	player, err := network.NewPlayer(g)
	if err != nil {
		return 0, err
	}
	e, err := tree.Evaluate(player)
	return results.RoundTo(e.Exploitability, reply.Digits), err
}

func verdict(g *engine.Game, c Curve) string {
	last, where := c.Points[len(c.Points)-1], "Against "+c.Rival
	if g.Players > 2 {
		where = "At a table of " + c.Rival
	}
	if g.Spec.ScoreIsPayoff {
		mean, interval := last.Number()
		return fmt.Sprintf("%s it scores %s a game (95%% interval %s).", where, mean, interval)
	}
	mean, interval := last.Percent()
	return fmt.Sprintf("%s it wins %s (95%% interval %s), where a fair share is %.3g%%.", where, mean, interval, 100/float64(g.Players))
}
