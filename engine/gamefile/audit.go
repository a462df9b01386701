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

	file      *file
	watched   engine.State
	atStart   []int // by card: how many there were at the first decision since the table was bare
	now       []int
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
func (a *Audit) Begin(s engine.State) { a.watched, a.atStart, a.clearedAt = s, nil, 0 }

func (a *Audit) cleared(s *state, all bool) {
	if s != a.watched {
		return
	}
	if a.clearedAt = s.Line(); all {
		a.atStart = nil
	}
}

// Decision is called whenever a seat is to move. It returns an *engine.Mistake if
// cards of the deck have left the game and not come back.
func (a *Audit) Decision() error {
	s := a.watched.(*state)
	a.now = append(a.now[:0], make([]int, len(s.book.cards))...)
	for _, cards := range s.Zones {
		for _, card := range cards {
			if card.Type() == vm.Card {
				a.now[card.N()]++
			}
		}
	}
	if a.atStart == nil {
		a.atStart = slices.Clone(a.now)
	}
	for i, c := range s.book.cards {
		if a.now[i] < a.atStart[i] && c.copies > 0 {
			return &engine.Mistake{File: a.file.program.File, Line: a.clearedAt, Text: fmt.Sprintf(
				"cards get lost here: of %d %s, %d are left. If they are meant to leave the game, move them to a zone for that, such as a box", a.atStart[i], c.name, a.now[i])}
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
