package legacy

import (
	"math"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/internal/heuristic"
	"github.com/bluffsim/bluffsim/agents/mcts"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// corgiSearch searches to the end of the round, against rivals that it learns to read.
var corgiSearch = withWarning(mcts.Guided(
	"searches the round, reads what bets imply, learns each rival's habits within a game, and bluffs",
	mcts.Options{Sims: 40, Scale: 0.8, Patience: 4, RivalPatience: rivalPatience, Revision: 2},
	newGuide,
))

func withWarning(spec agents.Spec) agents.Spec {
	spec.Warn = func(g *engine.Game, _ engine.Values) string {
		if heuristic.RulesOf(g).RoundLimit == 0 {
			return ""
		}
		return "Revision 2 of mcts keeps close to habits from games with no round_limit. Under one it may play worse than greedy."
	}
	return spec
}

const (
	rivalPatience = 100
	// The temperature of the final move, in shares of the win, falls with the
	// noise of the search, but never below this, so that the guide always mixes.
	coldest = 0.004
	// The least weight of the bet that is searched however unusual it is.
	boldWeight = 0.02
)

type guide struct {
	beliefs
	strengths   *strengths
	temperature float64
	unusual     float64     // a move with less weight is not searched
	sharpRivals bool        // whether the tree holds the rivals' decisions too
	frame       corgi.State // any world that agrees with the view
	fixed       engine.Rand // for drawing it
	shares      []float64
	menu        []engine.Move
}

func newGuide(g *engine.Game, sims int) mcts.Guide {
	r := newBeliefs(g)
	return &guide{
		beliefs: r, strengths: newStrengths(heuristic.RulesOf(g)), shares: make([]float64, g.Players),
		temperature: coldest + r.mixing/math.Sqrt(float64(sims)),
		// A small search would play a rare move more often by luck than on merit.
		unusual: min(boldWeight, 0.8/float64(sims)),
		// With fewer simulations they would hardly ever leave their habits.
		sharpRivals: sims > rivalPatience,
	}
}

// Begin weighs each move by how usual it is, so that the search needs a reason
// to play an odd one.
func (g *guide) Begin(view engine.View, buf []agents.Odds) ([]agents.Odds, float64) {
	v := view.(*corgi.View)
	if v.Phase() == corgi.Flipping && heuristic.SafeFaces(v.Own().Pile) >= v.Bet()-v.Found() {
		return append(buf, agents.Odds{Move: corgi.Flip(v.Seat()), Chance: 1}), 0
	}
	g.catchUp(v)
	g.fixed.Seed(0)
	v.Sample(&g.frame, &g.fixed)
	if v.Phase() == corgi.Flipping {
		return buf, 0
	}

	var at decision
	me := &g.rivals[g.seat]
	at.set(&v.Board, v.Own(), &me.standing)
	bold := corgi.Bet(min(int(v.Rules().Target)-v.Score(v.Seat()), at.reach))
	g.menu = v.Menu(g.menu[:0])
	for _, m := range g.menu {
		weight := 1.0
		at.explain(m, func(q question, t features, yes bool) { weight *= chance(me.habits.odds(q, t), yes) })
		// The bet that wins the game, or else the highest that can succeed, is
		// right when the rivals have no butts left, which not all habits see.
		if m == bold {
			weight = max(weight, boldWeight)
		}
		if weight >= g.unusual {
			buf = append(buf, agents.Odds{Move: m, Chance: weight})
		}
	}
	// When the game is nearly decided all moves differ little, so mix less.
	g.strengths.share(&g.frame, g.shares)
	win := g.shares[v.Seat()]
	return buf, g.temperature * (0.1 + float64(3.6*win*(1-win)))
}

// Sample draws each rival's cards from its hypotheses.
func (g *guide) Sample(v engine.View, world engine.State, spread float64, r *engine.Rand) {
	s := world.(*corgi.State)
	*s = g.frame
	for seat := range engine.Seat(len(g.shares)) {
		if seat != g.seat && len(g.rivals[seat].hypotheses) == 0 {
			v.Sample(s, r)
			break
		}
	}
	for seat := s.Live().After(g.seat); seat != g.seat; seat = s.Live().After(seat) {
		if len(g.rivals[seat].hypotheses) > 0 {
			s.Suppose(seat, g.rivals[seat].at(spread))
			spread = r.Float64()
		}
	}
}

// Menu searches placing and betting. Flips go by rule of thumb.
func (g *guide) Menu(world engine.State, buf []engine.Move) []engine.Move {
	if s := world.(*corgi.State); s.Phase() <= corgi.Bidding && (g.sharpRivals || s.Turn() == g.seat) {
		return s.Menu(buf)
	}
	return buf
}

// Policy plays each seat by its habits.
func (g *guide) Policy(world engine.State, r *engine.Rand) engine.Move {
	s := world.(*corgi.State)
	seat := s.Turn()
	switch s.Phase() {
	case corgi.Flipping:
		return quickFlip(s, r)
	case corgi.Discarding:
		return corgi.Discard(heuristic.Spare(s.Cards(seat)))
	}
	var at decision
	mover := &g.rivals[seat]
	at.set(&s.Board, s.Secrets(seat), &mover.standing)
	return at.play(mover.habits, &mover.biases, r)
}

// quickFlip takes the holder's own safe faces, and then the tallest pile, since
// butts tend to go down early. A bet on a pile breaks a tie.
func quickFlip(s *corgi.State, r *engine.Rand) engine.Move {
	if s.NumMoves() == 1 {
		return s.MoveAt(0)
	}
	holder := s.Holder()
	if heuristic.SafeFaces(s.Secrets(holder).Pile) > 0 {
		return corgi.Flip(holder)
	}
	var piles engine.SeatSet
	best := -1
	for seat := range engine.Seat(s.Rules().Players) {
		safety := s.Height(seat)
		if seat == holder || safety == 0 {
			continue
		}
		safety *= 2
		if s.BetOf(seat) > 0 && s.Flipped(seat) == 0 {
			safety++
		}
		if safety > best {
			best, piles = safety, 0
		}
		if safety == best {
			piles |= engine.Only(seat)
		}
	}
	return corgi.Flip(piles.At(r.Below(piles.Len())))
}

// Evaluate plays the flips out, and shares the win by each seat's strength.
func (g *guide) Evaluate(world engine.State, _ int, payoffs []float64, r *engine.Rand) bool {
	s := world.(*corgi.State)
	for s.Phase() == corgi.Flipping {
		s.Play(quickFlip(s, r), nil)
	}
	if s.Phase() <= corgi.Bidding && s.OnTable() > 0 || s.Phase() == corgi.Discarding && s.Turn() != engine.Chance {
		return false
	}
	if s.Phase() == corgi.Discarding && discardEnds(&s.Board) {
		s.Play(s.MoveAt(0), nil)
	}
	if winners, _ := s.Result(); winners != 0 {
		clear(payoffs)
		for i := range winners.Len() {
			payoffs[winners.At(i)] = 1 / float64(winners.Len())
		}
		return true
	}
	g.strengths.share(s, payoffs)
	return true
}

// discardEnds reports whether a house rule ends the game after the discard
// that is due, whichever card it is.
func discardEnds(b *corgi.Board) bool {
	left, limited := heuristic.RoundsLeft(b)
	return limited && left == 0 || b.Rules().KnockoutEnds && b.Owned(b.Holder()) == 1
}
