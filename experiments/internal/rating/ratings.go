package rating

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

// Resamples is the size of the bootstrap.
const Resamples = 1000

// The weights of the imaginary drawn game: in a rating, and in the bounds of
// its interval, which the prior should not hold back.
const (
	prior      = 1
	faintPrior = 0.01
)

// Ratings are on the Elo scale, with a mean of 0.
type Ratings struct {
	best      []float64
	resampled [][]float64
	errors    float64 // how many of the bootstrap's standard errors make an interval
	extremes  [][]float64
}

// Rate fits the ratings of a linked pool. The seed is the bootstrap's.
func (p *Pool) Rate(seed uint64) *Ratings {
	groups := p.filled()
	parts, whole := make([]*sample, len(groups)), p.newSample(prior)
	for k, g := range groups {
		parts[k] = p.newSample(prior)
		for l, played := range g.played {
			parts[k].games[l] = float64(played) / results.WinUnit
		}
		for i := range p.agents {
			parts[k].wins[i] = float64(g.wins[i*p.agents+i]) / results.WinUnit
		}
		whole.add(parts[k])
	}
	theta := whole.fit(make([]float64, p.agents))
	r := &Ratings{best: elo(theta)}
	for i := range p.agents {
		r.extremes = append(r.extremes, elo(p.extreme(i, true).fit(theta)), elo(p.extreme(i, false).fit(theta)))
	}
	if n := len(parts); n > 1 {
		t, _ := results.Doubt(int64(n))
		r.errors = t * math.Sqrt(float64(n)/float64(n-1)) // a bootstrap's variance divides by n
		rand := engine.NewRand(seed)
		for range Resamples {
			s := p.newSample(prior)
			for range n {
				s.add(parts[rand.Below(n)])
			}
			r.resampled = append(r.resampled, elo(s.fit(theta)))
		}
	}
	return r
}

func (p *Pool) newSample(prior float64) *sample {
	return &sample{p.lineups, make([]float64, len(p.lineups)), make([]float64, p.agents), prior}
}

func (s *sample) add(other *sample) {
	floats.Add(s.games, other.games)
	floats.Add(s.wins, other.wins)
}

// extreme returns the games as they would be if an agent won, or lost, every
// block of a kind too rare to have come up. Resampling knows nothing of those,
// and would give no width to one block, no wins or all ties.
func (p *Pool) extreme(agent int, wins bool) *sample {
	s := p.newSample(faintPrior)
	for l, lineup := range p.lineups {
		if p.blocks[l] == 0 {
			continue
		}
		s.games[l] = float64(sum(p.wins[l])) / results.WinUnit
		var rare float64
		if slices.Contains(lineup, agent) {
			_, rare = results.Doubt(p.blocks[l])
		}
		for place, i := range lineup {
			s.wins[i] += (1 - rare) * float64(p.wins[l][place]) / results.WinUnit
			if wins && i == agent {
				s.wins[i] += rare * s.games[l]
			} else if !wins && i != agent {
				s.wins[i] += rare * s.games[l] / float64(len(lineup)-1)
			}
		}
	}
	return s
}

// Elo returns an agent's rating.
func (r *Ratings) Elo(agent int) results.Estimate {
	return r.estimate(func(elo []float64) float64 { return elo[agent] })
}

// Lead returns one agent's rating minus another's. Its interval is free of the
// doubt about the pool's mean.
func (r *Ratings) Lead(agent, other int) results.Estimate {
	return r.estimate(func(elo []float64) float64 { return elo[agent] - elo[other] })
}

func (r *Ratings) estimate(of func(elo []float64) float64) results.Estimate {
	mean, half := of(r.best), 0.0
	if len(r.resampled) > 0 {
		values := make([]float64, len(r.resampled))
		for k, elo := range r.resampled {
			values[k] = of(elo)
		}
		half = r.errors * stat.StdDev(values, nil)
	}
	lo, hi := mean-half, mean+half
	for _, elo := range r.extremes {
		lo, hi = min(lo, of(elo)), max(hi, of(elo))
	}
	return roundElo(mean, lo, hi)
}

// roundElo keeps two decimals, since significant digits alone would keep the noise
// in a rating near 0. Bounds round outward, so that they never meet.
func roundElo(mean, lo, hi float64) results.Estimate {
	const steps = 100
	return results.NewEstimate(math.Round(mean*steps)/steps, math.Floor(lo*steps)/steps, math.Ceil(hi*steps)/steps)
}
