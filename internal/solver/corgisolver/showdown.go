package corgisolver

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// The styles of flipping, between which a bettor chooses once. They differ only
// if the rival's cat steals the bet: the bettor's own cat can win it back, unless
// it has been flipped first.
const (
	keepCat = iota
	shedCat
	styles
)

// flipsOwn is the rule for a free flip, with so many faces wanted. A holder
// whose own pile can finish the bet takes it. Otherwise the rival's comes first,
// as it has to be faced anyway, unless the holder sheds a cat. Nobody keeps one
// for a bet that a steal would leave hopeless.
func flipsOwn(own corgi.Pile, wanted, rivalHeight, style int) bool {
	canShed := false
	for ; own != 0 && own.Top() != corgi.Butt; own = own.Pop() {
		if own.Top() == corgi.Face {
			wanted--
		} else if below := own.Pop(); below == 0 || below.Top() == corgi.Face {
			canShed = true
		}
	}
	return wanted <= 0 || canShed && (style == shedCat || wanted >= rivalHeight)
}

// A showdown says how a bet ends for each pair of piles.
type showdown struct {
	outcomes []outcome
	// By style, then by a role, its pile and the other's: an index into outcomes.
	grid [styles][2][][]uint8
	// styled says for which of the bettor's piles the style matters. It is nil
	// if there is none.
	styled []bool
}

// mostOutcomes covers both holders, times 9 ways to make a bet and 7 to fail one.
const mostOutcomes = 32

// An outcome is how a round ends. Role 0 started the round.
type outcome struct {
	holder, starter int // the last of this round, the first of the next
	made            bool
	// Whose cards were flipped: some, a butt, the whole pile.
	some, butt, whole [2]bool
}

func (d *deck) tryBet(s *corgi.State, table, bet, bettor int) {
	show := &d.showdowns[table][bet][bettor]
	first, second := d.piles[height(table, 0)], d.piles[height(table, 1)]
	for style := range styles {
		grid := [2][][]uint8{make([][]uint8, len(first)), make([][]uint8, len(second))}
		for i, a := range first {
			for j, b := range second {
				o := playOut(s, [2]corgi.Pile{a, b}, bet, bettor, style)
				if !slices.Contains(show.outcomes, o) {
					show.outcomes = append(show.outcomes, o)
				}
				at := uint8(slices.Index(show.outcomes, o))
				grid[0][i], grid[1][j] = append(grid[0][i], at), append(grid[1][j], at)
			}
		}
		show.grid[style] = grid
	}
	for pile, kept := range show.grid[keepCat][bettor] {
		show.styled = append(show.styled, !slices.Equal(kept, show.grid[shedCat][bettor][pile]))
	}
	if !slices.Contains(show.styled, true) {
		show.styled = nil
	}
}

// playOut has the engine play a first round, so that the rules are written once.
func playOut(s *corgi.State, piles [2]corgi.Pile, bet, bettor, style int) (o outcome) {
	s.Reset()
	for i := range piles[0].Len() + piles[1].Len() {
		pile := piles[i&1]
		s.Play(corgi.Place((pile >> (2 * (pile.Len() - 1 - i/2))).Top()), nil)
	}
	if s.Turn() != engine.Seat(bettor) {
		s.Play(corgi.Bet(1), nil)
	}
	if s.Turn() == engine.Chance { // which can only ask the other seat
		s.Play(s.MoveAt(0), nil)
	}
	s.Play(corgi.Bet(bet), nil)
	for s.Phase() == corgi.Bidding {
		s.Play(s.MoveAt(0), nil)
	}
	for s.Phase() == corgi.Flipping {
		holder, owner := s.Holder(), s.Holder()
		if s.Stolen() {
			style = keepCat
		}
		if !s.Allows(corgi.Flip(holder)) || s.NumMoves() > 1 && !flipsOwn(s.Secrets(holder).Pile, bet-s.Found(), s.Height(holder^1), style) {
			owner ^= 1
		}
		o.butt[owner] = s.Secrets(owner).Pile.Top() == corgi.Butt
		o.some[owner], o.whole[owner] = true, s.Height(owner) == 1 && !o.butt[owner]
		o.holder = int(holder)
		s.Play(corgi.Flip(owner), nil)
	}
	if o.made = s.Phase() != corgi.Discarding; !o.made {
		o.holder = int(s.Holder())
		s.Play(s.MoveAt(0), nil)
	}
	o.starter = max(0, int(s.Turn()))
	return o
}
