package legacy

import (
	"context"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// A simulator plays imagined worlds on, with a network in every seat.
type simulator struct {
	game                    *engine.Game
	book                    engine.Searchable
	player                  *neural.Player
	priors, values, beliefs bool
	horizon                 int // the decision of its own at which a seat's value ends a simulation
	ctx                     context.Context
	evaluations             int64

	origin engine.View
	worlds

	state       engine.State
	log         engine.Log
	read        int // events of the log that out has taken in
	out         engine.SeatSet
	luck        [engine.MaxSeats + 1]engine.Rand // chance's, and then each seat's
	observation engine.Observation
}

func newSimulator(g *engine.Game, network *neural.Network) (*simulator, error) {
	player, err := network.NewPlayer(g)
	if err != nil {
		return nil, err
	}
	book, ok := g.Rulebook.(engine.Searchable)
	if !ok {
		return nil, usage.Errorf("a network cannot search %s: its rulebook is no engine.Searchable", g.Spec.Name)
	}
	return &simulator{
		game: g, book: book, player: player, state: g.NewState(), ctx: context.Background(),
		priors: true, values: true, beliefs: true, horizon: 2,
	}, nil
}

// fairShare is what turns a payoff into a share of the win.
func (s *simulator) fairShare() float64 {
	if s.game.Spec.ScoreIsPayoff {
		return 0
	}
	return 1 / float64(s.game.Players)
}

// begin starts on a decision, and returns the network's own opinion of it.
func (s *simulator) begin(v engine.View) *neural.Evaluation {
	s.origin = v
	s.book.Observe(v, &s.observation)
	s.evaluations++
	return s.player.Evaluate(&s.observation)
}

// simulate returns the payoff of a move in a world, for the seat that makes it:
// its value at the horizon, or what the end of the game pays it.
func (s *simulator) simulate(world engine.State, move engine.Move, luck uint64) float64 {
	s.start(world, luck)
	s.state.Play(move, &s.log)
	me, turns := s.origin.Seat(), 0
	for seat := s.toDecision(); seat != engine.Nobody; seat = s.toDecision() {
		if seat == me {
			turns++
		}
		if s.values && turns == s.horizon {
			return s.evaluate().Value
		}
		if s.priors {
			s.play(s.evaluate().Odds)
		} else {
			s.state.Play(engine.RandomMove(s.state, &s.luck[seat+1]), &s.log)
		}
		if s.isOut(me) {
			return -s.fairShare()
		}
	}
	return s.game.Payoff(s.state, me)
}

// start sets up a world. Each seat has its own luck, so that two simulations stay
// alike even when their moves come in another order.
func (s *simulator) start(world engine.State, luck uint64) {
	s.state.CopyFrom(world)
	s.log, s.read, s.out = s.log[:0], 0, 0
	for i := range s.game.Players + 1 {
		s.luck[i].Seed(luck + uint64(i))
	}
}

// toDecision plays chance's moves and forced ones, and returns who has a choice.
func (s *simulator) toDecision() engine.Seat {
	for {
		seat := s.state.Turn()
		switch {
		case seat == engine.Chance:
			s.state.Play(engine.RandomMove(s.state, &s.luck[0]), &s.log)
		case seat != engine.Nobody && s.state.NumMoves() == 1:
			s.state.Play(s.state.MoveAt(0), &s.log)
		default:
			return seat
		}
	}
}

// isOut reports whether a seat was knocked out in this simulation.
func (s *simulator) isOut(seat engine.Seat) bool {
	s.out |= knockedOut(s.log[s.read:])
	s.read = len(s.log)
	return s.out.Has(seat)
}

func knockedOut(events []engine.Event) (seats engine.SeatSet) {
	for i := range events {
		if events[i].Kind == engine.KnockedOut {
			seats |= engine.Only(events[i].Seat)
		}
	}
	return seats
}

// evaluate asks the network about the seat to move.
func (s *simulator) evaluate() *neural.Evaluation {
	s.book.ObserveWorld(s.origin, s.state, s.log, &s.observation)
	s.evaluations++
	return s.player.Evaluate(&s.observation)
}

// play draws a move for the seat to move.
func (s *simulator) play(odds []agents.Odds) {
	x, i := s.luck[s.state.Turn()+1].Float64(), 0
	for ; i < len(odds)-1 && x >= odds[i].Chance; i++ {
		x -= odds[i].Chance
	}
	s.state.Play(odds[i].Move, &s.log)
}
