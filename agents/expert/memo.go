package expert

import (
	"context"
	"fmt"
	"sync"

	"github.com/bluffsim/bluffsim/engine"
)

// A setting is a game with its seats and rules, as a key.
type setting struct {
	spec *engine.Spec
	text string
}

func settingOf(g *engine.Game) string { return fmt.Sprint(g.Players, g.Rules) }

// A memo works each thing out once, for all the seats and workers that ask at the
// same time. It forgets a failure, and everything once it holds mostRemembered.
type memo[T any] struct {
	mu      sync.Mutex
	entries map[any]*memoEntry[T]
}

const mostRemembered = 64

type memoEntry[T any] struct {
	turn  chan struct{} // holds a token while somebody looks or works
	known bool
	value T
}

// get returns what create gives for a key. It stops waiting for another's work when
// stop, which may be nil, is closed.
func (m *memo[T]) get(stop <-chan struct{}, key any, create func() (T, error)) (_ T, err error) {
	m.mu.Lock()
	e := m.entries[key]
	if e == nil {
		if m.entries == nil || len(m.entries) == mostRemembered {
			m.entries = map[any]*memoEntry[T]{}
		}
		e = &memoEntry[T]{turn: make(chan struct{}, 1)}
		m.entries[key] = e
	}
	m.mu.Unlock()

	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
	case <-stop:
		var none T
		return none, context.Canceled
	}
	if !e.known {
		e.value, err = create()
		e.known = err == nil
	}
	return e.value, err
}
