package sim

import (
	"github.com/bluffsim/bluffsim/agents"
	claimers "github.com/bluffsim/bluffsim/agents/claims"
	bettors "github.com/bluffsim/bluffsim/agents/corgi"
	traders "github.com/bluffsim/bluffsim/agents/kuhhandel"
	"github.com/bluffsim/bluffsim/agents/mcts"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/agents/policy"
	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine/claims"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/engine/kuhhandel"
	"github.com/bluffsim/bluffsim/engine/kuhn"
	"github.com/bluffsim/bluffsim/engine/leduc"
	"github.com/bluffsim/bluffsim/engine/liarsdice"
)

// Builtin returns a new catalog with every game and agent of this module.
func Builtin() *Catalog {
	c := new(Catalog)
	c.AddAgent(random.Spec)
	c.AddAgent(mcts.Spec)
	c.AddAgent(mcts.Textbook)
	c.AddAgent(policy.Spec)

	c.AddGame(corgi.Spec, bettors.Greedy, bettors.Bluffer, bettors.Cautious, bettors.MCTS)
	c.AddGame(corgi.Skull, bettors.Greedy, bettors.Bluffer, bettors.Cautious, bettors.MCTS)
	c.AddGame(kuhhandel.Spec, traders.Greedy, traders.Tracker, traders.Bluffer, traders.Cautious, traders.MCTS)
	c.AddGame(claims.Spec, claimers.Greedy, claimers.Bluffer, claimers.Cautious, claimers.MCTS)
	c.AddGame(kuhn.Spec)
	c.AddGame(leduc.Spec)
	c.AddGame(liarsdice.Spec)

	for _, game := range c.games {
		for _, agent := range []agents.Spec{neural.Expert, neural.Regular, neural.Casual} {
			c.addRevision(agent, game.Name)
		}
	}
	c.addRevision(mcts.Neural(3), corgi.Spec.Name, corgi.Skull.Name)
	c.addRevision(mcts.Neural(2), kuhhandel.Spec.Name, claims.Spec.Name)
	return c
}
