package tournament

import (
	"cmp"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/sim"
)

// The defaults of a Config.
const (
	DefaultGames   = 10_000
	DefaultLineups = 200
)

// A Config asks for a tournament among its agents. Without Players, a table
// has the game's least number of seats.
type Config struct {
	sim.Setup
	Games int64 // for each line-up
	// Lineups is the most line-ups to play. Where there are more, a sample
	// plays, with every agent in equally many.
	Lineups int
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] {
	spec := runner.NewSpec(method.Name, c.Setup, cmp.Or(c.Games, DefaultGames))
	spec.SetCount(lineupsOption, int64(cmp.Or(c.Lineups, DefaultLineups)))
	return runner.Job[*Result]{Spec: spec, Method: method}
}
