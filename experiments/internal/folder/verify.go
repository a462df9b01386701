package folder

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	Game
	How string
}

func (d *Difference) Error() string { return d.How }

// Verify plays every stored game again, up to the first that differs. It
// changes nothing, and needs no lock.
func (f *Folder) Verify(ctx context.Context, methods Methods, r runner.Runner) (*Verdict, error) {
	plan := &runner.Plan{Spec: f.Spec, Chosen: f.Chosen}
	found := map[string]string{}
	for _, stored := range f.Cells {
		cell, err := f.playable(r.Catalog, stored, found)
		if err != nil {
			return nil, err
		}
		plan.Cells = append(plan.Cells, cell)
	}
	if err := f.Games.Scan(ctx); err != nil {
		return nil, err
	}
	outcome, err := f.Run(ctx, methods, runner.Runner{ReadOnly: true})
	if err != nil {
		return nil, err
	}
	games := f.Games.Stored()
	if len(games) == 0 {
		return nil, usage.Errorf("%q holds no games yet, so there is nothing to verify", f.Dir)
	}
	c := &comparer{Folder: f, ctx: ctx, plan: plan}
	r.Archive = c
	err = r.Fill(ctx, plan, games)
	v := &Verdict{Digest: digestOf(outcome.Finding), Games: c.same, Unfinished: outcome.Unfinished}
	v.Difference, _ = errors.AsType[*Difference](err)
	if fault, ok := errors.AsType[*sim.Fault](err); ok && v.Difference == nil {
		v.Difference = &Difference{Game{gameAt(games, c.same).Cell, results.Row{Index: fault.Game}}, fault.Error()}
	}
	if v.Difference == nil && err != nil {
		return nil, err
	}
	if saved, _ := topValue[string](f.path(summaryFile), "digest"); saved != v.Digest && !outcome.Unfinished && outcome.games == f.savedGames() {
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

// A comparer is a run.Archive that lacks every game, and holds those that it
// is given against the stored ones.
type comparer struct {
	*Folder
	ctx  context.Context
	plan *runner.Plan // by which the games are played
	same int64
	sum  uint64 // of their hashes
}

func (*comparer) Missing(r runner.Range) []runner.Range { return []runner.Range{r} }
func (*comparer) Flush() error                          { return nil }

func (*comparer) Read(context.Context, runner.Range, func([]results.Row)) error {
	return errors.ErrUnsupported
}

func (c *comparer) Write(cell int, rows []results.Row) error {
	var first error
	r := runner.Range{Cell: cell, From: rows[0].Index, To: rows[0].Index + int64(len(rows))}
	err := c.Games.Read(c.ctx, r, func(stored []results.Row) {
		for i := 0; i < len(stored) && first == nil; i++ {
			if how := c.differ(cell, &stored[i], &rows[stored[i].Index-r.From]); how != "" {
				first = &Difference{keep(cell, &stored[i]), how}
			} else {
				c.same, c.sum = c.same+1, c.sum+stored[i].Hash
			}
		}
	})
	return errors.Join(first, err)
}

// differ says how a game differs from the stored one, or returns "".
func (c *comparer) differ(cell int, was, is *results.Row) string {
	stored, played := &c.Cells[cell], &c.plan.Cells[cell]
	seats := stored.Players
	switch {
	case was.Hash != is.Hash && c.Recorded(cell) && was.Moves != is.Moves:
		return differentMove(strings.Split(was.Moves, "\n"), strings.Split(is.Moves, "\n"))
	case was.Hash != is.Hash:
		return fmt.Sprintf("its moves have the hash %s, and had %s", results.FormatDigest(is.Hash), results.FormatDigest(was.Hash))
	case c.Recorded(cell) && was.Moves != is.Moves:
		return "its stored moves are not those of its hash"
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

func differentMove(was, is []string) string {
	at := 0
	for at < min(len(was), len(is)) && was[at] == is[at] {
		at++
	}
	word := func(moves []string) string {
		if at == len(moves) || moves[at] == "" {
			return "missing"
		}
		return usage.Quote(moves[at])
	}
	return fmt.Sprintf("move %d is %s, and was %s", at+1, word(is), word(was))
}
