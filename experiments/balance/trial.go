package balance

import (
	"math"

	"github.com/bluffsim/bluffsim/results"
)

// A cell is looked at only when its blocks number a rung of the ladder 8, 12,
// 16, 24, 32, 48 and so on. The rungs are fixed beforehand and share out the
// error rate, so by the union bound all of a cell's intervals hold together,
// whichever rungs the search visits and wherever it stops.
const (
	firstRung    = 4 // where a cell starts, if the budget allows
	quantileRung = 7 // the same for a goal on a quantile, which fewer blocks cannot bound
	mostRungs    = 4 // in one step: four times the games
)

// The larger a spread, the more evenly the rungs share the error rate. A search
// cannot know where it will stop. A confirmation starts near its end, on a rung
// chosen from other games than its own, and counts its rungs from there.
const (
	searchSpread  = 20
	confirmSpread = 3
)

func blocksAt(rung int) int64 { return int64(8+4*(rung%2)) << (rung / 2) }

// alphaAt returns a rung's share of the error rate. The shares sum to Alpha.
func alphaAt(rung, spread int) float64 {
	return results.Alpha * float64(spread) / float64((rung+spread)*(rung+spread+1))
}

// A trial tests one cell against the goals.
type trial struct {
	cell  int // of the plan
	tally *results.Tally
	block int64
	goals []goal
	// confirms is set if it plays a pick again on fresh deals.
	confirms bool

	start  int                 // the first rung asked for
	rung   int                 // the last one asked for, or -1
	games  int64               // asked for so far
	seen   []*results.Estimate // by goal, as of the last look; nil if unmeasured
	looked int64               // the games at that look
}

func newTrial(cell int, l *results.Layout, goals []goal) *trial {
	return &trial{cell: cell, block: l.BlockSize(), goals: goals, rung: -1, seen: make([]*results.Estimate, len(goals))}
}

// pending reports whether games were asked for since the last look.
func (t *trial) pending() bool { return t.looked < t.games }

// look takes in the games that were asked for, once they are all there. As all
// looks hold together, each interval is cut down to the one before.
func (t *trial) look() {
	if !t.pending() || t.tally.Games() != t.games {
		return
	}
	t.looked = t.games
	for i, g := range t.goals {
		e, ok := g.estimate(t.tally, t.alpha()/float64(len(t.goals)))
		if !ok {
			continue
		}
		if before := t.seen[i]; before != nil {
			e.CI = [2]float64{min(max(e.CI[0], before.CI[0]), e.Mean), max(min(e.CI[1], before.CI[1]), e.Mean)}
		}
		t.seen[i] = &e
	}
}

func (t *trial) alpha() float64 {
	if t.confirms {
		return alphaAt(t.rung-t.start, confirmSpread)
	}
	return alphaAt(max(t.rung, 0), searchSpread)
}

// A goal that has no value after so many games, such as bluffs that pay where
// nobody can bluff, fails. It then counts as a miss by so many widths.
const (
	patience       = 256
	unmeasuredMiss = 1000
)

// unmeasured lists the goals that have failed in that way.
func (t *trial) unmeasured() []int {
	return filter(t.blockers(), func(i int) bool { return t.seen[i] == nil && t.judge(i) == Fail })
}

// judge gives the verdict on one goal. Below the ladder there is none.
func (t *trial) judge(goal int) Verdict {
	switch {
	case t.seen[goal] == nil && t.looked >= patience:
		return Fail
	case t.seen[goal] == nil || t.rung < 0:
		return Undecided
	}
	return t.goals[goal].judge(*t.seen[goal])
}

func (t *trial) verdict() Verdict {
	all := Pass
	for i := range t.goals {
		all = all.and(t.judge(i))
	}
	return all
}

// offCentre says how far the means lie from the middle of their goals, where 1
// is a goal's edge, and how much further off the truth could be. It counts
// only goals with two bounds.
func (t *trial) offCentre() (off, doubt float64) {
	for i, g := range t.goals {
		if e := t.seen[i]; e != nil && g.floored() && g.capped() {
			off = max(off, g.offCentre(e.Mean))
			doubt = max(doubt, (e.CI[1]-e.CI[0])/(g.hi-g.lo))
		}
	}
	return off, doubt
}

// miss says how far the means lie outside the goals that fail, and outside all.
// Each failure counts for one more, so that one goal missed is nearer than two.
// Given enough games, a goal counts as failing here once it is halfway there.
func (t *trial) miss() (proven, likely float64) {
	for i, g := range t.goals {
		if e := t.seen[i]; e == nil {
			proven += unmeasuredMiss
		} else {
			likely += g.outside(e.Mean)
			halfway := results.Estimate{CI: [2]float64{(e.Mean + e.CI[0]) / 2, (e.Mean + e.CI[1]) / 2}}
			if t.judge(i) == Fail || t.looked >= firmGames && g.judge(halfway) == Fail {
				proven += 1 + g.outside(e.Mean)
			}
		}
	}
	return proven, likely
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

// nextRung guesses the rung at which the trial will be decided: it takes one
// goal to fail it, and all to pass it.
func (t *trial) nextRung() int {
	toPass, toFail := 0.0, math.Inf(1)
	for i, g := range t.goals {
		switch e := t.seen[i]; {
		case e == nil:
			toPass = math.Inf(1)
		case g.outside(e.Mean) > 0:
			toPass, toFail = math.Inf(1), min(toFail, g.growth(*e))
		default:
			toPass = max(toPass, g.growth(*e))
		}
	}
	rung, most := t.rung+1, t.rung+mostRungs
	if t.games >= firmGames {
		most = t.rung + mostRungs/2 // by now, to overshoot costs more than a round
	}
	for rung < most && float64(t.gamesAt(rung)) < 1.25*min(toPass, toFail)*float64(t.games) {
		rung++
	}
	return max(rung, firstRung)
}

func (t *trial) gamesAt(rung int) int64 { return blocksAt(rung) * t.block }

// rungFor returns the first rung with at least so many games.
func (t *trial) rungFor(games int64) (rung int) {
	for t.gamesAt(rung) < games {
		rung++
	}
	return rung
}
