package gamefile

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
)

// An Audit watches games of a file for what is no error in itself: cards that
// vanish, and lines that never run. It is for one goroutine.
type Audit struct {
	// Spec is the game to play. It is the file's, with every line traced.
	Spec *engine.Spec

	file    *file
	watched *state
	// dealt counts each card at the first decision since the table was bare. Until
	// then, it holds the most that there have been.
	dealt     []int
	underWay  bool
	clearedAt int // the line that last took cards out of the game
}

// NewAudit returns nil for a game that has no file.
func NewAudit(g *engine.Game) *Audit {
	b, ok := g.Rulebook.(*book)
	if !ok {
		return nil
	}
	a := &Audit{file: compile(b.program.File, b.text, true)}
	a.Spec, a.file.audit = a.file.spec, a
	return a
}

// Begin is called at the start of a game.
func (a *Audit) Begin(s engine.State) {
	a.watched = s.(*state)
	a.dealt, a.underWay = make([]int, len(a.watched.book.cards)), false
}

func (a *Audit) clearing(s *state, all bool) {
	if s != a.watched {
		return
	}
	if a.clearedAt = s.Line(); all {
		a.Begin(s)
	} else {
		a.count()
	}
}

// count returns how many of each card lie on the table.
func (a *Audit) count() []int {
	now := make([]int, len(a.dealt))
	for _, cards := range a.watched.Zones {
		for _, card := range cards {
			if card.Type() == vm.Card {
				now[card.N()]++
			}
		}
	}
	for i := 0; !a.underWay && i < len(now); i++ {
		a.dealt[i] = max(a.dealt[i], now[i])
	}
	return now
}

// Decision is called whenever a seat is to move. It returns an *engine.Mistake if
// cards of the deck have left the game and not come back.
func (a *Audit) Decision() error {
	now := a.count()
	a.underWay = true
	for i, c := range a.watched.book.cards {
		if now[i] < a.dealt[i] && c.copies > 0 {
			return &engine.Mistake{File: a.file.program.File, Line: a.clearedAt, Text: fmt.Sprintf(
				"the card %q gets lost here, and the game goes on without it. If it is meant to leave the game, move it to a zone for that, such as a box", c.name)}
		}
	}
	return nil
}

// Unreached returns the lines that no game has run, and only the first of several in a row.
func (a *Audit) Unreached() (lines []int) {
	statements := a.file.program.Statements
	for i, s := range statements {
		if !s.Reached && (i == 0 || statements[i-1].Reached) {
			lines = append(lines, s.Line)
		}
	}
	return slices.Compact(lines)
}
