package python

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

const (
	maxFunctions = 64
	// maxWhole bounds a whole parameter to where a float64 holds it exactly.
	maxWhole = 1 << 53
)

var validName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.-]*$`)

// A declaration names a Python function, and gives its parameters' defaults.
type declaration struct {
	Name   string         `json:"name"`
	Params map[string]any `json:"params"`
}

// withFunctions returns a catalog in which the functions are agents.
func (c *conn) withFunctions(catalog *sim.Catalog, functions []declaration) (*sim.Catalog, error) {
	if len(functions) > maxFunctions {
		return nil, usage.Errorf("%d functions are too many; the limit is %d", len(functions), maxFunctions)
	}
	catalog = catalog.Clone()
	for _, d := range functions {
		switch {
		case !validName.MatchString(d.Name) || utf8.RuneCountInString(d.Name) > 64:
			return nil, usage.Errorf("the function name %s must be 1 to 64 letters, digits, _, . or -", usage.Quote(d.Name))
		case catalog.Taken(d.Name) || usage.Fold(d.Name) == sim.Human:
			return nil, usage.Errorf(`there is already an agent %q; give the function another name, as in bots={"mine": function}`, d.Name)
		}
		params, err := d.params()
		if err != nil {
			return nil, err
		}
		catalog.AddAgent(agents.Spec{
			Name: d.Name, Help: "a Python function", Revision: 1, Outside: true, Params: params,
			New: func(g *engine.Game, values engine.Values) (agents.Agent, error) { return c.newFunction(d, g, values) },
		})
	}
	return catalog, nil
}

// params gives each parameter the type of its default, and no bounds of its own.
func (d declaration) params() ([]engine.Param, error) {
	var params []engine.Param
	for _, name := range slices.Sorted(maps.Keys(d.Params)) {
		p := engine.Param{Name: name}
		switch value := d.Params[name].(type) {
		case string:
			p.Default = value
		case json.Number:
			if n, err := value.Int64(); err == nil {
				p.Default, p.Min, p.Max = int(n), -maxWhole, maxWhole
			} else if x, err := value.Float64(); err == nil {
				p.Default, p.Min, p.Max = x, -math.MaxFloat64, math.MaxFloat64
			}
		}
		if p.Default == nil {
			return nil, usage.Errorf("the parameter %s of %s must have a number or a text as its default", usage.Quote(name), d.Name)
		}
		params = append(params, p)
	}
	return params, nil
}

// A function is an agent that asks Python for each move.
type function struct {
	conn     *conn
	observer observer
	setup    []byte // JSON that is the same in each of its questions
	batch    batch
}

func (c *conn) newFunction(d declaration, g *engine.Game, values engine.Values) (*function, error) {
	params := engine.Values{}
	for name := range d.Params {
		params[name] = values[name]
	}
	o := newObserver(g)
	setup, err := json.Marshal(map[string]any{
		"function": d.Name, "params": params, "game": g.Spec.Name, "players": g.Players, "rules": g.Rules,
		"entries": len(o.names.Entries), "slots": len(o.names.Slots),
	})
	return &function{conn: c, observer: o, setup: setup}, err
}

// Move sends a question: the setup's length and a seed, each a uint32, then the
// setup, then a batch of one row. Python may ask for details before it answers.
func (f *function) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	f.observer.observe(v)
	f.batch.clear()
	f.batch.addRow(&f.observer)
	var head [8]byte
	le.PutUint32(head[:], uint32(len(f.setup)))
	le.PutUint32(head[4:], uint32(r.Uint64()>>33)) // as a bot gets it

	c := f.conn
	c.turn.Lock()
	defer c.turn.Unlock()
	err := c.send(questionFrame, append([][]byte{head[:], f.setup}, f.batch.parts()...)...)
	for err == nil {
		var answer frame
		if answer, err = c.receive(); err != nil {
			break
		}
		if answer.kind != detailsFrame {
			return f.read(answer, v)
		}
		err = c.sendJSON(jsonFrame, f.observer.details(v))
	}
	// The run must know that it is stopping, or it would store a forfeit for the function.
	c.cancel(err)
	return 0, context.Canceled
}

func (f *function) read(answer frame, v engine.View) (engine.Move, error) {
	switch {
	case answer.kind == slotFrame && len(answer.body) == 8:
		return f.observer.move(int64(le.Uint64(answer.body)))
	case answer.kind == moveFrame:
		move, err := f.observer.game.ReadMove(string(answer.body))
		if err != nil || !v.Allows(move) {
			return 0, illegalError{fmt.Errorf("%s is not a legal move; choose from %s", usage.Quote(string(answer.body)), firstFew(f.observer.legal(v)))}
		}
		return move, nil
	case answer.kind == raisedFrame:
		return 0, fmt.Errorf("it raised %s", answer.body)
	}
	return 0, fmt.Errorf("it answered with a frame of kind %q and %d bytes", answer.kind, len(answer.body))
}
