package neural

import (
	"context"
	"slices"

	"github.com/bluffsim/bluffsim/agents/internal/mlp"
	"github.com/bluffsim/bluffsim/engine"
)

// A worker plays games and works out gradients, on one goroutine.
type worker struct {
	*Trainer
	student   *student
	workspace *mlp.Workspace
	tables    []*table // by setting, made when first drawn
	rand      engine.Rand

	choices          int64      // of all seats, in the batch in hand
	decisions        []decision // of the game in hand
	observation      engine.Observation
	secrets, company []engine.Entry
}

// In a line-up, ownSeat stands for a seat that no rival has.
const ownSeat = -1

// play plays one game of the training, and learns from it.
func (w *worker) play(ctx context.Context, index int64) error {
	w.rand.Seed(engine.Mix(engine.Mix(w.config.Seed, gameStream), uint64(index)))
	t := w.table(w.rand.Below(len(w.tables)))
	seats := w.lineup(t)
	lineup := seats[:t.Game.Players]
	w.begin(lineup)
	choices, err := t.play(ctx, lineup, &w.rand, func(seat engine.Seat) engine.Move {
		return w.decide(t, seat)
	})
	if err != nil {
		return err
	}
	w.choices += max(choices, 1) // a game without any must still use up the budget
	var payoffs [engine.MaxSeats]float64
	for seat := range lineup {
		payoffs[seat] = (t.Game.Payoff(t.State(), engine.Seat(seat)) - w.scale.offset) / w.scale.unit
	}
	learnFrom(w.decisions, payoffs[:len(lineup)], w.config.Lambda)
	return nil
}

// begin forgets the last game, and notes for the critic who is at this table.
func (w *worker) begin(lineup []int) {
	w.decisions, w.company = w.decisions[:0], w.company[:0]
	w.student.forget()
	var seats [rivalKinds]int
	strangers := 0
	for _, rival := range lineup {
		if rival != ownSeat {
			seats[rival%rivalKinds]++
			strangers++
		}
	}
	w.student.strangers = float64(strangers) / float64(len(lineup)-1)
	for kind, n := range seats {
		if n > 0 {
			w.company = append(w.company, engine.Entry{Index: int32(rivalInput(w.description) + kind), Value: float32(n) / float32(len(lineup)-1)})
		}
	}
}

func (w *worker) table(setting int) *table {
	if w.tables[setting] == nil {
		w.tables[setting] = newTable(w.config.Settings[setting])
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
	seats[r.Below(t.Game.Players)] = ownSeat
	return seats
}

// decide draws a learner's move, and keeps the decision to learn from.
func (w *worker) decide(t *table, seat engine.Seat) engine.Move {
	o := &w.observation
	t.Game.Rulebook.(engine.Observable).Observe(t.View(seat), o)
	if w.hidden != nil {
		o.Entries = slices.DeleteFunc(o.Entries, func(e engine.Entry) bool { return w.hidden[e.Index] })
	}
	if book, ok := t.Game.Rulebook.(engine.Searchable); ok {
		w.secrets = book.Reveal(t.State(), seat, w.secrets[:0])
	}
	d := w.student.decide(o, w.secrets, w.company, &w.rand)
	d.seat = seat
	w.decisions = append(w.decisions, d)
	return o.Options[d.chosen].Move
}
