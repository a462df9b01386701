package runner

import (
	"cmp"
	"context"
	"strconv"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A Job is what a Config comes to, for experiments.Run to carry out. R is the
// type of its result.
//
// Most jobs have a Method, whose finding has an R as its Data. Their games are
// stored, so they can be resumed, merged and spread over a cluster. A job that
// does other work, such as training, has Do in its place.
type Job[R results.Result] struct {
	Spec   Spec
	Method Method
	// Err is a fault of the Config that the Spec no longer shows.
	Err error
	// Prepare, if set, may change the plan before the first game is stored.
	Prepare func(ctx context.Context, env *Env, p *Plan) error
	// Do returns a finding whose Data is an R. It may return an error as well,
	// if the finding is still worth showing.
	Do func(ctx context.Context, env *Env) (*results.Finding, error)
}

// An Env is what a job works with.
type Env struct {
	Catalog  *sim.Catalog // with the bots
	Workers  int
	Progress interface {
		Progress
		// Step starts a stage of this much work, in a unit such as "game".
		Step(title, unit string, work int64)
	}
	Say func(format string, args ...any) // a line that is not part of the result

	// NewFolder makes the folder for a Do job's report, and sets Dir to it. Call
	// it once the input is checked. If nothing is to be saved, Dir stays empty.
	NewFolder func() error
	Dir       string
	// Begin makes dir the folder of a Do job that resume can go on with. It locks
	// the folder until the job ends, and saves Spec and the input files there.
	Begin func(dir string) error
	// Spec repeats the result. A Do job may fill in what it has found out.
	Spec Spec
}

// NewSpec starts the spec of a command. n is 0 for one that has no --n.
func NewSpec(command string, s sim.Setup, n int64) Spec {
	rules := engine.Values{}
	for name := range s.Rules {
		rules[name] = s.Rules.Text(name)
	}
	return Spec{
		Command: command, Game: cmp.Or(s.Game, sim.DefaultGame), Players: s.Players, Rules: rules, Agents: s.Agents,
		N: n, Seed: s.SeedValue(), Record: s.Record, NoMoves: s.NoMoves, Forfeit: s.Forfeit, Options: map[string][]string{},
	}
}

// Set gives one of the method's own flags its value, unless that is empty. A
// stored run hashes this text, so a released option must keep its spelling.
func (s *Spec) Set(flag, value string) {
	if value != "" {
		s.Options[flag] = []string{value}
	}
}

// SetList is Set for a flag that repeats.
func (s *Spec) SetList(flag string, values []string) {
	if len(values) > 0 {
		s.Options[flag] = values
	}
}

// SetCount is Set for a whole number, which is left out if it is 0.
func (s *Spec) SetCount(flag string, n int64) {
	if n != 0 {
		s.Set(flag, strconv.FormatInt(n, 10))
	}
}

// Setup is the inverse of NewSpec.
func (s *Spec) Setup() sim.Setup {
	return sim.Setup{Game: s.Game, Players: s.Players, Rules: s.Rules, Agents: s.Agents, Seed: new(s.Seed), Record: s.Record, NoMoves: s.NoMoves, Forfeit: s.Forfeit}
}

// CheckCount refuses a number of games that a flag would not take. 0 passes, as
// it stands for the default.
func CheckCount(flag string, n int64) error {
	if n < 0 || n > MaxGames {
		return usage.At(flag, "", usage.Errorf("--%s must be a whole number from 1 to %s, not %d", flag, results.Count(MaxGames), n))
	}
	return nil
}
