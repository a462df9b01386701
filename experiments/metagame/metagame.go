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
	mixed     int      // how many of them, the first, hold two agents
	selection selection

	byScore   bool
	tallies   []*results.Tally
	deviation float64 // of the scores so far

	first, left int64   // blocks: for each line-up in the first round, and not yet asked for
	alpha       float64 // the error rate of one interval
	round       int
}

func start(p *runner.Plan) (runner.Experiment, error) { return newMetagame(p) }

func newMetagame(p *runner.Plan) (*metagame, error) {
	m := &metagame{plan: p, players: p.Cells[0].Players}
	m.byScore = p.Cells[0].ScoreIsPayoff && p.Cells[0].Role == payoffRole
	if !m.findPool() {
		return nil, usage.Errorf("a plan for a metagame must have every line-up of two of its agents")
	}
	config, err := runner.ConfigOf[Config](p)
	if err != nil {
		return nil, err
	}
	games, err := config.budget(p.Cells)
	if err != nil {
		return nil, err
	}
	if m.selection, err = config.selection(m.players); err != nil {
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
	intervals := len(m.pool) * (len(m.pool) - 1)
	if m.byScore {
		intervals += len(m.pool)
	} else if m.players == 2 {
		intervals /= 2 // the one invasion is the other's mirror image
	}
	m.alpha = results.Alpha / float64(intervals*sizes)
	return m, nil
}

// findPool reads the agents from the cells, and reports whether those are as
// plan makes them.
func (m *metagame) findPool() bool {
	cells := m.plan.Cells
	if m.players < 2 || slices.ContainsFunc(cells, func(c sim.Cell) bool { return c.Players != m.players }) {
		return false
	}
	m.pool = []agents.Entry{cells[0].Entries[0]}
	for i := 0; i < len(cells) && len(cells[i].Entries) == m.players && cells[i].Agents[0] == m.pool[0].Label && len(m.pool) < maxAgents; i += m.players - 1 {
		m.pool = append(m.pool, cells[i].Entries[1])
	}
	m.lineups, m.mixed = lineups(len(m.pool), m.players, m.byScore), len(m.pool)*(len(m.pool)-1)/2*(m.players-1)
	return m.mixed > 0 && slices.EqualFunc(m.lineups, cells, func(l lineup, c sim.Cell) bool {
		if c.Agents[0] != m.pool[l.agents[0]].Label {
			return false
		}
		return l.rest == 0 && len(c.Agents) == 1 || l.rest > 0 && len(c.Agents) == m.players && c.Agents[l.seats] == m.pool[l.agents[1]].Label
	})
}

// Block implements runner.BlockWatcher.
func (m *metagame) Block(cell int, b *results.Block) { m.lineups[cell].add(b) }

// see takes in the tallies so far.
func (m *metagame) see(tallies []*results.Tally) {
	if m.tallies = tallies; m.byScore {
		m.deviation = results.ScoreDeviation(tallies)
	}
}

func (m *metagame) Next(tallies []*results.Tally) (ranges []runner.Range) {
	m.see(tallies)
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
	payoffs, invasions := m.payoffs(), m.invasions()
	steps, doubts := m.logSteps(payoffs), make([]float64, len(payoffs))
	for i, mean := range payoffs {
		ends, width := m.bounds(i)
		var masses [2][]float64
		for end := range ends {
			payoffs[i] = ends[end]
			m.setSteps(steps, payoffs, i)
			masses[end] = stationary(steps)
		}
		payoffs[i] = mean
		m.setSteps(steps, payoffs, i)
		for agent := range m.pool {
			doubts[i] += float64(math.Abs(masses[0][agent]-masses[1][agent]) / 2)
		}
		weight := widthAlone
		if m.leavesOpen(&m.lineups[i], invasions) {
			weight = openInvasion
		}
		doubts[i] += float64(weight * width)
	}
	return doubts
}

// leavesOpen reports whether an invasion that hangs on a line-up is open.
func (m *metagame) leavesOpen(l *lineup, t table) bool {
	a, b := l.agents[0], l.agents[1]
	switch {
	case l.rest == 0:
		return len(t.against(a, Open)) > 0
	case !m.byScore:
		return (l.seats == 1 || l.rest == 1) && m.verdictOn(l.winRate(0, m.alpha), l.seats) == Open
	}
	return l.seats == 1 && t[a][b].Verdict == Open || l.rest == 1 && t[b][a].Verdict == Open
}

// verdictOn compares the win rate of so many seats with their fair share.
func (m *metagame) verdictOn(e results.Estimate, seats int) Verdict {
	return verdictOver(e, results.Round(float64(seats)/float64(m.players)))
}

func verdictOver(e results.Estimate, fair float64) Verdict {
	switch {
	case e.CI[0] > fair:
		return Invades
	case e.CI[1] < fair:
		return Repelled
	}
	return Open
}
