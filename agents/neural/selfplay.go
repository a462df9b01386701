package neural

import (
	"context"
	"fmt"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/internal/mlp"
	"github.com/bluffsim/bluffsim/engine"
)

// longestGame ends a game that would otherwise fill the memory with decisions.
const longestGame = 200_000

// A worker plays games and works out gradients, on one goroutine.
type worker struct {
	*Trainer
	students  []*student // one for each learner
	workspace *mlp.Workspace
	tables    []*table       // by setting, made when first drawn
	made      []agents.Agent // the rivals, to be closed
	rand      engine.Rand

	decisions        []decision // of the game in hand
	observation      engine.Observation
	secrets, company []engine.Entry
}

type table struct {
	*engine.Table
	Setting
	book   engine.Observable
	rivals [][engine.MaxSeats]agents.Agent // by rival and seat, made when first seated
}

// In a line-up, these stand for the seats that no rival has.
const (
	ownSeat      = -1
	attackerSeat = -2
)

func (w *worker) play(ctx context.Context, index int64) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the game or a rival panicked: %v", cause)
		}
	}()
	defer engine.Catch(&err)
	w.rand.Seed(engine.Mix(engine.Mix(w.config.Seed, gameStream), uint64(index)))
	t := w.table(w.rand.Below(len(w.tables)))
	t.Reset()
	lineup := w.lineup(t)
	if err := w.eachRival(t, &lineup, w.seat); err != nil {
		return err
	}

	w.begin(lineup[:t.Game.Players])
	state := t.State()
	for seat, moves := state.Turn(), 0; seat != engine.Nobody; seat, moves = state.Turn(), moves+1 {
		var move engine.Move
		switch {
		case moves == longestGame:
			return fmt.Errorf("%s did not end within %d moves", t.Game.Spec.Name, longestGame)
		case seat == engine.Chance || state.NumMoves() == 1:
			move = engine.RandomMove(state, &w.rand)
		case lineup[seat] < 0:
			move = w.decide(t, seat, w.students[ownSeat-lineup[seat]])
		case ctx.Err() != nil: // a rival may think for long
			return ctx.Err()
		default:
			if move, err = t.rivals[lineup[seat]][seat].Move(t.View(seat), &w.rand); err != nil {
				return fmt.Errorf("%s failed: %w", t.Rivals[lineup[seat]].Name, err)
			} else if !state.Allows(move) {
				return fmt.Errorf("%s played the illegal move %q", t.Rivals[lineup[seat]].Name, t.Game.Format(move))
			}
		}
		t.Play(move)
	}

	var payoffs [engine.MaxSeats]float64
	for seat := range t.Game.Players {
		payoffs[seat] = (t.Game.Payoff(state, engine.Seat(seat)) - w.scale.offset) / w.scale.unit
	}
	learnFrom(w.decisions, payoffs[:t.Game.Players], w.config.Lambda)
	return w.eachRival(t, &lineup, tellEnd)
}

// begin forgets the last game, and notes for the critic who is at this table.
func (w *worker) begin(lineup []int) {
	w.decisions, w.company = w.decisions[:0], w.company[:0]
	for _, s := range w.students {
		s.forget()
	}
	var seats [rivalKinds + 1]int
	for _, rival := range lineup {
		if rival == attackerSeat {
			seats[rivalKinds] = len(lineup) - 1
		} else if rival >= 0 {
			seats[rival%rivalKinds]++
		}
	}
	for kind, n := range seats {
		if n > 0 {
			w.company = append(w.company, engine.Entry{Index: int32(rivalInput(w.description) + kind), Value: float32(n) / float32(len(lineup)-1)})
		}
	}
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
			seats[seat] = ownSeat
		case mixed:
			seats[seat] = r.Below(len(t.Rivals))
		default:
			seats[seat] = rival
		}
	}
	one := r.Below(t.Game.Players)
	if seats[one] = ownSeat; selfPlay && r.Float64() < w.config.Attacked {
		seats[one] = attackerSeat
	}
	return seats
}

func (w *worker) eachRival(t *table, lineup *[engine.MaxSeats]int, do func(t *table, rival int, seat engine.Seat) error) error {
	for seat, rival := range lineup[:t.Game.Players] {
		if rival < 0 {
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

// decide draws a learner's move, and keeps the decision to learn from.
func (w *worker) decide(t *table, seat engine.Seat, s *student) engine.Move {
	o := &w.observation
	t.book.Observe(t.View(seat), o)
	if book, ok := t.book.(engine.Searchable); ok {
		w.secrets = book.Reveal(t.State(), seat, w.secrets[:0])
	}
	d := s.decide(o, w.secrets, w.company, &w.rand)
	d.seat = seat
	w.decisions = append(w.decisions, d)
	return o.Options[d.chosen].Move
}
