package python

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
)

// A queue gathers the decisions that many workers have for one function, so that
// they go to Python in one question.
type queue struct {
	setup []byte // JSON that is the same in each question
	size  int    // the most decisions in one

	probed sync.Once
	mixes  bool // the probe was answered with probabilities
	failed error

	mu      sync.Mutex
	waiting []*function

	// Whoever has the connection's turn may use these.
	asked []*function
	batch batch
}

// join adds a decision, and reports whether it is the first of its batch.
func (q *queue) join(f *function) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, f)
	return len(q.waiting) == 1
}

// take empties the queue, once the other workers have stopped adding to it.
func (q *queue) take() []*function {
	q.mu.Lock()
	defer q.mu.Unlock()
	for before := 0; before < len(q.waiting) && len(q.waiting) < q.size; {
		before = len(q.waiting)
		q.mu.Unlock()
		runtime.Gosched()
		q.mu.Lock()
	}
	q.asked, q.waiting = q.waiting, q.asked[:0]
	return q.asked
}

// decide sets f.odds. The first worker in the queue asks for all that join it.
func (f *function) decide(v engine.View, seed uint32) error {
	f.observer.observe(v)
	f.view, f.seed = v, seed
	if !f.queue.join(f) {
		<-f.answered
		return f.err
	}
	f.conn.turn.Lock()
	defer f.conn.turn.Unlock()
	all := f.queue.take()
	for some := range slices.Chunk(all, f.queue.size) {
		answer, err := f.conn.ask(f.queue, some)
		for i, each := range some {
			if each.err = err; err == nil {
				each.err = each.read(&answer, len(some)-i)
			}
		}
	}
	for _, other := range all[1:] {
		other.answered <- struct{}{}
	}
	return f.err
}

// ask sends a question: the setup's length and the number of decisions, each a
// uint32, then the setup, a uint32 seed for each decision, and their batch.
// Python may ask for details before it answers.
func (c *conn) ask(q *queue, decisions []*function) (frame, error) {
	head := le.AppendUint32(le.AppendUint32(nil, uint32(len(q.setup))), uint32(len(decisions)))
	head = append(head, q.setup...)
	q.batch.reset(0, 0)
	for _, f := range decisions {
		head = le.AppendUint32(head, f.seed)
		q.batch.addRow(&f.observer)
	}
	err := c.ctx.Err()
	if err == nil {
		err = c.send(questionFrame, append([][]byte{head}, q.batch.parts()...)...)
	}
	for err == nil {
		var answer frame
		if answer, err = c.receive(); err != nil {
			break
		}
		if answer.kind != detailsFrame {
			return answer, nil
		}
		err = c.sendDetails(decisions)
	}
	// The run must know that it is stopping, or it would store a forfeit for the function.
	c.cancel(err)
	return frame{}, context.Canceled
}

func (c *conn) sendDetails(decisions []*function) (err error) {
	defer engine.Catch(&err)
	all := make([]map[string]any, len(decisions))
	for i, f := range decisions {
		all[i] = f.observer.details(f.view)
		all[i]["legal_actions"], _ = f.observer.actions(f.view)
		all[i]["information_state"] = informationState(f.observer.game, f.view)
	}
	return c.sendJSON(jsonFrame, all)
}

// read takes this decision's part off the front of an answer to so many.
func (f *function) read(answer *frame, left int) (err error) {
	defer engine.Catch(&err)
	o, body := &f.observer, answer.body
	f.odds, f.mixed = f.odds[:0], answer.kind == chancesFrame || answer.kind == oddsFrame
	var move engine.Move
	switch {
	case answer.kind == slotFrame && len(body) == 8*left:
		answer.body = body[8:]
		move, err = o.action(int64(le.Uint64(body)), f.view)
	case answer.kind == moveFrame:
		move, err = o.namedMove(string(body), f.view)
	case answer.kind == chancesFrame && len(body) >= 8*len(o.Options):
		answer.body = body[8*len(o.Options):]
		slices.SortFunc(o.Options, bySlot)
		for i, option := range o.Options {
			f.odds = append(f.odds, agents.Odds{Move: option.Move, Chance: math.Float64frombits(le.Uint64(body[8*i:]))})
		}
		f.odds, err = normalise(f.odds)
		return err
	case answer.kind == oddsFrame:
		var named []namedOdds
		if err = json.Unmarshal(body, &named); err == nil {
			f.odds, err = o.readOdds(named, f.view)
		}
		return err
	case answer.kind == raisedFrame:
		return fmt.Errorf("it raised %s", body)
	default:
		return fmt.Errorf("it answered with a frame of kind %q and %d bytes", answer.kind, len(body))
	}
	f.odds = append(f.odds, agents.Odds{Move: move, Chance: 1})
	return err
}
