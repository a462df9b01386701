package tune

import (
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/internal/portable"
)

// The model is a Gaussian process (Rasmussen and Williams, "Gaussian Processes
// for Machine Learning", algorithm 2.1) with a Matérn 5/2 kernel. It lets the
// games of each setting speak for its neighbours too.
//
// It steers the games, so it must give the same bits on every processor. That
// is why the products are wrapped, and why gonum's Cholesky is not used.

// A point is a setting, as a position on each axis.
type point []float64

// An observation is what the games of a setting came to. More is better.
type observation struct {
	at             point
	mean, variance float64 // the variance is that of the mean
}

// A model says what any setting is likely to come to.
type model struct {
	axes []axis
	// scales holds how far a value can move along each axis before the outcome is
	// another matter, and last how much outcomes differ, in the data's own spread.
	scales []float64

	data           []observation
	centre, spread float64
	factor         [][]float64 // L, where LLᵀ is the covariance of the data
	whitened       []float64   // L⁻¹ times the standardised means
}

const usualLength = 0.6

func newModel(axes []axis) *model {
	return &model{axes: axes, scales: append(slices.Repeat([]float64{usualLength}, len(axes)), 1)}
}

// fit takes in the data, of which there must be some. Each scale takes a step
// from where the last fit left it, if that explains the data better.
func (m *model) fit(data []observation) {
	m.data, m.centre, m.spread = data, 0, 0
	n := float64(len(data))
	for _, o := range data {
		m.centre += o.mean / n
	}
	for _, o := range data {
		m.spread += (float64((o.mean-m.centre)*(o.mean-m.centre)) + o.variance) / n
	}
	m.spread = max(math.Sqrt(m.spread), 1e-9)

	best := m.evidence()
	for i, before := range m.scales {
		kept := before
		for _, step := range [...]float64{1.5, 1 / 1.5} {
			m.scales[i] = before * step
			if evidence := m.evidence(); evidence > best {
				best, kept = evidence, m.scales[i]
				break
			}
		}
		m.scales[i] = kept
	}
	m.evidence()
}

// evidence factors the covariance, and returns the logarithm of the marginal
// likelihood times a wide log-normal prior on the scales, up to a constant.
func (m *model) evidence() (sum float64) {
	const jitter = 1e-6 // keeps the factor real when two settings are nearly one
	m.factor, m.whitened = m.factor[:0], m.whitened[:0]
	for _, o := range m.data {
		row := m.whiten(o.at)
		prior := m.covariance(o.at, o.at)
		own := math.Sqrt(max(prior+o.variance/(m.spread*m.spread)-dot(row, row), 0) + float64(jitter*prior))
		z := ((o.mean-m.centre)/m.spread - dot(row, m.whitened)) / own
		m.factor, m.whitened = append(m.factor, append(row, own)), append(m.whitened, z)
		sum -= float64(z*z/2) + portable.Log(own)
	}
	for i, scale := range m.scales {
		if i < len(m.axes) {
			scale /= usualLength
		}
		off := portable.Log(scale)
		sum -= float64(off * off / 2)
	}
	return sum
}

// covariance adds 1 to the kernel, for not knowing the mean of all settings.
func (m *model) covariance(a, b point) float64 {
	squares := 0.0
	for i := range a {
		apart := math.Abs(a[i] - b[i])
		if m.axes[i].unordered && apart > 0 {
			apart = usualLength
		}
		apart /= m.scales[i]
		squares += float64(apart * apart)
	}
	r, size := math.Sqrt(5*squares), m.scales[len(a)]
	return 1 + float64(size*size*(1+r+r*r/3)*portable.Exp(-min(r, 700)))
}

// whiten returns L⁻¹ times the covariances of a point with the data that L covers.
func (m *model) whiten(at point) []float64 {
	v := make([]float64, len(m.factor), len(m.factor)+1)
	for i, row := range m.factor {
		v[i] = (m.covariance(at, m.data[i].at) - dot(row[:i], v)) / row[i]
	}
	return v
}

func dot(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += float64(x * b[i])
	}
	return sum
}

// A forecast is the model's belief about one point.
type forecast struct {
	at             point
	mean, variance float64
	whitened       []float64
}

func (m *model) forecast(at point) forecast {
	v := m.whiten(at)
	return forecast{at, m.centre + float64(m.spread*dot(v, m.whitened)), float64(m.spread * m.spread * max(m.covariance(at, at)-dot(v, v), 0)), v}
}

// choose picks n of the candidates to play next, by GP-BUCB (Desautels, Krause
// and Burdick, arXiv:1206.6402). Each has the highest upper bound, once the
// doubt that those before it will remove is gone. noise is the variance that
// one trial's mean will have. A point may be picked more than once.
func (m *model) choose(candidates []point, n int, noise float64) (picks []point) {
	const daring = 2.5 // standard deviations
	all := make([]forecast, len(candidates))
	for i, at := range candidates {
		all[i] = m.forecast(at)
	}
	for range n {
		best, highest := all[0], math.Inf(-1)
		for _, f := range all {
			if bound := f.mean + float64(daring*math.Sqrt(f.variance)); bound > highest {
				best, highest = f, bound
			}
		}
		picks = append(picks, best.at)
		own := math.Sqrt((best.variance+noise)/(m.spread*m.spread) + 1e-6)
		for i := range all {
			f := &all[i]
			shared := (m.covariance(f.at, best.at) - dot(best.whitened, f.whitened)) / own
			f.whitened, f.variance = append(f.whitened, shared), max(f.variance-float64(m.spread*m.spread*shared*shared), 0)
		}
	}
	return picks
}

// peak returns the point with the highest forecast that a climb finds, from the
// best of those that were played and along one axis at a time.
func (m *model) peak() point {
	best := m.forecast(m.data[0].at)
	try := func(at point) {
		if f := m.forecast(at); f.mean > best.mean {
			best = f
		}
	}
	for _, o := range m.data {
		try(o.at)
	}
	for _, step := range [...]float64{0.1, 0.05, 0.02, 0.01} {
		for i := range m.axes {
			for _, way := range [...]float64{-2 * step, -step, step, 2 * step} {
				try(best.at.with(i, m.axes[i].snap(best.at[i]+way)))
			}
		}
	}
	return best.at
}

// with returns the point with another position on one axis.
func (p point) with(axis int, position float64) point {
	p = slices.Clone(p)
	p[axis] = position
	return p
}
