package web

import (
	"slices"
	"sync"
)

// recent keeps the last few results of slow work. The work is done one piece at
// a time, so that no number of requests for it can crowd out a move.
type recent[T any] struct {
	working sync.Mutex
	mu      sync.Mutex
	keys    []string
	values  []T
}

func (c *recent[T]) get(key string, work func() (T, error)) (T, error) {
	if value, ok := c.find(key); ok {
		return value, nil
	}
	c.working.Lock()
	defer c.working.Unlock()
	if value, ok := c.find(key); ok {
		return value, nil
	}
	value, err := work()
	if err == nil {
		const kept = 16
		c.mu.Lock()
		defer c.mu.Unlock()
		from := max(len(c.keys)-kept+1, 0)
		c.keys, c.values = append(c.keys[from:], key), append(c.values[from:], value)
	}
	return value, err
}

func (c *recent[T]) find(key string) (value T, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := slices.Index(c.keys, key); i >= 0 {
		return c.values[i], true
	}
	return value, false
}
