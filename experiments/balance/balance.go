// Package balance finds the rules that meet a designer's goals, for each seat
// count, and says how sure that is and for whom it holds.
//
// A setting is played at several tables, such as casual and expert. Each is a
// trial whose intervals stay valid however often they are looked at (trial.go).
// A race gives games to the settings that could still be the pick (race.go).
// Each seat count races at all tables at once, confirms its pick on fresh deals,
// and finds what each table would pick alone (seats.go). Where nothing passes, it
// tries house rules and wider ranges (remedy.go). docs/balance.md has the method.
package balance

import (
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
)

var method = runner.Method{
	Name: "balance", Revision: 2, Rounds: true, Plan: plan, Loads: loads,
	New: func(p *runner.Plan) (runner.Experiment, error) { return newSearch(p) },
}

// A skilled agent may be slow, so by default it gets one part in so many of the budget.
const skilledPart = 40

// A search is the experiment.
type search struct {
	plan     *runner.Plan
	grid     grid.Grid
	players  int // the axis of the seat count, or -1
	goals    []goal
	settings []*setting // follow the grid
	seats    []*seatCount
	trials   []*trial // of the planned cells, then of those that were added

	// tables names who plays. The first table leads: a pick must pass there.
	// The first so many choose the pick together, and any other only checks it.
	tables   []string
	together int
	skilled  int // the table of the skilled agent, or -1

	same []int // the axes that have one value for all seat counts
	deck int   // the setting that stands for those values

	budget, skilledBudget int64
	rounds                int
	checking              bool // only the skilled budget is left to spend
	news                  []string
}

// A setting is one combination of rules and a seat count, with all that is played there.
type setting struct {
	index   int      // in the grid; of a remedy, that of the setting that it changes
	change  int      // steps from the current rules
	at      []*trial // by table
	confirm *trial   // the lead table on fresh deals
	skill   []*trial // the skilled agent against each plain style
	styles  []*trial // two styles, where the seats do not hold them all
}

func (s *setting) lead() *trial { return s.at[0] }

// News implements run.Announcer.
func (b *search) News() (news []string) {
	news, b.news = b.news, nil
	return news
}

// Tracked implements run.Tracker.
func (b *search) Tracked() (metrics []string) {
	for _, g := range b.goals {
		if g.percent != 0 {
			metrics = append(metrics, g.metric)
		}
	}
	return metrics
}

func (b *search) look(tallies []*results.Tally) {
	for _, t := range b.trials {
		t.tally = tallies[t.cell]
		t.look()
	}
	b.chooseDeck()
}

// The first answer comes after the screening of all tables and one more round.
const firstAnswerRound = 3

func (b *search) Next(tallies []*results.Tally) []runner.Range {
	b.look(tallies)
	if b.rounds++; b.rounds == firstAnswerRound+1 && b.together > 1 {
		b.news = b.firstAnswer()
	}
	if !b.checking {
		if r := b.share(b.budget-b.skilledBudget, (*seatCount).spentSearching, (*seatCount).planSearch); len(r.steps) > 0 {
			return r.take()
		}
		if b.checking = true; b.skilled >= b.together && b.skilledBudget > 0 {
			b.news = []string{"Before the skilled check: " + b.headline(), b.skilledCost()}
		}
	}
	if b.skilled < b.together {
		return b.share(b.skilledBudget, (*seatCount).spentOnSkill, (*seatCount).planSkill).take()
	}
	// The test of skill comes first, and leaves at least half for the check.
	if r := b.share(b.skilledBudget/2, (*seatCount).spentOnSkill, (*seatCount).planSkill); len(r.steps) > 0 && b.total((*seatCount).spentChecking) == 0 {
		return r.take()
	}
	check := func(c *seatCount, r *round) { c.planTable(r, b.skilled) }
	return b.share(b.skilledBudget-b.total((*seatCount).spentOnSkill), (*seatCount).spentChecking, check).take()
}

// share plans a round. The seat counts that want more games get equal parts of
// what the others have left of a budget.
func (b *search) share(budget int64, spent func(*seatCount) int64, plan func(*seatCount, *round)) *round {
	var open []*seatCount
	all := &round{left: budget - b.total(spent)}
	for _, c := range b.seats {
		wishes := round{left: math.MaxInt64 / 4}
		if plan(c, &wishes); len(wishes.steps) > 0 {
			open = append(open, c)
		} else {
			budget -= spent(c)
		}
	}
	for _, c := range open {
		all.within(budget/int64(len(open))-spent(c), func(r *round) { plan(c, r) })
	}
	return all
}

func (b *search) total(spent func(*seatCount) int64) (games int64) {
	for _, c := range b.seats {
		games += spent(c)
	}
	return games
}

// seatsOf returns the seat count that a setting belongs to.
func (b *search) seatsOf(s *setting) *seatCount {
	players := b.plan.Cells[s.index].Players
	return b.seats[slices.IndexFunc(b.seats, func(c *seatCount) bool { return c.players == players })]
}
