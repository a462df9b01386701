package legacy

import (
	"math"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/internal/claiming"
	"github.com/bluffsim/bluffsim/agents/mcts"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/claims"
)

// claimsSearch is the first release's search, with a guide. Without one it would take nine claims in
// ten for lies, as they are when cards are sampled without regard to what was
// said, and lose to anyone honest.
var claimsSearch = mcts.Guided(
	"plays games out against the rates of lying and challenging that each rival has shown, and mixes its moves",
	mcts.Options{Sims: 1000, Scale: 1},
	func(g *engine.Game, _ int) mcts.Guide {
		// Under most-cards a sound rival lies and accepts; doubt that only a little.
		usual := claimRates{lie: 0.9, challenge: 0.1}
		tricks := g.Rules.Text("scoring") == "tricks"
		if n := float64(g.Players); tricks {
			// The equilibrium of one claim, with a rival's point worth 1/(n-1) of one's own.
			usual = claimRates{lie: (n - 1) / (n + 1), challenge: (n - 1) / float64(2*g.Players-1)}
		}
		return &claimsGuide{usual: usual, tricks: tricks, seats: make([]claimRates, g.Players), claims: g.Players * g.Rules.Int("hand")}
	},
)

type claimRates struct{ lie, challenge float64 }

type claimsGuide struct {
	mcts.Plain
	usual  claimRates
	tricks bool
	claims int          // in a game
	seats  []claimRates // as estimated for this decision
	lied   float64      // the chance that the claim in hand is a lie
}

// estimate moves a usual rate toward the one that was seen.
func estimate(usual float64, did, didNot int) float64 {
	const trust = 2 // the usual rate counts as so many observations
	return (float64(did) + float64(trust*usual)) / float64(did+didNot+trust)
}

func (g *claimsGuide) Begin(view engine.View, buf []agents.Odds) ([]agents.Odds, float64) {
	v, left := view.(*claims.View), g.claims
	for seat := range g.seats {
		r := claiming.RecordOf(v, engine.Seat(seat))
		g.seats[seat] = claimRates{estimate(g.usual.lie, r.Lies, r.Truths), estimate(g.usual.challenge, r.Challenges, r.Accepts)}
		left -= r.Accepts + r.Challenges
	}
	g.seats[v.Seat()] = g.usual
	// About a sixth of what one point does to the chance of winning.
	temperature := 0.12 / (float64(len(g.seats)) * math.Sqrt(float64(left)))

	claim, ok := v.Claim()
	switch {
	case !ok && !g.tricks:
		return claiming.ClaimOdds(v, 1, g.tricks, buf), temperature // the truth cannot win
	case !ok:
		return claiming.ClaimOdds(v, g.usual.lie, g.tricks, buf), temperature
	}
	challenge := g.usual.challenge
	if v.Unseen(claim) == 0 {
		challenge = claiming.Surely(g.tricks)
	} else {
		lie := g.seats[claiming.Neighbour(v, -1, len(g.seats))].lie
		weight := float64(lie * claiming.DoubtOf(v, claim))
		g.lied = weight / (weight + (1 - lie))
	}
	return claiming.Add(claiming.Add(buf, claims.Accept, 1-challenge), claims.Challenge, challenge), temperature
}

func (g *claimsGuide) Sample(view engine.View, world engine.State, spread float64, r *engine.Rand) {
	v := view.(*claims.View)
	claim, ok := v.Claim()
	if !ok {
		v.Sample(world, r)
		return
	}
	top := claim
	if others := claiming.Unseen(v) - v.Unseen(claim); spread < g.lied && others > 0 {
		i := r.Below(others)
		for top = 0; top == claim || i >= v.Unseen(top); top++ {
			if top != claim {
				i -= v.Unseen(top)
			}
		}
	}
	v.Suppose(top, world, r)
}

// Menu leaves later decisions to Policy. They follow cards that differ from
// world to world, so a tree would seldom meet one twice.
func (*claimsGuide) Menu(_ engine.State, buf []engine.Move) []engine.Move { return buf }

func (g *claimsGuide) Policy(world engine.State, r *engine.Rand) engine.Move {
	s, x := world.(*claims.State), r.Float64()
	mover := g.seats[s.Turn()]
	switch _, ok := s.Claim(); {
	case ok && x < mover.challenge:
		return claims.Challenge
	case ok:
		return claims.Accept
	case x < mover.lie:
		return claims.Claim((s.Top() + 1) % claims.NumAnimals)
	}
	return claims.Claim(s.Top())
}
