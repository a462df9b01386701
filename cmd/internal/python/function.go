package python

import (
	"encoding/json"
	"maps"
	"math"
	"regexp"
	"slices"
	"sync"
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
	// Batch is the most decisions that it takes at once, or 0 if it takes them singly.
	Batch int `json:"batch"`
	// Probe has it tried on one decision, to learn whether it tells its odds.
	Probe bool `json:"probe"`
}

// withFunctions returns a catalog in which the functions are agents.
func (c *conn) withFunctions(catalog *sim.Catalog, functions []declaration) (*sim.Catalog, error) {
	if len(functions) > maxFunctions {
		return nil, usage.Errorf("%d functions are too many; the limit is %d", len(functions), maxFunctions)
	}
	catalog = catalog.Clone()
	for i, d := range functions {
		sameName := func(other declaration) bool { return usage.Fold(other.Name) == usage.Fold(d.Name) }
		switch {
		case !validName.MatchString(d.Name) || utf8.RuneCountInString(d.Name) > 64:
			return nil, usage.Errorf("the function name %s must be 1 to 64 letters, digits, _, . or -", usage.Quote(d.Name))
		case slices.ContainsFunc(functions[:i], sameName) || usage.Fold(d.Name) == sim.Human:
			return nil, usage.Errorf(`there is already an agent %q; give the function another name, as in bots={"mine": function}`, d.Name)
		case d.Batch < 0 || d.Batch > maxWorkers:
			return nil, usage.Errorf("the size of a batch must be from 1 to %d, not %d", maxWorkers, d.Batch)
		}
		c.batchSize = max(c.batchSize, d.Batch)
		params, err := d.params()
		if err != nil {
			return nil, err
		}
		queues := new(sync.Map)
		catalog.AddAgent(agents.Spec{
			Name: d.Name, Help: "a Python function", Revision: 1, Outside: true, Params: params,
			New: func(g *engine.Game, values engine.Values) (agents.Agent, error) {
				return c.newFunction(d, queues, g, values)
			},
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
	conn  *conn
	queue *queue

	// The decision in hand, and its answer.
	observer observer
	view     engine.View
	seed     uint32
	odds     []agents.Odds
	mixed    bool // the answer was probabilities
	err      error
	answered chan struct{}
}

// newFunction shares a queue among the agents that have one game and the same parameters.
func (c *conn) newFunction(d declaration, queues *sync.Map, g *engine.Game, values engine.Values) (agents.Agent, error) {
	params := engine.Values{}
	for name := range d.Params {
		params[name] = values[name]
	}
	f := &function{conn: c, observer: newObserver(g), answered: make(chan struct{}, 1)}
	setup, err := json.Marshal(map[string]any{
		"function": d.Name, "params": params, "game": g.Spec.Name, "players": g.Players, "rules": g.Rules,
		"entries": len(f.observer.names.Entries), "slots": len(f.observer.names.Slots),
	})
	if err != nil {
		return nil, err
	}
	shared, _ := queues.LoadOrStore(string(setup), &queue{setup: setup, size: max(d.Batch, 1)})
	if f.queue = shared.(*queue); d.Probe {
		f.queue.probed.Do(func() { f.queue.mixes, f.queue.failed = f.probe() })
	}
	if f.queue.failed != nil {
		return nil, f.queue.failed
	} else if f.queue.mixes {
		return mixer{f}, nil
	}
	return f, nil
}

// probe reports whether the function answers a game's first choice with probabilities.
func (f *function) probe() (bool, error) {
	table, r := engine.NewTable(f.observer.game), engine.NewRand(1)
	state := table.State()
	for range sim.MaxMoves {
		switch seat := state.Turn(); {
		case seat == engine.Nobody:
			return false, nil
		case seat != engine.Chance && state.NumMoves() > 1:
			err := f.decide(table.View(seat), 0)
			return f.mixed, err
		}
		table.Play(engine.RandomMove(state, r))
	}
	return false, nil
}

// Move draws from the function's answer, if that is probabilities.
func (f *function) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	if err := f.decide(v, uint32(r.Uint64()>>33)); err != nil { // the seed is as a bot gets it
		return 0, err
	}
	last := len(f.odds) - 1
	if last > 0 {
		x := r.Float64()
		for _, o := range f.odds[:last] {
			if x -= o.Chance; x < 0 {
				return o.Move, nil
			}
		}
	}
	return f.odds[last].Move, nil
}

// A mixer is a function that answers with probabilities.
type mixer struct{ *function }

// An oddsError ends the connection, since Odds cannot return it.
type oddsError struct{ error }

// Odds implements agents.Mixer. After a failure they sum to 0, which no exact figure accepts.
func (m mixer) Odds(v engine.View, buf []agents.Odds) []agents.Odds {
	if err := m.decide(v, 0); err != nil {
		if m.conn.ctx.Err() == nil {
			m.conn.cancel(oddsError{err})
		}
		return append(buf, agents.Odds{Move: v.MoveAt(0)})
	}
	return append(buf, m.odds...)
}
