package sim

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"sync/atomic"

	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/metrics"
	"github.com/bluffsim/bluffsim/internal/roster"
	"github.com/bluffsim/bluffsim/results"
)

// MaxMoves ends a game that would otherwise fill the memory with events.
const MaxMoves = 1_000_000

// A Referee plays any game of one cell, on one goroutine.
type Referee struct {
	Game  *engine.Game
	Table *engine.Table // as the last game left it
	// Record makes Play write the moves into the row.
	Record bool
	// Forfeit makes an agent's fault lose its game, where Play would fail.
	Forfeit bool

	ctx      context.Context
	halt     atomic.Bool
	release  func() bool
	cell     *Cell
	meter    *metrics.Meter
	seating  seating
	bench    [][]roster.Player // for each agent, a player for each seat that it can hold at once
	listened bool              // one of them is a Listener

	seated [engine.MaxSeats]*roster.Player
	chance engine.Rand
	rands  [engine.MaxSeats]engine.Rand
	asked  engine.Seat // whose agent is running, to blame for a panic
	over   bool        // the game has its winners
	moves  []engine.Move
	scores []int
	text   []byte
}

// NewReferee sets up a cell's game and agents. When ctx is done, Play stops
// after the move in hand. The referee must be closed.
func NewReferee(ctx context.Context, catalog *Catalog, cell *Cell) (*Referee, error) {
	game, err := cell.Setup(catalog)
	if err != nil {
		return nil, err
	}
	r := &Referee{
		Game: game, Table: engine.NewTable(game), ctx: ctx, cell: cell,
		meter: metrics.NewMeter(game), seating: newSeating(cell),
		bench: make([][]roster.Player, len(cell.Entries)),
	}
	r.release = context.AfterFunc(ctx, func() { r.halt.Store(true) })
	for agent, entry := range cell.Entries {
		for range (cell.Players + len(cell.Entries) - 1) / len(cell.Entries) {
			player, err := entry.New(catalog.Agents(game.Spec), game)
			if err != nil {
				return nil, errors.Join(err, r.Close())
			}
			r.bench[agent] = append(r.bench[agent], player)
			r.listened = r.listened || player.Listener != nil
		}
	}
	return r, nil
}

// Close closes the agents.
func (r *Referee) Close() error {
	r.release()
	var errs []error
	for _, players := range r.bench {
		for _, player := range players {
			errs = append(errs, player.Close())
		}
	}
	return errors.Join(errs...)
}

// Moves returns the moves of the last game, even one that failed.
func (r *Referee) Moves() []engine.Move { return r.moves }

// Play plays the game with this index and fills in its row.
func (r *Referee) Play(index int64, row *results.Row) error {
	r.seating.arrange(index, &row.Lineup, &r.chance, r.rands[:r.cell.Players])
	var taken [engine.MaxSeats]uint8
	for seat, agent := range row.Lineup[:r.cell.Players] {
		r.seated[seat] = &r.bench[agent][taken[agent]]
		taken[agent]++
	}
	// The index starts the hash, so that no game stands in for another in a digest.
	row.Index, row.Hash, row.Forfeits = index, uint64(index), 0
	r.moves, r.over = r.moves[:0], false
	r.Table.Reset()

	err := r.guard((*Referee).playOut, row)
	if err == nil {
		return nil
	}
	if err = r.blame(err, row); err != nil || r.over {
		return err
	}
	r.forfeit(row)
	if err := r.guard((*Referee).finish, row); err != nil {
		return r.blame(err, row)
	}
	return nil
}

// playOut plays a game from its start, and finishes it.
func (r *Referee) playOut(row *results.Row) error {
	if r.listened {
		if err := r.tellStart(); err != nil {
			return err
		}
	}
	r.asked = engine.Nobody
	state := r.Table.State()
	for seat := state.Turn(); seat != engine.Nobody; seat = state.Turn() {
		var move engine.Move
		switch n := state.NumMoves(); {
		case seat == engine.Chance:
			move = state.MoveAt(r.chance.Below(n))
		case n == 1:
			move = state.MoveAt(0)
		case r.halt.Load():
			return context.Canceled
		default:
			if agent := r.seated[seat].Agent; random.Is(agent) {
				// It would look at nothing, and a view costs as much as the move.
				move = state.MoveAt(r.rands[seat].Below(n))
				r.asked = seat
			} else {
				view := r.Table.View(seat)
				r.asked = seat
				var err error
				if move, err = agent.Move(view, &r.rands[seat]); err != nil {
					return err
				}
			}
			if !state.Allows(move) {
				return fmt.Errorf("it played the illegal move %s", r.name(move))
			}
			r.asked = engine.Nobody
		}
		r.Table.Play(move)
		row.Hash = (bits.RotateLeft64(row.Hash, 23)^0x2545f4914f6cdd1d)*0x9e3779b97f4a7c15 + uint64(move)
		if r.moves = append(r.moves, move); len(r.moves) > MaxMoves {
			return fmt.Errorf("it did not end within %s moves", results.Count(MaxMoves))
		}
	}
	winners, ending := state.Result()
	row.Winners, row.Ending = winners, uint8(ending)
	return r.finish(row)
}

// finish measures a game that has its winners, and tells the listeners.
func (r *Referee) finish(row *results.Row) error {
	r.asked, r.over = engine.Nobody, true
	for seat := range r.cell.Players {
		row.Scores[seat] = int32(r.Table.State().Score(engine.Seat(seat)))
	}
	row.Hash = engine.Mix(row.Hash, uint64(len(r.moves)))
	if n := len(r.cell.Metrics); len(row.Metrics) != n {
		row.Metrics = make([]int32, n)
	}
	r.meter.Measure(r.Table.Events(), len(r.moves), row)
	row.Moves = ""
	if r.Record {
		r.text = r.text[:0]
		for _, move := range r.moves {
			r.text = append(append(r.text, r.Game.Format(move)...), '\n')
		}
		row.Moves = string(r.text[:max(len(r.text)-1, 0)])
	}
	if r.listened {
		return r.tellEnd(row)
	}
	return nil
}

func (r *Referee) tellStart() error {
	for seat, player := range r.seated[:r.cell.Players] {
		if player.Listener != nil {
			r.asked = engine.Seat(seat)
			if err := player.Listener.Start(r.asked); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Referee) tellEnd(row *results.Row) error {
	for seat, player := range r.seated[:r.cell.Players] {
		if player.Listener == nil {
			continue
		}
		r.scores = r.scores[:0]
		for _, score := range row.Scores[:r.cell.Players] {
			r.scores = append(r.scores, int(score))
		}
		r.asked = engine.Seat(seat)
		// The game stands, so there is nothing left to forfeit.
		if err := player.Listener.End(r.Table.View(r.asked), row.Winners, r.scores); err != nil && !r.Forfeit {
			return err
		}
	}
	return nil
}
