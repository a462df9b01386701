package critique

import (
	"cmp"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/guide"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
	"github.com/bluffsim/bluffsim/sim"
)

// A maker returns an agent for one seat.
type maker func() (agents.Agent, error)

func playing(n *neural.Network, g *engine.Game) maker {
	return func() (agents.Agent, error) { return n.NewPlayer(g) }
}

func atRandom() (agents.Agent, error) {
	return agents.Func(func(v engine.View, r *engine.Rand) engine.Move { return engine.RandomMove(v, r) }), nil
}

// A lineup says who sits where. Turn counts the games of one deal, of which there is one
// for each seat.
type lineup func(turn, seat engine.Seat) maker

func allOf(m maker) lineup { return func(_, _ engine.Seat) maker { return m } }

// oneAmong gives one player each seat in turn.
func oneAmong(one, others maker) lineup {
	return func(turn, seat engine.Seat) maker {
		if seat == turn {
			return one
		}
		return others
	}
}

// A table plays games on one goroutine. Unlike a sim.Session it lets a game be watched,
// and gives a seat the same luck in every game of a deal.
type table struct {
	*engine.Table
	*exam
	lineup lineup
	bench  [engine.MaxSeats][engine.MaxSeats]agents.Agent // by turn and seat
	seated *[engine.MaxSeats]agents.Agent
	chance engine.Rand
	rands  [engine.MaxSeats]engine.Rand
	moves  []engine.Move

	// These are made by the jobs that need them.
	meter   *metrics.Meter
	reader  *guide.Reader
	teacher *neural.Player
}

// start clears the table for a game.
func (t *table) start(seed uint64, turn engine.Seat) (err error) {
	t.Reset()
	t.moves, t.seated = t.moves[:0], &t.bench[turn]
	t.chance.Seed(seed)
	for seat := range engine.Seat(t.game.Players) {
		if t.rands[seat].Seed(engine.Mix(seed, uint64(seat))); t.seated[seat] == nil {
			if t.seated[seat], err = t.lineup(turn, seat)(); err != nil {
				return err
			}
		}
		if listener, ok := agents.As[agents.Listener](t.seated[seat]); ok {
			err = cmp.Or(err, listener.Start(seat))
		}
	}
	return err
}

// replaceOne gives another player the one seat of a line-up from [oneAmong].
func (t *table) replaceOne(one, others maker) {
	t.lineup = oneAmong(one, others)
	for turn := range t.game.Players {
		t.bench[turn][turn] = nil
	}
}

func (t *table) play(moves ...engine.Move) {
	for _, m := range moves {
		t.Play(m)
	}
	t.moves = append(t.moves, moves...)
}

// finish plays to the end. watch, unless it is nil, sees each choice before its move is made.
func (t *table) finish(watch func(v engine.View)) error {
	for s := t.State(); s.Turn() != engine.Nobody; {
		seat := s.Turn()
		switch {
		case len(t.moves) > sim.MaxMoves:
			return fmt.Errorf("a game did not end within %s moves", results.Count(sim.MaxMoves))
		case seat == engine.Chance:
			t.play(engine.RandomMove(s, &t.chance))
		case s.NumMoves() == 1:
			t.play(s.MoveAt(0))
		default:
			view := t.View(seat)
			move, err := t.seated[seat].Move(view, &t.rands[seat])
			if err != nil {
				return err
			}
			if watch != nil {
				watch(view)
			}
			t.play(move)
		}
	}
	return t.ctx.Err()
}

// run plays a whole game.
func (t *table) run(seed uint64, turn engine.Seat, watch func(engine.View)) error {
	if err := t.start(seed, turn); err != nil {
		return err
	}
	return t.finish(watch)
}

// thought returns what the network in a seat made of its last choice.
func (t *table) thought(seat engine.Seat) agents.Decision {
	return t.seated[seat].(agents.Explainer).Explain()
}

// row measures the finished game as a match would.
func (t *table) row(l *results.Layout, index int) (row results.Row, err error) {
	if t.meter == nil {
		if t.meter, err = metrics.NewMeter(t.game, metrics.Latest); err != nil {
			return row, err
		}
	}
	winners, ending := t.State().Result()
	row = results.Row{Index: int64(index), Winners: winners, Metrics: make([]int32, len(l.Metrics))}
	for i, name := range l.Endings {
		if name == t.game.Spec.Endings[ending] {
			row.Ending = uint8(i)
		}
	}
	for seat := range t.game.Players {
		row.Scores[seat] = int32(t.State().Score(engine.Seat(seat)))
	}
	t.meter.Measure(t.Events(), len(t.moves), &row)
	return row, nil
}

// layout is that of a match among agents with these labels.
func (e *exam) layout(labels ...string) *results.Layout {
	var entries []agents.Entry
	for _, label := range labels {
		entries = append(entries, agents.Entry{Label: label})
	}
	cell := sim.Seat(e.game, entries, 0)
	return &cell.Layout
}

// each shares n jobs among the workers, and returns their results in order. A job gets a
// seed of its own, so it does not matter who takes it.
func each[T any](e *exam, step string, n int, l lineup, job func(t *table, i int, seed uint64) (T, error)) ([]T, error) {
	e.Progress.Step(fmt.Sprintf("%d players: %s", e.game.Players, step), "deal", int64(n))
	all, errs, seed := make([]T, n), make([]error, n), e.seed(step)
	var next atomic.Int64
	var wg sync.WaitGroup
	var told sync.Mutex
	for range max(min(e.Workers, n), 1) {
		wg.Go(func() {
			t := &table{Table: engine.NewTable(e.game), exam: e, lineup: l}
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				func() {
					defer engine.Catch(&errs[i])
					all[i], errs[i] = job(t, i, engine.Mix(seed, uint64(i)))
				}()
				if errs[i] != nil {
					next.Store(int64(n))
				}
				told.Lock()
				e.Progress.Played(1)
				told.Unlock()
			}
		})
	}
	wg.Wait()
	return all, cmp.Or(errs...)
}
