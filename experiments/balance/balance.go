// Package balance finds the rules that meet a designer's goals and make a game
// worth playing, for each seat count.
//
// A setting is one combination of rules and a seat count. A lineup is who sits in
// the seats, such as casual or expert players. A trial is one setting played by
// one lineup, with intervals that hold however often they are looked at.
//
// The search goes in rounds. It looks at the games so far (trial.go), works out
// what each seat count would answer now (seats.go), and asks for the games that
// could change that (stages.go, race.go). docs/balance.md has the method.
package balance

import (
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
)

var method = runner.Method{
	Name: "balance", Help: help, Revision: 3, Rounds: true, Loads: loads,
	New: func(p *runner.Plan) (runner.Experiment, error) { return newSearch(p) },
}

// An account is a part of the budget.
type account int

const (
	searching account = iota // all but the skilled agent's own games
	checking                 // a skilled agent that only checks the picks
	duelling                 // the skilled agent against the plain styles
	numAccounts
)

// A search is the experiment.
type search struct {
	config   Config
	plan     *runner.Plan
	grid     grid.Grid
	goals    []goal
	settings []*setting // follow the grid
	seats    []*seatCount

	// lineups has their names. The first is the main one: a pick must pass there.
	lineups  []string
	choosing int // the first so many lineups choose the pick; any other only checks it
	skilled  int // the lineup of the skilled agent, or -1

	same   []int // the axes that have one value for all seat counts
	shared int   // the first setting that has the values now chosen for them

	// unfit says that the players have not learned the rules. Then every setting
	// gets a first look, and there is no answer.
	unfit bool

	budget, skilledBudget int64
	short                 [numAccounts]bool // set if more games were wanted than the account had

	news                   []string
	saidAhead, saidSkilled bool
}

// News implements runner.Announcer.
func (b *search) News() (news []string) {
	news, b.news = b.news, nil
	return news
}

// Tracked implements runner.Tracker.
func (b *search) Tracked() (metrics []string) {
	for _, g := range b.goals {
		if g.percent != 0 {
			metrics = append(metrics, g.metric)
		}
	}
	return metrics
}

// look takes in the games so far.
func (b *search) look(tallies []*results.Tally) {
	for _, c := range b.seats {
		for _, t := range c.trials {
			t.look(tallies[t.index])
		}
		c.checkDesigns()
	}
	b.chooseShared()
	for _, c := range b.seats {
		c.choose()
	}
}

// Next implements runner.Experiment.
func (b *search) Next(tallies []*results.Tally) []runner.Range {
	b.look(tallies)
	if r := b.share(searching, b.budget-b.skilledBudget, (*seatCount).planSearch); len(r.steps) > 0 {
		if !b.saidAhead && b.choosing > 1 && slices.ContainsFunc(r.steps, func(s step) bool { return s.confirms }) {
			b.news, b.saidAhead = []string{b.aheadSoFar()}, true
		}
		return r.take()
	}
	if b.skilled < b.choosing {
		return b.share(duelling, b.skilledBudget, (*seatCount).planDuels).take()
	}
	if !b.saidSkilled {
		b.news, b.saidSkilled = []string{"Before the skilled check: " + b.headline(), b.skilledCost()}, true
	}
	// The duels come first, and leave at least half for the check.
	if r := b.share(duelling, min(b.skilledBudget/2, b.skilledBudget-b.spent(checking)), (*seatCount).planDuels); len(r.steps) > 0 {
		return r.take()
	}
	return b.share(checking, b.skilledBudget-b.spent(duelling), (*seatCount).planSkilledCheck).take()
}

// share plans a round from one account. The seat counts that want more games get
// equal parts of what the others have left of its budget.
func (b *search) share(from account, budget int64, plan func(*seatCount, *round)) *round {
	var open []*seatCount
	all := &round{left: budget - b.spent(from)}
	for _, c := range b.seats {
		wishes := round{left: math.MaxInt64 / 4}
		if plan(c, &wishes); len(wishes.steps) > 0 {
			open = append(open, c)
		} else {
			budget -= c.spent(from)
		}
	}
	for _, c := range open {
		all.within(budget/int64(len(open))-c.spent(from), func(r *round) { plan(c, r) })
	}
	b.short[from] = len(open) > 0
	return all
}

func (b *search) spent(from account) (games int64) {
	for _, c := range b.seats {
		games += c.spent(from)
	}
	return games
}

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(x T) bool { return !keep(x) })
}

// first returns nil if there is no setting.
func first(settings []*setting) *setting {
	if len(settings) == 0 {
		return nil
	}
	return settings[0]
}
