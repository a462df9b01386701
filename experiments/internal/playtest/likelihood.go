package playtest

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
)

// Once in so many moves a person is taken to slip and play any move, lest one
// that the model rules out make all traits impossible.
const slip = 0.005

// A decision is a move that a person chose among several.
type decision struct {
	neural.Choice
	anyMove float64 // its chance under an even guess
}

// A traitModel gives the likelihood of decisions under a vector of traits.
type traitModel struct {
	params []engine.Param // the traits; their defaults are the centre of the prior
}

func (m *traitModel) values(x []float64) engine.Values {
	values := engine.Values{}
	for i, p := range m.params {
		values[p.Name] = x[i]
	}
	return values
}

// defaults returns the traits that an agent's parameters have unless told.
func (m *traitModel) defaults(params []engine.Param) (x []float64) {
	for _, p := range m.params {
		x = append(x, params[slices.IndexFunc(params, func(own engine.Param) bool { return own.Name == p.Name })].Default.(float64))
	}
	return x
}

func (d *decision) logChance(t neural.Traits) float64 {
	return math.Log((1-slip)*d.Chance(t) + slip*d.anyMove)
}

func (m *traitModel) logLikelihood(x []float64, games [][]decision) (sum float64) {
	t := neural.TraitsOf(m.values(x))
	for _, game := range games {
		for i := range game {
			sum += game[i].logChance(t)
		}
	}
	return sum
}

// precision is that of a trait's normal prior, whose standard deviation is a
// quarter of its range. The prior keeps a fit to few games sane.
func precision(p engine.Param) float64 { return 16 / ((p.Max - p.Min) * (p.Max - p.Min)) }

func (m *traitModel) logPosterior(x []float64, games [][]decision) float64 {
	sum := m.logLikelihood(x, games)
	for i, p := range m.params {
		off := x[i] - p.Default.(float64)
		sum -= precision(p) * off * off / 2
	}
	return sum
}

// scores returns the gradient of each game's log-likelihood, and the information:
// the prior's, plus the sum of the decisions' outer products of gradients.
func (m *traitModel) scores(x []float64, games [][]decision) (byGame [][]float64, information *mat.SymDense) {
	const h = 1e-3 // the model has the precision of float32
	n := len(x)
	information = mat.NewSymDense(n, nil)
	at, moved, steps := neural.TraitsOf(m.values(x)), make([]neural.Traits, n), make([]float64, n)
	for i, p := range m.params {
		y := slices.Clone(x)
		steps[i] = math.Copysign(h, p.Max-h-x[i])
		y[i] += steps[i]
		moved[i] = neural.TraitsOf(m.values(y))
		information.SetSym(i, i, precision(p))
	}
	gradient := make([]float64, n)
	vector := mat.NewVecDense(n, gradient)
	for _, game := range games {
		sum := make([]float64, n)
		for j := range game {
			here := game[j].logChance(at)
			for i := range gradient {
				gradient[i] = (game[j].logChance(moved[i]) - here) / steps[i]
			}
			floats.Add(sum, gradient)
			information.SymRankOne(information, 1, vector)
		}
		byGame = append(byGame, sum)
	}
	return byGame, information
}

// fit returns the most probable traits, by the method of Berndt, Hall, Hall and
// Hausman (1974): Newton's, with the information in place of the Hessian.
func (m *traitModel) fit(ctx context.Context, start []float64, games [][]decision) []float64 {
	const mostSteps, leastGain = 40, 0.01
	x, best := start, m.logPosterior(start, games)
	for range mostSteps {
		direction, gain := m.direction(x, games), 0.0
		for size := 1.0; size > 0.01 && gain <= 0; size /= 2 {
			y := slices.Clone(x)
			for i, p := range m.params {
				y[i] = min(max(x[i]+size*direction[i], p.Min), p.Max)
			}
			if gain = m.logPosterior(y, games) - best; gain > 0 {
				x, best = y, best+gain
			}
		}
		if gain < leastGain || ctx.Err() != nil {
			break
		}
	}
	return x
}

// direction is Newton's step, with a trait that presses on its limit held there.
func (m *traitModel) direction(x []float64, games [][]decision) []float64 {
	byGame, information := m.scores(x, games)
	gradient := make([]float64, len(x))
	for _, own := range byGame {
		floats.Add(gradient, own)
	}
	for i, p := range m.params {
		gradient[i] -= precision(p) * (x[i] - p.Default.(float64))
		if x[i] == p.Min && gradient[i] < 0 || x[i] == p.Max && gradient[i] > 0 {
			gradient[i] = 0
			for j := range x {
				information.SetSym(i, j, 0)
			}
			information.SetSym(i, i, 1)
		}
	}
	step := make([]float64, len(x))
	_ = mat.NewVecDense(len(x), step).SolveVec(information, mat.NewVecDense(len(x), gradient)) // the prior makes it invertible
	return step
}

// standardErrors are the larger of the model's own and the sandwich estimate
// over games, which allows for one person making many of the moves.
func (m *traitModel) standardErrors(x []float64, games [][]decision) []float64 {
	byGame, information := m.scores(x, games)
	var inverse mat.Dense
	_ = inverse.Inverse(information) // the prior makes it invertible
	errs := make([]float64, len(x))
	for i := range errs {
		var sandwich float64
		for _, gradient := range byGame {
			influence := floats.Dot(inverse.RawRowView(i), gradient)
			sandwich += influence * influence
		}
		errs[i] = math.Sqrt(max(inverse.At(i, i), sandwich))
	}
	return errs
}
