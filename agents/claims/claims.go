// Package claims holds the players of Claims. The scripted ones are one
// strategy with different habits: lie at some rate, challenge at some rate, and
// let the cards seen and the rival's record sway the challenge. The search
// gets the same evidence through its guide.
package claims

import (
	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/internal/claiming"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/claims"
)

// The players. In a single claim between two seats, lying and challenging a
// third of the time each is the equilibrium, which is where Greedy starts.
var (
	Greedy = style("greedy", "counts cards and makes the move that pays best against the rival's record",
		0.33, 0.33, "full")
	Bluffer = style("bluffer", "lies more often than not, and suspects others of the same",
		0.6, 0.5, "some")
	Cautious = style("cautious", "seldom lies, and challenges when the cards or the rival's record give cause",
		0.1, 0.2, "some")
)

func style(name, help string, lie, challenge float64, adapt string) agents.Spec {
	return agents.Spec{
		Name:     name,
		Help:     help,
		Revision: 1,
		Params: []engine.Param{
			{Name: "lie", Help: "the chance of a false claim", Default: lie, Max: 1},
			{Name: "challenge", Help: "the chance of challenging a claim that nothing speaks for or against", Default: challenge, Max: 1},
			{
				Name: "adapt",
				Help: "none: keeps to its rates; some: heeds the scoring, and doubts a known liar more; " +
					"full: plays the best reply once the rival has a record",
				Default: adapt, Choices: []string{"none", "some", "full"},
			},
		},
		New: func(g *engine.Game, p engine.Values) (agents.Agent, error) {
			return &player{
				lie: p.Float("lie"), challenge: p.Float("challenge"),
				adapts: p.Text("adapt") != "none", exploits: p.Text("adapt") == "full",
				seats: g.Players, tricks: g.Rules.Text("scoring") == "tricks",
			}, nil
		},
	}
}

type player struct {
	lie, challenge   float64
	adapts, exploits bool
	seats            int
	tricks           bool
}

func (p *player) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	var buf [claims.NumAnimals]agents.Odds
	odds, x := p.Odds(v, buf[:0]), r.Float64()
	for _, o := range odds {
		if x -= o.Chance; x < 0 {
			return o.Move, nil
		}
	}
	return odds[len(odds)-1].Move, nil
}

func (p *player) Odds(view engine.View, buf []agents.Odds) []agents.Odds {
	v := view.(*claims.View)
	if claim, ok := v.Claim(); ok {
		c := p.challengeChance(v, claim)
		return claiming.Add(claiming.Add(buf, claims.Accept, 1-c), claims.Challenge, c)
	}
	return claiming.ClaimOdds(v, p.lieChance(v), p.tricks, buf)
}

// Best replies weigh a point of one's own against a point for each rival, so
// one rival's point is worth 1/(seats-1).

func (p *player) lieChance(v *claims.View) float64 {
	if p.adapts && !p.tricks {
		return 1 // under most-cards a lie cannot lose, and the truth cannot win
	}
	if p.exploits {
		// A lie gains a point if accepted. If challenged it loses one, where the
		// truth would have cost the rival one.
		next := claiming.RecordOf(v, claiming.Neighbour(v, +1, p.seats))
		if gain := next.Accepts*(p.seats-1) - next.Challenges*p.seats; gain != 0 {
			return claiming.Surely(gain > 0)
		}
	}
	return p.lie
}

func (p *player) challengeChance(v *claims.View, claim claims.Animal) float64 {
	if v.Unseen(claim) == 0 {
		return claiming.Surely(p.tricks) // a certain lie, which under most-cards a challenge would reward
	}
	doubt := claiming.DoubtOf(v, claim)
	last := claiming.RecordOf(v, claiming.Neighbour(v, -1, p.seats))
	known := last.Lies+last.Truths > 0
	switch {
	case p.exploits && known:
		lieOdds, rivals := doubt*float64(2*last.Lies+1)/float64(2*last.Truths+1), float64(p.seats-1)
		if p.tricks {
			// Catching a lie takes two points from a rival; being wrong costs one.
			return claiming.Surely(lieOdds > rivals/2)
		}
		// Being wrong earns a point; being right gives the rival one.
		return claiming.Surely(lieOdds < rivals)
	case p.adapts && !p.tricks && last.Truths <= last.Lies:
		return 0
	case p.adapts:
		doubt = doubt * float64(2*last.Lies+2) / float64(last.Truths+2)
	}
	if !p.tricks {
		doubt = 1 / doubt // here it is the truth that pays a challenger
	}
	weight := float64(p.challenge * doubt)
	return weight / (weight + (1 - p.challenge))
}
