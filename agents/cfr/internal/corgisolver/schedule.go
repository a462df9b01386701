package corgisolver

import (
	"math"

	"github.com/bluffsim/bluffsim/engine"
)

// How much work a situation gets depends on its demand: its visits over its
// cost. The figures were tuned against trained replies in the default game.
const (
	// The demand at which a situation is first solved. A bucket stands in for a much
	// coarser one, so it is solved sooner.
	exactDemand, bucketDemand = 6, 1.5
	// It is solved again, or valued again, once the games have grown by a factor.
	resolve, revalue = 1.6, 1.2
	// A smaller factor will do if so much demand has built up, or less where solves
	// are averaged. That begins at the last figure.
	soonest, builtUp, builtUpToAverage, averageDemand = 1.01, 300, 30, 60
	// The passes of a search grow with the root of the demand.
	fewestPasses, passesPerRoot, mostPasses = 25, 2, 200
	// Its regularisation starts here, and falls once the demand is as high as the second.
	mostRegularisation, annealDemand = 0.05, 3000
)

// cost returns about how long a round takes to search, beside one of six cards.
func (s situation) cost() float64 {
	return [...]float64{2: 0.12, 0.2, 0.35, 0.6, 1, 1.7, 2.9, 4.9, 8.4, 20, 40}[s[0].owned()+s[1].owned()]
}

// visitSituation counts a game that has come to a situation, down to the bucket by which it
// is played, and solves or values what is due.
//
// Solving as games come keeps each change small, so the counted hands stay true of
// the strategy. Solving all rounds at once, backward from the end, fits them
// better to each other, but lost more to a trained reply.
func (s *subgame) visitSituation(now situation, r *engine.Rand) {
	source, exact := s.find(s.table, now), true
	for bucketed, key := range s.buckets(now) {
		var record [recordWidth]float64
		copy(record[:], s.table.Row(key, recordWidth))
		s.updates.Add(key, recordWidth, visits, visits+1)[0] = 1
		switch demand := (record[visits] + 1) / bucketed.cost(); {
		case r.Float64()*record[visits] > 1+float64(s.games/128):
			// The games of a batch do not see each other, and need not all do the same.
		case s.due(demand, record[solvedAt], exact):
			s.begin(bucketed, source)
			s.improve(key, demand, record[solvedAt])
			s.learnValues()
		case exact && source != 0 && s.games >= revalue*s.valuedAt(now):
			s.begin(now, source)
			s.learnValues()
		}
		if exact = false; key == source {
			return
		}
	}
}

func (s *subgame) due(demand, last float64, exact bool) bool {
	if last == 0 {
		return demand >= exactDemand || !exact && demand >= bucketDemand
	}
	since := demand * (1 - last/s.games)
	return s.games >= resolve*last || s.games >= soonest*last && (since >= builtUp || s.averages() && since >= builtUpToAverage)
}

// improve solves the round at hand, which was last solved after so many games.
func (s *subgame) improve(key uint64, demand, last float64) {
	s.solve(min(fewestPasses+int(passesPerRoot*math.Sqrt(demand)), mostPasses), mostRegularisation/math.Sqrt(1+demand/annealDemand))
	s.save(key)
	if s.averages() && demand >= averageDemand {
		s.average(key, float64(s.games*s.games*s.games)-float64(last*last*last))
	}
	s.updates.Set(key, recordWidth, solvedAt, []float64{s.games})
}
