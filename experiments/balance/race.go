package balance

import (
	"cmp"
	"slices"
)

const (
	// A setting's place in the order of preference is settled once its intervals
	// take up no more than this share of the goals.
	settled = 0.25
	// Each step away from the current rules counts as this much off centre, so
	// that where a rule hardly matters it stays as it is.
	stepCost = 0.02
)

// A race looks for the best setting for some lineups. It spends no games on a
// setting that has failed or could not be the best.
type race struct {
	from, to int // the lineups
	// adjust, if set, changes the goals, for a question on the side such as what
	// experts would need. Such a race takes the first good setting that it finds.
	adjust func(goal) goal
}

// mainRace is that of the main lineup alone.
var mainRace = race{to: 1}

// read returns a setting's trials, with the goals as the race has them.
func (a race) read(s *setting) (trials []*trial) {
	for lineup := a.from; lineup < a.to; lineup++ {
		t := s.evidence(lineup)
		if a.adjust != nil {
			t = new(*t)
			t.goals = slices.Clone(t.goals)
			for i, g := range t.goals {
				t.goals[i] = a.adjust(g)
			}
		}
		trials = append(trials, t)
	}
	return trials
}

func (a race) verdict(s *setting) Verdict {
	all := Pass
	for _, t := range a.read(s) {
		all = all.and(t.verdict())
	}
	return all
}

// done reports whether a trial needs no more games from the race. The pick is
// proven once, on fresh deals, so its race need only find it promising.
func (a race) done(t *trial) bool {
	return t.verdict() == Pass || a.adjust == nil && t.promising()
}

// cost orders settings by preference: the middle of the goals first, going by
// the lineup that is furthest from it. The true cost could be less by doubt.
func (a race) cost(s *setting) (cost, doubt float64) {
	for _, t := range a.read(s) {
		off, own := t.offCentre()
		cost, doubt = max(cost, off), max(doubt, own)
	}
	return cost + float64(stepCost*float64(s.steps)), doubt
}

func (a race) byCost(x, y *setting) int {
	costX, _ := a.cost(x)
	costY, _ := a.cost(y)
	return cmp.Compare(costX, costY)
}

// alive lists the sound settings that have not failed, the most preferred first.
func (a race) alive(among []*setting) []*setting {
	alive := filter(among, func(s *setting) bool { return s.sound() && a.verdict(s) != Fail })
	slices.SortStableFunc(alive, a.byCost)
	return alive
}

// best returns the most preferred setting that the race is done with, or nil.
func (a race) best(among []*setting) *setting {
	return first(filter(a.alive(among), func(s *setting) bool { return len(filter(a.read(s), a.done)) == a.to-a.from }))
}

// nearest orders settings by how near they come to the goals with the first lineup.
func (a race) nearest(among []*setting) []*setting {
	near := filter(among, func(s *setting) bool { return s.at[a.from].looked > 0 })
	slices.SortStableFunc(near, func(x, y *setting) int {
		tx, ty := a.read(x)[0], a.read(y)[0]
		sureX, likelyX := tx.miss()
		sureY, likelyY := ty.miss()
		// Of undecided settings, the one that has stood up to most games comes first.
		if sureX == 0 && sureY == 0 {
			return cmp.Or(cmp.Compare(ty.looked, tx.looked), cmp.Compare(likelyX, likelyY), a.byCost(x, y))
		}
		return cmp.Or(cmp.Compare(sureX, sureY), a.byCost(x, y))
	})
	return near
}

// screen gives each setting its first look, and reports whether any lacked one.
func (a race) screen(r *round, among []*setting) bool {
	var trials []*trial
	rung := firstRung
	for _, s := range among {
		trials = append(trials, s.at[a.from:a.to]...)
		if slices.ContainsFunc(s.at[0].goals, func(g goal) bool { return g.percent != 0 }) {
			rung = quantileRung
		}
	}
	if a.adjust != nil {
		rung -= 3
	}
	return r.screen(trials, rung)
}

// plan gives games to the front runner, and to those that could yet overtake it.
// Each setting that has let the race down adds a front runner, which keeps the
// rounds few where many fail.
func (a race) plan(r *round, among []*setting, reserve func(total int64) int64) {
	alive := a.alive(among)
	if len(alive) == 0 || a.screen(r, alive) {
		return
	}
	front := 1 + len(filter(among, func(s *setting) bool {
		return a.verdict(s) == Fail && slices.ContainsFunc(s.at[a.from:a.to], func(t *trial) bool { return t.rung > t.start })
	}))
	if best := a.best(alive); best != nil {
		front = min(front, slices.Index(alive, best))
	}
	bar, _ := a.cost(alive[0])
	for place, s := range alive {
		cost, doubt := a.cost(s)
		contends := a.adjust == nil && (place == 0 || cost-(doubt-settled) < bar)
		for i, t := range a.read(s) {
			_, doubt := t.offCentre()
			switch own := s.at[a.from+i]; {
			case t.confirms:
			case place < front && !a.done(t):
				r.climb(own, t.nextRung(), reserve)
			case contends && doubt > 1.5*settled:
				r.climb(own, t.nextRung(), reserve)
			case contends && doubt > settled:
				r.climb(own, t.rung+1, reserve)
			}
		}
	}
}
