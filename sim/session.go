package sim

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
	"github.com/bluffsim/bluffsim/sim/record"
)

// MaxMoves ends a game that would otherwise fill the memory with events.
const MaxMoves = 1_000_000

// A Session plays the games of one cell, one at a time and on one goroutine.
// It draws chance, makes forced moves and asks the agents. The caller may play
// any seats from outside:
//
//	err := s.Start(index, outside)
//	seat, err := s.Advance() // to an outside seat's choice, or the end
//	err = s.Play(choose(s.View(seat)))
//
// A game follows from the cell, its index and the outside seats' choices. Once
// its buffers have grown, a session allocates nothing from game to game.
type Session struct {
	// KeepMoves makes the session write the moves into each row.
	KeepMoves bool
	// Forfeit makes an agent's fault lose its game. Otherwise it is an error.
	// It starts as true for a cell whose Setup has Forfeit.
	Forfeit bool

	ctx      context.Context
	halt     atomic.Bool // ctx is done, which is quicker to ask than ctx itself
	release  func() bool
	catalog  *Catalog
	cell     *Cell
	game     *engine.Game
	table    *engine.Table
	meter    *metrics.Meter
	endings  []uint8 // for each of Spec.Endings, its place among the cell's
	seating  seating
	bench    [][]player // for each agent, a player for each seat that it can hold at once
	listened bool       // one of them is a Listener
	people   bool       // one of the cell's agents is Human
	trial    bool       // it only finds out whether a bot can move

	// The game in hand.
	row        *results.Row // own, or the one that Run was given
	own        results.Row
	seated     [engine.MaxSeats]*player
	outside    engine.SeatSet
	chance     engine.Rand
	rands      [engine.MaxSeats]engine.Rand
	asked      engine.Seat // whose agent is running, to blame for a panic
	lastToFail engine.Seat // of those that forfeited
	over       bool        // the game has its winners
	moves      []engine.Move
	making     int         // the number of the last move that was begun, from 1
	made       engine.Move // that move
	scores     []int
	text       []byte
}

// A player is an agent that can take a seat.
type player struct {
	Agent    agents.Agent
	Listener agents.Listener // nil unless the agent listens
}

// NewSession sets up a cell's game and agents. When ctx is done, the session
// stops asking them, and returns [context.Canceled]. It must be closed.
func NewSession(ctx context.Context, catalog *Catalog, cell *Cell) (_ *Session, err error) {
	defer engine.Catch(&err)
	game, err := cell.Setup(catalog)
	if err != nil {
		return nil, err
	}
	meter, err := metrics.NewMeter(game, cell.MetricsRevision)
	if err != nil {
		return nil, err
	}
	s := &Session{
		Forfeit: cell.Faults != nil,
		ctx:     ctx, catalog: catalog, cell: cell, game: game, table: engine.NewTable(game),
		meter: meter, seating: newSeating(cell), endings: placesOfEndings(game.Spec, cell),
		bench: make([][]player, len(cell.Entries)),
	}
	s.row, s.over = &s.own, true
	s.release = context.AfterFunc(ctx, func() { s.halt.Store(true) })
	known := withHuman(catalog.Agents(game.Spec))
	for agent, entry := range cell.Entries {
		for range (cell.Players + len(cell.Entries) - 1) / len(cell.Entries) {
			made, err := entry.New(ctx, known, game)
			if err != nil {
				return nil, errors.Join(err, s.Close())
			}
			listener, listens := agents.As[agents.Listener](made)
			s.bench[agent] = append(s.bench[agent], player{made, listener})
			s.listened, s.people = s.listened || listens, s.people || isPerson(made)
		}
	}
	return s, nil
}

// Close closes the agents.
func (s *Session) Close() error {
	s.release()
	var errs []error
	for _, players := range s.bench {
		for _, player := range players {
			errs = append(errs, agents.Close(player.Agent))
		}
	}
	return errors.Join(errs...)
}

// Run plays a whole game among the agents, and fills in row.
func (s *Session) Run(index int64, row *results.Row) error {
	if s.people {
		return errors.New("a game with a person in it must be stepped")
	}
	if err := s.start(index, 0, row); err != nil {
		return err
	}
	return s.advance(MaxMoves + 1)
}

// Start begins the game with this index, and drops any that was in hand. In
// game 0 the agents sit in the order given; later games rotate them and change
// the deal. The caller plays the outside seats, in place of their agents, and
// every seat of [Human].
func (s *Session) Start(index int64, outside engine.SeatSet) error {
	if index < 0 || outside&^engine.FirstSeats(s.cell.Players) != 0 {
		return fmt.Errorf("there is no game %d with the outside seats %v at a table of %d", index, record.SeatNumbers(outside), s.cell.Players)
	}
	return s.start(index, outside, &s.own)
}

// Lineup returns, by seat, which of the cell's agents sits there in a game.
func (s *Session) Lineup(index int64) (lineup [engine.MaxSeats]uint8) {
	var unused [1 + engine.MaxSeats]engine.Rand
	s.seating.arrange(max(index, 0), &lineup, &unused[0], unused[1:1+s.cell.Players])
	return lineup
}

// Advance plays until an outside seat has a choice, and returns that seat, or
// [engine.Nobody] once the game is over.
func (s *Session) Advance() (engine.Seat, error) {
	if err := s.advance(MaxMoves + 1); err != nil {
		return engine.Nobody, err
	}
	return s.Turn(), nil
}

// Step makes one move: chance's, an agent's or a forced one. It makes none if
// an outside seat has a choice or the game is over.
func (s *Session) Step() (moved bool, err error) {
	before := len(s.moves)
	err = s.advance(before + 1)
	return len(s.moves) > before, err
}

// Play makes a move for the outside seat whose turn it is. It refuses an
// illegal one, and the game then stands as it was.
func (s *Session) Play(move engine.Move) (err error) {
	defer s.catchMistake(&err)
	seat, state := s.Turn(), s.table.State()
	switch {
	case seat < 0 || !s.outside.Has(seat):
		return errors.New("no outside seat is to move")
	case !state.Allows(move):
		return fmt.Errorf("the move %s is illegal here", s.name(move))
	}
	s.makeMove(move)
	return s.advance(len(s.moves)) // no further, but the move may have ended the game
}

// Game returns the cell's game.
func (s *Session) Game() *engine.Game { return s.game }

// Turn returns the seat to move, [engine.Chance], or [engine.Nobody] once the
// game is over.
func (s *Session) Turn() engine.Seat {
	if s.over {
		return engine.Nobody
	}
	return s.table.State().Turn()
}

// Outside returns the seats that the caller plays in this game.
func (s *Session) Outside() engine.SeatSet { return s.outside }

// Agent returns the agent in a seat of this game, which may be an [agents.Explainer].
func (s *Session) Agent(seat engine.Seat) agents.Agent { return s.seated[seat].Agent }

// View returns what a seat knows, valid until the next move. Its Seen method
// has the events as that seat saw them.
func (s *Session) View(seat engine.Seat) engine.View { return s.table.View(seat) }

// State returns the position with all its secrets, to be read and not played on.
func (s *Session) State() engine.State { return s.table.State() }

// Events returns all that has happened in this game, secrets included. Like
// the moves and the row, they are valid until the next one starts.
func (s *Session) Events() []engine.Event { return s.table.Events() }

// Moves returns the moves of this game, even one that failed.
func (s *Session) Moves() []engine.Move { return s.moves }

// Row returns what a run keeps of this game. Its Index and Lineup are set from
// the start, and the rest once the game is over.
func (s *Session) Row() *results.Row { return s.row }

// Record returns this game as far as it has come.
func (s *Session) Record() record.Record {
	r := record.Of(s.game, s.moves)
	r.Rules = s.cell.Rules
	for seat, agent := range s.row.Lineup[:s.cell.Players] {
		r.Agents = append(r.Agents, s.cell.Agents[agent])
		r.Scores = append(r.Scores, s.State().Score(engine.Seat(seat)))
	}
	r.Faults = s.cell.FaultsBySeat(s.row)
	if s.over {
		r.Winners = record.SeatNumbers(s.row.Winners)
	}
	return r
}
