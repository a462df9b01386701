package cfr

import (
	"context"
	"errors"
	"io"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/corgisolver"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/mccfr"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/strategy"
	"github.com/bluffsim/bluffsim/engine"
)

// A Reply learns to beat one agent, the rival, at two seats. It plays as the
// rival would, except where a move is clearly better.
//
// A rival that is no [agents.Mixer] does not tell its odds. The reply then trains
// against an opponent model, made from the moves that [Reply.Watch] has seen.
type Reply struct {
	reply    *mccfr.Reply
	model    *mccfr.OpponentModel // nil if the rival's odds are known
	newMixer func() (agents.Agent, error)
	copies   []agents.Agent
}

var _ agents.Learner = (*Reply)(nil)

// UsualReplyGames returns the number of games that a reply usually trains on.
func UsualReplyGames(g *engine.Game) int64 { return corgisolver.Abstraction(g).ReplyGames }

// NewReply returns a reply that knows nothing yet, and must be closed. It calls
// newRival for each worker, and the result is the same for any number of them.
func NewReply(g *engine.Game, newRival func() (agents.Agent, error), seed uint64, workers int) (*Reply, error) {
	if err := checkSeats(g); err != nil {
		return nil, err
	}
	first, err := newRival()
	if err != nil {
		return nil, err
	}
	a, r := corgisolver.Abstraction(g), &Reply{newMixer: newRival, copies: []agents.Agent{first}}
	if _, known := first.(agents.Mixer); !known {
		r.model = mccfr.NewOpponentModel(a)
		r.newMixer = func() (agents.Agent, error) { return strategy.NewPlayer(r.model, a), nil }
	}
	mixers := make([]agents.Mixer, max(1, min(workers, mccfr.MaxWorkers)))
	for i := range mixers {
		rival, err := r.newMixer()
		if err != nil {
			return nil, errors.Join(err, r.Close())
		}
		r.copies, mixers[i] = append(r.copies, rival), rival.(agents.Mixer)
	}
	r.reply = mccfr.NewReply(g, a, seed, mixers)
	return r, nil
}

// Close closes the copies of the rival.
func (r *Reply) Close() (err error) {
	for _, rival := range r.copies {
		err = errors.Join(err, agents.Close(rival))
	}
	r.copies = nil
	return err
}

// Watches reports whether the reply has an opponent model with room for more moves.
func (r *Reply) Watches() bool { return r.model != nil && r.model.Bytes() < MaxBytes }

// Watch wraps a copy of the rival, so that its moves count in the next training.
func (r *Reply) Watch(rival agents.Agent) agents.Agent {
	if r.model == nil {
		return rival
	}
	return watched{rival, r.model.Watcher()}
}

type watched struct {
	inner agents.Agent
	count func(engine.View, engine.Move)
}

func (w watched) Unwrap() agents.Agent { return w.inner }

func (w watched) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	m, err := w.inner.Move(v, r)
	if err == nil {
		w.count(v, m)
	}
	return m, err
}

// Train goes on until the reply has had so many games in all, or its table is full.
func (r *Reply) Train(ctx context.Context, until int64, progress func(games int64)) error {
	if progress == nil {
		progress = func(int64) {}
	}
	if r.model != nil {
		r.model.Update()
	}
	return r.reply.Train(ctx, until, progress)
}

// Games counts the games that the reply has trained on.
func (r *Reply) Games() int64 { return r.reply.Games() }

// NewAgent returns an agent that plays the reply.
func (r *Reply) NewAgent() (agents.Agent, error) {
	rival, err := r.newMixer()
	if err != nil {
		return nil, err
	}
	return replier{r.reply.NewPlayer(rival.(agents.Mixer)), rival}, nil
}

// A replier owns the copy of the rival that it consults.
type replier struct {
	agents.Agent
	rival agents.Agent
}

func (r replier) Close() error { return agents.Close(r.rival) }

// WriteTo writes a policy file. The file has no rival to copy, so it plays the
// move that it rates best everywhere, and may do worse than [Reply.NewAgent].
func (r *Reply) WriteTo(w io.Writer) (int64, error) {
	return (&Strategy{r.reply.Strategy()}).WriteTo(w)
}
