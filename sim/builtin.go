package sim

import (
	"sync"

	claimers "github.com/bluffsim/bluffsim/agents/claims"
	bettors "github.com/bluffsim/bluffsim/agents/corgi"
	traders "github.com/bluffsim/bluffsim/agents/kuhhandel"
	"github.com/bluffsim/bluffsim/agents/mcts"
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
	c := &Catalog{learning: learning{rulebooks: new(sync.Map)}} // which brings mcts, expert, regular and casual
	c.AddAgent(random.Spec)
	c.AddAgent(mcts.Textbook)
	c.AddAgent(policy.Spec)

	c.AddGame(corgi.Spec, bettors.Greedy, bettors.Bluffer, bettors.Cautious)
	c.AddGame(corgi.Skull, bettors.Greedy, bettors.Bluffer, bettors.Cautious)
	c.AddGame(kuhhandel.Spec, traders.Greedy, traders.Tracker, traders.Bluffer, traders.Cautious)
	c.AddGame(claims.Spec, claimers.Greedy, claimers.Bluffer, claimers.Cautious)
	c.AddGame(kuhn.Spec)
	c.AddGame(leduc.Spec)
	c.AddGame(liarsdice.Spec)
	c.addGameFiles()
	return c
}
