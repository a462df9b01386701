// Package scene turns a position into what a page draws: seats, cards, the story so
// far, and the moves to tap. It knows no game, and goes by each view's tabletop.Layout.
//
// A frame is built only from what its viewer may know, so no template can give a secret
// away.
package scene

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/tabletop"
	"github.com/bluffsim/bluffsim/results"
)

// The viewers that hold no seat.
const (
	Onlooker  engine.Seat = -3 // sees what lies open on the table
	AllSeeing engine.Seat = -4 // sees what any seat does
)

// A Player is who sits in a seat.
type Player struct {
	Name  string
	Agent string // empty for a person
}

// A Game is a game as far as it has been played.
type Game struct {
	*engine.Game
	Who   []Player // by seat
	Moves []engine.Move
}

// A Frame is one moment of a game, as one viewer sees it.
type Frame struct {
	At     int // how many moves have been played
	Seats  []Seat
	Viewer engine.Seat
	Centre Centre
	Dock   Dock
	Latest []Line // what has just happened
	Log    []Line // the story, latest first
	// Pause is how long a person needs to take in Latest, in milliseconds.
	Pause int
	Mover string // whose turn it is, if a seat's
	// Once the game is over, Outcome says who won, and Ending may say why it ended.
	Outcome, Ending string
}

// A Mode says what a frame is for.
type Mode uint8

// The modes.
const (
	Reviewing Mode = iota // the viewer need not be the player in their seat
	Following             // the viewer is at the table
	Asking                // and on their turn gets their moves
)

// Frame returns the game after at moves.
func (g *Game) Frame(at int, viewer engine.Seat, mode Mode) *Frame {
	at = min(max(at, 0), len(g.Moves))
	table, steps := g.replay(at)
	state := table.State()
	winners, _ := state.Result()
	f := &Frame{At: at, Viewer: viewer}
	for i, who := range g.Who {
		seat := engine.Seat(i)
		f.Seats = append(f.Seats, Seat{
			Player: who, Number: i + 1, You: seat == viewer && mode != Reviewing, Turn: seat == state.Turn(), Won: winners.Has(seat),
		})
	}
	if layout, ok := g.layout(table, viewer); ok {
		g.lay(f, layout)
	} else {
		g.picture(f, table)
	}
	g.narrate(f, seenBy(table, viewer), steps)
	switch turn := state.Turn(); {
	case turn == engine.Nobody:
		f.Outcome = f.outcome()
	case turn != engine.Chance:
		if f.Mover = g.Who[turn].Name; mode == Asking && turn == viewer {
			g.ask(f, table.View(viewer))
		}
	}
	return f
}

// layout reports false for a game whose views give none.
func (g *Game) layout(table *engine.Table, viewer engine.Seat) (tabletop.Layout, bool) {
	own, ok := table.View(max(viewer, 0)).(tabletop.Viewer)
	if !ok {
		return tabletop.Layout{}, false
	}
	if viewer >= 0 {
		return own.Layout(g.marks()), true
	}
	var all []tabletop.Layout
	for seat := range engine.Seat(g.Players) {
		all = append(all, table.View(seat).(tabletop.Viewer).Layout(g.marks()))
	}
	if viewer == AllSeeing {
		return tabletop.Revealed(all), true
	}
	return tabletop.Public(all), true
}

func seenBy(table *engine.Table, viewer engine.Seat) []engine.Event {
	if viewer >= 0 {
		return table.View(viewer).Seen()
	}
	events := slices.Clone(table.Events())
	for i, e := range events {
		if viewer == Onlooker && e.HiddenFrom != 0 {
			events[i].HiddenFrom, events[i].Detail = engine.Everyone, 0
		}
	}
	return events
}

// A step is a move, or a run of chance's moves, which are shown as one.
type step struct{ moves, events int } // how many there are once it is done

// replay plays the first moves of the game.
func (g *Game) replay(moves int) (*engine.Table, []step) {
	table := engine.NewTable(g.Game)
	var steps []step
	for i, move := range g.Moves[:moves] {
		byChance := table.State().Turn() == engine.Chance
		table.Play(move)
		if !byChance || table.State().Turn() != engine.Chance || i == moves-1 {
			steps = append(steps, step{i + 1, len(table.Events())})
		}
	}
	return table, steps
}

// Next returns how many moves have been played once the step after at is done.
func (g *Game) Next(at int) int {
	_, steps := g.replay(len(g.Moves))
	for _, s := range steps {
		if s.moves > at {
			return s.moves
		}
	}
	return len(g.Moves)
}

// Previous returns how many moves had been played a step before at.
func (g *Game) Previous(at int) int {
	_, steps := g.replay(min(max(at, 0), len(g.Moves)))
	if len(steps) < 2 {
		return 0
	}
	return steps[len(steps)-2].moves
}

func (f *Frame) outcome() string {
	winners := slices.DeleteFunc(slices.Clone(f.Seats), func(s Seat) bool { return !s.Won })
	var names []string
	for _, s := range winners {
		names = append(names, s.Name)
	}
	switch {
	case len(winners) == 0:
		return "Nobody wins"
	case len(winners) > 1:
		return results.List(names) + " share the win"
	case winners[0].You:
		return "You win!"
	}
	return names[0] + " wins"
}

// Others returns the seats across the table, clockwise from the viewer's left.
func (f *Frame) Others() []Seat {
	if f.Viewer < 0 {
		return f.Seats
	}
	return slices.Concat(f.Seats[f.Viewer+1:], f.Seats[:f.Viewer])
}

// Own returns the viewer's seat, or nil.
func (f *Frame) Own() *Seat {
	if f.Viewer < 0 {
		return nil
	}
	return &f.Seats[f.Viewer]
}
