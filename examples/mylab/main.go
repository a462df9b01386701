// Mylab is the simulate command with one more agent and one more game.
//
//	go run . --game claims --agents honest,bluffer
//	go run . --game fist --agents mcts,random
package main

import (
	"os"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/cmd/cli"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/claims"
	"github.com/bluffsim/bluffsim/sim"
)

func main() {
	catalog := sim.Builtin()
	catalog.AddAgent(honest, "claims")
	catalog.AddGame(fist)
	os.Exit(cli.Main(catalog))
}

var honest = agents.Spec{
	Name:     "honest",
	Help:     "never lies, and challenges when few cards of the kind are unseen",
	Revision: 1,
	Params:   []engine.Param{{Name: "few", Help: "how many are few", Default: 2, Max: claims.Copies}},
	New: func(_ *engine.Game, params engine.Values) (agents.Agent, error) {
		few := params.Int("few")
		return agents.Func(func(view engine.View, _ *engine.Rand) engine.Move {
			v := view.(*claims.View)
			switch claim, made := v.Claim(); {
			case !made:
				return claims.Claim(v.Top())
			case v.Unseen(claim) <= few:
				return claims.Challenge
			}
			return claims.Accept
		}), nil
	},
}
