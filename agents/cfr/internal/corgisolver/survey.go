package corgisolver

import (
	"fmt"

	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// A survey counts the choices that a person most wants to know about.
type survey struct {
	tracker
	first, score, placing, answer, ends abstraction.Table
}

func newSurvey(start tracker) *survey {
	g := &survey{tracker: start}
	g.first = abstraction.Table{Title: "First card, while you own a butt", Choices: []string{"face", "butt", "cat"}}
	g.score = abstraction.Table{Title: "First card by the score, while you own a butt", Choices: g.first.Choices}
	g.placing = abstraction.Table{
		Title:   "Lay another card or open the betting (a bet on your own butt is a bluff)",
		Choices: []string{"face", "butt", "cat", "bet 1", "bet 2", "bet 3+"},
	}
	g.answer = abstraction.Table{Title: "Answering a bet", Choices: []string{"pass", "raise by 1", "raise by more"}}
	g.ends = abstraction.Table{Title: "How the highest bet ends", Choices: []string{"made", "own butt", "rival's butt", "stolen or ran out"}}
	return g
}

func (g *survey) Tables() []abstraction.Table {
	return []abstraction.Table{g.first, g.score, g.placing, g.answer, g.ends}
}

func (g *survey) Watch(events []engine.Event) {
	g.Reset()
	for i, e := range events {
		switch bet := int(e.N); e.Kind {
		case corgi.Placed:
			g.laid(e.Seat, int(e.Detail))
		case corgi.Opened:
			g.laid(e.Seat, kinds+min(bet, 3)-1)
		case corgi.Passed:
			g.answered(e.Seat, 0)
		case corgi.Raised:
			g.answered(e.Seat, min(bet-int(g.bet), 2))
		case engine.Scored, corgi.Discarded:
			g.ended(e, events[i-1])
		}
		g.Observe(events[i : i+1])
	}
}

// upTo writes a number, or the bound and a plus for all from there on.
func upTo(n, bound int) (int, string) {
	if n >= bound {
		return bound, fmt.Sprint(bound, "+")
	}
	return n, fmt.Sprint(n)
}

func (g *survey) laid(seat engine.Seat, choice int) {
	me, rival := &g.seats[seat], &g.seats[seat^1]
	if pile := g.piles[seat]; pile != 0 {
		table, text := upTo(int(g.heights[0]+g.heights[1]), 5)
		g.placing.Count(kinds*table+int(pile.Top()), choice, "%s cards down, a %s on top of yours", text, pile.Top())
		return
	}
	if butts := me.cards.Count(corgi.Butt); butts == 0 || butts == int(me.owned) {
		return
	}
	role := int(g.heights[seat^1])
	g.first.Count(role-2*int(me.owned), choice, "%d cards, you %s", me.owned, []string{"start", "go second"}[role])
	standing := 2
	switch near, lead := uint16(g.rules.Reward(2)), int(rival.need)-int(me.need); {
	case me.need <= near && rival.need <= near:
		standing = 5
	case me.need <= near:
		standing = 3
	case rival.need <= near:
		standing = 4
	case lead >= 3:
		standing = 0
	case lead > -3:
		standing = 1
	}
	g.score.Count(standing, choice, "%s", []string{
		"3+ bones ahead", "about level", "3+ bones behind",
		"a bet of 2 would win for you", "a bet of 2 would win for the rival", "a bet of 2 would win for either",
	}[standing])
}

func (g *survey) answered(seat engine.Seat, choice int) {
	bet, text := upTo(int(g.bet), 3)
	top := g.piles[seat].Top()
	g.answer.Count(kinds*bet+int(top), choice, "a bet of %s, a %s on top of yours", text, top)
}

func (g *survey) ended(e, before engine.Event) {
	bet, text := upTo(int(g.bet), 5)
	choice := 3
	switch {
	case g.stolen || before.Kind == corgi.RanOut:
	case e.Kind == engine.Scored:
		choice = 0
	case before.Other == e.Seat:
		choice = 1
	default:
		choice = 2
	}
	g.ends.Count(bet, choice, "a bet of %s", text)
}
