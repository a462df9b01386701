package web

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents/mcts"
	"github.com/bluffsim/bluffsim/cmd/internal/web/scene"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/sim"
)

const (
	longestAnalysed = 5000 // moves
	mostMistakes    = 5
	// A move is named if the expert's wins this much more often.
	muchBetter = 0.05

	chanceSimulations = 24
	// Each move gets a first look. The worst are judged again on fresh worlds,
	// since the worst of many noisy figures is partly noise.
	firstLook, secondLook = 64, 800
)

// An analysis is the expert's opinion of a game.
type analysis struct {
	Seats    []seatChances
	Mistakes []mistake
	People   bool   // only people's moves were judged
	Why      string // there is none
}

type seatChances struct {
	Name     string
	Percents []int // after each number of moves
}

// Line returns the chances as the points of an SVG shape, 100 high.
func (s seatChances) Line() string {
	var points strings.Builder
	for at, percent := range s.Percents {
		fmt.Fprintf(&points, "%d,%d ", at, 100-percent)
	}
	return points.String()
}

// Last is the number of moves.
func (s seatChances) Last() int { return len(s.Percents) - 1 }

type mistake struct {
	At             int // moves before it
	Played, Better scene.Line
	Had, Could     int // the mover's chance of winning, in percent
	better         engine.Move
	loss           float64
}

func (s *Server) analysis(w http.ResponseWriter, r *http.Request, game *scene.Game) error {
	// Opening a review must not start minutes of learning.
	if cell, err := (sim.Setup{Game: game.Spec.Name, Players: game.Players, Rules: game.Rules, Agents: []string{"casual"}}).Cell(s.catalog); err == nil {
		if wait, _ := s.catalog.LearningCost([]sim.Cell{*cell}); wait > 0 {
			return draw(w, http.StatusOK, "analysis", &analysis{Why: "The expert can judge these rules once it has learned them. Play a game against it first."})
		}
	}
	key := sha256.Sum256(fmt.Append(nil, game.Spec.Name, game.Rules, game.Who, game.Moves))
	a, err := s.analyses.get(string(key[:]), func() (*analysis, error) { return analyse(r.Context(), s.catalog, game) })
	if err != nil {
		return err
	}
	return draw(w, http.StatusOK, "analysis", a)
}

func percent(share float64) int { return int(math.Round(100 * share)) }

func analyse(ctx context.Context, catalog *sim.Catalog, game *scene.Game) (*analysis, error) {
	var analyst *mcts.Analyst
	network, err := catalog.Network(game.Game)
	if err == nil {
		analyst, err = mcts.NewAnalystWith(game.Game, network)
	}
	switch {
	case err != nil:
		return &analysis{Why: "This game has no expert that can judge it."}, nil
	case len(game.Moves) > longestAnalysed:
		return &analysis{Why: fmt.Sprintf("The expert judges games of up to %d moves.", longestAnalysed)}, nil
	}
	a := &analysis{People: slices.ContainsFunc(game.Who, func(p scene.Player) bool { return p.Agent == "" })}
	for _, who := range game.Who {
		a.Seats = append(a.Seats, seatChances{Name: who.Name})
	}
	var r engine.Rand
	var suspects []mistake
	table := engine.NewTable(game.Game)
	for at := 0; ctx.Err() == nil; at++ {
		state := table.State()
		r.Seed(1) // the same luck at each move, so that a line moves only when the game does
		for seat, chance := range analyst.Chances(table.View(0), state, chanceSimulations, &r) {
			a.Seats[seat].Percents = append(a.Seats[seat].Percents, percent(chance))
		}
		if at == len(game.Moves) {
			break
		}
		if seat := state.Turn(); seat >= 0 && state.NumMoves() > 1 && (!a.People || game.Who[seat].Agent == "") {
			suspects = append(suspects, judge(analyst, table, game.Moves[at], at, firstLook))
		}
		table.Play(game.Moves[at])
	}

	var confirmed []mistake
	for _, m := range worst(suspects, 3*mostMistakes, muchBetter/2) {
		table.Reset()
		for _, move := range game.Moves[:m.At] {
			table.Play(move)
		}
		confirmed = append(confirmed, judge(analyst, table, game.Moves[m.At], m.At, secondLook))
	}
	a.Mistakes = worst(confirmed, mostMistakes, muchBetter)
	for i, m := range a.Mistakes {
		a.Mistakes[i].Played, a.Mistakes[i].Better = game.Tell(m.At, game.Moves[m.At]), game.Tell(m.At, m.better)
	}
	return a, ctx.Err()
}

// judge compares a move with the best of those that the expert might have played.
func judge(analyst *mcts.Analyst, table *engine.Table, played engine.Move, at, simulations int) mistake {
	var r engine.Rand
	r.Seed(engine.Mix(uint64(at), uint64(simulations)))
	worths := analyst.Worths(table.View(table.State().Turn()), played, simulations, &r)
	best := slices.MaxFunc(worths, func(a, b mcts.Worth) int { return cmp.Compare(a.Win, b.Win) })
	return mistake{At: at, Had: percent(worths[0].Win), Could: percent(best.Win), better: best.Move, loss: best.Win - worths[0].Win}
}

// worst returns up to n mistakes that cost at least so much, the dearest first.
func worst(all []mistake, n int, least float64) []mistake {
	all = slices.DeleteFunc(all, func(m mistake) bool { return m.loss < least })
	slices.SortStableFunc(all, func(a, b mistake) int { return cmp.Compare(b.loss, a.loss) })
	return all[:min(n, len(all))]
}
