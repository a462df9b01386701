package match

import (
	"cmp"

	"github.com/bluffsim/bluffsim/experiments/internal/playtest"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/sim"
)

// DefaultGames is the default of Config.Games.
const DefaultGames = 10_000

// A Config asks for a match. The agents are rotated through the seats.
type Config struct {
	sim.Setup
	Games int64
	// Playtests is a file of real games: a sheet to calibrate minutes on, or records,
	// which also give the players' traits.
	Playtests string
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] {
	spec := runner.NewSpec(runner.Match, c.Setup, cmp.Or(c.Games, DefaultGames))
	spec.Set(playtest.Option, c.Playtests)
	return runner.Job[*Result]{Spec: spec, Method: method, Prepare: playtest.Calibration}
}
