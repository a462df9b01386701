package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
)

// An Explained game has its moves, and what the agents could tell of theirs.
type Explained struct {
	Game    *engine.Game
	Moves   []engine.Move
	Reasons map[int]agents.Decision // by position in Moves
	// Unheard says why there are no reasons, if an agent is gone or has changed.
	Unheard error
}

// Explain plays a game again to hear its agents. If the run stores its moves,
// those serve for the bots, and for any agent that can no longer repeat them.
func (r *Replayer) Explain(ctx context.Context, g Game) (*Explained, error) {
	if !g.HasMoves {
		return r.listen(ctx, g, nil)
	}
	game, err := r.Run.Game(r.Catalog, g.Cell)
	if err != nil {
		return nil, err
	}
	stored := &Explained{Game: game}
	for _, text := range g.moveTexts() {
		move, err := game.ReadMove(text)
		if err != nil {
			return nil, fmt.Errorf("%s has a move that cannot be read: %w", r.Run.Name(g.Cell, g.Index), err)
		}
		stored.Moves = append(stored.Moves, move)
	}
	// A bot's forfeit does not say where it happened, so its game cannot be followed.
	if g.Forfeits&r.botSeats(g) != 0 {
		return stored, nil
	}
	heard, err := r.listen(ctx, g, stored.Moves)
	if err == nil || ctx.Err() != nil {
		return heard, err
	}
	stored.Unheard = err
	return stored, nil
}

func (r *Replayer) botSeats(g Game) (bots engine.SeatSet) {
	cell := &r.Run.Cells[g.Cell]
	for seat, agent := range g.Lineup[:cell.Players] {
		if cell.Entries[agent].Outside {
			bots |= engine.Only(engine.Seat(seat))
		}
	}
	return bots
}

// listen steps through a game, and asks each agent about each of its moves. The
// bots' seats make the stored moves.
func (r *Replayer) listen(ctx context.Context, g Game, stored []engine.Move) (*Explained, error) {
	if err := r.turnTo(ctx, g.Cell); err != nil {
		return nil, err
	}
	s, bots := r.session, r.botSeats(g)
	played := &Explained{Game: s.Game(), Reasons: map[int]agents.Decision{}}
	err := s.Start(g.Index, bots)
	for seat := s.Turn(); err == nil && seat != engine.Nobody; seat = s.Turn() {
		switch turn := len(s.Moves()); {
		case seat == engine.Chance || s.State().NumMoves() == 1:
			_, err = s.Step()
		case !bots.Has(seat):
			if played.Reasons[turn], err = r.decide(seat); s.Row().Forfeits.Has(seat) {
				delete(played.Reasons, turn) // they are the stand-in's
			}
		case turn < len(stored):
			err = s.Play(stored[turn])
		default:
			err = errors.New("a game goes on past its stored moves")
		}
	}
	if err != nil {
		return nil, err
	}
	played.Moves = slices.Clone(s.Moves())
	return played, r.checkHash(g, s.Row().Hash)
}

// decide has a seat's agent move, and returns what it can tell of that.
func (r *Replayer) decide(seat engine.Seat) (d agents.Decision, err error) {
	s := r.session
	agent := s.Agent(seat)
	var odds []agents.Odds
	if mixer, ok := agent.(agents.Mixer); ok {
		odds = mixer.Odds(s.View(seat), nil)
	}
	if _, err := s.Step(); err != nil {
		return d, err
	}
	if explainer, ok := agent.(agents.Explainer); ok {
		d = explainer.Explain()
	}
	if d.Odds = slices.Clone(d.Odds); len(d.Odds) == 0 {
		d.Odds = odds
	}
	return d, nil
}
