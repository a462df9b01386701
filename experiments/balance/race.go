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
	// A setting that the answer speaks of gets at least this many games.
	firmGames = 4096
)

// A race looks for the best setting that passes at each of some tables. It
// spends no games on a setting that has failed or could not be the best.
type race struct {
	from, to int // the tables
	first    int // the rung of the first look
	rounds   int
}

func (a *race) trials(s *setting) []*trial { return s.at[a.from:a.to] }

func (a *race) verdict(s *setting) Verdict {
	all := Pass
	for _, t := range a.trials(s) {
		all = all.and(t.verdict())
	}
	return all
}

// offCentre is that of the table that is furthest off.
func (a *race) offCentre(s *setting) (off, doubt float64) {
	for _, t := range a.trials(s) {
		ownOff, ownDoubt := t.offCentre()
		off, doubt = max(off, ownOff), max(doubt, ownDoubt)
	}
	return off, doubt
}

// cost orders settings by preference: the middle of the goals first.
func (a *race) cost(s *setting) float64 {
	off, _ := a.offCentre(s)
	return off + float64(stepCost*float64(s.change))
}

func (a *race) byCost(x, y *setting) int { return cmp.Compare(a.cost(x), a.cost(y)) }

// alive lists the settings that have not failed.
func (a *race) alive(among []*setting) []*setting {
	return filter(among, func(s *setting) bool { return a.verdict(s) != Fail })
}

// best returns the most preferred of the settings that pass, or nil.
func (a *race) best(among []*setting) *setting {
	if passed := filter(among, func(s *setting) bool { return a.verdict(s) == Pass }); len(passed) > 0 {
		return slices.MinFunc(passed, a.byCost)
	}
	return nil
}

// nearest orders settings by how near they come to the goals at the first table.
func (a *race) nearest(among []*setting) []*setting {
	near := filter(among, func(s *setting) bool { return s.at[a.from].looked > 0 })
	slices.SortStableFunc(near, func(x, y *setting) int {
		tx, ty := x.at[a.from], y.at[a.from]
		provenX, likelyX := tx.miss()
		provenY, likelyY := ty.miss()
		// Of undecided settings, the one that the race backed furthest comes first.
		if provenX == 0 && provenY == 0 {
			return cmp.Or(cmp.Compare(ty.looked, tx.looked), cmp.Compare(likelyX, likelyY), a.byCost(x, y))
		}
		return cmp.Or(cmp.Compare(provenX, provenY), a.byCost(x, y))
	})
	return near
}

// answer returns the best setting or else the nearest, or nil before any look.
func (a *race) answer(among []*setting) *setting {
	return cmp.Or(a.best(among), first(a.nearest(among)))
}

func first(settings []*setting) *setting {
	if len(settings) == 0 {
		return nil
	}
	return settings[0]
}

// screen gives each setting its first look, and reports whether any lacked one.
func (a *race) screen(r *round, among []*setting) bool {
	var trials []*trial
	for _, s := range among {
		trials = append(trials, a.trials(s)...)
	}
	return r.screen(trials, a.first)
}

// plan gives games to the settings that could still be the pick. All play on
// until their order is settled, which is cheap. After that only the front runner
// does, since if it passes, all behind it are out of the race. If that takes
// long, their number doubles every few rounds, which keeps the rounds few.
func (a *race) plan(r *round, among []*setting, reserve func(total int64) int64) {
	if among = a.alive(among); a.screen(r, among) {
		return
	}
	before := len(r.steps)
	best, front := a.best(among), 1<<min(max(a.rounds-3, 0)/3, 10)
	for _, s := range slices.SortedStableFunc(slices.Values(among), a.byCost) {
		_, doubt := a.offCentre(s)
		if hope := a.cost(s) - max(doubt-settled, 0); best != nil && s != best && hope >= a.cost(best) {
			continue
		}
		ran := false
		for _, t := range a.trials(s) {
			switch _, doubt := t.offCentre(); {
			case t.rung < 0:
			case t.verdict() == Undecided && front > 0:
				ran = r.climb(t, t.nextRung(), reserve) || ran
			case doubt > 1.5*settled:
				r.climb(t, t.rung+mostRungs, reserve)
			case doubt > settled:
				r.climb(t, t.rung+mostRungs/2, reserve)
			}
		}
		if ran {
			front--
		}
	}
	if len(r.steps) > before {
		r.races = append(r.races, a)
	}
}
