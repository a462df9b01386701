package mccfr

import (
	"context"
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/rows"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/strategy"
	"github.com/bluffsim/bluffsim/engine"
)

// A Reply learns to beat one agent.
//
// It keeps the mean gain of each move at every level of the abstraction, and
// each level corrects the one before it as far as it has the evidence. It plays
// as the agent itself would, which breaks even, except where the best move is
// clearly better than that. The agent does not adapt, so there it need not mix.
type Reply struct {
	pool
	games int64
}

// NewReply returns a reply that knows nothing yet. It has a worker for each of
// the copies of the agent.
func NewReply(g *engine.Game, a *abstraction.Abstraction, seed uint64, copies []agents.Mixer) *Reply {
	r := &Reply{pool: pool{game: g, abstraction: a, table: new(rows.Table), seed: seed, now: 1}}
	for _, agent := range copies[:min(len(copies), MaxWorkers)] {
		r.addWorker(func(w *worker) learner {
			return &replyLearner{worker: w, responder: r.newResponder(agent), views: [...]engine.View{g.NewView(0), g.NewView(1)}}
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

// ReplyAlgorithm marks a strategy whose table is a reply's.
const ReplyAlgorithm = "reply"

// Strategy returns the reply as a policy file holds it.
func (r *Reply) Strategy() *strategy.Strategy {
	return &strategy.Strategy{Game: r.game, Abstraction: r.abstraction, Algorithm: ReplyAlgorithm, Seed: r.seed, Iterations: r.games, Table: r.table}
}

// A savedReply has no copy of the agent, so it always plays its best move.
type savedReply struct {
	reply *Reply
	at    position
}

// SavedReply returns the policy of a reply that was saved, for one goroutine.
func SavedReply(s *strategy.Strategy) strategy.Policy {
	return &savedReply{reply: &Reply{pool: pool{abstraction: s.Abstraction, table: s.Table, now: float64(max(s.Iterations, 1))}}}
}

func (s *savedReply) Chances(t abstraction.Tracker, seat engine.Seat, chances []float64) {
	p, n := &s.at, len(chances)
	p.tracker, p.seat, p.gains = t, seat, chances
	p.moves, p.pruned = slices.Grow(p.moves[:0], n)[:n], slices.Grow(p.pruned[:0], n)[:n]
	best, _ := s.reply.rate(p)
	top := chances[best]
	for i, gain := range chances { // ties, as in a decision that is new, are drawn evenly
		if chances[i] = 0; gain == top {
			chances[i] = 1
		}
	}
	strategy.Normalise(chances, chances)
}

// NewPlayer returns an agent that plays the reply. It needs a copy of the agent
// for itself.
func (r *Reply) NewPlayer(agent agents.Mixer) agents.Agent {
	m, p := r.newResponder(agent), &position{tracker: r.abstraction.NewTracker()}
	return agents.Func(func(v engine.View, rand *engine.Rand) engine.Move {
		p.seat = v.Seat()
		p.tracker.Reset()
		p.tracker.Observe(v.Seen())
		p.listMoves(v)
		m.decide(p, func() engine.View { return v })
		return p.moves[strategy.Pick(p.chances, rand.Float64())]
	})
}

const (
	// The level before counts for as much as so many tries.
	priorTries = 12.0
	// A move is pruned when its mean gain is below this over the root of its tries.
	pruneBelow = 0.5
	// A move is clearly better when it leads by this over the root of its tries.
	clearLead = 0.1
)

// A responder makes the reply's decisions, on one goroutine.
type responder struct {
	reply  *Reply
	agent  agents.Mixer
	policy strategy.Policy // a short cut to an agent that reads the same tracker
	odds   []agents.Odds
}

func (r *Reply) newResponder(agent agents.Mixer) *responder {
	m := &responder{reply: r, agent: agent}
	if p, ok := agent.(*strategy.Player); ok && p.Abstraction.Name == r.abstraction.Name {
		m.policy = p.Policy
	}
	return m
}

// copyOpponent sets the chances to those of the agent.
func (m *responder) copyOpponent(p *position, view func() engine.View) {
	if m.policy != nil {
		m.policy.Chances(p.tracker, p.seat, p.chances)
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

// decide sets the chances to those of the reply, and marks the pruned moves.
func (m *responder) decide(p *position, view func() engine.View) {
	best, tries := m.reply.rate(p)
	m.copyOpponent(p, view)
	lead := p.gains[best]
	for i, chance := range p.chances {
		lead -= float64(chance * p.gains[i])
	}
	if lead > clearLead/math.Sqrt(1+tries) {
		clear(p.chances)
		p.chances[best] = 1
	}
}

// rate sets the gains to their estimates, and returns the best move and how
// often it was tried here. A row holds the weighted gains and then the weights.
func (r *Reply) rate(p *position) (best int, tries float64) {
	clear(p.gains)
	clear(p.pruned)
	moves, prior := len(p.moves), float64(priorTries*r.now)
	var weights []float64
	for level := abstraction.Coarse; level <= r.abstraction.Finest; level++ {
		row := r.table.Row(p.tracker.Key(p.seat, level), 2*moves)
		if row == nil {
			break
		}
		for i, sum := range row[:moves] {
			p.gains[i] = (sum + float64(prior*p.gains[i])) / (row[moves+i] + prior)
		}
		if level > abstraction.Ordinary {
			break
		}
		for i, weight := range row[moves:] {
			p.pruned[i] = p.gains[i] < -pruneBelow*math.Sqrt(r.now/(weight+prior))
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

// A replyLearner trains a reply against one copy of the agent.
type replyLearner struct {
	*worker
	responder *responder
	views     [abstraction.Seats]engine.View
}

func (e *replyLearner) view(p *position) engine.View {
	e.views[p.seat].Update(p.state, e.seenBy(p.seat), 0)
	return e.views[p.seat]
}

func (e *replyLearner) ownPolicy(p *position) {
	e.responder.decide(p, func() engine.View { return e.view(p) })
}

func (e *replyLearner) opponentPolicy(p *position, _ bool) {
	e.responder.copyOpponent(p, func() engine.View { return e.view(p) })
}

func (e *replyLearner) learn(p *position) {
	n := len(p.moves)
	for level := abstraction.Coarse; level <= e.abstraction.Finest; level++ {
		add := e.pending.updates.Add(p.tracker.Key(p.seat, level), 2*n, 0, 2*n)
		for i, gain := range p.gains {
			if p.tried[i] {
				add[i], add[n+i] = e.now*gain, e.now
			}
		}
	}
}
