package folder

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/manifest"
	"github.com/bluffsim/bluffsim/experiments/internal/replay"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
)

// exampleExtremes choose the games that a report tells. Each game chosen in a
// whole run is also chosen in its shard, so merging plays nothing.
var exampleExtremes = []Extreme{
	{title: "The first game"},
	{title: "The biggest comeback", Metric: metrics.Comeback},
	{title: "The longest game", Metric: metrics.Moves},
}

// cellPickers keep examples of each cell, for a search whose finding says only at
// its end which cells matter.
type cellPickers map[int]*picker

func (c cellPickers) watch(plan *runner.Plan, cell int, rows []results.Row) {
	if c[cell] == nil {
		c[cell] = newPicker(plan, exampleExtremes[0], exampleExtremes[2])
	}
	c[cell].watch(cell, rows)
}

func (c cellPickers) of(cells []int) (picks []pick) {
	for _, cell := range cells {
		if p := c[cell]; p != nil {
			picks = append(picks, p.picks...)
		}
	}
	return picks
}

// An example is a record that also has its story, so that telling it needs no game.
type example struct {
	Title string `json:"title"`
	replay.Record
	Story []string `json:"story"`
}

// readExamples returns what can be read of a run's examples.
func readExamples(dir string) (examples []example) {
	text, err := plainfile.Read(filepath.Join(dir, examplesFile), manifest.MaxJSON)
	if err != nil || manifest.CheckShape(text) != nil {
		return nil
	}
	const most = 100
	for line := range bytes.Lines(text) {
		var e example
		if len(examples) < most && json.Unmarshal(line, &e) == nil && e.Index != nil {
			examples = append(examples, e)
		}
	}
	return examples
}

func (e *example) is(g replay.Game) bool {
	return *e.Index == g.Index && e.Hash == results.FormatDigest(g.Hash) && (e.Cell == nil || *e.Cell == g.Cell)
}

// examples returns the picked games, from those already told where it can. It
// leaves out any that cannot be played again.
func (f *Folder) examples(ctx context.Context, picks *picker) (examples []example) {
	told := readExamples(f.Dir)
	if picks == nil {
		return told
	}
	for _, p := range picks.picks {
		is := func(e example) bool { return e.is(p.Game) }
		if !p.found || p.Metric != "" && p.value == 0 || slices.ContainsFunc(examples, is) {
			continue
		}
		i := slices.IndexFunc(told, is)
		for source := 0; i < 0 && source < len(f.sources); source++ {
			told = append(slices.DeleteFunc(readExamples(f.sources[source]), func(e example) bool { return !is(e) }), told...)
			i = slices.IndexFunc(told, is)
		}
		var e example
		if i >= 0 {
			e = told[i]
		} else if err := f.tell(ctx, p.Game, &e); err != nil {
			if ctx.Err() == nil {
				f.Say("Warning: the report leaves out %s, because %v.", f.Name(p.Cell, p.Index), err)
			}
			continue
		}
		e.shorten()
		e.Title = fmt.Sprintf("%s: %s", p.title, f.Name(p.Cell, p.Index))
		examples = append(examples, e)
	}
	return examples
}

func (f *Folder) tell(ctx context.Context, g replay.Game, e *example) error {
	g, err := f.withMoves(context.WithoutCancel(ctx), g)
	if err != nil {
		return err
	}
	replayer := f.Replayer()
	r, err := replayer.Record(ctx, g)
	if err := errors.Join(err, replayer.Close()); err != nil {
		return err
	}
	game, err := replayer.PlayOut(g.Cell, r)
	if err != nil {
		return err
	}
	e.Record, e.Story = *r, game.Story(engine.Nobody)
	return nil
}

// mostLines is several times the story of a long evening's game.
const mostLines = 3000

// shorten keeps the start and the end of a very long story, and none of its moves.
func (e *example) shorten() {
	if len(e.Story) <= mostLines {
		return
	}
	const kept = mostLines / 6
	gap := fmt.Sprintf("%s lines are left out here. Replaying the game tells them all.", results.Count(int64(len(e.Story)-2*kept)))
	e.Story = slices.Concat(e.Story[:kept], []string{"", gap, ""}, e.Story[len(e.Story)-kept:])
	e.Moves = []string{}
}
