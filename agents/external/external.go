// Package external seats another program at the table. The program reads one
// JSON object a line and answers each request with a move; docs/bots.md has
// the protocol.
package external

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Spec declares the bot as an agent that has so long for each move. When ctx
// ends, so do its processes.
func (b Bot) Spec(ctx context.Context, timeout time.Duration) agents.Spec {
	return agents.Spec{
		Name:     b.Name,
		Help:     "an outside program, given by --bot",
		Revision: 1,
		Outside:  true,
		New: func(g *engine.Game, _ engine.Values) (agents.Agent, error) {
			messages, err := newEncoder(g)
			if err != nil {
				return nil, err
			}
			start := func() (*process, error) { return startProcess(ctx, b, timeout) }
			return &agent{game: g, messages: messages, start: start}, nil
		},
	}
}

var _ agents.Listener = (*agent)(nil)

// An agent has a process from its first game until a fault or Close.
type agent struct {
	game     *engine.Game
	messages *encoder
	start    func() (*process, error)
	process  *process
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
		return 0, a.fault(err)
	}
	m, err := a.game.ReadMove(answer)
	if err != nil {
		return 0, a.fault(fmt.Errorf("answered %s, which is not a move; it could play %s", usage.Quote(answer), a.choices(v)))
	}
	if !v.Allows(m) {
		return 0, a.fault(fmt.Errorf("answered %s, which is illegal; it could play %s", usage.Quote(answer), a.choices(v)))
	}
	return m, nil
}

func (a *agent) End(v engine.View, winners engine.SeatSet, scores []int) error {
	if a.process == nil {
		return nil // it faulted in this game
	}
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

// fault ends the process, so that the next game starts a new one, and adds
// its last words to the error.
func (a *agent) fault(err error) error {
	tail := a.process.stop(0)
	a.process = nil
	if tail == "" {
		return fmt.Errorf("it %w", err)
	}
	return fmt.Errorf("it %w\nIts standard error ends:\n    %s", err, strings.ReplaceAll(tail, "\n", "\n    "))
}

func (a *agent) Close() error {
	if a.process != nil {
		a.process.stop(exitGrace)
		a.process = nil
	}
	return nil
}
