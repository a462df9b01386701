package scene

import (
	"fmt"

	"github.com/bluffsim/bluffsim/engine"
)

// plain draws any game from its views' own pictures.
func (s *sight) plain(f *Frame, over bool) {
	names := make([]string, len(f.Seats))
	for i := range names {
		names[i] = s.name(engine.Seat(i))
	}
	for i := range f.Seats {
		seat := &f.Seats[i]
		if view := s.known[i]; view != nil {
			seat.Picture = view.Picture(names)
		}
		if over {
			seat.Counts = []Count{{Art: "star", Text: fmt.Sprint(seat.Score), Label: "score"}}
		}
	}
	if s.menu == nil {
		return
	}
	var moves Group
	for _, m := range s.menu {
		moves.Actions = append(moves.Actions, Action{Label: s.game.Format(m), Move: s.game.Format(m)})
	}
	f.Dock.Ask, f.Dock.Groups = "Choose your move", []Group{moves}
	if s.own.NumMoves() > len(s.menu) {
		f.Dock.Typed = Action{Label: "Play", Hint: "Another move"}
	}
}
