package folder

import (
	"maps"
	"strconv"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Extend changes the run's number of games, to none below what was played, so
// that a slip can be taken back. It needs the lock, and the games scanned. The
// change is stored by Run, once the agents are known to play as they did.
func (f *Folder) Extend(n int64) error {
	var reached int64
	for _, r := range f.Games.Stored() {
		reached = max(reached, r.To)
	}
	switch {
	case f.Spec.Budget() != 0 && f.Spec.N == 0:
		return usage.Errorf("%s takes no {n}, so its runs cannot be extended by it; give a larger {budget}", usage.Quote(f.Spec.Command))
	case f.Spec.N == 0:
		return usage.Errorf("%s takes no {n}, so its runs cannot be extended", usage.Quote(f.Spec.Command))
	case n < min(f.Spec.N, reached):
		return usage.Errorf("{n} can only extend a run, and this one has reached %d", min(f.Spec.N, reached))
	case n == f.Spec.N:
		return nil
	case n < f.Spec.N && f.lostGames() != nil:
		return f.lostGames()
	}
	spec := f.Spec
	spec.N = n
	return f.resize(spec)
}

// SetBudget is Extend for a search, whose size is its budget of games.
func (f *Folder) SetBudget(games int64) error {
	budget := f.Spec.Budget()
	switch least := min(budget, runner.Games(f.Games.Stored())); {
	case budget == 0:
		return usage.Errorf("%s takes no {budget}; extend its runs with {n}", usage.Quote(f.Spec.Command))
	case games < max(least, 1):
		return usage.Errorf("{budget} can only extend a run, and this one has reached %d", least)
	case games == budget:
		return nil
	case games < budget && f.lostGames() != nil:
		return f.lostGames()
	}
	spec := f.Spec
	spec.Options = maps.Clone(spec.Options)
	spec.Options[runner.Budget] = []string{strconv.FormatInt(games, 10)}
	first := f.Spec.Options[runner.Budget]
	if err := f.resize(spec); err != nil {
		return err
	}
	if f.History.FirstBudget == nil {
		f.History.FirstBudget = first
	}
	return nil
}

// resize takes on a spec of another size, if this program can play it.
func (f *Folder) resize(spec runner.Spec) error {
	method, err := f.Method(f.Methods)
	if err != nil && !f.CanAdopt(method) {
		return err
	}
	if _, err := f.Playable(f.Catalog); err != nil {
		return err
	}
	if _, err := f.firstRound(method, &runner.Plan{Spec: spec, Cells: f.Planned()}); err != nil {
		return err
	}
	f.adopt(method)
	f.Spec, f.outdated = spec, true
	return nil
}

func (f *Folder) adopt(method runner.Method) {
	if method.Revision != f.MethodRevision() {
		f.Say("The run began with revision %d of %s. It goes on under revision %d, with its stored games.", f.Revision, method.Name, method.Revision)
		f.History.Revision, f.outdated = method.Revision, true
	}
}

// commit stores what has changed in the manifest, and any new input files.
func (f *Folder) commit() error {
	if f.lock == nil {
		return nil
	}
	if err := f.keepFiles(); err != nil {
		return err
	}
	if !f.changed && !f.outdated && f.Chosen == f.storedChosen {
		return nil
	}
	if f.outdated {
		// A later release would take the stored finding for that of the longer run.
		if err := f.outdateFinding(); err != nil {
			return err
		}
	}
	if err := f.writeManifest(); err != nil {
		return err
	}
	f.changed, f.outdated, f.storedChosen = false, false, f.Chosen
	return nil
}
