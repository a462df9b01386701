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
	mcts.Options{Sims: 80, Scale: scale, Patience: int(patience)},
	newGuide,
)

const (
	scale    = 0.8
	patience = 8
	coldest  = 0.004
	floor    = 0.1
	warmth   = 0.06
	cut      = 0.005
)

type guide struct {
	reader
	temperature float64
	strengths   *strengths
	fixed       engine.Rand
	shares      []float64
	menu        []engine.Move
	known       corgi.State // the view, with any secrets
	blind       bool        // some rival has too many stories to follow
}

func newGuide(g *engine.Game, sims int) mcts.Guide {
	return &guide{reader: newReader(g), shares: make([]float64, g.Players), strengths: newStrengths(rulesOf(g)), temperature: coldest + warmth/math.Sqrt(float64(sims))}
}

// Begin weighs each move by how usual it is, so that the search needs a reason
// to play an odd one.
func (g *guide) Begin(view engine.View, buf []agents.Odds) ([]agents.Odds, float64) {
	v := view.(*corgi.View)
	g.catchUp(v)
	g.blind = true
	g.fixed.Seed(0)
	if v.Phase() == corgi.Discarding {
		return add(buf, corgi.Discard(spare(owned(&v.Board, v.Seat(), v.Own()))), 1), 0
	}
	if v.Phase() == corgi.Flipping {
		if safeFaces(v.Own().Pile) >= v.Bet()-v.Found() {
			return add(buf, corgi.Flip(v.Seat()), 1), 0
		}
		return buf, 0
	}
	var at spot
	at.set(&v.Board, v.Own())
	g.menu = v.Menu(g.menu[:0])
	for _, m := range g.menu {
		weight := 1.0
		at.explain(m, func(q question, yes bool) { weight *= usual.chance(q, yes) })
		if weight > cut || g.wins(v, m) {
			buf = add(buf, m, weight)
		}
	}
	// Mixing should cost as little when the game is nearly decided as a good move can gain.
	v.Sample(&g.known, &g.fixed)
	g.strengths.share(&g.known, g.shares)
	p := g.shares[v.Seat()]
	return buf, g.temperature * (floor + (1-floor)*4*p*(1-p))
}

// wins reports whether a move is the lowest bet that would win the game.
func (g *guide) wins(v *corgi.View, m engine.Move) bool {
	need := int(v.Rules().Target) - v.Score(v.Seat())
	return need <= v.OnTable() && m == corgi.Bet(max(need, v.Bet()+1))
}

func (g *guide) Sample(v engine.View, world engine.State, spread float64, r *engine.Rand) {
	if g.blind {
		v.Sample(&g.known, r)
		g.blind = false
	}
	s := world.(*corgi.State)
	*s = g.known
	for seat := s.Live().After(g.seat); seat != g.seat; seat = s.Live().After(seat) {
		if len(g.rivals[seat].stories) == 0 {
			g.blind = true
			continue
		}
		var secrets corgi.Secrets
		secrets, spread = g.rivals[seat].at(spread)
		s.Suppose(seat, secrets)
	}
}

// Menu searches the guide's own later bets. Rivals play by their habits.
func (g *guide) Menu(world engine.State, buf []engine.Move) []engine.Move {
	if s := world.(*corgi.State); s.Turn() == g.seat && s.Phase() <= corgi.Bidding {
		return s.Menu(buf)
	}
	return buf
}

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
		return at.play(&usual, r)
	}
	return at.play(&g.rivals[seat].habits, r)
}

// quickFlip takes the holder's own safe faces, and then the top card of a rival
// that has bet on it, or else of any rival.
func quickFlip(s *corgi.State, r *engine.Rand) engine.Move {
	if s.NumMoves() == 1 {
		return s.MoveAt(0)
	}
	holder := s.Holder()
	if safeFaces(s.Secrets(holder).Pile) > 0 {
		return corgi.Flip(holder)
	}
	var piles, vouched engine.SeatSet
	for seat := range engine.Seat(s.Rules().Players) {
		if seat != holder && s.Height(seat) > 0 {
			piles |= engine.Only(seat)
			if s.BetOf(seat) > 0 && s.Flipped(seat) == 0 {
				vouched |= engine.Only(seat)
			}
		}
	}
	if vouched != 0 {
		piles = vouched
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
