package external

import (
	"sync"
	"time"
)

const (
	// The clock looks at a bot this many times within its timeout.
	ticksPerTimeout = 10
	// A bot that is always waiting for a core is late after so many timeouts.
	mostTimeouts = 10
)

// A clock charges a bot with its own thinking time. It counts in ticks, so time
// for which this program was suspended or the machine asleep costs one tick at
// most. Where the system tells, it leaves out start-up and waiting for a core.
type clock struct {
	timeout time.Duration
	// starting reports whether the bot has yet to read its first message.
	starting func() bool
	// queued returns how long the bot has waited for a core in all its life.
	queued func() time.Duration
	expire func()

	mu           sync.Mutex
	timer        *time.Timer
	running      bool
	ticks        int // since start
	startupTicks int // that were not charged, in all its life
	charged      time.Duration
	lastTick     time.Time
	lastQueued   time.Duration
}

func (c *clock) step() time.Duration { return c.timeout / ticksPerTimeout }

func (c *clock) start() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.running, c.ticks, c.charged = true, 0, 0
	if c.timer == nil {
		c.timer = time.AfterFunc(c.step(), c.tick)
	} else {
		c.timer.Reset(c.step())
	}
}

func (c *clock) stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.running = false
	c.timer.Stop()
}

func (c *clock) tick() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.running {
		return
	}
	if c.charge(time.Now()) {
		c.expire()
	} else {
		c.timer.Reset(c.step())
	}
}

// charge counts one tick, and reports whether the bot's time is up.
func (c *clock) charge(now time.Time) bool {
	queued, own := c.queued(), 1.0
	switch {
	case c.startupTicks < ticksPerTimeout && c.starting():
		c.startupTicks, own = c.startupTicks+1, 0
	case c.ticks > 0:
		own = 1 - min(float64(queued-c.lastQueued)/float64(now.Sub(c.lastTick)+1), 1)
	}
	c.ticks, c.lastTick, c.lastQueued = c.ticks+1, now, queued
	c.charged += time.Duration(min(own, 1) * float64(c.step()))
	return c.charged >= ticksPerTimeout*c.step() || c.ticks >= ticksPerTimeout*mostTimeouts
}
