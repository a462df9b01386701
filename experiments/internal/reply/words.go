package reply

import (
	"fmt"
	"strings"

	"github.com/bluffsim/bluffsim/agents/cfr"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// Digits is how many significant digits of an exact value are shown.
const Digits = 10

// TwoSeats returns the game of a spec, which must be for two seats.
func TwoSeats(catalog *sim.Catalog, s runner.Spec) (*engine.Game, error) {
	spec, err := catalog.Game(s.Game)
	switch {
	case err != nil:
		return nil, err
	case spec.MinSeats > cfr.Seats:
		return nil, usage.Errorf("the solver takes games for two seats, and %s needs %d or more", spec.Name, spec.MinSeats)
	case s.Players != 0 && s.Players != cfr.Seats:
		return nil, usage.Errorf("the solver takes two seats, not %d; leave out {players}", s.Players)
	}
	return spec.Setup(cfr.Seats, s.Rules)
}

// Title returns a game's name for people.
func Title(g *engine.Game) string {
	if g.Spec.Title == "" {
		return g.Spec.Name
	}
	return g.Spec.Title
}

// GameFact names a game with all its rules.
func GameFact(g *engine.Game) results.Fact {
	return results.Fact{Name: "game", Value: strings.TrimSpace(g.Spec.Name + " " + results.Setting(g.Rules))}
}

// Meaning explains the figure.
func Meaning(g *engine.Game) string {
	if g.Players > 2 {
		return "Past two seats, the reply's lead over a fair share of the wins stands for exploitability. It says what one player can gain, not what several could together."
	}
	unit := "A win pays 1 and a loss -1."
	if g.Spec.ScoreIsPayoff {
		unit = "A game pays its score."
	}
	return "Exploitability is a best reply's mean payoff over both seats, so 0 is unbeatable. " + unit
}

// Unabstracted returns a warning for a large game that offers no abstraction.
func Unabstracted(g *engine.Game) []string {
	if cfr.Abstracted(g) {
		return nil
	}
	return []string{fmt.Sprintf("%s is large and has no abstraction under these rules, so training may seldom meet the same decision twice, "+
		"and learn little. Smaller rules give sharper results.", g.Spec.Name)}
}

// ExactWins says what an exact exploitability comes to.
func ExactWins(g *engine.Game, exploitability float64) string {
	if g.Spec.ScoreIsPayoff {
		return fmt.Sprintf("No opponent can gain more than %.3g a game from it.", exploitability)
	}
	return fmt.Sprintf("No opponent can win more than %.2f%% of its games against it.", 50+50*exploitability)
}
