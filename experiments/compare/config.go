package compare

import (
	"cmp"
	"strconv"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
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
	// Margin is the least lead over a win rate of 0.5 that matters.
	Margin float64

	typed string // the margin as SetMargin got it, which a stored run keeps
}

// SetMargin reads the margin as people write it: 0.02 or 2%.
func (c *Config) SetMargin(text string) (err error) {
	c.typed = text
	c.Margin, err = parseMargin(text)
	return err
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] {
	spec := runner.NewSpec(method.Name, c.Setup, cmp.Or(c.Games, DefaultGames))
	if margin, err := parseMargin(c.typed); err != nil || margin != c.Margin {
		c.typed = strconv.FormatFloat(cmp.Or(c.Margin, DefaultMargin), 'f', -1, 64)
	}
	spec.Set(marginOption, c.typed)
	return runner.Job[*Result]{Spec: spec, Method: method}
}
