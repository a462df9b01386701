package cfr

import (
	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/tree"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// ErrTooLarge says that a game has over [MaxPositions] positions.
var ErrTooLarge = tree.ErrTooLarge

// A Tree is a whole game of two seats.
type Tree struct{ t *tree.Tree }

// An Evaluation says exactly how good a way of playing both seats is.
type Evaluation struct {
	Value float64 // the first seat's mean payoff when it plays itself
	// BestReply is, for each seat, the most that it can expect against it.
	BestReply      [Seats]float64
	Exploitability float64 // the mean of those
}

// Fits reports whether a game is small enough for a Tree.
func Fits(g *engine.Game) bool { return g.Players == Seats && tree.Fits(g) }

// NewTree lists a game, or returns [ErrTooLarge] before it takes any memory.
func NewTree(g *engine.Game) (*Tree, error) {
	if err := checkSeats(g); err != nil {
		return nil, err
	}
	t, err := tree.New(g)
	if err != nil {
		return nil, err
	}
	return &Tree{t}, nil
}

// Terminals counts the ways in which the game can go.
func (t *Tree) Terminals() int { return t.t.Terminals() }

// Evaluate asks an agent for its odds in every decision.
func (t *Tree) Evaluate(agent agents.Mixer) (Evaluation, error) {
	p, err := t.t.ProfileOf(agent)
	if err != nil {
		return Evaluation{}, err
	}
	return t.evaluate(p), nil
}

func (t *Tree) evaluate(p tree.Profile) Evaluation {
	return Evaluation{t.t.Value(p), [Seats]float64{t.t.BestReply(0, p), t.t.BestReply(1, p)}, t.t.Exploitability(p)}
}

func checkSeats(g *engine.Game) error {
	if g.Players != Seats {
		return usage.Errorf("the solver takes two seats, not %d", g.Players)
	}
	return nil
}
