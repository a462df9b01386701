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
	// By style, role 0's pile and role 1's: an index into the deck's outcomes.
	grid [styles][][]uint16
	// styled says whether the style ever matters.
	styled bool
}

// An outcome is how a round ends. Role 0 started the round.
type outcome struct {
	holder, starter int // the last of this round, the first of the next
	made            bool
	flipped         [2]corgi.Cards
	hints           [2]int8
}

func (d *deck) tryBet(s *corgi.State, known map[outcome]uint16, table, bet, bettor int) {
	show := &d.showdowns[table][bet][bettor]
	first, second := d.piles[height(table, 0)], d.piles[height(table, 1)]
	for style := range styles {
		show.grid[style] = make([][]uint16, len(first))
		for i, a := range first {
			for _, b := range second {
				o := playOut(s, [2]corgi.Pile{a, b}, bet, bettor, style)
				if _, ok := known[o]; !ok {
					known[o], d.outcomes = uint16(len(known)), append(d.outcomes, o)
				}
				show.grid[style][i] = append(show.grid[style][i], known[o])
			}
		}
	}
	show.styled = !slices.EqualFunc(show.grid[keepCat], show.grid[shedCat], slices.Equal)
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
		o.flipped[owner] += corgi.One(s.Secrets(owner).Pile.Top())
		o.holder = int(holder)
		s.Play(corgi.Flip(owner), nil)
	}
	if o.made = s.Phase() != corgi.Discarding; !o.made {
		o.holder = int(s.Holder())
		s.Play(s.MoveAt(0), nil)
	}
	for role, pile := range piles {
		o.hints[role] = hint(pile, o.flipped[role])
	}
	o.starter = max(0, int(s.Turn()))
	return o
}
