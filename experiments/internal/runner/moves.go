package runner

import "github.com/bluffsim/bluffsim/engine"

// Moves holds the moves of some games of one cell, as they were played.
type Moves struct {
	Game *engine.Game // which can write them as text
	all  []engine.Move
	ends []int // of each game among all
}

// Add appends a game.
func (m *Moves) Add(moves []engine.Move) {
	m.all = append(m.all, moves...)
	m.ends = append(m.ends, len(m.all))
}

// Of returns the moves of the game that was added as number i, from 0.
func (m *Moves) Of(i int) []engine.Move {
	if i == 0 {
		return m.all[:m.ends[0]]
	}
	return m.all[m.ends[i-1]:m.ends[i]]
}

func (m *Moves) reset(game *engine.Game) { *m = Moves{game, m.all[:0], m.ends[:0]} }
