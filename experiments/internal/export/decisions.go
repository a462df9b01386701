package export

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/folder"
	"github.com/bluffsim/bluffsim/experiments/internal/manifest"
	"github.com/bluffsim/bluffsim/experiments/internal/replay"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
)

var decisionColumns = []any{
	"cell", "index", "turn", "seat", "agent", "move", "legal_count", "bluff_chance", "bluff", "won", "forfeited",
	"probability", "probabilities", "value", "simulations", "evaluations", "view",
}

// Decisions writes a CSV row for each move at which a seat had a choice.
// The games are played again, on this many goroutines, to hear the agents' reasons.
func Decisions(ctx context.Context, f *folder.Folder, workers int, w io.Writer) error {
	if _, err := f.Manifest.Game(f.Catalog, 0); err != nil {
		return err
	}
	if err := display.WriteSheet(w, [][]any{decisionColumns}); err != nil {
		return err
	}
	warned := false
	return writeGames(ctx, f, workers, w, func(r *replay.Replayer, g replay.Game) (writeGame, error) {
		played, err := r.Explain(ctx, g)
		return func(out *bufio.Writer) error {
			if played.Unheard != nil && !warned {
				warned = true
				cause, _, _ := strings.Cut(played.Unheard.Error(), "\n")
				f.Say("Warning: some rows lack the agent's probabilities and value, because %s.", strings.TrimSuffix(cause, "."))
			}
			return writeDecisions(ctx, out, f.Manifest, g, played)
		}, err
	})
}

// writeDecisions steps through a game, and writes its rows one by one.
func writeDecisions(ctx context.Context, out *bufio.Writer, run *manifest.Manifest, g replay.Game, played *replay.Explained) error {
	cell, table := &run.Cells[g.Cell], engine.NewTable(played.Game)
	counter := newBluffCounter(played.Game, &cell.Layout)
	for turn, move := range played.Moves {
		state := table.State()
		seat := state.Turn()
		if seat == engine.Nobody || !state.Allows(move) {
			return fmt.Errorf("move %d of %s is illegal by this program's rules", turn+1, run.Name(g.Cell, g.Index))
		}
		legal := state.NumMoves()
		if seat == engine.Chance || legal == 1 {
			table.Play(move)
			continue
		}
		view, err := display.Marshal(table.View(seat).Data())
		if err != nil {
			return err
		}
		before := counter.count(table.Events(), seat)
		table.Play(move)
		after := counter.count(table.Events(), seat)

		row := []any{g.Cell, g.Index, turn + 1, int(seat) + 1, cell.Agents[g.Lineup[seat]], played.Game.Format(move), legal, nil, nil}
		if cell.Bluff != "" {
			row = append(row[:len(row)-2], digit(after.Chances > before.Chances), digit(after.Made > before.Made))
		}
		row = append(row, digit(g.Winners.Has(seat)), digit(g.Forfeits.Has(seat)))
		row = appendReasons(row, played.Game, move, played.Reasons[turn])
		if err := display.WriteSheet(out, [][]any{append(row, string(bytes.TrimSpace(view)))}); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func digit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// appendReasons adds the columns from probability to evaluations.
func appendReasons(row []any, game *engine.Game, move engine.Move, d agents.Decision) []any {
	var probability, probabilities, value, simulations, evaluations any
	if len(d.Odds) > 0 {
		byMove := map[string]float64{}
		for _, odds := range d.Odds {
			if odds.Chance > 0 {
				byMove[game.Format(odds.Move)] += odds.Chance
			}
		}
		for text, chance := range byMove {
			byMove[text] = results.Round(chance)
		}
		if text, err := display.Marshal(byMove); err == nil { // JSON has no infinity
			probability, probabilities = byMove[game.Format(move)], string(bytes.TrimSpace(text))
		}
	}
	if d.Valued {
		value = results.Round(d.Value)
	}
	if d.Simulations > 0 {
		simulations = d.Simulations
	}
	if d.Evaluations > 0 {
		evaluations = d.Evaluations
	}
	return append(row, probability, probabilities, value, simulations, evaluations)
}

// A bluffCounter counts bluffs as a cell does. A game counts them only from its
// events, so a move was a bluff if the count is higher after it than before.
type bluffCounter struct {
	watcher engine.Watcher
	judge   engine.Judge
	players int
	metrics []int32
	events  int // how many the counts are for
	bluffs  [engine.MaxSeats]engine.Bluffs
}

func newBluffCounter(game *engine.Game, l *results.Layout) *bluffCounter {
	c := &bluffCounter{players: game.Players, metrics: make([]int32, len(game.Spec.Metrics))}
	if l.Bluff != "" {
		c.watcher, _ = game.Rulebook.(engine.Watcher)
	}
	if l.Outcomes {
		c.judge, _ = game.Rulebook.(engine.Judge)
	}
	return c
}

func (c *bluffCounter) count(events []engine.Event, seat engine.Seat) engine.Bluffs {
	if c.watcher != nil && len(events) != c.events {
		clear(c.metrics)
		clear(c.bluffs[:])
		if c.events = len(events); c.judge != nil {
			var unused [engine.MaxSeats]engine.Outcomes
			c.judge.Judge(events, c.metrics, c.bluffs[:c.players], unused[:c.players])
		} else {
			c.watcher.Watch(events, c.metrics, c.bluffs[:c.players])
		}
	}
	return c.bluffs[seat]
}
