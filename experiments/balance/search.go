package balance

import (
	"cmp"
	"slices"
)

const (
	// A cell's place in the order of preference is settled once its intervals
	// take up no more than this share of the goals.
	settled = 0.25
	// Each step away from the current rules counts as this much off centre, so
	// that where a rule hardly matters it stays as it is.
	stepCost = 0.02
	// A cell that the answer speaks of gets at least this many games.
	firmGames = 4096
)

// A search races the settings of one seat count, at one kind of table.
type search struct {
	trials []*trial
	change map[*trial]int // steps from the current rules
	first  int            // the rung of the first look
	rounds int
}

// cost orders settings by preference: the middle of the goals first.
func (s *search) cost(t *trial) float64 {
	off, _ := t.offCentre()
	return off + float64(stepCost*float64(s.change[t]))
}

func (s *search) byCost(a, b *trial) int { return cmp.Compare(s.cost(a), s.cost(b)) }

// best returns the most preferred of the trials that pass, or nil.
func (s *search) best(among []*trial) (best *trial) {
	for _, t := range among {
		if t.verdict() == pass && (best == nil || s.cost(t) < s.cost(best)) {
			best = t
		}
	}
	return best
}

// nearest orders trials by how near they come to the goals.
func (s *search) nearest(among []*trial) []*trial {
	near := slices.DeleteFunc(slices.Clone(among), func(t *trial) bool { return t.looked == 0 })
	slices.SortStableFunc(near, func(a, b *trial) int {
		provenA, likelyA := a.miss()
		provenB, likelyB := b.miss()
		// Of undecided settings, the one that the search backed furthest comes first.
		if provenA == 0 && provenB == 0 {
			return cmp.Or(cmp.Compare(b.looked, a.looked), cmp.Compare(likelyA, likelyB), s.byCost(a, b))
		}
		return cmp.Or(cmp.Compare(provenA, provenB), s.byCost(a, b))
	})
	return near
}

// race gives games to those of the trials that could still be the pick. All
// play on until their order is settled, which is cheap. After that only the
// front runner does, since if it passes, all behind it are out of the race. If
// that takes long, their number doubles every few rounds, which keeps the rounds few.
func (s *search) race(r *round, among []*trial, reserve func(total int64) int64) {
	if r.screen(among, s.first); len(r.steps) > 0 {
		return
	}
	best, front := s.best(among), 1<<min(max(s.rounds-4, 0)/3, 10)
	for _, t := range slices.SortedStableFunc(slices.Values(among), s.byCost) {
		_, doubt := t.offCentre()
		switch hope := s.cost(t) - max(doubt-settled, 0); {
		case t.verdict() == fail || t.rung < 0:
		case best != nil && t != best && hope >= s.cost(best):
		case t.verdict() == undecided && front > 0:
			if r.climb(t, t.nextRung(), reserve) {
				front--
			}
		case doubt > 1.5*settled:
			r.climb(t, t.rung+mostRungs, reserve)
		case doubt > settled:
			r.climb(t, t.rung+mostRungs/2, reserve)
		}
	}
}

func (s *search) at(setting int) *trial {
	if i := slices.IndexFunc(s.trials, func(t *trial) bool { return t.setting == setting }); i >= 0 {
		return s.trials[i]
	}
	return nil
}

func spent(trials []*trial) (games int64) {
	for _, t := range trials {
		games += t.games
	}
	return games
}
