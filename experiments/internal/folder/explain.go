package folder

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
)

// An explained game has its moves, and what the agents could tell of theirs.
type explained struct {
	game    *engine.Game
	moves   []engine.Move
	reasons map[int]agents.Decision // by position in moves
}

// explain plays a game again to hear its agents. If the run stores its moves,
// those serve for the bots, and for any agent that can no longer repeat them.
func (r *replayer) explain(ctx context.Context, g Game) (*explained, error) {
	if !r.Recorded(g.Cell) {
		return r.listen(ctx, g, nil)
	}
	game, err := r.game(r.catalog, &r.Cells[g.Cell])
	if err != nil {
		return nil, err
	}
	stored := &explained{game: game}
	for line := range strings.Lines(g.Moves) {
		move, err := game.ReadMove(strings.TrimSpace(line))
		if err != nil {
			return nil, fmt.Errorf("%s has a move that cannot be read: %w", r.Name(g), err)
		}
		stored.moves = append(stored.moves, move)
	}
	// A forfeit does not say where it happened, so its game cannot be followed.
	if g.Forfeits != 0 {
		return stored, nil
	}
	heard, err := r.listen(ctx, g, stored.moves)
	if err == nil || ctx.Err() != nil {
		return heard, err
	}
	r.warnOnce.Do(func() { r.say("Warning: some rows lack the agent's probabilities and value, because %v.", err) })
	return stored, nil
}

// listen steps through a game, and asks each agent about each of its moves. The
// bots' seats make the stored moves.
func (r *replayer) listen(ctx context.Context, g Game, stored []engine.Move) (*explained, error) {
	if err := r.turnTo(ctx, g.Cell); err != nil {
		return nil, err
	}
	s, cell := r.session, &r.Cells[g.Cell]
	var bots engine.SeatSet
	for seat, agent := range g.Lineup[:cell.Players] {
		if cell.Entries[agent].Outside {
			bots |= engine.Only(engine.Seat(seat))
		}
	}
	played := &explained{game: s.Game(), reasons: map[int]agents.Decision{}}
	err := s.Start(g.Index, bots)
	for seat := s.Turn(); err == nil && seat != engine.Nobody; seat = s.Turn() {
		switch turn := len(s.Moves()); {
		case seat == engine.Chance || s.State().NumMoves() == 1:
			_, err = s.Step()
		case !bots.Has(seat):
			if played.reasons[turn], err = r.decide(seat); s.Row().Forfeits.Has(seat) {
				delete(played.reasons, turn) // they are the stand-in's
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
	played.moves = slices.Clone(s.Moves())
	return played, r.checkHash(g, s.Row().Hash)
}

// decide has a seat's agent move, and returns what it can tell of that.
func (r *replayer) decide(seat engine.Seat) (d agents.Decision, err error) {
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
