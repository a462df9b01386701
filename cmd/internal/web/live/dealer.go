package live

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/sim"
	"github.com/bluffsim/bluffsim/sim/record"
)

// idle is how long a table keeps its agents in memory while nobody moves.
const idle = 15 * time.Minute

// Wake sets chance and the agents playing, unless they are. They think on a
// goroutine of their own, so that no request waits for them. After trouble they
// try again only if retry is set.
func (t *Table) Wake(retry bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.dealing || t.now.Stage != Playing || t.now.Trouble != nil && !retry || t.store.ctx.Err() != nil {
		return
	}
	if t.dealing = true; t.now.Trouble != nil {
		t.now.Trouble = nil
		t.now.Changes++
		t.announce()
	}
	t.store.dealers.Go(func() {
		err := t.deal()
		t.mu.Lock()
		defer t.mu.Unlock()
		t.dealing = false
		if err != nil && !errors.Is(err, context.Canceled) {
			t.now.Trouble = err
			t.now.Changes++
			t.announce()
		}
	})
}

// deal steps a session until the game ends or is left alone. People's moves
// reach it through the table.
func (t *Table) deal() (err error) {
	ctx, cancel := context.WithCancel(t.store.ctx)
	defer cancel()
	go func() { // to interrupt an agent that is thinking
		for now := t.Now(); now.Open() && ctx.Err() == nil; {
			now = t.Wait(ctx, len(now.Moves), now.Changes)
		}
		cancel()
	}()

	now := t.Now()
	session, err := t.session(ctx, now)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	for ; ; now = t.Now() {
		played := len(session.Moves())
		switch {
		case played < len(now.Moves):
			err = session.Play(now.Moves[played])
		case now.Stage != Playing || ctx.Err() != nil:
			return nil
		case now.Turn >= 0 && now.People().Has(now.Turn):
			// People make even their forced moves: one made for them would
			// tell the table that they had no choice.
			waiting, stop := context.WithTimeout(ctx, idle)
			t.Wait(waiting, played, now.Changes)
			err = waiting.Err()
			stop()
			if err != nil {
				return nil
			}
		default:
			if _, err = session.Step(); err == nil {
				err = t.add(session.Moves()[played])
			}
		}
		if err != nil {
			return err
		}
	}
}

func (t *Table) session(ctx context.Context, now Snapshot) (*sim.Session, error) {
	agents := slices.Clone(now.Agents)
	for seat, name := range now.Names {
		if name != "" {
			agents[seat] = sim.Human
		}
	}
	catalog := t.store.catalog.WithLearning(ctx, t.store.catalog.Learning())
	cell, err := sim.Setup{Game: t.setup.Game, Rules: t.setup.Rules, Agents: agents, Seed: &t.setup.Seed}.Cell(catalog)
	if err != nil {
		return nil, err
	}
	if wait, err := catalog.LearningCost([]sim.Cell{*cell}); err != nil {
		return nil, err
	} else if wait > 0 {
		t.setLearning(wait)
		defer t.setLearning(0)
	}
	session, err := sim.NewSession(ctx, catalog, cell)
	if err != nil {
		return nil, err
	}
	if err := session.Resume(0, now.People(), now.Moves); err != nil {
		return nil, errors.Join(err, session.Close())
	}
	return session, nil
}

func (t *Table) setLearning(wait time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.now.Learning = wait
	t.now.Changes++
	t.announce()
}

// add makes the move of chance or an agent.
func (t *Table) add(move engine.Move) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.now.Stage != Playing {
		return context.Canceled
	}
	return t.commit(entry{Move: t.Game.Format(move)})
}

// Record returns the game so far, with all its secrets.
func (t *Table) Record() record.Record {
	t.mu.Lock()
	defer t.mu.Unlock()
	r := record.Of(t.Game, t.now.Moves)
	r.Agents, r.Winners, r.People = slices.Clone(t.now.Agents), record.SeatNumbers(t.now.Winners), record.SeatNumbers(t.now.People())
	r.Seconds, r.Duration = slices.Clone(t.now.Seconds), hundredths(t.clock.played)
	for seat, name := range t.now.Names {
		if r.Scores = append(r.Scores, t.state.Score(engine.Seat(seat))); name != "" {
			r.Agents[seat] = name
		}
	}
	return r
}
