package sim

import (
	"errors"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
)

// Human names the agent of a seat that is always played from outside, as in
// "human" or "human:as=Ann". [Setup.Cell] knows it for every game.
const Human = "human"

// withHuman adds that agent last, so that a user's own of the name hides it.
func withHuman(known []agents.Spec) []agents.Spec {
	return append(slices.Clip(known), agents.Spec{
		Name: Human, Help: "a person", Revision: 1, Outside: true,
		New: func(*engine.Game, engine.Values) (agents.Agent, error) { return person{}, nil },
	})
}

// A person holds a seat, and is never asked.
type person struct{}

func (person) Move(engine.View, *engine.Rand) (engine.Move, error) {
	return 0, errors.New("a person's moves come from outside")
}

func isPerson(a agents.Agent) bool {
	_, ok := agents.As[person](a)
	return ok
}
