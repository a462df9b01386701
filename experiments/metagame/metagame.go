package metagame

import (
	"math"
	"math/bits"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// After the first round, the budget is spread over this many. Each is a wait in
// a cluster's queue, so they are few.
const laterRounds = 6

// A metagame plays every line-up a little, and then doubles the games of those
// that leave most in doubt.
//
// A line-up thus stops at one of a few sizes, all known beforehand. The error
// rate is shared out over every invasion at every such size, so the intervals
// hold together wherever the line-ups stop, and whyever.
type metagame struct {
	plan      *runner.Plan
	pool      []agents.Entry
	players   int
	lineups   []lineup // by cell
	selection selection

	first, left int64   // blocks: for each line-up in the first round, and not yet asked for
	alpha       float64 // the error rate of one interval
	round       int
}

func start(p *runner.Plan) (runner.Experiment, error) { return newMetagame(p) }

func newMetagame(p *runner.Plan) (*metagame, error) {
	m := &metagame{plan: p, players: p.Cells[0].Players}
	if !m.findPool() {
		return nil, usage.Errorf("a plan for a metagame must have every line-up of two of its agents")
	}
	games, err := budget(p)
	if err != nil {
		return nil, err
	}
	if m.selection, err = selectionOf(&p.Spec, m.players); err != nil {
		return nil, err
	}
	const enough = 30 // blocks, for a first interval to go by
	cells := int64(len(m.lineups))
	m.left = games / int64(m.players)
	m.first = m.left / cells
	for range 2 {
		if m.first >= 2*enough {
			m.first /= 2
		}
	}
	sizes := bits.Len64(uint64(m.left/m.first - (cells - 1)))
	invasions := len(m.pool) * (len(m.pool) - 1)
	if m.players == 2 {
		invasions /= 2 // the one is the other's mirror image
	}
	m.alpha = results.Alpha / float64(invasions*sizes)
	return m, nil
}

// findPool reads the agents from the cells, and reports whether those are as
// plan makes them.
func (m *metagame) findPool() bool {
	cells := m.plan.Cells
	if m.players < 2 || slices.ContainsFunc(cells, func(c sim.Cell) bool { return c.Players != m.players || len(c.Entries) != m.players }) {
		return false
	}
	m.pool = []agents.Entry{cells[0].Entries[0]}
	for i := 0; i < len(cells) && cells[i].Agents[0] == m.pool[0].Label && len(m.pool) < MaxAgents; i += m.players - 1 {
		m.pool = append(m.pool, cells[i].Entries[1])
	}
	m.lineups = lineups(len(m.pool), m.players)
	return slices.EqualFunc(m.lineups, cells, func(l lineup, c sim.Cell) bool {
		return c.Agents[0] == m.pool[l.agents[0]].Label && c.Agents[l.seats] == m.pool[l.agents[1]].Label
	})
}

// Block implements run.BlockWatcher.
func (m *metagame) Block(cell int, b *results.Block) { m.lineups[cell].add(b) }

func (m *metagame) Next([]*results.Tally) (ranges []runner.Range) {
	sizes := slices.Repeat([]int64{m.first}, len(m.lineups))
	switch m.round++; {
	case m.round == 1:
		m.left -= m.first * int64(len(sizes))
	case m.round <= 1+laterRounds:
		sizes = m.double(m.left / int64(2+laterRounds-m.round))
	default:
		return nil
	}
	for cell, size := range sizes {
		if played := m.lineups[cell].blocks; size > played {
			ranges = append(ranges, runner.Range{Cell: cell, From: played * int64(m.players), To: size * int64(m.players)})
		}
	}
	return ranges
}

// double returns the line-ups' sizes after about so many more blocks, which go
// where they remove the most doubt for their cost.
func (m *metagame) double(blocks int64) (sizes []int64) {
	doubts := m.doubts()
	for i := range m.lineups {
		sizes = append(sizes, m.lineups[i].blocks)
	}
	for stop := m.left - max(blocks, 1); m.left > stop; {
		best, most := -1, -1.0
		for i, size := range sizes {
			if gain := doubts[i] / float64(size); size > 0 && size <= m.left && gain > most {
				best, most = i, gain
			}
		}
		if best < 0 {
			break
		}
		m.left -= sizes[best]
		sizes[best] *= 2
		doubts[best] /= math.Sqrt2
	}
	return sizes
}

// doubts says how much hangs on each line-up: the mass that would move between
// the ends of its interval, and more if it leaves an invasion open. A little
// is added for the width alone, so that spare games even out the intervals.
func (m *metagame) doubts() []float64 {
	const openInvasion, widthAlone = 10, 0.1
	rates := m.rates()
	steps, doubts := m.logSteps(rates), make([]float64, len(rates))
	for i := range m.lineups {
		l, rate := &m.lineups[i], rates[i]
		e := l.winRate(0, m.alpha)
		var masses [2][]float64
		for end, bound := range e.CI {
			rates[i] = bound
			m.setPair(steps, rates, i)
			masses[end] = stationary(steps)
		}
		rates[i] = rate
		m.setPair(steps, rates, i)
		for agent := range m.pool {
			doubts[i] += float64(math.Abs(masses[0][agent]-masses[1][agent]) / 2)
		}
		weight := widthAlone
		if (l.seats == 1 || l.seats == m.players-1) && m.verdictOn(e, l.seats) == Open {
			weight = openInvasion
		}
		doubts[i] += float64(weight * (e.CI[1] - e.CI[0]))
	}
	return doubts
}

// verdictOn compares the win rate of so many seats with their fair share.
func (m *metagame) verdictOn(e results.Estimate, seats int) Verdict {
	switch fair := results.Round(float64(seats) / float64(m.players)); {
	case e.CI[0] > fair:
		return Invades
	case e.CI[1] < fair:
		return Repelled
	}
	return Open
}

// rates returns the win rate of the first agent in each line-up.
func (m *metagame) rates() (rates []float64) {
	for i := range m.lineups {
		rates = append(rates, m.lineups[i].winRate(0, m.alpha).Mean)
	}
	return rates
}

// logSteps returns, by resident and mutant, the logarithm of the chance that
// the mutant takes over.
func (m *metagame) logSteps(rates []float64) [][]float64 {
	steps := make([][]float64, len(m.pool))
	for i := range steps {
		steps[i] = make([]float64, len(m.pool))
	}
	for cell := 0; cell < len(rates); cell += m.players - 1 {
		m.setPair(steps, rates, cell)
	}
	return steps
}

// setPair works out the two steps between the agents of a cell. A seat's payoff
// is its share of the wins, and at a table of one agent that is the fair share.
func (m *metagame) setPair(steps [][]float64, rates []float64, cell int) {
	rates = rates[cell-(m.lineups[cell].seats-1):]
	// By the number of the first agent among a seat's rivals.
	first, second := make([]float64, m.players), make([]float64, m.players)
	first[m.players-1], second[0] = 1/float64(m.players), 1/float64(m.players)
	for seats := 1; seats < m.players; seats++ {
		first[seats-1], second[seats] = rates[seats-1]/float64(seats), (1-rates[seats-1])/float64(m.players-seats)
	}
	a, b := m.lineups[cell].agents[0], m.lineups[cell].agents[1]
	steps[b][a] = m.selection.logFixation(first, second)
	slices.Reverse(first)
	slices.Reverse(second)
	steps[a][b] = m.selection.logFixation(second, first)
}
