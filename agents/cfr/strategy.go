// Package cfr solves games of two seats by counterfactual regret minimisation,
// and finds best replies to agents. docs/solving.md has the methods.
//
// A [Solver] trains a [Strategy], which plays as an agent and is kept in a policy
// file. A [Tree] measures an agent exactly, if the game is small. A [Reply] learns
// to beat an agent in a game of any size.
package cfr

import (
	"io"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/corgisolver"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/mccfr"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/strategy"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/tree"
	"github.com/bluffsim/bluffsim/engine"
)

// Limits.
const (
	Seats         = abstraction.Seats      // of a game
	MaxPositions  = tree.MaxPositions      // of a Tree
	MaxBytes      = strategy.MaxBytes      // of a table, at which training stops
	MaxIterations = strategy.MaxIterations // of a strategy
)

// A Strategy is a way to play one game, with all that is needed to train it further.
type Strategy struct{ s *strategy.Strategy }

// Info says where a strategy comes from.
type Info struct {
	Game      *engine.Game
	Algorithm string
	// Abstraction names the way in which it groups decisions, or is "exact".
	Abstraction string
	Seed        uint64
	Iterations  int64
}

// Load reads a policy file. setup gets the game and rules that the file names,
// and returns the game that it must be for. A rule that it lacks has its default.
func Load(path string, setup func(game string, rules engine.Values) (*engine.Game, error)) (*Strategy, error) {
	s, err := strategy.Load(path, func(h strategy.Header) (*engine.Game, *abstraction.Abstraction, error) {
		g, err := setup(h.Game, h.Rules)
		if err != nil {
			return nil, nil, err
		}
		return g, corgisolver.Abstraction(g), nil
	})
	if err != nil {
		return nil, err
	}
	return &Strategy{s}, nil
}

// Info returns the strategy's game and training so far.
func (s *Strategy) Info() Info {
	return Info{s.s.Game, s.s.Algorithm, s.s.Abstraction.Name, s.s.Seed, s.s.Iterations}
}

// NewAgent returns an agent that plays the strategy. It is an [agents.Mixer].
func (s *Strategy) NewAgent() (agents.Agent, error) { return s.player(), nil }

func (s *Strategy) player() *strategy.Player {
	if s.s.Algorithm == mccfr.ReplyAlgorithm {
		return strategy.NewPlayer(mccfr.SavedReply(s.s), s.s.Abstraction)
	}
	return strategy.NewPlayer(s.s, s.s.Abstraction)
}

// WriteTo writes a policy file. The same strategy always gives the same bytes.
func (s *Strategy) WriteTo(w io.Writer) (int64, error) {
	out := &counter{Writer: w}
	err := s.s.Write(out)
	return out.bytes, err
}

type counter struct {
	io.Writer
	bytes int64
}

func (c *counter) Write(p []byte) (int, error) {
	n, err := c.Writer.Write(p)
	c.bytes += int64(n)
	return n, err
}

// Abstracted reports whether like decisions of a game are grouped. If they are not,
// sampling learns little in a large game, as it seldom meets a decision twice.
func Abstracted(g *engine.Game) bool { return corgisolver.Abstraction(g) != abstraction.Exact }
