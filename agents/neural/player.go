package neural

import (
	"math"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/internal/mlp"
	"github.com/bluffsim/bluffsim/engine"
)

// A Player plays a network, without search, on one goroutine.
type Player struct {
	network      *Network
	book         engine.Observable
	description  *engine.Description
	pass         *mlp.Pass
	observation  engine.Observation
	last         Evaluation
	offset, unit float64 // of the value output
	stranger     int     // the output, or 0 if there is none
	fairShare    float64 // what a share of the win is above the payoff
}

// An Evaluation is what a network makes of an observation.
type Evaluation struct {
	// Odds holds the chance of the move in each open slot.
	Odds []agents.Odds
	// Value is the engine.Game.Payoff that the seat can expect.
	Value float64

	logits, secrets []float32 // of the slots and of the secrets
	top             float32   // the highest logit of an open slot
}

// NewPlayer returns a player for the game that the network was trained for, at
// any seat count and under any rules: see [Network.Warning].
func (n *Network) NewPlayer(g *engine.Game) (*Player, error) {
	book, err := n.fits(g)
	if err != nil {
		return nil, err
	}
	p := &Player{network: n, book: book, description: book.Description(), pass: n.net.NewPass(), offset: n.header.ValueOffset, unit: n.Unit()}
	if at, ok := strangerOutput(p.description); ok && n.header.Strangers {
		p.stranger = at
	}
	if !g.Spec.ScoreIsPayoff {
		p.fairShare = 1 / float64(g.Players)
	}
	return p, nil
}

// Network returns the network that it plays.
func (p *Player) Network() *Network { return p.network }

// Evaluate runs the network. The result is valid until the player is next used.
func (p *Player) Evaluate(o *engine.Observation) *Evaluation {
	outputs, e := p.pass.Forward(o.Entries), &p.last
	if !p.network.header.NoPlus {
		addPlus(outputs, o.Options)
	}
	e.Odds, e.top = softmax(e.Odds[:0], outputs, o.Options)
	e.logits = outputs
	e.Value, e.secrets = p.offset+float64(p.unit*float64(outputs[valueOutput(p.description)])), outputs[secretOutput(p.description):]
	return e
}

// Belief returns the chance that one of the game's Description.Secrets is true.
func (e *Evaluation) Belief(secret int) float64 { return sigmoid(e.secrets[secret]) }

// Strangers returns, for the last evaluation, the share of the rivals that the game
// so far shows not to play as the network does. It is 0 if the network cannot tell.
func (p *Player) Strangers() float64 {
	if p.stranger == 0 {
		return 0
	}
	return sigmoid(p.last.logits[p.stranger])
}

// Move draws a move by the network's odds.
func (p *Player) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	p.book.Observe(v, &p.observation)
	odds := p.Evaluate(&p.observation).Odds
	return odds[draw(odds, r)].Move, nil
}

// Odds appends the chance of each move that Move may return.
func (p *Player) Odds(v engine.View, buf []agents.Odds) []agents.Odds {
	p.book.Observe(v, &p.observation)
	return append(buf, p.Evaluate(&p.observation).Odds...)
}

// Explain tells the odds and the value of the last decision.
func (p *Player) Explain() agents.Decision {
	return agents.Decision{Odds: p.last.Odds, Value: p.last.Value + p.fairShare, Valued: true, Evaluations: 1}
}

// addPlus adds to the output of each open slot that of its second slot, in place.
func addPlus(outputs []float32, options []engine.Option) []float32 {
	for _, o := range options {
		if o.Plus != 0 {
			outputs[o.Slot] += outputs[o.Plus]
		}
	}
	return outputs
}

// draw returns an index into odds, by their chances.
func draw(odds []agents.Odds, r *engine.Rand) int {
	x := r.Float64()
	for i := range odds[1:] {
		if x -= odds[i].Chance; x < 0 {
			return i
		}
	}
	return len(odds) - 1
}

// softmax appends each option's chance, which is in proportion to e^logit. It
// also returns the highest logit.
func softmax(odds []agents.Odds, logits []float32, options []engine.Option) ([]agents.Odds, float32) {
	top, total := float32(math.Inf(-1)), 0.0
	for _, o := range options {
		if logits[o.Slot] > top {
			top = logits[o.Slot]
		}
	}
	for _, o := range options {
		weight := exp(logits[o.Slot] - top)
		odds, total = append(odds, agents.Odds{Move: o.Move, Chance: weight}), total+weight
	}
	scale := 1 / total
	for i := range odds {
		odds[i].Chance *= scale
	}
	return odds, top
}

func sigmoid(x float32) float64 { return 1 / (1 + exp(-x)) }

// farthest bounds the exponents, so that no chance is 0 and no square of one subnormal.
const farthest = 25

// exp returns e^x to six digits, with the same bits on every processor and in a
// fraction of the time of portable.Exp. x is held within -farthest and farthest.
func exp(x float32) float64 {
	y := float64(x)
	if !(y > -farthest) {
		y = -farthest
	} else if y > farthest {
		y = farthest
	}
	// e^y = 2^k e^r for a small r, and Taylor's series for e^r, in pairs of terms.
	const shift = 64 // makes the conversion round down
	k := int(float64(y*math.Log2E)+(shift+0.5)) - shift
	r := y - float64(float64(k)*math.Ln2)
	square := float64(r * r)
	high := (1.0/24 + float64(r*(1.0/120))) + float64(square*(1.0/720))
	series := (1 + r) + float64(square*((0.5+float64(r*(1.0/6)))+float64(square*high)))
	return float64(series * math.Float64frombits(uint64(k+1023)<<52))
}
