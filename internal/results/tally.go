package results

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// WinUnit is one whole win. Any tie of up to eight seats splits it evenly.
const WinUnit = 840

// A Block holds the sums over one block's games.
type Block struct {
	Index    int64
	Games    int64
	Agents   []AgentSums // follow Layout.Agents
	SeatWins []int64     // in WinUnits
	Endings  []int64
	Metrics  []int64
}

// AgentSums are one agent's sums over all the seats that it held.
type AgentSums struct {
	Wins                  int64 // in WinUnits
	Seats, Score          int64
	Chances, Bluffs, Paid int64
}

// A Tally adds up the games of one cell, in constant memory.
type Tally struct {
	Layout *Layout
	// OnBlock, if set, gets each whole block, which is valid during the call.
	OnBlock func(*Block)

	size     int64
	per      []int // for each metric the one it is divided by, or -1
	games    int64
	digest   uint64
	forfeits []int64
	spreads  []histogram // by metric
	open     Block
	closed   ratios
}

// ratios holds every statistic that gets an interval.
type ratios struct {
	agents               []agentRatios
	seats                []Ratio
	agentLead, seatLead  []Ratio // for each pair i > j, in the order of pair
	endings, metrics     []Ratio
	bluffRate, bluffPaid Ratio
}

type agentRatios struct{ wins, score, bluffRate, bluffPaid Ratio }

// pair numbers the pairs i > j from 0, so that pair(n, 0) counts those of n.
func pair(i, j int) int { return i*(i-1)/2 + j }

// NewTally returns an empty tally.
func NewTally(l *Layout) *Tally {
	agents, seats, endings, metrics := len(l.Agents), l.Players, len(l.Endings), len(l.Metrics)
	t := &Tally{
		Layout:   l,
		size:     l.BlockSize(),
		forfeits: make([]int64, agents),
		spreads:  make([]histogram, metrics),
		open: Block{
			Agents:   make([]AgentSums, agents),
			SeatWins: make([]int64, seats),
			Endings:  make([]int64, endings),
			Metrics:  make([]int64, metrics),
		},
		closed: ratios{
			agents:    make([]agentRatios, agents),
			seats:     make([]Ratio, seats),
			agentLead: make([]Ratio, pair(agents, 0)),
			seatLead:  make([]Ratio, pair(seats, 0)),
			endings:   make([]Ratio, endings),
			metrics:   make([]Ratio, metrics),
		},
	}
	for _, m := range l.Metrics {
		t.per = append(t.per, l.Metric(m.Per))
	}
	return t
}

// Games returns how many games were added.
func (t *Tally) Games() int64 { return t.games }

// Digest returns the sum of the games' hashes, which identifies every move.
func (t *Tally) Digest() uint64 { return t.digest }

// Forfeits counts the games that an agent forfeited.
func (t *Tally) Forfeits(agent int) int64 { return t.forfeits[agent] }

// Unfinished returns the last block, which OnBlock has not had because it
// lacks games, or nil if there is none.
func (t *Tally) Unfinished() *Block {
	if t.open.Games == 0 {
		return nil
	}
	return &t.open
}

// Add counts games. They must come in the order of their indices, but some may
// be missing.
func (t *Tally) Add(rows []Row) {
	b := &t.open
	for i := range rows {
		row := &rows[i]
		if row.Index >= (b.Index+1)*t.size {
			if b.Games > 0 {
				t.closeBlock()
			}
			b.Index = row.Index / t.size
		}
		t.addGame(row)
		if b.Games == t.size {
			if t.OnBlock != nil {
				t.OnBlock(b)
			}
			t.closeBlock()
		}
	}
}

// winShares is WinUnit divided by the number of winners.
var winShares = [engine.MaxSeats + 1]int64{0, 840, 420, 280, 210, 168, 140, 120, 105}

func (t *Tally) addGame(row *Row) {
	b := &t.open
	t.games++
	t.digest += row.Hash
	b.Games++
	b.Endings[row.Ending]++
	share := winShares[row.Winners.Len()]
	for seat := range b.SeatWins {
		won := share * int64(row.Winners>>seat&1)
		b.SeatWins[seat] += won
		a, bluffs := &b.Agents[row.Lineup[seat]], &row.Bluffs[seat]
		a.Wins += won
		a.Seats++
		a.Score += int64(row.Scores[seat])
		a.Chances += int64(bluffs.Chances)
		a.Bluffs += int64(bluffs.Made)
		a.Paid += int64(bluffs.Paid)
	}
	if row.Forfeits != 0 {
		t.forfeits[row.Lineup[row.Forfeits.At(0)]]++
	}
	for i, count := range row.Metrics {
		b.Metrics[i] += int64(count)
		if t.per[i] < 0 {
			t.spreads[i].add(count)
		}
	}
}

func (t *Tally) closeBlock() {
	b := &t.open
	t.closed.add(b, t.per)
	b.Index++
	b.Games = 0
	clear(b.Agents)
	clear(b.SeatWins)
	clear(b.Endings)
	clear(b.Metrics)
}

func (r *ratios) add(b *Block, per []int) {
	var all AgentSums
	for i := range b.Agents {
		a, to := &b.Agents[i], &r.agents[i]
		to.wins.Add(a.Wins, b.Games)
		to.score.Add(a.Score, a.Seats)
		to.bluffRate.Add(a.Bluffs, a.Chances)
		to.bluffPaid.Add(a.Paid, a.Bluffs)
		all.Chances += a.Chances
		all.Bluffs += a.Bluffs
		all.Paid += a.Paid
		for j := range i {
			r.agentLead[pair(i, j)].Add(a.Wins-b.Agents[j].Wins, b.Games)
		}
	}
	r.bluffRate.Add(all.Bluffs, all.Chances)
	r.bluffPaid.Add(all.Paid, all.Bluffs)
	for i, wins := range b.SeatWins {
		r.seats[i].Add(wins, b.Games)
		for j := range i {
			r.seatLead[pair(i, j)].Add(wins-b.SeatWins[j], b.Games)
		}
	}
	for i, count := range b.Endings {
		r.endings[i].Add(count, b.Games)
	}
	for i, sum := range b.Metrics {
		if per[i] < 0 {
			r.metrics[i].Add(sum, b.Games)
		} else {
			r.metrics[i].Add(sum, b.Metrics[per[i]])
		}
	}
}

// ratios returns the statistics so far, an unfinished block included.
func (t *Tally) ratios() *ratios {
	if t.open.Games == 0 {
		return &t.closed
	}
	r := t.closed
	r.agents, r.seats = slices.Clone(r.agents), slices.Clone(r.seats)
	r.agentLead, r.seatLead = slices.Clone(r.agentLead), slices.Clone(r.seatLead)
	r.endings, r.metrics = slices.Clone(r.endings), slices.Clone(r.metrics)
	r.add(&t.open, t.per)
	return &r
}
