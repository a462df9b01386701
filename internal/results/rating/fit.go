package rating

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A sample is all that the model needs to know of some games. In the model,
// each agent of a line-up wins in proportion to its strength exp(θ). That is
// Bradley-Terry for two agents, and the first place of Plackett-Luce for more.
// The log-likelihood is
//
//	Σ wins[i]·θ[i] - Σ games[l]·log Σ exp(θ[j]), for j in line-up l.
type sample struct {
	lineups [][]int
	games   []float64 // by line-up
	wins    []float64 // by agent
	// prior is the weight of a drawn game that each agent is given against an
	// imaginary one at θ = 0. It keeps every rating finite.
	prior float64
}

// fit returns the most likely θ, by Newton's method from a first guess.
func (s *sample) fit(guess []float64) []float64 {
	theta, n := slices.Clone(guess), len(guess)
	slope, step, curve := mat.NewVecDense(n, nil), mat.NewVecDense(n, nil), mat.NewSymDense(n, nil)
	var cholesky mat.Cholesky
	reach, last := 1.0, make([]float64, n)
	for range 200 {
		s.derive(theta, slope.RawVector().Data, curve)
		if !cholesky.Factorize(curve) {
			break // flat to the last digit
		}
		_ = cholesky.SolveVecTo(step, slope) // an ill-conditioned step still leads uphill
		move := step.RawVector().Data
		size := floats.Norm(move, math.Inf(1))
		// Far from the top, a whole step can overshoot.
		if floats.Dot(move, last) < 0 {
			reach /= 2
		}
		floats.AddScaled(theta, min(1, reach/size), move)
		if copy(last, move); size < 1e-7 {
			break
		}
	}
	return theta
}

// derive works out the gradient of the log-likelihood, and minus its Hessian.
func (s *sample) derive(theta, slope []float64, curve *mat.SymDense) {
	curve.Zero()
	strength := make([]float64, len(theta))
	for i := range theta {
		strength[i] = math.Exp(theta[i])
		p := strength[i] / (1 + strength[i])
		slope[i] = s.wins[i] + s.prior*(0.5-p)
		curve.SetSym(i, i, s.prior*p/(1+strength[i]))
	}
	for l, lineup := range s.lineups {
		var total float64
		for _, i := range lineup {
			total += strength[i]
		}
		for place, i := range lineup {
			expected := s.games[l] * strength[i] / total
			slope[i] -= expected
			for _, j := range lineup[:place] {
				bend := expected * strength[j] / total
				curve.SetSym(i, j, curve.At(i, j)-bend)
				curve.SetSym(i, i, curve.At(i, i)+bend)
				curve.SetSym(j, j, curve.At(j, j)+bend)
			}
		}
	}
}

// elo puts θ on the scale where 400 points are odds of ten to one, with a mean of 0.
func elo(theta []float64) []float64 {
	ratings, mean := make([]float64, len(theta)), sum(theta)/float64(len(theta))
	for i := range theta {
		ratings[i] = (theta[i] - mean) * 400 / math.Ln10
	}
	return ratings
}
