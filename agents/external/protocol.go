package external

import (
	"encoding/json"
	"fmt"
	"maps"
	"strconv"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
)

const (
	// protocol goes up when a change could break a bot. New keys do not count.
	protocol = 1
	// mostListed is the most legal moves that a request lists in full.
	mostListed = 256
	// mostCached bounds each cache of encoded text.
	mostCached = 1 << 14
)

// An encoder writes one seat's messages. The same events and moves come again
// and again, so each is encoded once.
type encoder struct {
	game   *engine.Game
	setup  []byte // the keys that are the same in every message
	out    []byte // not yet sent
	told   int    // events of this game that the bot has had
	menu   []engine.Move
	events map[engine.Event][]byte
	moves  map[engine.Move][]byte
}

func newEncoder(g *engine.Game, params engine.Values) (*encoder, error) {
	own := engine.Values{}
	maps.Copy(own, params)
	for _, common := range (agents.Spec{AnyParams: true}).AllParams() {
		delete(own, common.Name)
	}
	setup, err := json.Marshal(struct {
		Protocol int           `json:"protocol"`
		Game     string        `json:"game"`
		Players  int           `json:"players"`
		Rules    engine.Values `json:"rules"`
		Params   engine.Values `json:"params"`
	}{protocol, g.Spec.Name, g.Players, g.Rules, own})
	if err != nil {
		return nil, err
	}
	return &encoder{
		game: g, setup: setup[1 : len(setup)-1],
		events: map[engine.Event][]byte{}, moves: map[engine.Move][]byte{},
	}, nil
}

// take returns the messages that wait, valid until the next is written.
func (e *encoder) take() []byte {
	out := e.out
	e.out = e.out[:0]
	return out
}

func (e *encoder) open(kind string, seat engine.Seat) {
	e.out = fmt.Appendf(e.out, `{"type":"%s",%s,"seat":%d`, kind, e.setup, seat+1)
}

func (e *encoder) start(seat engine.Seat) {
	e.out, e.told = e.out[:0], 0
	e.open("start", seat)
	e.out = append(e.out, "}\n"...)
}

func (e *encoder) request(v engine.View, seed uint64) error {
	e.open("move", v.Seat())
	if err := e.news(v); err != nil {
		return err
	}
	n := v.NumMoves()
	if e.menu = e.menu[:0]; n > mostListed {
		e.menu = v.Menu(e.menu)
	} else {
		for i := range n {
			e.menu = append(e.menu, v.MoveAt(i))
		}
	}
	if err := appendList(&e.out, "legal", e.menu, e.moves, func(m engine.Move) any { return e.game.Format(m) }); err != nil {
		return err
	}
	e.out = strconv.AppendInt(append(e.out, `,"legal_count":`...), int64(n), 10)
	e.out = strconv.AppendUint(append(e.out, `,"seed":`...), seed, 10)
	e.out = append(e.out, "}\n"...)
	return nil
}

func (e *encoder) end(v engine.View, winners engine.SeatSet, scores []int) error {
	e.open("end", v.Seat())
	if err := e.news(v); err != nil {
		return err
	}
	numbers := make([]int, winners.Len())
	for i := range numbers {
		numbers[i] = int(winners.At(i)) + 1
	}
	result, err := json.Marshal(struct {
		Winners []int `json:"winners"`
		Scores  []int `json:"scores"`
	}{numbers, scores})
	if err != nil {
		return err
	}
	e.out = fmt.Appendf(e.out, ",%s\n", result[1:])
	return nil
}

// news writes the view, and the events since the last message.
func (e *encoder) news(v engine.View) error {
	view, err := json.Marshal(v.Data())
	if err != nil {
		return err
	}
	e.out = append(append(e.out, `,"view":`...), view...)
	events := v.Seen()[min(e.told, len(v.Seen())):]
	e.told = len(v.Seen())
	return appendList(&e.out, "events", events, e.events, e.describe)
}

func (e *encoder) describe(event engine.Event) any {
	fields := map[string]any{"kind": e.game.Spec.Events[event.Kind].Name}
	if event.Seat >= 0 {
		fields["seat"] = event.Seat + 1
	}
	maps.Copy(fields, e.game.Describe(event))
	return fields
}

// appendList writes a key whose value lists the items.
func appendList[T comparable](out *[]byte, key string, items []T, cache map[T][]byte, value func(T) any) error {
	b := append(append(append(*out, `,"`...), key...), `":[`...)
	for i, item := range items {
		text, ok := cache[item]
		if !ok {
			var err error
			if text, err = json.Marshal(value(item)); err != nil {
				return err
			}
			if len(cache) == mostCached {
				clear(cache)
			}
			cache[item] = text
		}
		if i > 0 {
			b = append(b, ',')
		}
		b = append(b, text...)
	}
	b = append(b, ']')
	*out = b
	return nil
}
