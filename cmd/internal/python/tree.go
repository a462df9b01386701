package python

import (
	"encoding/json"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// mostBranches bounds the moves or outcomes of chance at one position.
const mostBranches = 1 << 20

// A tree describes any position of a game, which Python names by its moves.
type tree struct {
	observer observer
	table    *engine.Table
	played   []engine.Move // at the table
	policy   *tabularPolicy
}

// A treeRequest asks for one thing, mostly about the position after some moves.
type treeRequest struct {
	Ask    string        `json:"ask"`
	Moves  []engine.Move `json:"moves"`
	Player engine.Seat   `json:"player"`
	Odds   [][]namedOdds `json:"odds"` // for the decisions that were last listed
	File   string        `json:"file"` // of a network
}

// A node is a position, as far as a walk needs it.
type node struct {
	Player  engine.Seat   `json:"player"`
	Actions []int         `json:"actions,omitempty"`
	Moves   []engine.Move `json:"moves,omitempty"`   // follow Actions
	Chances []float64     `json:"chances,omitempty"` // the same, on chance's turn
	Returns []float64     `json:"returns,omitempty"` // at the end
}

// serveTree describes the game, and then answers requests.
func (c *conn) serveTree(catalog *sim.Catalog, config *gameConfig) (err error) {
	defer engine.Catch(&err)
	game, err := config.setup(catalog, 0)
	if err != nil {
		return err
	}
	t := &tree{observer: newObserver(game), table: engine.NewTable(game)}
	if err := c.sendJSON(jsonFrame, t.observer.describe(nil)); err != nil {
		return err
	}
	return c.answerAll(func(f frame) error {
		if f.kind == networkFrame {
			file, err := networkFile(game, f.body)
			if err != nil {
				return err
			}
			return c.send(fileFrame, file)
		}
		reply, err := t.answer(f)
		if err != nil {
			return err
		}
		return c.sendJSON(jsonFrame, reply)
	})
}

func (t *tree) answer(f frame) (any, error) {
	var r treeRequest
	game := t.observer.game
	if f.kind != treeFrame || json.Unmarshal(f.body, &r) != nil {
		return nil, usage.Errorf("there is no request of kind %q and %d bytes", f.kind, len(f.body))
	}
	if r.Player < 0 || int(r.Player) >= game.Players {
		return nil, usage.Errorf("player must be from 0 to %d, not %d", game.Players-1, r.Player)
	}
	if err := t.goTo(r.Moves); err != nil {
		return nil, err
	}
	switch r.Ask {
	case "node":
		return t.node()
	case "information":
		return informationState(game, t.table.View(r.Player)), nil
	case "observation":
		t.observer.observe(t.table.View(r.Player))
		return t.observer.Entries, nil
	case "last move":
		if len(r.Moves) > 0 {
			return game.Format(r.Moves[len(r.Moves)-1]), nil
		}
	case "decisions":
		return t.nextDecisions(r.Odds)
	case "try network":
		return tryNetwork(game, r.File)
	case "exploitability":
		return t.exploitability()
	}
	return nil, usage.Errorf("there is no request %s here", usage.Quote(r.Ask))
}

// goTo sets the table to a position, and goes on from the last one where it can.
func (t *tree) goTo(moves []engine.Move) error {
	played := t.played
	if played == nil || len(moves) < len(played) || !slices.Equal(moves[:len(played)], played) {
		t.table.Reset()
		played = nil
	}
	t.played = nil // lest a failure leave the table between two positions
	for _, move := range moves[len(played):] {
		if !t.table.State().Allows(move) {
			return usage.Errorf("these moves lead to no position of the game")
		}
		t.table.Play(move)
	}
	t.played = moves
	return nil
}

func (t *tree) node() (n node, err error) {
	state, game := t.table.State(), t.observer.game
	switch n.Player = state.Turn(); {
	case state.NumMoves() > mostBranches:
		err = usage.Errorf("this position has over %s branches, which is the limit", results.Count(mostBranches))
	case n.Player == engine.Nobody:
		for seat := range engine.Seat(game.Players) {
			n.Returns = append(n.Returns, game.Payoff(state, seat))
		}
	case n.Player == engine.Chance:
		n.Moves, n.Chances = distinctMoves(state)
		for i := range n.Moves {
			n.Actions = append(n.Actions, i)
		}
	default:
		view := t.table.View(n.Player)
		t.observer.observe(view)
		n.Actions, n.Moves = t.observer.actions(view)
	}
	return n, err
}

// distinctMoves lists each move once, with its share of the list, in which
// chance repeats its likelier outcomes.
func distinctMoves(c engine.Choices) (moves []engine.Move, shares []float64) {
	times := map[engine.Move]int{}
	for i := range c.NumMoves() {
		move := c.MoveAt(i)
		if times[move]++; times[move] == 1 {
			moves = append(moves, move)
		}
	}
	for _, move := range moves {
		shares = append(shares, float64(times[move])/float64(c.NumMoves()))
	}
	return moves, shares
}
