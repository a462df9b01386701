package record

import (
	"fmt"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

// Of returns the record of a game's moves.
func Of(g *engine.Game, moves []engine.Move) Record {
	r := Record{Game: g.Spec.Name, GameDigest: g.Spec.PlayDigest, Players: g.Players, Rules: g.Rules, Moves: make([]string, len(moves))}
	for i, move := range moves {
		r.Moves[i] = g.Format(move)
	}
	return r
}

// Circumstances says in a sentence how a game came to where the record ends.
func (r *Record) Circumstances() string {
	const most = 30
	setting := fmt.Sprintf("That was at %d seats", r.Players)
	if len(r.Rules) > 0 {
		setting += " with " + results.Setting(r.Rules)
	}
	switch n := len(r.Moves); {
	case n == 0:
		return setting + ", before the first move."
	case n > most:
		return fmt.Sprintf("%s, after %s moves that ended: %s.", setting, results.Count(int64(n)), strings.Join(r.Moves[n-most:], ", "))
	}
	return fmt.Sprintf("%s, after these moves: %s.", setting, strings.Join(r.Moves, ", "))
}
