package live

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/sim"
	"github.com/bluffsim/bluffsim/sim/record"
)

// idle is how long a table keeps its agents in memory while nobody moves.
const idle = 15 * time.Minute

// errLineUp ends a session whose seats have changed hands.
var errLineUp = errors.New("the line-up has changed")

// Wake sets chance and the agents playing, unless they are. They think on a
// goroutine of their own, so that no request waits for them. After trouble they
// try again only if retry is set.
func (t *Table) Wake(retry bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.now.Trouble != nil && retry {
		t.troubled(nil)
	}
	if t.dealing || t.now.Stage != Playing || t.now.Trouble != nil || t.store.ctx.Err() != nil {
		return
	}
	t.dealing = true
	t.store.dealers.Go(func() {
		err := t.deal()
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.dealing = false; err != nil && !errors.Is(err, context.Canceled) {
			t.troubled(err)
		}
	})
}

// deal plays chance and the agents until the game ends or is left alone.
func (t *Table) deal() error {
	ctx, stop := context.WithCancelCause(t.store.ctx)
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer stop(nil)
	helpers.Go(func() { // to interrupt an agent that is thinking or learning
		for now := t.Now(); now.Open() && ctx.Err() == nil; {
			now = t.Wait(ctx, len(now.Moves), now.Changes)
		}
		stop(nil)
	})

	catalog := t.store.catalog.WithLearning(ctx, t.store.catalog.Learning())
	for err := errLineUp; ; err = t.playWith(ctx, catalog, t.Now()) {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		} else if !errors.Is(err, errLineUp) {
			return err
		}
		learners, wait, err := t.learners(catalog, t.Now())
		if err != nil {
			return err
		}
		if wait > 0 && t.beginLearning(wait) {
			helpers.Go(func() {
				err := t.learn(ctx, catalog, learners)
				if err != nil {
					stop(err)
				}
				t.endLearning(err == nil)
			})
		}
	}
}

func (t *Table) cell(catalog *sim.Catalog, seated ...string) (*sim.Cell, error) {
	return sim.Setup{Game: t.Game.Spec.Name, Players: t.Game.Players, Rules: t.setup.Rules, Agents: seated, Seed: &t.setup.Seed}.Cell(catalog)
}

// learners returns the agents at the table that have yet to learn its rules, and how long
// the slowest would take.
func (t *Table) learners(catalog *sim.Catalog, now Snapshot) (learners []string, longest time.Duration, err error) {
	for seat, agent := range now.Agents {
		if now.Names[seat] != "" || slices.Contains(learners, agent) {
			continue
		}
		cell, err := t.cell(catalog, agent)
		if err != nil {
			return nil, 0, err
		}
		wait, err := catalog.LearningCost([]sim.Cell{*cell})
		if err != nil {
			return nil, 0, err
		}
		if wait > 0 {
			learners, longest = append(learners, agent), max(longest, wait)
		}
	}
	return learners, longest, nil
}

// learn makes each agent once. What it learns is remembered for the next that is made.
func (t *Table) learn(ctx context.Context, catalog *sim.Catalog, learners []string) (err error) {
	defer engine.Catch(&err)
	for _, text := range learners {
		agent, err := catalog.NewAgent(ctx, t.Game, text)
		if err == nil {
			err = agents.Close(agent)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// beginLearning reports false if that is under way or done.
func (t *Table) beginLearning(wait time.Duration) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.learned || t.now.Learning > 0 {
		return false
	}
	t.now.Learning = wait
	t.now.Changes++
	t.announce()
	return true
}

func (t *Table) endLearning(learned bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.now.Learning, t.learned = 0, learned
	t.now.Changes++
	t.announce()
}

// standIn returns who plays for an agent while it learns: the first that this game has of
// the agent with its shipped network, the plain search, and random play.
func (t *Table) standIn(ctx context.Context, catalog *sim.Catalog, learner string) string {
	name, _ := agents.Cut(learner)
	for _, text := range []string{name + ":learn=0", "ismcts:sims=200"} {
		if agent, err := catalog.NewAgent(ctx, t.Game, text); err == nil && agents.Close(agent) == nil {
			return text
		}
	}
	return "random"
}

// lineUp returns who plays each seat.
func (t *Table) lineUp(ctx context.Context, catalog *sim.Catalog, now Snapshot) (seated []string, err error) {
	var learners []string
	if now.Learning > 0 {
		learners, _, err = t.learners(catalog, now)
	}
	for seat, agent := range now.Agents {
		if now.Names[seat] != "" {
			agent = sim.Human
		} else if slices.Contains(learners, agent) {
			agent = t.standIn(ctx, catalog, agent)
		}
		seated = append(seated, agent)
	}
	return seated, err
}

// playWith steps a session of those who hold the seats at first, until that changes.
// People's moves reach it through the table.
func (t *Table) playWith(ctx context.Context, catalog *sim.Catalog, first Snapshot) (err error) {
	seated, err := t.lineUp(ctx, catalog, first)
	if err != nil {
		return err
	}
	cell, err := t.cell(catalog, seated...)
	if err != nil {
		return err
	}
	session, err := sim.NewSession(ctx, catalog, cell)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	for err = session.Resume(0, first.People(), first.Moves); err == nil; {
		now, played := t.Now(), len(session.Moves())
		switch {
		case now.People() != first.People() || now.Learning != first.Learning:
			return errLineUp
		case played < len(now.Moves) && session.Turn() >= 0 && first.People().Has(session.Turn()):
			err = session.Play(now.Moves[played])
		case played < len(now.Moves):
			return errLineUp // a person has had the seat in between
		case now.Stage != Playing || ctx.Err() != nil:
			return nil
		case now.Turn >= 0 && now.People().Has(now.Turn):
			// People make even their forced moves: one made for them would
			// tell the table that they had no choice.
			waiting, stop := context.WithTimeout(ctx, idle)
			t.Wait(waiting, played, now.Changes)
			left := waiting.Err() != nil
			if stop(); left {
				return nil
			}
		default:
			if _, err = session.Step(); err == nil {
				err = t.add(played, session.Moves()[played], seated)
			}
		}
	}
	return err
}

// add makes the move that chance or one of the seated agents chose after at moves.
func (t *Table) add(at int, move engine.Move, seated []string) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	e := entry{Move: t.Game.Format(move)}
	switch seat := t.now.Turn; {
	case t.now.Stage != Playing:
		return context.Canceled
	case at != len(t.now.Moves) || t.holds(seat):
		return errLineUp
	case seat >= 0 && seated[seat] != t.now.Agents[seat]:
		e.StandIn = seated[seat]
	}
	return t.commit(e)
}

// Record returns the game so far, with all its secrets. A seat at which an agent has moved
// is none of its People, and is named for all who played it.
func (t *Table) Record() record.Record {
	t.mu.Lock()
	defer t.mu.Unlock()
	r := record.Of(t.Game, t.now.Moves)
	r.Winners, r.Seconds, r.Duration = record.SeatNumbers(t.now.Winners), slices.Clone(t.now.Seconds), hundredths(t.clock.played)
	for seat := range engine.Seat(t.Game.Players) {
		h := t.holders[seat]
		if h.movers == nil {
			h.moved(t.mover(seat, ""), t.holds(seat))
		}
		if !h.anyAgent {
			r.People = append(r.People, int(seat)+1)
		}
		r.Agents, r.Scores = append(r.Agents, strings.Join(h.movers, ", then ")), append(r.Scores, t.state.Score(seat))
	}
	return r
}
