package mcts

import (
	"context"

	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// A simulator plays imagined worlds on, with a network in every seat.
type simulator struct {
	game                    *engine.Game
	book                    engine.Searchable
	reader                  *neural.Player // may be nil
	player                  *neural.Player
	priors, values, beliefs bool
	// outIsLost says that a seat that is knocked out can gain nothing more. In a game
	// file it may still win with its team.
	outIsLost   bool
	stake       float64 // of a decision, in payoff
	ctx         context.Context
	evaluations int64

	origin    engine.View
	rootValue float64
	// familiar is the share of the rivals that seem, by now, to play as the network does.
	familiar float64
	worlds
	lookahead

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
	var reader *neural.Player
	if companion := neural.Reader(g, network); companion != nil {
		if reader, err = companion.NewPlayer(g); err != nil {
			return nil, err
		}
	}
	return &simulator{
		game: g, book: book, player: player, reader: reader, state: g.NewState(), ctx: context.Background(),
		priors: true, values: true, beliefs: true, stake: network.Stake(),
		outIsLost: !g.Spec.ScoreIsPayoff && g.Spec.PlayDigest == "", lookahead: lookahead{byKey: map[uint64]int32{}},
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
	root := s.player.Evaluate(&s.observation)
	s.rootValue, s.familiar = root.Value, 1-s.player.Strangers()
	s.clearTree()
	return root
}

// readRivals asks the network's reader, if it has one, about the decision that was
// begun. It returns nil otherwise.
func (s *simulator) readRivals() *neural.Evaluation {
	if s.reader == nil || !s.beliefs || !s.priors {
		return nil
	}
	s.evaluations++
	reading := s.reader.Evaluate(&s.observation)
	s.familiar = 1 - s.reader.Strangers()
	return reading
}

// step returns by how much a move's logit rises for each unit of payoff that it
// gains, after so many simulations. They suppose that the rivals play as the network
// does, so they count only as far as the rivals seem to.
func (s *simulator) step(simulations int) float64 {
	n := float64(simulations)
	return fullStep * s.familiar * n / (n + doubt) / s.stake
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
	for ; s.read < len(s.log); s.read++ {
		if e := &s.log[s.read]; e.Kind == engine.KnockedOut {
			s.out |= engine.Only(e.Seat)
		}
	}
	return s.out.Has(seat)
}

// evaluate asks the network about the seat to move.
func (s *simulator) evaluate() *neural.Evaluation {
	s.book.ObserveWorld(s.origin, s.state, s.log, &s.observation)
	s.evaluations++
	return s.player.Evaluate(&s.observation)
}
