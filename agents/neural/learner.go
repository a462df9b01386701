package neural

import (
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/internal/mlp"
	"github.com/bluffsim/bluffsim/engine"
)

// This file is the learning rule, an actor and a critic. The critic sees the hidden
// cards, and is used in training only. Every open move gets a gradient, toward the
// softmax of the critic's values at a falling temperature. A pull toward the actor's
// own recent average keeps self-play from circling, as the magnet does in magnetic
// mirror descent (Sokota et al. 2023, arXiv 2206.05825).

// rivalKinds is how many of a setting's rivals the critic tells apart.
const rivalKinds = 8

// A learner is an actor with all that trains it.
type learner struct {
	actor, critic   *mlp.Net
	average, magnet *mlp.Net     // of the actor: the one that plays, and the one that it is pulled to
	optimisers      [2]*mlp.SOAP // the actor's and the critic's
	pace            pace
	rule            rule // for the batch in hand
}

// A rule holds the weights of the terms of the actor's loss.
type rule struct {
	temperature, magnet float64
	barrier             float64 // keeps any move from dying out
}

// newLearner takes an actor, and gives it a critic. That starts with the actor's
// first layer, which in a trained actor already knows what matters in the game.
//
// The critic's inputs are the observation's, then two for each secret, and then one
// for each kind of rival. Its outputs are an advantage for each slot, and the value.
func newLearner(actor *mlp.Net, d *engine.Description, p pace, r *engine.Rand) *learner {
	const second = 64
	first, outputs := actor.Sizes[1], (len(d.Slots)+mlp.Lanes)/mlp.Lanes*mlp.Lanes
	critic := mlp.New([]int{rivalInput(d) + rivalKinds, first, second, outputs}, r)
	from, to := actor.Layers()[0], critic.Layers()[0]
	copy(to, from[:len(from)-first])
	copy(to[len(to)-first:], from[len(from)-first:])
	return &learner{
		actor: actor, critic: critic, average: actor.Clone(), magnet: actor.Clone(), pace: p,
		optimisers: [2]*mlp.SOAP{mlp.NewSOAP(actor, p.momentum[0]), mlp.NewSOAP(critic, p.momentum[1])},
	}
}

func rivalInput(d *engine.Description) int { return len(d.Entries) + 2*len(d.Secrets) }

// state lists all the numbers that training changes.
func (l *learner) state() [][]float32 {
	return slices.Concat([][]float32{l.actor.Weights, l.average.Weights, l.magnet.Weights, l.critic.Weights}, l.optimisers[0].State(), l.optimisers[1].State())
}

// A student is one worker's share of a learner: it plays moves, and sums the
// gradients that they lead to.
type student struct {
	*learner
	description   *engine.Description
	actor, critic *mlp.Gradient
	magnet        *mlp.Pass
	strangers     float64 // the share of its rivals, in the game in hand, that another plays
	decisions     int     // since the batch began

	moves  []openMove     // of the game in hand
	guess  []engine.Entry // the errors of its beliefs
	odds   []agents.Odds
	errors []engine.Entry
}

// A decision is one example to learn from. Its payoffs are in shares of a win.
type decision struct {
	student  *student
	seat     engine.Seat
	example  int
	moves    []openMove
	chosen   int
	value    float64        // as the critic sees it
	expected float64        // as the actor does
	beliefs  []engine.Entry // the loss's derivative by the logit of each guess
}

type openMove struct {
	slot, plus int32
	chance     float64
	logit      float64
	drift      float64 // of the logit from the magnet's
	advantage  float64 // as the critic sees it, with a mean of 0 under the chances
}

// appendError gives a derivative to the outputs whose sum stands for the move.
func (m *openMove) appendError(errors []engine.Entry, e float64) []engine.Entry {
	if m.plus != 0 {
		errors = append(errors, engine.Entry{Index: m.plus, Value: float32(e)})
	}
	return append(errors, engine.Entry{Index: m.slot, Value: float32(e)})
}

func (l *learner) newStudent(d *engine.Description) *student {
	return &student{learner: l, description: d, actor: l.optimisers[0].NewGradient(), critic: l.optimisers[1].NewGradient(), magnet: l.magnet.NewPass()}
}

// forget drops the last game.
func (s *student) forget() {
	s.actor.Forget()
	s.critic.Forget()
	s.moves, s.guess = s.moves[:0], s.guess[:0]
}

// decide draws a move. Only the critic gets the secrets and the line-up, which are
// appended to the observation's entries.
func (s *student) decide(o *engine.Observation, secrets, lineup []engine.Entry, r *engine.Rand) decision {
	desc := s.description
	outputs, example := s.actor.Forward(o.Entries)
	var top float32
	s.odds, top = softmax(s.odds[:0], addPlus(outputs, o.Options), o.Options)
	d := decision{student: s, example: example, chosen: draw(s.odds, r), expected: float64(outputs[valueOutput(desc)])}

	recent := outputs
	if s.rule.magnet > 0 {
		recent = addPlus(s.magnet.Forward(o.Entries), o.Options)
	}
	guesses := len(s.guess)
	if at, ok := strangerOutput(desc); ok {
		s.guess = append(s.guess, engine.Entry{Index: int32(at), Value: float32(s.pace.beliefWeight * (sigmoid(outputs[at]) - s.strangers))})
	}
	for _, secret := range secrets {
		at := int32(secretOutput(desc)) + secret.Index
		s.guess = append(s.guess, engine.Entry{Index: at, Value: float32(s.pace.beliefWeight * (sigmoid(outputs[at]) - float64(secret.Value)))})
		o.Set(len(desc.Entries)+2*int(secret.Index)+int(secret.Value), 1)
	}
	d.beliefs = s.guess[guesses:]

	o.Entries = append(o.Entries, lineup...)
	judged, _ := s.critic.Forward(o.Entries)
	addPlus(judged, o.Options)
	d.value = float64(judged[valueOutput(desc)])
	mean := 0.0
	for i, open := range o.Options {
		mean += float64(s.odds[i].Chance * float64(judged[open.Slot]))
	}
	for i, open := range o.Options {
		logit := outputs[open.Slot]
		s.moves = append(s.moves, openMove{open.Slot, open.Plus, s.odds[i].Chance, float64(logit - top), float64(logit - recent[open.Slot]), float64(judged[open.Slot]) - mean})
	}
	d.moves = s.moves[len(s.moves)-len(o.Options):]
	s.decisions++
	return d
}

// learnFrom goes through a game from its end, given each seat's payoff. What follows
// a decision counts with weight lambda, and the critic's view of it with the rest.
func learnFrom(game []decision, returns []float64, lambda float64) {
	for i := len(game) - 1; i >= 0; i-- {
		d := &game[i]
		advantage := d.moves[d.chosen].advantage
		surprise := returns[d.seat] - d.value - advantage
		// The luck of this draw came at the others' expense. Its mean is 0, so giving
		// it back to them takes noise out of their returns and adds no bias.
		for seat := range returns {
			returns[seat] += advantage / float64(len(returns)-1)
		}
		returns[d.seat] = d.value + float64(lambda*surprise)

		s := d.student
		s.errors = d.criticErrors(s.errors[:0], surprise)
		s.critic.Backward(d.example, s.errors)
		s.errors = d.actorErrors(s.errors[:0], surprise, s.rule)
		s.errors = append(s.errors, engine.Entry{Index: int32(valueOutput(s.description)), Value: float32(s.pace.valueWeight * (d.expected - returns[d.seat]))})
		s.errors = append(s.errors, d.beliefs...)
		s.actor.Backward(d.example, s.errors)
	}
}

// criticErrors appends the derivatives of surprise²/2, where the critic expected
// Q = V + A(chosen) - Σ chance A.
func (d *decision) criticErrors(errors []engine.Entry, surprise float64) []engine.Entry {
	for i, m := range d.moves {
		e := float64(surprise * m.chance)
		if i == d.chosen {
			e -= surprise
		}
		errors = m.appendError(errors, e)
	}
	return append(errors, engine.Entry{Index: int32(valueOutput(d.student.description)), Value: float32(-surprise)})
}

// actorErrors appends the derivative for each open move's logit. A move's score is
//
//	x = advantage + [chosen] surprise/chance - temperature logit - magnet drift
//
// and its logit rises by w (x - Σ w x), with w in proportion to the root of its
// chance. Weights between the chance itself and 1 let a rare move come back, and
// keep its noise finite.
func (d *decision) actorErrors(errors []engine.Entry, surprise float64, r rule) []engine.Entry {
	score := func(i int) float64 {
		m := &d.moves[i]
		x := m.advantage - float64(r.temperature*m.logit) - float64(r.magnet*m.drift)
		if i == d.chosen {
			x += surprise / m.chance
		}
		return x
	}
	var total, mean float64
	for i, m := range d.moves {
		w := math.Sqrt(m.chance)
		total, mean = total+w, mean+float64(w*score(i))
	}
	mean /= total
	uniform := 1 / float64(len(d.moves))
	for i, m := range d.moves {
		e := float64(r.barrier*(m.chance-uniform)) - float64(math.Sqrt(m.chance)/total*(score(i)-mean))
		errors = m.appendError(errors, e)
	}
	return errors
}
