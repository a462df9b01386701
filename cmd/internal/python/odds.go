package python

import (
	"fmt"
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// namedOdds is one item of a policy's dict: the chance of an action, or else of a move as text.
type namedOdds struct {
	Action *int64  `json:"action"`
	Move   string  `json:"move"`
	Chance float64 `json:"chance"`
}

// readOdds checks a policy's dict for the view that was last observed.
func (o *observer) readOdds(named []namedOdds, v engine.View) (odds []agents.Odds, err error) {
	for _, n := range named {
		var move engine.Move
		switch {
		case n.Chance == 0:
			continue
		case n.Action != nil:
			move, err = o.action(*n.Action, v)
		default:
			move, err = o.namedMove(n.Move, v)
		}
		if err != nil {
			return nil, err
		}
		odds = append(odds, agents.Odds{Move: move, Chance: n.Chance})
	}
	return normalise(odds)
}

// normalise makes probabilities sum to exactly 1 if they nearly do, and drops the zeros.
func normalise(odds []agents.Odds) ([]agents.Odds, error) {
	const tolerance = 0.005 // half precision has three digits
	var sum float64
	for _, o := range odds {
		if !(o.Chance >= 0) {
			return nil, illegalError{fmt.Errorf("a probability cannot be %v; if these are logits, take their softmax", o.Chance)}
		}
		sum += o.Chance
	}
	if math.Abs(sum-1) > tolerance {
		return nil, illegalError{fmt.Errorf("the probabilities of the legal actions sum to %.4g, not 1; give the others 0", sum)}
	}
	for i := range odds {
		odds[i].Chance /= sum
	}
	return slices.DeleteFunc(odds, func(o agents.Odds) bool { return o.Chance == 0 }), nil
}

// action is move, but also knows the numbers of the moves that have no slot.
func (o *observer) action(number int64, v engine.View) (engine.Move, error) {
	if number >= int64(len(o.names.Slots)) {
		actions, moves := o.actions(v)
		if i := slices.Index(actions, int(number)); i >= 0 {
			return moves[i], nil
		}
	}
	return o.move(number)
}

func (o *observer) namedMove(text string, v engine.View) (engine.Move, error) {
	move, err := o.game.ReadMove(text)
	if err != nil || !v.Allows(move) {
		return 0, illegalError{fmt.Errorf("%s is not a legal move; choose from %s", usage.Quote(text), firstFew(o.legal(v)))}
	}
	return move, nil
}
