package replay

import (
	"fmt"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// A Divergence is where a game that was played again leaves its stored moves.
type Divergence struct {
	How   string // such as `move 7 is "pass", and was "bet 2"`; empty if there is none
	Agent string // the label of the agent that chose that move, if one did
}

// Compare holds the moves that were played against a game's stored ones, if it has them.
func Compare(cell *sim.Cell, stored Game, game *engine.Game, played []engine.Move) (d Divergence) {
	if !stored.HasMoves {
		return d
	}
	was, state, at := stored.moveTexts(), game.NewState(), 0
	for ; at < min(len(was), len(played)) && was[at] == game.Format(played[at]); at++ {
		state.Play(played[at], nil)
	}
	if at == len(was) && at == len(played) {
		return d
	}
	before, now := "missing", "missing"
	if at < len(was) {
		before = usage.Quote(was[at])
	}
	if at < len(played) {
		now = usage.Quote(game.Format(played[at]))
	}
	d.How = fmt.Sprintf("move %d is %s, and was %s", at+1, now, before)
	if seat := state.Turn(); seat >= 0 && state.NumMoves() > 1 {
		d.Agent = cell.Agents[stored.Lineup[seat]]
	}
	return d
}
