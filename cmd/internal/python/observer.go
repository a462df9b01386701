package python

import (
	"fmt"
	"maps"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
)

// mostListed is the most legal moves that are listed in full, as for a bot.
const mostListed = 256

// An observer holds the last observation of a view. In a game that does not
// describe itself to a learner, there are no entries and no slots.
type observer struct {
	engine.Observation
	seat  engine.Seat
	game  *engine.Game
	book  engine.Observable // nil in such a game
	names *engine.Description
}

func newObserver(g *engine.Game) observer {
	o := observer{game: g, names: new(engine.Description)}
	if book, ok := g.Rulebook.(engine.Observable); ok {
		o.book, o.names = book, book.Description()
	}
	return o
}

func (o *observer) observe(v engine.View) {
	if o.seat = v.Seat(); o.book != nil {
		o.book.Observe(v, &o.Observation)
	}
}

// move returns the move that an open slot stands for.
func (o *observer) move(slot int64) (engine.Move, error) {
	for _, option := range o.Options {
		if int64(option.Slot) == slot {
			return option.Move, nil
		}
	}
	if o.book == nil {
		return 0, illegalError{fmt.Errorf("%s has no numbered actions; answer with a move as text", o.game.Spec.Name)}
	}
	var open []string
	for _, option := range o.Options {
		open = append(open, fmt.Sprintf("%d (%s)", option.Slot, o.names.Slots[option.Slot]))
	}
	if slot < 0 || slot >= int64(len(o.names.Slots)) {
		return 0, illegalError{fmt.Errorf("there is no action %d, only 0 to %d; the mask allows %s", slot, len(o.names.Slots)-1, firstFew(open))}
	}
	return 0, illegalError{fmt.Errorf("action %d (%s) is illegal here; the mask allows %s", slot, o.names.Slots[slot], firstFew(open))}
}

func firstFew(choices []string) string {
	const most = 8
	if len(choices) > most {
		choices = append(choices[:most:most], "...")
	}
	return strings.Join(choices, ", ")
}

// legal lists the moves of a seat whose turn it is.
func (o *observer) legal(v engine.View) []string {
	var moves []engine.Move
	if v.NumMoves() > mostListed {
		moves = v.Menu(nil)
	} else {
		for i := range v.NumMoves() {
			moves = append(moves, v.MoveAt(i))
		}
	}
	texts := make([]string, len(moves))
	for i, move := range moves {
		texts[i] = o.game.Format(move)
	}
	return texts
}

// details returns what Python gets only when it asks, since JSON costs many
// times what an observation does. v is the view that was last observed.
func (o *observer) details(v engine.View) map[string]any {
	events := make([]map[string]any, len(v.Seen()))
	for i, e := range v.Seen() {
		events[i] = map[string]any{"kind": o.game.Spec.Events[e.Kind].Name}
		if e.Seat >= 0 {
			events[i]["seat"] = e.Seat + 1
		}
		maps.Copy(events[i], o.game.Describe(e))
	}
	moves := make([]*string, len(o.names.Slots)) // null where the slot is closed
	for _, option := range o.Options {
		moves[option.Slot] = new(o.game.Format(option.Move))
	}
	legal := []string{}
	if onTurn := o.book == nil || len(o.Options) > 0; onTurn {
		legal = o.legal(v)
	}
	return map[string]any{"view": v.Data(), "events": events, "legal": legal, "moves": moves}
}
