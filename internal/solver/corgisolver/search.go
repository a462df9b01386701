package corgisolver

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/internal/solver/rows"
)

// A search is one pass of CFR+ over one round, for one role: the hero. Vectors
// run over the spots of a role. Lines that the rival never takes are skipped.
type search struct {
	deck          *deck
	rules         corgi.Rules
	table         *rows.Table
	lessons, sums *rows.Journal
	recency       float64 // the weight of a value that is learned now

	situation situation
	key       uint64
	// By role: the chance of each hand that it brings, the chance that this
	// becomes each hand that it plays with, and the chance of each of those.
	priors   [2][mostHands]float64
	becomes  [2][mostHands][mostHands]float64
	beliefs  [2][mostHands]float64
	possible []float64 // 1 for each hand that the hero can have
	hero     int
	// Later searches of a situation count for more.
	regretWeight, sumWeight float64

	ends, spareEnds []*end
	endsAt          map[endKey]int
	scratch         []float64
}

func (s *search) hands(role int) []hand { return s.deck.hands[s.situation[role].owned] }

func (s *search) brought(role int) []hand { return s.deck.hands[s.situation.brings(role)] }

func (s *search) spots(role, table int) []spot {
	return s.deck.spots[s.situation[role].owned][height(table, role)]
}

// vector returns zeros, which last until scratch is cut back.
func (s *search) vector(n int) []float64 {
	at := len(s.scratch)
	s.scratch = slices.Grow(s.scratch, n)[:at+n]
	clear(s.scratch[at:])
	return s.scratch[at : at+n : at+n]
}

// run makes the nth search of the situation.
func (s *search) run(hero int, n float64) {
	s.hero, s.regretWeight, s.sumWeight = hero, n, n*n
	s.ends, s.scratch = s.ends[:0], s.scratch[:0]
	clear(s.endsAt)
	var reach [2][]float64
	for role := range reach {
		reach[role] = s.vector(len(s.hands(role)))
		s.begin(role, reach[role])
	}
	s.possible = reach[s.hero]
	s.visit(node{}, reach, s.vector(len(reach[s.hero])))
	s.learnEnds()
}

func some(x []float64) bool {
	return slices.ContainsFunc(x, func(x float64) bool { return x != 0 })
}

// visit adds to values what each of the hero's spots gets from a node on,
// weighted by the chance that the rival leads there. reach holds, for each
// spot of each role, the chance that its own moves lead there.
func (s *search) visit(at node, reach [2][]float64, values []float64) {
	if at.stands && s.showdownAt(at).styled == nil {
		s.showdown(at, keepCat, reach, values)
		return
	}
	mover := at.mover()
	defer func(used int) { s.scratch = s.scratch[:used] }(len(s.scratch))
	spots, moves := s.spots(mover, at.table), at.moves()
	key, size := at.key(s.key, len(spots)), len(spots)*moves
	row, chances := s.table.Row(key, 2*size), s.vector(size)
	for i := range spots {
		if mover != s.hero && reach[mover][i] == 0 {
			continue
		}
		if own := chances[i*moves:][:moves]; row == nil || !match(row[i*moves:][:moves], own) {
			at.untrained(&spots[i], own)
		}
	}
	if mover == s.hero {
		worths := s.vector(size)
		s.follow(at, reach, chances, worths)
		s.regret(at, key, row, chances, worths, values)
		return
	}
	if row != nil {
		add := s.sums.Add(key, 2*size, size, 2*size)
		for i, r := range reach[mover] {
			r *= s.beliefs[mover][spots[i].hand]
			for m := i * moves; r > 0 && m < (i+1)*moves; m++ {
				add[m] = s.sumWeight * r * chances[m]
			}
		}
	}
	s.follow(at, reach, chances, values)
}

// follow visits what comes after each move. At the hero's nodes it sets worths
// to the value of each move of each spot. At the rival's it adds up their values.
func (s *search) follow(at node, reach [2][]float64, chances, worths []float64) {
	mover, moves, next := at.mover(), at.moves(), reach
	spots, mine := s.spots(mover, at.table), mover == s.hero
	if at.ladder == 0 && height(at.table, mover) < int(s.situation[mover].owned) {
		// The rival cannot tell which card is laid, so all lead to one node.
		next[mover] = s.vector(len(s.spots(mover, at.table+1)))
		for i := range spots {
			for card, to := range spots[i].next {
				if to >= 0 {
					next[mover][to] = reach[mover][i] * chances[i*moves+card]
				}
			}
		}
		if after := (node{table: at.table + 1}); mine {
			values := s.vector(len(next[mover]))
			s.visit(after, next, values)
			for i := range spots {
				for card, to := range spots[i].next {
					if to >= 0 {
						worths[i*moves+card] = values[to]
					}
				}
			}
		} else if some(next[mover]) {
			s.visit(after, next, worths)
		}
	}
	if at.table < 2 {
		return
	}
	next[mover] = s.vector(len(spots))
	values, from := worths, at.firstBet()
	if mine {
		values = s.vector(len(spots))
	}
	if at.ladder != 0 {
		from = 0
	}
	for m := from; m < moves; m++ {
		for i := range spots {
			next[mover][i] = reach[mover][i] * chances[i*moves+m]
		}
		switch {
		case !mine && !some(next[mover]):
		case at.stands:
			s.showdown(at, m, next, values)
		case m == 0:
			s.visit(node{at.table, at.ladder, true}, next, values)
		default:
			bet := at.ladder.top() + 1 + m - at.firstBet()
			s.visit(node{at.table, at.ladder.with(bet), bet == at.table}, next, values)
		}
		for i := 0; mine && i < len(spots); i++ {
			worths[i*moves+m], values[i] = values[i], 0
		}
	}
}

// regret adds the value of each of the hero's spots to values, and notes what
// each move would have gained.
func (s *search) regret(at node, key uint64, row, chances, worths, values []float64) {
	spots, moves := s.spots(s.hero, at.table), at.moves()
	for i := range spots {
		own, value := worths[i*moves:][:moves], 0.0
		for m, worth := range own {
			value += float64(chances[i*moves+m] * worth)
		}
		values[i] += value
		for m := range own {
			illegal := at.ladder == 0 && (m < kinds && spots[i].next[m] < 0 || m >= kinds && at.table < 2)
			illegal = illegal || at.stands && !s.showdownAt(at).styled[spots[i].pile]
			if own[m] -= value; illegal || s.possible[spots[i].hand] == 0 {
				own[m] = 0
			}
		}
	}
	s.addRegrets(key, row, worths)
}

// addRegrets adds gains to the first half of a row, which never falls below zero.
// Two searches of a situation in one batch count as one, or the roles would not
// take turns.
func (s *search) addRegrets(key uint64, row, gains []float64) {
	for i := range gains {
		if gains[i] = float64(gains[i] * s.regretWeight); row != nil {
			gains[i] += row[i]
		}
		gains[i] = max(gains[i], 0)
	}
	if row != nil || some(gains) {
		s.lessons.Set(key, 2*len(gains), gains)
	}
}
