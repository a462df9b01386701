package rating

import (
	"math"

	"github.com/bluffsim/bluffsim/results"
)

// Scores is a Pool for a game played for a score, where an agent is rated by the
// mean score of its seats.
type Scores struct {
	// Span holds every single score. Set it before asking for an estimate.
	Span results.Span

	agents  int
	lineups [][]int
	// groups[g][i*agents+j] is what i got in the line-ups that also hold j, which
	// for j = i is all of them.
	groups [numGroups][]scoreSums
}

type scoreSums struct{ score, seats, games int64 }

// NewScores is NewPool for scores.
func NewScores(agents int, lineups [][]int) *Scores { return &Scores{agents: agents, lineups: lineups} }

// Add counts a block of one line-up.
func (s *Scores) Add(lineup int, b *results.Block) {
	g := &s.groups[b.Index%numGroups]
	if *g == nil {
		*g = make([]scoreSums, s.agents*s.agents)
	}
	for place, i := range s.lineups[lineup] {
		for _, j := range s.lineups[lineup] {
			sums, a := &(*g)[i*s.agents+j], &b.Agents[place]
			*sums = scoreSums{sums.score + a.Score, sums.seats + a.Seats, sums.games + b.Games}
		}
	}
}

// A mean is a mean score, or a weighted sum of some, with how far each group
// moves it by the delta method. Luck that line-ups share cancels in a difference.
type mean struct {
	value float64
	moves []float64
	games int64
}

// meanOf returns the mean score of agent i in the line-ups that also hold j.
func (s *Scores) meanOf(i, j int) mean {
	var groups []scoreSums
	var all scoreSums
	for _, g := range s.groups {
		if g != nil {
			sums := g[i*s.agents+j]
			groups, all = append(groups, sums), scoreSums{all.score + sums.score, all.seats + sums.seats, all.games + sums.games}
		}
	}
	seats := float64(max(all.seats, 1))
	m := mean{value: float64(all.score) / seats, games: all.games}
	for _, g := range groups {
		m.moves = append(m.moves, (float64(g.score)-float64(m.value*float64(g.seats)))/seats)
	}
	return m
}

// minus subtracts a share of another mean.
func (m mean) minus(share float64, other mean) mean {
	rest := mean{value: m.value - float64(share*other.value), games: min(m.games, other.games)}
	for g, move := range m.moves {
		rest.moves = append(rest.moves, move-float64(share*other.moves[g]))
	}
	return rest
}

func (m mean) estimator(possible results.Span) func(alpha float64) results.Estimate {
	var sample results.ScoreSample
	for _, move := range m.moves {
		sample.Add(move * float64(len(m.moves)))
	}
	return func(alpha float64) results.Estimate { return sample.Estimate(m.value, m.games, possible, alpha) }
}

// Mean returns an agent's mean score.
func (s *Scores) Mean(agent int) results.Estimate {
	return s.meanOf(agent, agent).estimator(s.Span)(results.Alpha)
}

// Lead returns one agent's mean score minus another's.
func (s *Scores) Lead(agent, other int) results.Estimate {
	return s.meanOf(agent, agent).minus(1, s.meanOf(other, other)).estimator(s.Span.Leads())(results.Alpha)
}

// OverPool returns an agent's mean score minus the mean of all the agents'.
func (s *Scores) OverPool(agent int) results.Estimate {
	m := s.meanOf(agent, agent)
	for other := range s.agents {
		m = m.minus(1/float64(s.agents), s.meanOf(other, other))
	}
	return m.estimator(s.Span.Leads())(results.Alpha)
}

// Elo puts a difference of mean scores on the Elo scale, given the standard
// deviation of a score. At two seats and scores of 1 and -1, small gaps then get
// the ratings that their wins would. An agent meets all the pool but itself.
func (s *Scores) Elo(e results.Estimate, deviation float64) results.Estimate {
	scale := 800 / math.Ln10 / deviation * float64(s.agents-1) / float64(s.agents)
	return roundElo(e.Mean*scale, e.CI[0]*scale, e.CI[1]*scale)
}

// Judge makes the duels of a cross-table go by the score.
func (s *Scores) Judge(table CrossTable) {
	var tested [][2]int
	var ps []float64
	for i := range table {
		for j := range i {
			lead := s.meanOf(i, j).minus(1, s.meanOf(j, i))
			if lead.games == 0 {
				continue
			}
			estimate := lead.estimator(s.Span.Leads())
			e := estimate(results.Alpha)
			table[i][j].Lead, table[j][i].Lead = &e, new(e.Negated())
			tested, ps = append(tested, [2]int{i, j}), append(ps, results.NonZero(estimate).P)
		}
	}
	table.setP(tested, ps)
}
