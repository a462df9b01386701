package compare

import (
	"cmp"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// The defaults of a Config.
const (
	DefaultGames  = 1_000_000
	DefaultMargin = 0.02
)

// A Config asks whether the first of two agents is better than the second.
type Config struct {
	sim.Setup
	Games int64 // the most to play
	// Margin is the least lead that matters: over a win rate of 0.5 or, in a game
	// played for a score, in mean score. There the default is 5% of the scores'
	// standard deviation.
	Margin float64

	typed string // the margin as SetMargin got it, which a stored run keeps
}

// SetMargin reads the margin as people write it: 0.02 or 2%.
func (c *Config) SetMargin(text string) error {
	m, err := parseMargin(text, true) // the plan knows the game, and checks the range
	c.Margin, c.typed = m.size, text
	return err
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] {
	spec := runner.NewSpec(method.Name, c.Setup, cmp.Or(c.Games, DefaultGames))
	if m, err := parseMargin(c.typed, true); err == nil && m.size == c.Margin {
		spec.Set(marginOption, c.typed)
	} else if c.Margin != 0 {
		spec.Set(marginOption, results.Decimal(c.Margin))
	}
	return runner.Job[*Result]{Spec: spec, Method: method}
}
