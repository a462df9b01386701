package metagame

import (
	"slices"

	"github.com/bluffsim/bluffsim/results"
)

// payoffs returns that of each line-up.
func (m *metagame) payoffs() (all []payoff) {
	for i := range m.lineups {
		if l := &m.lineups[i]; m.byScore {
			all = append(all, l.meanScores(l.total))
		} else {
			all = append(all, l.winShares(l.winRate(0, m.alpha).Mean))
		}
	}
	return all
}

// unit returns the payoff that is worth a whole win: for scores, twice their
// standard deviation, as it is for the wins of two even players.
func (m *metagame) unit() float64 {
	if m.byScore {
		return 2 * m.deviation
	}
	return 1
}

// meanScore returns that of one seat of one of a line-up's agents.
func (m *metagame) meanScore(cell, side int) results.Estimate {
	l, t := &m.lineups[cell], m.tallies[cell]
	if l.rest == 0 {
		return t.Payoff(0, m.alpha)
	}
	return l.scores[side].Estimate(l.meanScores(l.total)[side], l.total.games, t.ScoreSpan(), m.alpha)
}

// bounds returns the worst and the best that a line-up's payoff could be for its
// first agent, and how far apart they are, in wins.
func (m *metagame) bounds(cell int) (ends [2]payoff, width float64) {
	l := &m.lineups[cell]
	if !m.byScore {
		ci := l.winRate(0, m.alpha).CI
		return [2]payoff{l.winShares(ci[0]), l.winShares(ci[1])}, ci[1] - ci[0]
	}
	own, other := m.meanScore(cell, 0).CI, m.meanScore(cell, 1).CI
	return [2]payoff{{own[0], other[1]}, {own[1], other[0]}}, (own[1] - own[0]) / m.unit()
}

// aloneCell returns the cell in which an agent has the table to itself, or -1.
func (m *metagame) aloneCell(agent int) int {
	if len(m.lineups) == m.mixed {
		return -1
	}
	return m.mixed + agent
}

// alone returns what a seat gets at a table of one agent. A stored run that played
// no such table takes the mean of a mixed one, which is right if the sum is constant.
func (m *metagame) alone(payoffs []payoff, agent int) float64 {
	switch cell := m.aloneCell(agent); {
	case !m.byScore:
		return 1 / float64(m.players)
	case cell >= 0:
		return payoffs[cell][0]
	}
	return (payoffs[0][0] + float64(float64(m.players-1)*payoffs[0][1])) / float64(m.players)
}

// scoreLead returns how much more the lone seat of a line-up scores than a seat
// of the other agent would in its place.
func (m *metagame) scoreLead(cell, side int) results.Estimate {
	l := &m.lineups[cell]
	alone := m.aloneCell(l.agents[1-side])
	if alone < 0 {
		e, share := m.tallies[cell].Edge(side*(m.players-1), m.alpha), float64(m.players-1)/float64(m.players)
		return results.NewEstimate(e.Mean*share, e.CI[0]*share, e.CI[1]*share)
	}
	own, usual := m.meanScore(cell, side), m.meanScore(alone, 0)
	return results.NewEstimate(own.Mean-usual.Mean, own.CI[0]-usual.CI[1], own.CI[1]-usual.CI[0])
}

// logSteps returns, by resident and mutant, the logarithm of the chance that
// the mutant takes over.
func (m *metagame) logSteps(payoffs []payoff) [][]float64 {
	steps := make([][]float64, len(m.pool))
	for i := range steps {
		steps[i] = make([]float64, len(m.pool))
	}
	for cell := 0; cell < m.mixed; cell += m.players - 1 {
		m.setPair(steps, payoffs, cell)
	}
	return steps
}

// setSteps works out again the steps that depend on a cell.
func (m *metagame) setSteps(steps [][]float64, payoffs []payoff, cell int) {
	l := &m.lineups[cell]
	if l.rest > 0 {
		m.setPair(steps, payoffs, cell-(l.seats-1))
		return
	}
	for first := 0; first < m.mixed; first += m.players - 1 {
		if slices.Contains(m.lineups[first].agents[:], l.agents[0]) {
			m.setPair(steps, payoffs, first)
		}
	}
}

// setPair works out the two steps between a pair of agents, given its first cell.
func (m *metagame) setPair(steps [][]float64, payoffs []payoff, cell int) {
	a, b, unit := m.lineups[cell].agents[0], m.lineups[cell].agents[1], m.unit()
	// By the number of the first agent among a seat's rivals.
	first, second := make([]float64, m.players), make([]float64, m.players)
	first[m.players-1], second[0] = m.alone(payoffs, a)/unit, m.alone(payoffs, b)/unit
	for i, p := range payoffs[cell:][:m.players-1] {
		first[i], second[i+1] = p[0]/unit, p[1]/unit
	}
	steps[b][a] = m.selection.logFixation(first, second)
	slices.Reverse(first)
	slices.Reverse(second)
	steps[a][b] = m.selection.logFixation(second, first)
}

// matrix returns what each agent gets against each other at a table of two.
func (m *metagame) matrix(payoffs []payoff) [][]float64 {
	matrix := make([][]float64, len(m.pool))
	for a := range matrix {
		matrix[a] = make([]float64, len(m.pool))
		matrix[a][a] = m.alone(payoffs, a)
	}
	for cell, p := range payoffs[:m.mixed] {
		a, b := m.lineups[cell].agents[0], m.lineups[cell].agents[1]
		matrix[a][b], matrix[b][a] = p[0], p[1]
	}
	return matrix
}
