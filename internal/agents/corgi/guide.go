package corgi

import (
	"math"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/internal/agents/mcts"
)

// MCTS searches to the end of the round, against rivals that it learns to read.
var MCTS = mcts.Guided(
	"searches the round, reads what bets imply, learns each rival's habits within a game, and bluffs",
	mcts.Options{Sims: 40, Scale: 0.8, Patience: 4, RivalPatience: 20},
	newGuide,
)

const (
	// The temperature of the final move, in shares of the win. It falls with the
	// noise of the search, but never to where the guide stops mixing.
	coldest = 0.004
	warmth  = 0.25
	// A move that is less usual than this is not searched.
	unusual = 0.005
	// The weight of the bets that are searched however unusual they are.
	boldWeight = 0.02
)

type guide struct {
	reader
	own         *habits
	strengths   *strengths
	temperature float64
	frame       corgi.State // any world that agrees with the view
	fixed       engine.Rand // for drawing it
	shares      []float64
	menu        []engine.Move
}

func newGuide(g *engine.Game, sims int) mcts.Guide {
	own, heat := &usual, warmth
	if g.Players == 2 { // a lone rival would learn to lead a colder search into its traps
		own, heat = &wary, 2*warmth
	}
	return &guide{
		reader: newReader(g), own: own, strengths: newStrengths(rulesOf(g)), shares: make([]float64, g.Players),
		temperature: coldest + heat/math.Sqrt(float64(sims)),
	}
}

// Begin weighs each move by how usual it is, so that the search needs a reason
// to play an odd one.
func (g *guide) Begin(view engine.View, buf []agents.Odds) ([]agents.Odds, float64) {
	v := view.(*corgi.View)
	switch {
	case v.Phase() == corgi.Discarding:
		return add(buf, corgi.Discard(spare(owned(v))), 1), 0
	case v.Phase() == corgi.Flipping && safeFaces(v.Own().Pile) >= v.Bet()-v.Found():
		return add(buf, corgi.Flip(v.Seat()), 1), 0
	}
	g.catchUp(v)
	g.fixed.Seed(0)
	v.Sample(&g.frame, &g.fixed)
	if v.Phase() == corgi.Flipping {
		return buf, 0
	}

	var at spot
	at.set(&v.Board, v.Own())
	winning := corgi.Bet(min(int(v.Rules().Target)-v.Score(v.Seat()), at.reach))
	g.menu = v.Menu(g.menu[:0])
	for _, m := range g.menu {
		weight := 1.0
		at.explain(m, func(q question, yes bool) { weight *= g.own.chance(q, yes) })
		// The bet that wins the game, or else the highest that can succeed, is
		// right when the rivals have no butts left, which the habits do not see.
		if m == winning {
			weight = max(weight, boldWeight)
		}
		if weight > unusual {
			buf = add(buf, m, weight)
		}
	}
	// When the game is nearly decided all moves differ little, so mix less.
	g.strengths.share(&g.frame, g.shares)
	win := g.shares[v.Seat()]
	return buf, g.temperature * (0.1 + float64(3.6*win*(1-win)))
}

// Sample draws each rival's cards from its stories.
func (g *guide) Sample(v engine.View, world engine.State, spread float64, r *engine.Rand) {
	s := world.(*corgi.State)
	*s = g.frame
	for seat := range engine.Seat(len(g.shares)) {
		if seat != g.seat && len(g.rivals[seat].stories) == 0 {
			v.Sample(s, r)
			break
		}
	}
	for seat := s.Live().After(g.seat); seat != g.seat; seat = s.Live().After(seat) {
		if len(g.rivals[seat].stories) > 0 {
			s.Suppose(seat, g.rivals[seat].at(spread))
			spread = r.Float64()
		}
	}
}

// Menu searches every seat's placing and betting. Flips go by rule of thumb.
func (g *guide) Menu(world engine.State, buf []engine.Move) []engine.Move {
	if s := world.(*corgi.State); s.Phase() <= corgi.Bidding {
		return s.Menu(buf)
	}
	return buf
}

// Policy plays each rival by its habits, and the guide's own seat by its own.
func (g *guide) Policy(world engine.State, r *engine.Rand) engine.Move {
	s := world.(*corgi.State)
	seat := s.Turn()
	switch s.Phase() {
	case corgi.Flipping:
		return quickFlip(s, r)
	case corgi.Discarding:
		return corgi.Discard(spare(s.Cards(seat)))
	}
	var at spot
	at.set(&s.Board, s.Secrets(seat))
	if seat == g.seat {
		return at.play(g.own, r)
	}
	return at.play(&g.rivals[seat].habits, r)
}

// quickFlip takes the holder's own safe faces, and then the tallest pile, since
// butts tend to go down early. A bet on a pile breaks a tie.
func quickFlip(s *corgi.State, r *engine.Rand) engine.Move {
	if s.NumMoves() == 1 {
		return s.MoveAt(0)
	}
	holder := s.Holder()
	if safeFaces(s.Secrets(holder).Pile) > 0 {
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
	if winners, _ := s.Result(); winners != 0 {
		clear(payoffs)
		payoffs[winners.At(0)] = 1
		return true
	}
	g.strengths.share(s, payoffs)
	return true
}
