package neural

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/internal/mlp"
	"github.com/bluffsim/bluffsim/engine"
)

// longestGame ends a game that would otherwise fill the memory with decisions.
const longestGame = 200_000

// A worker plays games and works out gradients, on one goroutine.
type worker struct {
	*Trainer
	pass, magnet *mlp.Pass
	tables       []*table       // by setting, made when first drawn
	made         []agents.Agent // the rivals, to be closed
	rand         engine.Rand

	// The decisions of a batch, and what they point into.
	decisions []decision
	entries   []engine.Entry
	options   []engine.Option

	observation engine.Observation
	odds        []agents.Odds
	errors      []engine.Entry
}

type table struct {
	*engine.Table
	Setting
	book   engine.Observable
	rivals [][engine.MaxSeats]agents.Agent // by rival and seat, made when first seated
}

// learner stands in a line-up for a seat that no rival has.
const learner = -1

// play plays the next games, and returns their decisions in order. A game
// follows from the weights, the seed and its index, whoever plays it.
func (t *Trainer) play(ctx context.Context, games int64) ([]*decision, error) {
	for _, w := range t.workers {
		w.decisions, w.entries, w.options = w.decisions[:0], w.entries[:0], w.options[:0]
	}
	t.games = slices.Grow(t.games[:0], int(games))[:games]
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var once sync.Once
	t.inParallel(int(games), func(w *worker, i int) {
		var err error
		if t.games[i], err = w.play(ctx, t.at.Games+int64(i)); err != nil {
			once.Do(func() { fail(fmt.Errorf("in game %d of the training, %w", t.at.Games+int64(i), err)) })
		}
	})
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	t.batch = t.batch[:0]
	for _, game := range t.games {
		for i := range game {
			t.batch = append(t.batch, &game[i])
		}
	}
	return t.batch, nil
}

func (w *worker) play(ctx context.Context, index int64) (_ []decision, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the game or a rival panicked: %v", cause)
		}
	}()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	w.rand.Seed(engine.Mix(engine.Mix(w.config.Seed, gameStream), uint64(index)))
	t := w.table(w.rand.Below(len(w.tables)))
	t.Reset()
	lineup := w.lineup(t)
	if err := w.eachRival(t, &lineup, w.seat); err != nil {
		return nil, err
	}

	first, state := len(w.decisions), t.State()
	for seat, moves := state.Turn(), 0; seat != engine.Nobody; seat, moves = state.Turn(), moves+1 {
		var move engine.Move
		switch {
		case moves == longestGame:
			return nil, fmt.Errorf("%s did not end within %d moves", t.Game.Spec.Name, longestGame)
		case seat == engine.Chance || state.NumMoves() == 1:
			move = engine.RandomMove(state, &w.rand)
		case lineup[seat] == learner:
			move = w.decide(t, seat)
		case ctx.Err() != nil: // a rival may think for long
			return nil, ctx.Err()
		default:
			if move, err = t.rivals[lineup[seat]][seat].Move(t.View(seat), &w.rand); err != nil {
				return nil, fmt.Errorf("%s failed: %w", t.Rivals[lineup[seat]].Name, err)
			} else if !state.Allows(move) {
				return nil, fmt.Errorf("%s played the illegal move %q", t.Rivals[lineup[seat]].Name, t.Game.Format(move))
			}
		}
		t.Play(move)
	}

	var payoffs [engine.MaxSeats]float64
	for seat := range t.Game.Players {
		payoffs[seat] = t.Game.Payoff(state, engine.Seat(seat))
	}
	credit(w.decisions[first:], payoffs, w.config.Lambda)
	return w.decisions[first:], w.eachRival(t, &lineup, tellEnd)
}

func (w *worker) table(setting int) *table {
	if w.tables[setting] == nil {
		s := w.config.Settings[setting]
		w.tables[setting] = &table{engine.NewTable(s.Game), s, s.Game.Rulebook.(engine.Observable), make([][engine.MaxSeats]agents.Agent, len(s.Rivals))}
	}
	return w.tables[setting]
}

// lineup draws who sits where: the learner, or an index into the table's rivals.
func (w *worker) lineup(t *table) (seats [engine.MaxSeats]int) {
	r, reply := &w.rand, w.config.Reply
	selfPlay := len(t.Rivals) == 0 || !reply && r.Float64() < w.config.SelfPlay
	mixed, rival := !reply && r.Below(2) == 0, r.Below(len(t.Rivals))
	for seat := range t.Game.Players {
		switch {
		case selfPlay || mixed && r.Below(2) == 0:
			seats[seat] = learner
		case mixed:
			seats[seat] = r.Below(len(t.Rivals))
		default:
			seats[seat] = rival
		}
	}
	seats[r.Below(t.Game.Players)] = learner
	return seats
}

func (w *worker) eachRival(t *table, lineup *[engine.MaxSeats]int, do func(t *table, rival int, seat engine.Seat) error) error {
	for seat, rival := range lineup[:t.Game.Players] {
		if rival == learner {
			continue
		}
		if err := do(t, rival, engine.Seat(seat)); err != nil {
			return fmt.Errorf("%s failed: %w", t.Rivals[rival].Name, err)
		}
	}
	return nil
}

// seat makes a rival if it has never had this seat, and tells it that a game starts.
func (w *worker) seat(t *table, rival int, seat engine.Seat) (err error) {
	agent := &t.rivals[rival][seat]
	if *agent == nil {
		if *agent, err = t.Rivals[rival].New(); err != nil {
			return err
		}
		w.made = append(w.made, *agent)
	}
	if listener, ok := agents.As[agents.Listener](*agent); ok {
		return listener.Start(seat)
	}
	return nil
}

func tellEnd(t *table, rival int, seat engine.Seat) error {
	listener, ok := agents.As[agents.Listener](t.rivals[rival][seat])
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

// decide draws the learner's move, and keeps the decision to learn from.
func (w *worker) decide(t *table, seat engine.Seat) engine.Move {
	o := &w.observation
	t.book.Observe(t.View(seat), o)
	outputs := w.pass.Forward(o.Entries)
	w.odds, _ = softmax(w.odds[:0], outputs, o.Options)
	chosen := draw(w.odds, &w.rand)

	d := decision{seat: seat, chosen: chosen, chance: w.odds[chosen].Chance, value: float64(outputs[valueOutput(w.description)])}
	d.Entries, d.Options = keep(&w.entries, o.Entries), keep(&w.options, o.Options)
	if book, ok := t.book.(engine.Searchable); ok {
		// The secrets are only a target for the beliefs, and never an input.
		d.secrets = keep(&w.entries, book.Reveal(t.State(), seat, o.Entries[:0]))
	}
	w.decisions = append(w.decisions, d)
	return w.odds[chosen].Move
}

// keep copies items to the end of an arena.
func keep[T any](arena *[]T, items []T) []T {
	*arena = append(*arena, items...)
	return (*arena)[len(*arena)-len(items):]
}
