// Package scene turns a position into what a page draws: seats, cards, the
// story so far, and the moves to tap.
//
// A frame is built from views alone, and only from those that its viewer may
// have, so no template can give a secret away.
package scene

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/claims"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/engine/kuhhandel"
	"github.com/bluffsim/bluffsim/results"
)

// The viewers that hold no seat.
const (
	Onlooker  engine.Seat = -3 // sees what lies open on the table
	AllSeeing engine.Seat = -4 // sees every secret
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
	At     int    // how many moves have been played
	Look   string // which table to draw: corgi, skull, kuhhandel, claims or plain
	Seats  []Seat
	Viewer engine.Seat
	Centre Centre
	Dock   Dock
	Latest []Line // what the last step brought
	Log    []Line // the story, latest first
	// Pause is how long a person needs to take in Latest, in milliseconds.
	Pause   int
	Mover   string // whose turn it is, if a seat's
	Outcome string // who won, once the game is over
}

// A Seat is one player's place.
type Seat struct {
	Player
	Number         int // from 1
	You, Turn, Won bool
	Out            bool
	Score          int
	Said           string // a bet, a pass or a role
	Counts         []Count
	Pile           []Card // on the table, the top one last
	Hand           []Card // only for a viewer who sees every secret
	Herd           []Pen
	Note           string
	Picture        string // for a game with no table of its own
	Tap            Action // what tapping the pile does
}

// A Count is a small figure with its picture, such as a seat's bones.
type Count struct {
	Art, Text, Label string
}

// A Card is drawn face up if it has Art or is Money, and otherwise from the back.
type Card struct {
	Art, Label string
	Money      bool
	Times      int    // how many such money cards it stands for, if several
	Down       bool   // it lies face down, though the viewer knows it
	Blank      bool   // a place where a card is yet to come
	Caption    string // under it
	Move       string // what tapping it plays
}

// A Pen is a place for one kind of animal.
type Pen struct {
	Animal   string
	N        int
	Worth    int
	Complete bool
}

// The Centre of the table holds what the round is about.
type Centre struct {
	Title  string
	Figure string // the bet or the bid, drawn large
	Cards  []Card
	Note   string
	Stock  []Pen // what is left to draw, or unseen
	// StockLabel says what Stock counts.
	StockLabel string
}

// The Dock holds the viewer's hand and, on their turn, their moves.
type Dock struct {
	Asking    bool
	Ask, Help string
	Hand      []Card
	HandLabel string
	Groups    []Group
	Offer     Action // if set, its Move is completed by the money cards picked from Hand
	Typed     Action // if set, its Move is completed by what is typed
	Low, High int    // the range of a typed number, if it is one
	Step      int
}

// A Group is a row of moves of one sort.
type Group struct {
	Label   string
	Actions []Action
}

// An Action is a move as a thing to tap.
type Action struct {
	Label, Move string
	Art, Hint   string
	Quiet       bool // it declines, as a pass does
}

// sight is all that a viewer may know.
type sight struct {
	game   *Game
	public engine.View                  // some seat's view, of which only the open parts may be read
	known  [engine.MaxSeats]engine.View // nil for a seat whose secrets are hidden
	own    engine.View                  // the viewer's, if they hold a seat
	events []engine.Event
	menu   []engine.Move // if the viewer is asked to move
}

// Frame returns the game after at moves. With ask, a viewer whose turn it is
// gets their moves.
func (g *Game) Frame(at int, viewer engine.Seat, ask bool) *Frame {
	at = min(max(at, 0), len(g.Moves))
	table, steps := g.replay(at)
	state := table.State()
	s := g.sight(table, viewer)
	f := &Frame{At: at, Viewer: viewer, Look: Look(g.Game)}
	if turn := state.Turn(); turn >= 0 {
		f.Mover = g.Who[turn].Name
		if ask && turn == viewer {
			s.menu, f.Dock.Asking = s.own.Menu(nil), true
		}
	}
	winners, _ := state.Result()
	for i, who := range g.Who {
		seat := engine.Seat(i)
		f.Seats = append(f.Seats, Seat{
			Player: who, Number: i + 1, You: seat == viewer, Turn: seat == state.Turn(), Won: winners.Has(seat),
		})
		// A game of one's own may score in secret until it ends.
		if f.Look != "plain" || s.known[seat] != nil || state.Turn() == engine.Nobody {
			f.Seats[i].Score = state.Score(seat)
		}
	}
	switch f.Look {
	case "corgi", "skull":
		s.corgi(f)
	case "kuhhandel":
		s.kuhhandel(f)
	case "claims":
		s.claims(f)
	default:
		s.plain(f, state.Turn() == engine.Nobody)
	}
	s.narrate(f, steps)
	if state.Turn() == engine.Nobody {
		f.Outcome = g.outcome(winners, viewer)
	}
	return f
}

// Look names the table that a game is drawn on. It goes by the game's view, so
// that a preset of a known game gets that game's table.
func Look(g *engine.Game) string {
	switch g.NewView(0).(type) {
	case *corgi.View:
		if g.Spec.Name == corgi.Skull.Name {
			return "skull"
		}
		return "corgi"
	case *kuhhandel.View:
		return "kuhhandel"
	case *claims.View:
		return "claims"
	}
	return "plain"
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

func (g *Game) sight(table *engine.Table, viewer engine.Seat) *sight {
	s := &sight{game: g, public: table.View(max(viewer, 0))}
	switch viewer {
	case AllSeeing:
		for seat := range engine.Seat(g.Players) {
			s.known[seat] = table.View(seat)
		}
		s.events = table.Events()
	case Onlooker:
		for _, e := range table.Events() {
			if e.HiddenFrom != 0 {
				e.HiddenFrom, e.Detail = engine.Everyone, 0
			}
			s.events = append(s.events, e)
		}
	default:
		s.own, s.known[viewer], s.events = s.public, s.public, s.public.Seen()
	}
	return s
}

func (g *Game) outcome(winners engine.SeatSet, viewer engine.Seat) string {
	var names []string
	for i := range winners.Len() {
		names = append(names, g.Who[winners.At(i)].Name)
	}
	switch {
	case len(names) == 0:
		return "Nobody wins"
	case len(names) > 1:
		return results.List(names) + " share the win"
	case winners.At(0) == viewer:
		return "You win!"
	}
	return names[0] + " wins"
}

func (s *sight) name(seat engine.Seat) string { return s.game.Who[seat].Name }

// offers returns a move's notation if the viewer is asked and may play it.
func (s *sight) offers(m engine.Move) string {
	if s.menu == nil || !s.own.Allows(m) {
		return ""
	}
	return s.game.Format(m)
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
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
