package balance

import (
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
	"github.com/bluffsim/bluffsim/sim"
)

// A cell is looked at only when its blocks number a rung of the ladder 8, 12,
// 16, 24, 32, 48 and so on. The rungs are fixed beforehand and share out the
// error rate, so by the union bound all of a cell's intervals hold together,
// whichever rungs the search visits and wherever it stops.
const (
	firstRung    = 4 // where a cell starts, if the budget allows
	quantileRung = 7 // the same for a goal on a quantile, which fewer blocks cannot bound
)

// The larger a spread, the more evenly the rungs share the error rate. A search
// cannot know where it will stop. A confirmation starts near its end, on a rung
// chosen from other games than its own, and counts its rungs from there.
const (
	searchSpread  = 20
	confirmSpread = 3
)

// How many games a figure gets, by how much hangs on it.
const (
	roughGames = 512
	fairGames  = 2048
	firmGames  = 4096
)

func blocksAt(rung int) int64 { return int64(8+4*(rung%2)) << (rung / 2) }

// alphaAt returns a rung's share of the error rate. The shares sum to Alpha.
func alphaAt(rung, spread int) float64 {
	return results.Alpha * float64(spread) / float64((rung+spread)*(rung+spread+1))
}

// A trial tests one cell against the goals and the design checks.
type trial struct {
	index   int // of the cell in the plan
	cell    *sim.Cell
	role    role
	account account
	goals   []goal

	confirms bool // it plays a finalist on fresh deals
	earlier  int  // the confirmations of its seat count that began before it

	start int   // the first rung asked for
	rung  int   // the last one asked for, or -1
	games int64 // asked for so far

	// The rest is as of the last look.
	tally  *results.Tally
	looked int64               // games
	seen   []*results.Estimate // by goal; nil if unmeasured
	faults []design.Fault
	likely []design.Fault // those that its means point to, surely or not
}

func (c *seatCount) newTrial(index int, r role, goals []goal) *trial {
	t := &trial{index: index, cell: &c.search.plan.Cells[index], role: r, goals: goals, rung: -1, seen: make([]*results.Estimate, len(goals))}
	c.trials = append(c.trials, t)
	return t
}

func (t *trial) unplayed() bool { return t.looked == 0 }

// pending reports whether games were asked for since the last look.
func (t *trial) pending() bool { return t.looked < t.games }

// look takes in the games that were asked for, once they are all there. As all
// looks hold together, each interval is cut down to the one before.
func (t *trial) look(tally *results.Tally) {
	if t.tally = tally; !t.pending() || tally.Games() != t.games {
		return
	}
	t.looked = t.games
	for i, g := range t.goals {
		e, ok := g.estimate(tally, t.alpha()/float64(len(t.goals)))
		if !ok {
			continue
		}
		if before := t.seen[i]; before != nil {
			e.CI = [2]float64{min(max(e.CI[0], before.CI[0]), e.Mean), max(min(e.CI[1], before.CI[1]), e.Mean)}
		}
		t.seen[i] = &e
	}
	t.faults, t.likely = design.Look(tally, t.alpha())
}

// alpha returns the error rate of the last look. A wrong pass takes a miss on
// one side, which has half that chance. So if the first confirmation gets Alpha,
// and the later ones 1/2, 1/6, 1/12, ... of it, a seat count confirms a wrong
// pick with a chance of at most Alpha, however many it tries.
func (t *trial) alpha() float64 {
	if !t.confirms {
		return alphaAt(t.rung, searchSpread)
	}
	return alphaAt(t.rung-t.start, confirmSpread) / float64(max(t.earlier*(t.earlier+1), 1))
}

// A goal that has no value after so many games, such as bluffs that pay where
// nobody can bluff, fails. It then counts as a miss by so many widths.
const (
	patience       = 256
	unmeasuredMiss = 1000
)

// unmeasured returns the first goal that has failed in that way, or -1.
func (t *trial) unmeasured() int {
	if t.looked < patience {
		return -1
	}
	return slices.Index(t.seen, nil)
}

// judge gives the verdict on one goal.
func (t *trial) judge(goal int) Verdict {
	switch {
	case t.seen[goal] == nil && t.looked >= patience:
		return Fail
	case t.seen[goal] == nil:
		return Undecided
	}
	return t.goals[goal].judge(*t.seen[goal])
}

// verdict is that on all goals.
func (t *trial) verdict() Verdict {
	all := Pass
	for i := range t.goals {
		all = all.and(t.judge(i))
	}
	return all
}

// promising reports whether the trial passes, or has had a fair look and may well pass.
func (t *trial) promising() bool {
	sure, _ := t.miss()
	return t.verdict() == Pass || t.looked >= fairGames && sure == 0
}

// offCentre says how far the means lie from the middle of their goals, where 1
// is a goal's edge, and how much further off the truth could be. It counts
// only goals with two bounds.
func (t *trial) offCentre() (off, doubt float64) {
	for i, g := range t.goals {
		if e := t.seen[i]; e != nil && g.twoSided() && !g.lenient {
			off = max(off, math.Abs(e.Mean-g.lo+e.Mean-g.hi)/(g.hi-g.lo))
			doubt = max(doubt, (e.CI[1]-e.CI[0])/(g.hi-g.lo))
		}
	}
	return off, doubt
}

// miss says how far the means lie outside the goals that fail, and outside all.
// Each failure counts for one more, so that one goal missed is nearer than two.
// After a fair look, a goal counts as failing here if it would with an interval
// half as wide.
func (t *trial) miss() (sure, likely float64) {
	for i, g := range t.goals {
		e := t.seen[i]
		if e == nil {
			sure += unmeasuredMiss
			continue
		}
		likely += g.outside(e.Mean)
		if t.judge(i) == Fail || t.looked >= fairGames && g.judge(halved(*e)) == Fail {
			sure += 1 + g.outside(e.Mean)
		}
	}
	return sure, likely
}

// halved returns what an estimate would be after four times the games, if its mean stayed.
func halved(e results.Estimate) results.Estimate {
	e.CI = [2]float64{(e.Mean + e.CI[0]) / 2, (e.Mean + e.CI[1]) / 2}
	return e
}

// withinReach reports whether four times the games would pass the trial, if its means stayed.
func (t *trial) withinReach() bool {
	for i, g := range t.goals {
		if t.seen[i] == nil || g.judge(halved(*t.seen[i])) != Pass {
			return false
		}
	}
	return true
}

// blockers lists the goals that fail or, if none does, that are undecided.
func (t *trial) blockers() (goals []int) {
	for i := range t.goals {
		if v := t.judge(i); v != Pass && v == t.verdict() {
			goals = append(goals, i)
		}
	}
	return goals
}

// nextRung is where an undecided trial goes next. The steps shrink as the games
// grow, since to overshoot then costs more than a round.
func (t *trial) nextRung() int {
	switch {
	case t.games < fairGames/2:
		return max(t.rung+3, firstRung)
	case t.games < 4*firmGames:
		return t.rung + 2
	}
	return t.rung + 1
}

func (t *trial) gamesAt(rung int) int64 { return blocksAt(rung) * t.cell.BlockSize() }

// rungFor returns the first rung with at least so many games.
func (t *trial) rungFor(games int64) (rung int) {
	for t.gamesAt(rung) < games {
		rung++
	}
	return rung
}
