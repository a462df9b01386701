// Package verify plays a stored run again, and finds the first game that differs.
package verify

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/folder"
	"github.com/bluffsim/bluffsim/experiments/internal/replay"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A Verdict says whether a run's games came out the same when played again.
type Verdict struct {
	Digest     string // of the stored games
	Games      int64  // that came out the same
	Unfinished bool
	// SavedDigest is the one in the summary, if that is not of the stored games.
	SavedDigest string
	Difference  *Difference // the first, by cell and index; nil if there is none
}

// A Difference is a game that did not come out as it is stored.
type Difference struct {
	Cell  int
	Index int64
	How   string
	Agent string // the label of the agent that moved differently or failed, if that is known
}

func (d *Difference) Error() string { return d.How }

// Run plays every stored game again, up to the first that differs. It changes
// nothing, and needs no lock.
func Run(ctx context.Context, f *folder.Folder, workers int, progress runner.Progress) (*Verdict, error) {
	plan := &runner.Plan{Spec: f.Spec, Chosen: f.Chosen}
	for _, stored := range f.Cells {
		cell, err := f.Replayable(f.Catalog, stored)
		if err != nil {
			return nil, err
		}
		plan.Cells = append(plan.Cells, cell)
	}
	if err := f.Games.Scan(ctx); err != nil {
		return nil, err
	}
	outcome, err := f.Run(ctx, runner.Runner{ReadOnly: true})
	if err != nil {
		return nil, err
	}
	games := f.Games.Stored()
	if len(games) == 0 {
		return nil, usage.Errorf("%q holds no games yet, so there is nothing to verify", f.Dir)
	}
	f.Games.WithMoves = true
	c := &comparer{Folder: f, ctx: ctx, plan: plan, texts: map[engine.Move]string{}}
	err = (&runner.Runner{Catalog: f.Catalog, Workers: workers, Progress: progress, Archive: c}).Fill(ctx, plan, games)
	v := &Verdict{Digest: digestOf(outcome.Finding), Games: c.same, Unfinished: outcome.Unfinished}
	v.Difference, _ = errors.AsType[*Difference](err)
	if fault, ok := errors.AsType[*sim.Fault](err); ok && v.Difference == nil {
		v.Difference = &Difference{gameAt(games, c.same).Cell, fault.Game, fault.Error(), fault.Agent}
	}
	if v.Difference == nil && err != nil {
		return nil, err
	}
	if saved := f.SavedDigest(outcome.Games); saved != v.Digest && !outcome.Unfinished {
		v.SavedDigest = saved
	}
	if v.Digest == "" {
		v.Digest = results.FormatDigest(c.sum)
	}
	return v, nil
}

// gameAt returns the range that holds the game after so many.
func gameAt(ranges []runner.Range, games int64) (r runner.Range) {
	for _, r = range ranges {
		if games -= r.To - r.From; games < 0 {
			break
		}
	}
	return r
}

// digestOf returns the digest that a finding shows, if it has one.
func digestOf(finding *results.Finding) string {
	var data struct{ Digest string }
	if text, err := json.Marshal(finding.Data); err == nil {
		_ = json.Unmarshal(text, &data) // then it stays empty
	}
	return data.Digest
}

// A comparer is a runner.Archive that lacks every game, and holds those that it
// is given against the stored ones.
type comparer struct {
	*folder.Folder
	ctx  context.Context
	plan *runner.Plan // by which the games are played
	same int64
	sum  uint64 // of their hashes

	texts map[engine.Move]string // of the moves of this cell
	cell  int
	text  []byte
}

func (*comparer) Missing(r runner.Range) []runner.Range { return []runner.Range{r} }
func (*comparer) Flush() error                          { return nil }

func (*comparer) Read(context.Context, runner.Range, func([]results.Row)) error {
	return errors.ErrUnsupported
}

func (c *comparer) Write(cell int, rows []results.Row, played *runner.Moves) error {
	var first error
	r := runner.Range{Cell: cell, From: rows[0].Index, To: rows[0].Index + int64(len(rows))}
	err := c.Games.Read(c.ctx, r, func(stored []results.Row) {
		for i := 0; i < len(stored) && first == nil; i++ {
			at := int(stored[i].Index - r.From)
			was := replay.Game{Cell: cell, Row: stored[i], HasMoves: c.StoresMoves(cell)}
			if d := c.compare(was, &rows[at], played.Game, played.Of(at)); d != nil {
				first = d
			} else {
				c.same, c.sum = c.same+1, c.sum+was.Hash
			}
		}
	})
	return errors.Join(first, err)
}

// compare returns nil if a game came out as it is stored.
func (c *comparer) compare(was replay.Game, is *results.Row, game *engine.Game, moves []engine.Move) *Difference {
	if was.HasMoves && was.Moves != string(c.write(was.Cell, game, moves)) {
		if was.Hash == is.Hash {
			return &Difference{Cell: was.Cell, Index: was.Index, How: "its stored moves are not those of its hash"}
		}
		d := replay.Compare(&c.Cells[was.Cell], was, game, moves)
		return &Difference{was.Cell, was.Index, d.How, d.Agent}
	}
	if how := c.differ(was.Cell, &was.Row, is); how != "" {
		return &Difference{Cell: was.Cell, Index: was.Index, How: how}
	}
	return nil
}

// write returns moves as a row holds them, until the next call.
func (c *comparer) write(cell int, game *engine.Game, moves []engine.Move) []byte {
	const mostTexts = 1 << 16
	if cell != c.cell || len(c.texts) > mostTexts {
		c.cell = cell
		clear(c.texts)
	}
	c.text = c.text[:0]
	for _, move := range moves {
		text, known := c.texts[move]
		if !known {
			text = game.Format(move)
			c.texts[move] = text
		}
		c.text = append(append(c.text, text...), '\n')
	}
	return c.text[:max(len(c.text)-1, 0)]
}

// differ says how a game's row differs from the stored one, or returns "".
func (c *comparer) differ(cell int, was, is *results.Row) string {
	stored, played := &c.Cells[cell], &c.plan.Cells[cell]
	seats := stored.Players
	switch {
	case was.Hash != is.Hash:
		return fmt.Sprintf("its moves have the hash %s, and had %s", results.FormatDigest(is.Hash), results.FormatDigest(was.Hash))
	case !slices.Equal(was.Lineup[:seats], is.Lineup[:seats]):
		return "its agents sit in other seats"
	case was.Winners != is.Winners || was.Forfeits != is.Forfeits || stored.Endings[was.Ending] != played.Endings[is.Ending]:
		return "the same moves give other winners, forfeits or another ending"
	case !slices.Equal(was.Scores[:seats], is.Scores[:seats]):
		return fmt.Sprintf("the same moves give the scores %v, and gave %v", is.Scores[:seats], was.Scores[:seats])
	case stored.Bluff != "" && !slices.Equal(was.Bluffs[:seats], is.Bluffs[:seats]):
		return "the same moves count as other bluffs"
	}
	for i, metric := range stored.Metrics {
		j := i
		if j >= len(played.Metrics) || played.Metrics[j].Name != metric.Name {
			j = played.Metric(metric.Name)
		}
		if j >= 0 && was.Metrics[i] != is.Metrics[j] {
			return fmt.Sprintf("the same moves count %d for %s, and counted %d", is.Metrics[j], metric.Name, was.Metrics[i])
		}
	}
	return ""
}
