package mccfr

import (
	"context"
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/cfr/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/rows"
	"github.com/bluffsim/bluffsim/agents/cfr/strategy"
	"github.com/bluffsim/bluffsim/engine"
)

// A Reply learns to beat one agent.
//
// It keeps the mean gain of each move at every level of the abstraction, and
// each level corrects the one before it as far as it has the evidence. It plays
// as the agent itself would, which breaks even, except where the best move is
// clearly better than that. The agent does not adapt, so there it need not mix.
type Reply struct {
	gym
	games int64
}

// NewReply returns a reply that knows nothing yet. It has a worker for each of
// the copies of the agent.
func NewReply(g *engine.Game, a *abstraction.Abstraction, seed uint64, copies []agents.Mixer) *Reply {
	r := &Reply{gym: gym{game: g, abstraction: a, table: new(rows.Table), seed: seed, now: 1}}
	for _, agent := range copies[:min(len(copies), MaxWorkers)] {
		r.hire(func(w *worker) learner {
			return &exploiter{worker: w, mind: r.newMind(agent), views: [...]engine.View{g.NewView(0), g.NewView(1)}}
		})
	}
	return r
}

// Train goes on until the reply has had so many games in all, or its table is
// full, and calls progress with the games of each batch.
func (r *Reply) Train(ctx context.Context, games int64, progress func(games int64)) error {
	for r.games < games && r.table.Bytes() <= strategy.MaxBytes {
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

// NewPlayer returns an agent that plays the reply. It needs a copy of the agent
// for itself.
func (r *Reply) NewPlayer(agent agents.Mixer) agents.Agent {
	m, p := r.newMind(agent), &position{notes: r.abstraction.NewNotes()}
	return agents.Func(func(v engine.View, rand *engine.Rand) engine.Move {
		p.seat = v.Seat()
		p.notes.Reset()
		p.notes.Observe(v.Seen())
		p.listMoves(v)
		m.decide(p, func() engine.View { return v })
		return p.moves[strategy.Pick(p.chances, rand.Float64())]
	})
}

const (
	// The level before counts for as much as so many tries.
	levelTries = 12.0
	// A move is hopeless when its mean gain is below this over the root of its tries.
	hopeless = 0.5
	// A move is clearly better when it leads by this over the root of its tries.
	doubt = 0.1
)

// A mind makes the reply's decisions, on one goroutine.
type mind struct {
	reply  *Reply
	agent  agents.Mixer
	policy strategy.Policy // a short cut to an agent that reads the same notes
	odds   []agents.Odds
}

func (r *Reply) newMind(agent agents.Mixer) *mind {
	m := &mind{reply: r, agent: agent}
	if p, ok := agent.(*strategy.Player); ok && p.Abstraction.Name == r.abstraction.Name {
		m.policy = p.Policy
	}
	return m
}

// imitate sets the chances to those of the agent.
func (m *mind) imitate(p *position, view func() engine.View) {
	if m.policy != nil {
		m.policy.Chances(p.notes, p.seat, p.chances)
		return
	}
	m.odds = m.agent.Odds(view(), m.odds[:0])
	clear(p.chances)
	for _, o := range m.odds {
		if i := slices.Index(p.moves, o.Move); i >= 0 {
			p.chances[i] += o.Chance
		}
	}
}

// decide sets the chances to those of the reply, and marks the hopeless moves.
func (m *mind) decide(p *position, view func() engine.View) {
	best, tries := m.reply.rate(p)
	m.imitate(p, view)
	lead := p.gains[best]
	for i, chance := range p.chances {
		lead -= float64(chance * p.gains[i])
	}
	if lead > doubt/math.Sqrt(1+tries) {
		clear(p.chances)
		p.chances[best] = 1
	}
}

// rate sets the gains to their estimates, and returns the best move and how
// often it was tried here. A row holds the weighted gains and then the weights.
func (r *Reply) rate(p *position) (best int, tries float64) {
	clear(p.gains)
	clear(p.hopeless)
	moves, borrowed := len(p.moves), float64(levelTries*r.now)
	var weights []float64
	for level := abstraction.Coarse; level <= r.abstraction.Finest; level++ {
		row := r.table.Row(p.notes.Key(p.seat, level), 2*moves)
		if row == nil {
			break
		}
		for i, sum := range row[:moves] {
			p.gains[i] = (sum + float64(borrowed*p.gains[i])) / (row[moves+i] + borrowed)
		}
		if level > abstraction.Ordinary {
			break
		}
		for i, weight := range row[moves:] {
			p.hopeless[i] = p.gains[i] < -hopeless*math.Sqrt(r.now/(weight+borrowed))
		}
		if level == min(abstraction.Ordinary, r.abstraction.Finest) {
			weights = row[moves:]
		}
	}
	if best = slices.Index(p.gains, slices.Max(p.gains)); weights != nil {
		tries = weights[best] / r.now
	}
	return best, tries
}

// An exploiter trains a reply against one copy of the agent.
type exploiter struct {
	*worker
	mind  *mind
	views [abstraction.Seats]engine.View
}

func (e *exploiter) view(p *position) engine.View {
	e.views[p.seat].Update(p.state, e.seenBy(p.seat), 0)
	return e.views[p.seat]
}

func (e *exploiter) advise(p *position) { e.mind.decide(p, func() engine.View { return e.view(p) }) }

func (e *exploiter) rival(p *position, _ bool) {
	e.mind.imitate(p, func() engine.View { return e.view(p) })
}

func (e *exploiter) learn(p *position) {
	n := len(p.moves)
	for level := abstraction.Coarse; level <= e.abstraction.Finest; level++ {
		add := e.book.lessons.Add(p.notes.Key(p.seat, level), 2*n, 0, 2*n)
		for i, gain := range p.gains {
			if p.tried[i] {
				add[i], add[n+i] = e.now*gain, e.now
			}
		}
	}
}
