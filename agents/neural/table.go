package neural

import (
	"context"
	"errors"
	"fmt"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
)

// longestGame ends a game that would otherwise fill the memory with decisions.
const longestGame = 200_000

// A table plays the games of one setting, on one goroutine.
type table struct {
	*engine.Table
	Setting
	seated [][engine.MaxSeats]agents.Agent // by rival and seat, made when first needed
}

func newTable(s Setting) *table {
	return &table{engine.NewTable(s.Game), s, make([][engine.MaxSeats]agents.Agent, len(s.Rivals))}
}

// play plays one game, and counts its choices. The line-up has, for each seat, an
// index into the rivals, or a number below 0 if decide makes its moves.
func (t *table) play(ctx context.Context, lineup []int, r *engine.Rand, decide func(engine.Seat) engine.Move) (choices int64, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the game or a rival panicked: %v", cause)
		}
	}()
	defer engine.Catch(&err)
	t.Reset()
	if err := t.eachRival(lineup, t.start); err != nil {
		return 0, err
	}
	state := t.State()
	for seat, moves := state.Turn(), 0; seat != engine.Nobody; seat, moves = state.Turn(), moves+1 {
		var move engine.Move
		switch {
		case moves == longestGame:
			return 0, fmt.Errorf("%s did not end within %d moves", t.Game.Spec.Name, longestGame)
		case seat == engine.Chance || state.NumMoves() == 1:
			t.Play(engine.RandomMove(state, r))
			continue
		case lineup[seat] < 0:
			move = decide(seat)
		case ctx.Err() != nil: // a rival may think for long
			return 0, ctx.Err()
		default:
			name := t.Rivals[lineup[seat]].Name
			if move, err = t.seated[lineup[seat]][seat].Move(t.View(seat), r); err != nil {
				return 0, fmt.Errorf("%s failed: %w", name, err)
			} else if !state.Allows(move) {
				return 0, fmt.Errorf("%s played the illegal move %q", name, t.Game.Format(move))
			}
		}
		t.Play(move)
		choices++
	}
	return choices, t.eachRival(lineup, t.end)
}

func (t *table) eachRival(lineup []int, do func(rival int, seat engine.Seat) error) error {
	for seat, rival := range lineup {
		if rival < 0 {
			continue
		}
		if err := do(rival, engine.Seat(seat)); err != nil {
			return fmt.Errorf("%s failed: %w", t.Rivals[rival].Name, err)
		}
	}
	return nil
}

// start makes a rival if it has never had this seat, and tells it that a game starts.
func (t *table) start(rival int, seat engine.Seat) error {
	if t.seated[rival][seat] == nil {
		agent, err := t.Rivals[rival].New()
		if err != nil {
			return err
		}
		t.seated[rival][seat] = agent
	}
	if listener, ok := agents.As[agents.Listener](t.seated[rival][seat]); ok {
		return listener.Start(seat)
	}
	return nil
}

func (t *table) end(rival int, seat engine.Seat) error {
	listener, ok := agents.As[agents.Listener](t.seated[rival][seat])
	if !ok {
		return nil
	}
	scores := make([]int, t.Game.Players)
	for i := range scores {
		scores[i] = t.State().Score(engine.Seat(i))
	}
	winners, _ := t.State().Result()
	return listener.End(t.View(seat), winners, scores)
}

// close closes the rivals.
func (t *table) close() (err error) {
	for _, seats := range t.seated {
		for _, agent := range seats {
			if agent != nil {
				err = errors.Join(err, agents.Close(agent))
			}
		}
	}
	clear(t.seated)
	return err
}
