package cfr

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/engine"
)

// A position is a node of a game's tree, for those walks that name what they find.
type position struct {
	game   *engine.Game
	state  engine.State
	events engine.Log
	recall abstraction.Recall
}

func root(g *engine.Game) *position { return &position{game: g, state: g.NewState()} }

// moves lists the distinct moves, and how many of all outcomes each stands for.
func (p *position) moves() (moves []engine.Move, ways []int) {
	for i := range p.state.NumMoves() {
		if at := slices.Index(moves, p.state.MoveAt(i)); at >= 0 {
			ways[at]++
		} else {
			moves, ways = append(moves, p.state.MoveAt(i)), append(ways, 1)
		}
	}
	return moves, ways
}

// after returns the next position, which is valid until this one has another.
func (p *position) after(m engine.Move) *position {
	next := *p
	next.state = p.game.NewState()
	next.state.CopyFrom(p.state)
	next.state.Play(m, &next.events)
	next.recall.Observe(next.events[len(p.events):])
	return &next
}

// key identifies the mover's information set.
func (p *position) key() uint64 { return p.recall.Key(p.state.Turn(), abstraction.Ordinary) }

// view returns what the mover knows.
func (p *position) view() engine.View {
	seat, seen := p.state.Turn(), slices.Clone(p.events)
	for i := range seen {
		seen[i] = seen[i].For(seat)
	}
	v := p.game.NewView(seat)
	v.Update(p.state, seen, 0)
	return v
}

// story names an information set by what its seat has been told.
func story(g *engine.Game, v engine.View) string {
	sentences := slices.DeleteFunc(g.Tell(v.Seen(), []string{"Seat 1", "Seat 2"}), func(s string) bool { return s == "" })
	return cmp.Or(strings.Join(sentences, " "), "The game begins.")
}

// A Decision is an information set, with how a strategy plays there.
type Decision struct {
	Situation
	PerGame float64 // how often it comes up when the strategy plays itself
}

// Decisions lists every information set of a game whose tree fits.
func (s *Strategy) Decisions(ctx context.Context) ([]Decision, error) {
	var all []Decision
	g, player, index := s.s.Game, s.player(), map[uint64]int{}
	var visit func(p *position, chance float64)
	visit = func(p *position, chance float64) {
		moves, ways := p.moves()
		var shares []float64
		if seat := p.state.Turn(); seat >= 0 {
			if _, known := index[p.key()]; !known {
				v := p.view()
				d := Decision{Situation: Situation{Name: fmt.Sprintf("%s Seat %d is to move.", story(g, v), seat+1), Shares: make([]float64, len(moves))}}
				for _, m := range moves {
					d.Choices = append(d.Choices, g.Format(m))
				}
				odds := []agents.Odds{{Move: moves[0], Chance: 1}}
				if len(moves) > 1 { // no agent is asked about a forced move
					odds = player.Odds(v, nil)
				}
				for _, o := range odds {
					d.Shares[slices.Index(moves, o.Move)] += o.Chance
				}
				index[p.key()], all = len(all), append(all, d)
			}
			all[index[p.key()]].PerGame += chance
			shares = all[index[p.key()]].Shares
		}
		for i := 0; i < len(moves) && ctx.Err() == nil; i++ {
			share := float64(ways[i]) / float64(p.state.NumMoves())
			if shares != nil {
				share = shares[i]
			}
			visit(p.after(moves[i]), float64(chance*share))
		}
	}
	visit(root(g), 1)
	return all, ctx.Err()
}
