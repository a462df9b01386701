package python

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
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

// describe returns what Python learns of a game when it opens it.
func (o *observer) describe(warnings []string) map[string]any {
	return map[string]any{
		"game": o.game.Spec.Name, "players": o.game.Players, "rules": o.game.Rules, "warnings": warnings,
		"revision": o.names.Revision, "entries": o.names.Entries, "slots": o.names.Slots,
	}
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

// actions numbers the legal moves of the view that was last observed, in rising
// order. A move's number is its slot, and those without one follow the slots.
func (o *observer) actions(v engine.View) (actions []int, moves []engine.Move) {
	for _, option := range slices.SortedFunc(slices.Values(o.Options), bySlot) {
		actions, moves = append(actions, int(option.Slot)), append(moves, option.Move)
	}
	next := len(o.names.Slots)
	for i := range v.NumMoves() {
		if move := v.MoveAt(i); !slices.Contains(moves[:len(o.Options)], move) {
			actions, moves = append(actions, next), append(moves, move)
			next++
		}
	}
	return actions, moves
}

func bySlot(a, b engine.Option) int { return cmp.Compare(a.Slot, b.Slot) }

// informationState writes all that a seat has seen, such as "seat 1; deal seat=1 card=king; deal seat=2".
func informationState(g *engine.Game, v engine.View) string {
	text := fmt.Append(nil, "seat ", v.Seat()+1)
	for _, e := range v.Seen() {
		text = append(text, "; "+g.Spec.Events[e.Kind].Name...)
		if e.Seat >= 0 {
			text = fmt.Append(text, " seat=", e.Seat+1)
		}
		fields := g.Describe(e)
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			value, _ := json.Marshal(fields[key]) // which Describe promises to allow
			text = fmt.Appendf(text, " %s=%s", key, bytes.Trim(value, `"`))
		}
	}
	return string(text)
}
