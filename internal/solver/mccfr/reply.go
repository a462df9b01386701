package mccfr

import (
	"context"
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/solver/abstraction"
	"github.com/bluffsim/bluffsim/internal/solver/rows"
	"github.com/bluffsim/bluffsim/internal/solver/strategy"
)

// A Reply learns to beat one agent. It is a strategy.Policy.
//
// The agent does not adapt, so there is no need to mix: the reply keeps the
// mean gain of each move and takes the best. It keeps those at every level of
// the abstraction, and each level corrects the one before it as far as it has
// the evidence.
type Reply struct {
	gym
	games int64
}

// NewReply returns a reply that knows nothing yet. It has a worker for each of
// the rivals, which are copies of the agent.
func NewReply(g *engine.Game, a *abstraction.Abstraction, seed uint64, rivals []agents.Mixer) *Reply {
	r := &Reply{gym: gym{game: g, abstraction: a, table: new(rows.Table), seed: seed, now: 1}}
	for _, rival := range rivals[:min(len(rivals), tasks)] {
		r.hire(func(w *worker) learner {
			e := &exploiter{worker: w, reply: r, agent: rival, views: [...]engine.View{g.NewView(0), g.NewView(1)}}
			if p, ok := rival.(*strategy.Player); ok && p.Abstraction.Name == a.Name {
				e.policy = p.Policy
			}
			return e
		})
	}
	return r
}

// Train goes on until the reply has had so many games in all, or its table is
// full, and calls progress with the games of each batch.
func (r *Reply) Train(ctx context.Context, games int64, progress func(games int64)) error {
	for r.games < games && r.table.Bytes() <= MaxBytes {
		if err := ctx.Err(); err != nil {
			return err
		}
		end := min(batchAfter(r.games), games)
		r.playGames(r.games, end, end, false, true)
		progress(end - r.games)
		r.games = end
	}
	return nil
}

// Games counts the games that the reply has trained on.
func (r *Reply) Games() int64 { return r.games }

var (
	// The level before counts for as much as so many tries.
	LevelTries = 12.0
	// A move is hopeless when its mean gain is below this over the root of its tries.
	ReplyHopeless = 0.5
)

// rate sets gains to the estimate for each move, and marks the hopeless ones
// unless hopeless is nil. A row holds the weighted gains and then the weights.
func (r *Reply) rate(n abstraction.Notes, seat engine.Seat, gains []float64, hopeless []bool) {
	clear(gains)
	clear(hopeless)
	moves, borrowed := len(gains), float64(LevelTries*r.now)
	for level := abstraction.Coarse; level <= r.abstraction.Finest; level++ {
		row := r.table.Row(strategy.DecisionKey(n.Key(seat, level)), 2*moves)
		if row == nil {
			return
		}
		for i, sum := range row[:moves] {
			weight := row[moves+i] + borrowed
			gains[i] = (sum + float64(borrowed*gains[i])) / weight
			if hopeless != nil && level <= abstraction.Ordinary {
				hopeless[i] = gains[i] < -ReplyHopeless*math.Sqrt(r.now/weight)
			}
		}
	}
}

// Chances implements [strategy.Policy].
func (r *Reply) Chances(n abstraction.Notes, seat engine.Seat, chances []float64) {
	r.rate(n, seat, chances, nil)
	takeBest(chances)
}

// takeBest turns gains into even chances for the best of them.
func takeBest(gains []float64) {
	best := slices.Max(gains)
	for i, gain := range gains {
		if gains[i] = 0; gain == best {
			gains[i] = 1
		}
	}
	strategy.Normalise(gains, gains)
}

// An exploiter trains a reply against one copy of the agent.
type exploiter struct {
	*worker
	reply  *Reply
	agent  agents.Mixer
	policy strategy.Policy // a short cut to an agent that reads the same notes
	views  [abstraction.Seats]engine.View
	odds   []agents.Odds
}

func (e *exploiter) advise(p *position) {
	e.reply.rate(p.notes, p.seat, p.chances, p.hopeless)
	takeBest(p.chances)
}

func (e *exploiter) learn(p *position) {
	n := len(p.moves)
	for level := abstraction.Coarse; level <= e.abstraction.Finest; level++ {
		add := e.book.lessons.Add(strategy.DecisionKey(p.notes.Key(p.seat, level)), 2*n, 0, 2*n)
		for i, gain := range p.gains {
			if p.tried[i] {
				add[i], add[n+i] = e.now*gain, e.now
			}
		}
	}
}

func (e *exploiter) rival(p *position, _ bool) {
	if e.policy != nil {
		e.policy.Chances(p.notes, p.seat, p.chances)
		return
	}
	view := e.views[p.seat]
	view.Update(p.state, e.seenBy(p.seat), 0)
	e.odds = e.agent.Odds(view, e.odds[:0])
	clear(p.chances)
	for _, o := range e.odds {
		if i := slices.Index(p.moves, o.Move); i >= 0 {
			p.chances[i] += o.Chance
		}
	}
}
