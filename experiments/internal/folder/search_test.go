package folder

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/experiments/internal/manifest"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A search gives each round's games to a cell that it chooses from the games so far.
type search struct {
	plan        *runner.Plan
	left, round int64
	path        []int
}

func (s *search) Next(tallies []*results.Tally) []runner.Range {
	if s.left < s.round {
		return nil
	}
	s.left -= s.round
	cell := s.plan.Planned()[0]
	cell.Entries = slices.Clone(cell.Entries)
	cell.Entries[0].Params = maps.Clone(cell.Entries[0].Params)
	cell.Entries[0].Params["noise"] = float64(len(s.path)) / 100
	if n := len(s.path); n > 0 {
		cell.Seed, _ = strconv.ParseUint(tallies[s.path[n-1]].Summary().Digest, 16, 64)
	}
	at, err := s.plan.Add(cell)
	if err != nil {
		panic(err)
	}
	s.path = append(s.path, at)
	return []runner.Range{{Cell: at, To: s.round}}
}

func (s *search) Conclude(tallies []*results.Tally) *results.Finding {
	var digests []string
	for _, cell := range s.path {
		digests = append(digests, tallies[cell].Summary().Digest)
	}
	return &results.Finding{Verdict: digests, Data: map[string]any{"digests": digests}}
}

// searching returns the method at a revision, which also sets its games a round.
func searching(revision int) manifest.Methods {
	return manifest.Methods{"search": {Name: "search", Revision: revision, Rounds: true, New: func(p *runner.Plan) (runner.Experiment, error) {
		return &search{plan: p, left: p.Spec.Budget(), round: int64(10 * revision)}, nil
	}}}
}

func startSearch(t *testing.T, revision, budget int) *Folder {
	catalog, s := sim.Builtin(), spec("greedy", "random")
	plan, err := match.Config{Setup: s.Setup(), Games: s.N}.Job().Plan(catalog)
	must(t, errors.Join(err, plan.Check(catalog)))
	plan.Spec.Command, plan.Spec.N, plan.Spec.Options = "search", 0, map[string][]string{runner.Budget: {fmt.Sprint(budget)}}
	m, err := manifest.New(searching(revision)["search"], plan, nil)
	must(t, err)
	return create(t, blueprint{m, catalog})
}

// playUpTo plays up to so many games, and returns the run opened again and how many it played.
func playUpTo(t *testing.T, f *Folder, methods manifest.Methods, most int64) (*Folder, int64) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	progress := &stopper{most, stop}
	f.Methods = methods
	o, err := f.Run(ctx, runner.Runner{Progress: progress})
	if o == nil {
		t.Fatal(err)
	}
	must(t, f.Save(ctx, o))
	return reopen(t, f), most - progress.left
}

func TestChosenCellsResumeAndTheBudgetGrows(t *testing.T) {
	methods := searching(1)
	whole, _ := playUpTo(t, startSearch(t, 1, 80), methods, 1000)
	f, first := playUpTo(t, startSearch(t, 1, 50), methods, 25)
	f, second := playUpTo(t, f, methods, 1000)
	refused(t, f.SetBudget(49), "has reached 50")
	refused(t, f.Extend(80), "a larger budget")
	must(t, f.SetBudget(80))
	f, third := playUpTo(t, f, methods, 1000)
	if first+second != 50 || third != 30 || f.Chosen != 7 {
		t.Errorf("played %d, %d and %d games, and chose %d cells", first, second, third, f.Chosen)
	}
	if savedText(t, f) != savedText(t, whole) || rows(t, f) != rows(t, whole) {
		t.Error("it differs from the run that began with the larger budget")
	}
	_, err := manifest.Parse([]byte(strings.Replace(read(t, f.Dir, manifestFile), `"noise": 0.03`, `"noise": 0.5`, 1)))
	refused(t, err, "changed or damaged")
}

func TestAnUnfinishedSearchGoesOnUnderALaterMethod(t *testing.T) {
	old, later := searching(1), searching(2)
	whole, _ := playUpTo(t, startSearch(t, 2, 60), later, 1000)
	f, _ := playUpTo(t, startSearch(t, 1, 60), old, 25)
	f, played := playUpTo(t, f, later, 1000)
	if played != 50 || read(t, f.Dir, summaryFile) != read(t, whole.Dir, summaryFile) { // the first ten games serve again
		t.Errorf("after %d more games: %s", played, read(t, f.Dir, summaryFile))
	}
	f.Methods = old
	refused(t, f.SetBudget(100), "search has changed since the run was made: it had revision 2")

	finished, _ := playUpTo(t, startSearch(t, 1, 60), old, 1000)
	want := savedText(t, finished)
	if finished, played = playUpTo(t, finished, later, 1000); played != 0 || savedText(t, finished) != want {
		t.Error("a finished search lost its result")
	}
}

func TestAChosenCellMustFitTheTable(t *testing.T) {
	f := startSearch(t, 1, 10)
	cell := f.Cells[0]
	cell.Players++
	if _, err := f.Add(cell); err == nil || len(f.Cells) != 1 {
		t.Error("a cell with another number of seats was added")
	}
}
