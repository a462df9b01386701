// Package check tries an agent on every kind of decision of a game, and
// reports whether its moves are legal, whether they repeat, and how long they
// take. With no agent it tries the game itself.
package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/fault"
	"github.com/bluffsim/bluffsim/sim"
)

// A Report is the outcome for one agent.
type Report struct {
	Name   string `json:"name"`
	Passed bool   `json:"passed"`
	// Legal says that every request got a legal answer in time.
	Legal bool `json:"legal"`
	// Repeatable says that a new instance gave the same answers. It is nil if
	// the check did not get that far.
	Repeatable *bool `json:"repeatable"`
	Games      int   `json:"games"`
	Timing
	Kinds   []Kind   `json:"kinds"`
	Problem *Problem `json:"problem,omitempty"`
}

// A Problem is the first thing that went wrong.
type Problem struct {
	Text string `json:"error"`
	Kind string `json:"kind,omitempty"`
	Seat int    `json:"seat"`
	// Moves lead to the position in which it did.
	Moves []string `json:"moves"`
}

func (p *Problem) Error() string { return p.Text }

// run plays so many games, and some more for the kinds of decision that those
// left out. Then a second copy of the agent gets the same games in reverse order,
// and must answer alike. The error is for an agent that could not be made, or
// the end of the context.
func (c *checker) run(games int) (Report, error) {
	c.times = map[string][]time.Duration{}
	err := c.withAgent(func() error { return c.explore(games) })
	report := Report{Legal: err == nil, Games: len(c.trials)}
	report.Timing, report.Kinds = c.timings()
	if err == nil {
		err = c.repeat()
		if err == nil || errors.As(err, new(*difference)) {
			report.Repeatable = new(err == nil)
		} else {
			report.Legal = false
		}
	}
	report.Passed = err == nil
	if c.ctx.Err() != nil {
		return report, c.ctx.Err()
	}
	if errors.As(err, &report.Problem) {
		return report, nil
	}
	return report, err
}

// A checker checks one agent, whose seat it plays from outside the session.
type checker struct {
	ctx      context.Context
	game     *engine.Game
	session  *sim.Session
	newAgent func() (agents.Agent, error)
	seed     uint64

	agent  agents.Agent
	trials []trial
	times  map[string][]time.Duration // by kind of decision
}

// A trial is one game with the agent in one seat and random play in the
// others. Deals repeat with the seat rotated, as in a match.
type trial struct {
	index int
	// wander has the agent's answers replaced by random moves, which leads to
	// positions that it would not choose.
	wander  bool
	answers []engine.Move
}

func (c *checker) withAgent(f func() error) (err error) {
	if c.agent, err = c.newAgent(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, agents.Close(c.agent)) }()
	return f()
}

func (c *checker) explore(games int) error {
	for i := range games {
		if err := c.try(trial{index: i, wander: i/c.game.Players%2 == 1}); err != nil {
			return err
		}
	}
	// A wandering game does not depend on the agent, so those with a rare
	// decision can be found without it.
	const enough, searchMoves, mostAdded = 5, 100_000, 100
	for i, moves := games, 0; moves < searchMoves && len(c.trials) < games+mostAdded; i++ {
		t, rare := trial{index: i, wander: true}, false
		played, err := c.walk(t, func(v engine.View, _ *engine.Rand) (engine.Move, error) {
			rare = rare || len(c.times[kindOf(c.game, v)]) < enough
			return 0, nil
		})
		if err == nil && rare {
			err = c.try(t)
		}
		if err != nil {
			return err
		}
		moves += len(played) + 1
	}
	return nil
}

// try plays a trial for the first time.
func (c *checker) try(t trial) error {
	err := c.play(t, func(v engine.View, m engine.Move, took time.Duration) error {
		if len(c.times) == 0 {
			took = untimed // the first answer may include starting a program
		}
		kind := kindOf(c.game, v)
		c.times[kind], t.answers = append(c.times[kind], took), append(t.answers, m)
		return nil
	})
	c.trials = append(c.trials, t)
	return err
}

// A difference is an answer that did not repeat.
type difference struct{ error }

func (d *difference) Unwrap() error { return d.error }

func (c *checker) repeat() error {
	reversed := slices.Clone(c.trials)
	slices.Reverse(reversed)
	err := c.replay(reversed)
	var problem *Problem
	if !errors.As(err, new(*difference)) || !errors.As(err, &problem) {
		return err
	}
	if c.replay(c.trials) == nil {
		problem.Text += "; it repeats only after the same earlier games, so it carries something over from game to game"
	} else {
		problem.Text += "; it must draw only on the seed or stream that comes with each move, and not on the clock"
	}
	return err
}

// replay gives trials to a new copy of the agent.
func (c *checker) replay(trials []trial) error {
	differed := false
	err := c.withAgent(func() error {
		for _, t := range trials {
			err := c.play(t, func(_ engine.View, m engine.Move, _ time.Duration) error {
				want := t.answers[0]
				if t.answers, differed = t.answers[1:], m != want; differed {
					return fmt.Errorf("it played %q at first and %q when asked again", c.game.Format(want), c.game.Format(m))
				}
				return nil
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
	if differed {
		return &difference{err}
	}
	return err
}

// play runs a trial with the agent, and shows each legal answer to answered.
func (c *checker) play(t trial, answered func(engine.View, engine.Move, time.Duration) error) error {
	seat := c.seat(t)
	listener, _ := agents.As[agents.Listener](c.agent)
	var moves []engine.Move
	var kind string
	var err error
	if listener != nil {
		err = guard(func() error { return listener.Start(seat) })
	}
	if err == nil {
		moves, err = c.walk(t, func(v engine.View, r *engine.Rand) (m engine.Move, err error) {
			began := time.Now()
			err = guard(func() error { m, err = c.agent.Move(v, r); return err })
			if took := time.Since(began); err == nil && v.Allows(m) {
				err = answered(v, m, took)
			} else if err == nil {
				err = fmt.Errorf("it played the illegal move %s", name(c.game, m))
			}
			if err != nil {
				kind = kindOf(c.game, v)
			}
			return m, err
		})
	}
	if err == nil && listener != nil {
		err = guard(func() error {
			return listener.End(c.session.View(seat), c.session.Row().Winners, c.session.Record().Scores)
		})
	}
	if err == nil {
		return nil
	}
	if known, ok := errors.AsType[*fault.Error](err); ok && known.Inherited {
		err = fmt.Errorf("%w\nThis was its first request after the end message of another game, which may be the cause", err)
	}
	problem := &Problem{Text: err.Error(), Kind: kind, Seat: int(seat) + 1, Moves: []string{}}
	for _, m := range moves {
		problem.Moves = append(problem.Moves, c.game.Format(m))
	}
	return problem
}

func (c *checker) seat(t trial) engine.Seat { return engine.Seat(t.index % c.game.Players) }

// walk plays a trial, asks for the decisions of its seat, and returns the
// moves that were made.
func (c *checker) walk(t trial, ask func(engine.View, *engine.Rand) (engine.Move, error)) ([]engine.Move, error) {
	s, seed := c.session, engine.Mix(c.seed, uint64(t.index))
	own, wandering := engine.NewRand(engine.Mix(seed, 1)), engine.NewRand(engine.Mix(seed, 2))
	err := s.Start(int64(t.index), engine.Only(c.seat(t)))
	for err == nil {
		var seat engine.Seat
		if seat, err = s.Advance(); seat == engine.Nobody {
			break
		}
		var move engine.Move
		if move, err = ask(s.View(seat), own); err != nil {
			break
		}
		if t.wander {
			move = engine.RandomMove(s.State(), wandering)
		}
		err = s.Play(move)
	}
	return s.Moves(), err
}

// guard turns a panic into an error.
func guard(f func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("it panicked: %v", r)
		}
	}()
	return f()
}

// name writes a move that may be no move of the game at all.
func name(g *engine.Game, m engine.Move) string {
	text := fmt.Sprintf("%#x", m)
	_ = guard(func() error { text = fmt.Sprintf("%q", g.Format(m)); return nil })
	return text
}
