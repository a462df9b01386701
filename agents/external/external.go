// Package external seats another program at the table. The program reads one
// JSON object a line and answers each request with a move; docs/bots.md has
// the protocol.
package external

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/fault"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Spec declares the bot as an agent that has so long for each move. When ctx
// ends, so do its processes.
func (b Bot) Spec(ctx context.Context, timeout time.Duration) agents.Spec {
	return agents.Spec{
		Name:      b.Name,
		Help:      "an outside program",
		Revision:  1,
		Outside:   true,
		AnyParams: true,
		New: func(g *engine.Game, params engine.Values) (agents.Agent, error) {
			messages, err := newEncoder(g, params)
			if err != nil {
				return nil, err
			}
			start := func() (*process, error) { return startProcess(ctx, b, timeout) }
			return &agent{game: g, messages: messages, start: start}, nil
		},
	}
}

var (
	_ agents.Listener = (*agent)(nil)
	_ fault.Bot       = (*agent)(nil)
)

// An agent has a process from its first game until a fault or Close.
type agent struct {
	game     *engine.Game
	messages *encoder
	start    func() (*process, error)
	process  *process
	// between says that the process has finished a game, and has not answered since.
	between bool
	moved   bool
}

// Start's message travels with the next one, which saves waking the bot.
func (a *agent) Start(seat engine.Seat) error {
	a.messages.start(seat)
	if a.process != nil {
		return nil
	}
	var err error
	a.process, err = a.start()
	return err
}

func (a *agent) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	if a.process == nil {
		if err := a.Start(v.Seat()); err != nil {
			return 0, err
		}
	}
	// 31 bits suit the seeds of every language.
	if err := a.messages.request(v, r.Uint64()>>33); err != nil {
		return 0, err
	}
	answer, err := a.process.ask(a.messages.take())
	if err != nil {
		return 0, a.fail(err)
	}
	m, err := a.game.ReadMove(answer)
	if err != nil {
		return 0, a.fail(failure(fault.NotAMove, "answered %s, which is not a move; it could play %s", usage.Quote(answer), a.choices(v)))
	}
	if !v.Allows(m) {
		return 0, a.fail(failure(fault.Illegal, "answered %s, which is illegal; it could play %s", usage.Quote(answer), a.choices(v)))
	}
	a.between, a.moved = false, true
	return m, nil
}

func (a *agent) HasMoved() bool { return a.moved }

func (a *agent) End(v engine.View, winners engine.SeatSet, scores []int) error {
	if a.process == nil {
		return nil // it faulted in this game
	}
	a.between = true
	if err := a.messages.end(v, winners, scores); err != nil {
		return err
	}
	if err := a.process.tell(a.messages.take()); err != nil {
		// The game is over, and whether this write fails is a race with the
		// bot's exit. The next request meets the same fault, and reports it.
		a.process.failed = err
	}
	return nil
}

// choices names the first few legal moves.
func (a *agent) choices(v engine.View) string {
	const most = 6
	var moves []string
	for i := range min(v.NumMoves(), most) {
		moves = append(moves, a.game.Format(v.MoveAt(i)))
	}
	if v.NumMoves() > most {
		moves = append(moves, "...")
	}
	return strings.Join(moves, ", ")
}

// fail ends the process, so that the next request starts a new one, and adds
// its last words to the error.
func (a *agent) fail(err error) error {
	if known, ok := errors.AsType[*fault.Error](err); ok {
		known.Inherited = a.between
	}
	tail := a.process.stop(0)
	a.process, a.between = nil, false
	if tail == "" {
		return err
	}
	return fmt.Errorf("%w\nIts standard error ends:\n    %s", err, strings.ReplaceAll(tail, "\n", "\n    "))
}

func (a *agent) Close() error {
	if a.process != nil {
		a.process.stop(exitGrace)
		a.process = nil
	}
	return nil
}
