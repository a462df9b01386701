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
	// Each move gets a first look. The worst are judged again on fresh worlds,
	// since the worst of many noisy figures is partly noise.
	firstLook, secondLook = 64, 800
)

// An analysis is the expert's opinion of a game. Every figure in it goes only by what
// one seat knew at the time.
type analysis struct {
	Seats    []seatChances
	Mistakes []*judgement
	People   bool   // only people's moves are named
	Why      string // there is none
	Learn    string // how long the expert would take to learn the rules, if it may be asked to
}

type seatChances struct {
	Name   string
	Number int
	// Percents has, after each number of moves, what the seat's latest choice was worth.
	Percents []int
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

// A judgement compares a move with the best of those that the expert might have played.
type judgement struct {
	At             int // moves before it
	Who            string
	Played, Better string
	Had, Could     int // the mover's chance of winning with each, in percent
	seat           engine.Seat
	better         engine.Move
	loss           float64
}

// analysis is of the viewer's seat alone, or of all for one who sees everything.
func (s *Server) analysis(w http.ResponseWriter, r *http.Request, game *scene.Game, viewer engine.Seat) error {
	a, err := s.unready(r, game)
	if a == nil && err == nil {
		key := sha256.Sum256(fmt.Append(nil, game.Spec.Name, game.Rules, game.Who, game.Moves, viewer))
		a, err = s.analyses.get(string(key[:]), func() (*analysis, error) { return analyse(r.Context(), s.catalog, game, viewer) })
	}
	if err != nil {
		return err
	}
	return draw(w, http.StatusOK, "analysis", a)
}

// unready says why the expert cannot judge a game, or returns nil. Opening a review must
// not start minutes of learning, but the owner may ask for them.
func (s *Server) unready(r *http.Request, game *scene.Game) (_ *analysis, err error) {
	defer engine.Catch(&err)
	switch {
	case game.Spec.ScoreIsPayoff:
		return &analysis{Why: "The expert judges games that are played to win, and this one is played for a score."}, nil
	case len(game.Moves) > longestAnalysed:
		return &analysis{Why: fmt.Sprintf("The expert judges games of up to %d moves.", longestAnalysed)}, nil
	}
	cell, err := sim.Setup{Game: game.Spec.Name, Players: game.Players, Rules: game.Rules, Agents: []string{"casual"}}.Cell(s.catalog)
	if err != nil {
		return &analysis{Why: noExpert}, nil
	}
	wait, _ := s.catalog.LearningCost([]sim.Cell{*cell}) // analyse meets the same error
	switch {
	case wait == 0:
		return nil, nil
	case isOwner(r) && r.Form.Has("learn"):
		_, err := s.catalog.WithLearning(r.Context(), s.catalog.Learning()).Network(game.Game)
		return nil, err
	}
	a := &analysis{Why: "The expert can judge these rules once it has learned them."}
	if isOwner(r) {
		a.Learn = roughly(wait)
	}
	return a, nil
}

const noExpert = "This game has no expert that can judge it."

func percent(share float64) int { return int(math.Round(100 * share)) }

func analyse(ctx context.Context, catalog *sim.Catalog, game *scene.Game, viewer engine.Seat) (_ *analysis, err error) {
	defer engine.Catch(&err)
	var analyst *mcts.Analyst
	network, err := catalog.Network(game.Game)
	if err == nil {
		analyst, err = mcts.NewAnalyst(game.Game, network)
	}
	if err != nil {
		return &analysis{Why: noExpert}, nil
	}
	a := &analysis{People: viewer < 0 && slices.ContainsFunc(game.Who, func(p scene.Player) bool { return p.Agent == "" })}
	judged := map[int]*judgement{} // by At
	var suspects []*judgement
	table := engine.NewTable(game.Game)
	for at, move := range game.Moves {
		if seat := table.State().Turn(); seat >= 0 && (viewer < 0 || seat == viewer) && table.State().NumMoves() > 1 && ctx.Err() == nil {
			judged[at] = new(judge(analyst, table.View(seat), move, at, firstLook))
			if !a.People || game.Who[seat].Agent == "" {
				suspects = append(suspects, judged[at])
			}
		}
		table.Play(move)
	}
	winners, _ := table.State().Result()

	suspects = worst(suspects, 3*mostMistakes, muchBetter/2)
	for _, j := range suspects {
		table.Reset()
		for _, move := range game.Moves[:j.At] {
			table.Play(move)
		}
		view, played := table.View(j.seat), game.Moves[j.At]
		*j = judge(analyst, view, played, j.At, secondLook)
		j.Who, j.Played, j.Better = game.Who[j.seat].Name, game.Choice(view, played), game.Choice(view, j.better)
	}
	a.Mistakes = worst(suspects, mostMistakes, muchBetter)
	for seat := range engine.Seat(game.Players) {
		if viewer < 0 || seat == viewer {
			a.Seats = append(a.Seats, chances(game, seat, judged, winners))
		}
	}
	return a, ctx.Err()
}

// chances draws a seat's line through the judgements of its moves, from a fair share to
// the outcome.
func chances(game *scene.Game, seat engine.Seat, judged map[int]*judgement, winners engine.SeatSet) seatChances {
	line, now := seatChances{Name: game.Who[seat].Name, Number: int(seat) + 1}, percent(1/float64(game.Players))
	state := game.NewState()
	for at, move := range game.Moves {
		if j := judged[at]; j != nil && j.seat == seat {
			now = j.Had
		}
		line.Percents = append(line.Percents, now)
		var events engine.Log
		state.Play(move, &events)
		if !winners.Has(seat) && slices.ContainsFunc(events, func(e engine.Event) bool { return e.Kind == engine.KnockedOut && e.Seat == seat }) {
			now = 0
		}
	}
	if winners.Has(seat) {
		now = percent(1 / float64(winners.Len()))
	} else if winners != 0 {
		now = 0
	}
	line.Percents = append(line.Percents, now)
	return line
}

func judge(analyst *mcts.Analyst, view engine.View, played engine.Move, at, simulations int) judgement {
	worths := analyst.Worths(view, played, simulations, engine.NewRand(engine.Mix(uint64(at), uint64(simulations))))
	best := slices.MaxFunc(worths, func(a, b mcts.Worth) int { return cmp.Compare(a.Win, b.Win) })
	return judgement{At: at, Had: percent(worths[0].Win), Could: percent(best.Win), seat: view.Seat(), better: best.Move, loss: best.Win - worths[0].Win}
}

// worst returns up to n moves that cost at least so much, the dearest first.
func worst(all []*judgement, n int, least float64) []*judgement {
	all = slices.DeleteFunc(all, func(j *judgement) bool { return j.loss < least })
	slices.SortStableFunc(all, func(a, b *judgement) int { return cmp.Compare(b.loss, a.loss) })
	return all[:min(n, len(all))]
}
