package results

import "github.com/bluffsim/bluffsim/engine"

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
	Cost, HonestPaid      int64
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
	reasons  []Reasons
	spreads  []histogram // by metric
	tracked  []distribution
	open     Block
	counts   perGame[int64] // of the open block, which shares their memory

	// Whole blocks all have the same number of games, so for a mean per game
	// their moments are enough, and far cheaper to keep than a Ratio.
	wholeBlocks int64
	whole       []moments // follow counts.all
	closed      ratios    // all else of the blocks before the open one

	scores *scoreSums // nil unless the score is the payoff
}

// NewTally returns an empty tally.
func NewTally(l *Layout) *Tally {
	counts := newPerGame[int64](l)
	t := &Tally{
		Layout:   l,
		size:     l.BlockSize(),
		reasons:  make([]Reasons, len(l.Agents)),
		forfeits: make([]int64, len(l.Agents)),
		spreads:  make([]histogram, len(l.Metrics)),
		open: Block{
			Agents:   make([]AgentSums, len(l.Agents)),
			SeatWins: counts.seats, Endings: counts.endings, Metrics: counts.metrics,
		},
		counts: counts,
		whole:  make([]moments, len(counts.all)),
		closed: newRatios(l),
	}
	if l.ScoreIsPayoff {
		t.scores = newScoreSums(l)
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
	share, winners := winShares[row.Winners.Len()], int64(row.Winners)
	agents, seatWins := b.Agents, b.SeatWins
	for seat, agent := range row.Lineup[:len(seatWins)] {
		won := share * (winners & 1)
		winners >>= 1
		seatWins[seat] += won
		a, bluffs := &agents[agent], &row.Bluffs[seat]
		a.Wins += won
		a.Seats++
		a.Score += int64(row.Scores[seat])
		a.Chances += int64(bluffs.Chances)
		a.Bluffs += int64(bluffs.Made)
		a.Paid += int64(bluffs.Paid)
		a.Cost += int64(row.Outcomes[seat].BluffsCost)
		a.HonestPaid += int64(row.Outcomes[seat].HonestPaid)
	}
	if t.scores != nil {
		t.scores.addGame(row)
	}
	if row.Forfeits != 0 {
		t.addForfeits(row)
	}
	t.addMetrics(row.Metrics)
}

func (t *Tally) addMetrics(counts []int32) {
	sums, per, spreads := t.open.Metrics[:len(counts)], t.per[:len(counts)], t.spreads[:len(counts)]
	for i, count := range counts {
		sums[i] += int64(count)
		if per[i] < 0 {
			spreads[i].add(count)
		}
	}
	for i := range t.tracked {
		d := &t.tracked[i]
		d.open = append(d.open, counts[d.metric])
	}
}

func (t *Tally) closeBlock() {
	b := &t.open
	fillLeads(&t.counts, b)
	if b.Games == t.size {
		t.wholeBlocks++
		addEach(t.whole, t.counts.all)
	} else {
		t.closed.addPerGame(t.counts.all, b.Games)
	}
	t.closed.addOthers(t.Layout, b, t.per)
	if t.scores != nil {
		t.scores.closeBlock(b, b.Games == t.size)
	}
	for i := range t.tracked {
		t.tracked[i].closeBlock(b.Games == t.size)
	}
	b.Index++
	b.Games = 0
	clear(b.Agents)
	clear(t.counts.all)
}

// ratios returns the statistics so far, an unfinished block included.
func (t *Tally) ratios() *ratios {
	r := t.closed.clone(t.Layout)
	for i, m := range t.whole {
		r.all[i].addAlike(t.wholeBlocks, m, t.size)
	}
	if b := t.Unfinished(); b != nil {
		counts := newPerGame[int64](t.Layout)
		copy(counts.all, t.counts.all)
		fillLeads(&counts, b)
		r.addPerGame(counts.all, b.Games)
		r.addOthers(t.Layout, b, t.per)
	}
	for i, per := range t.per {
		if per >= 0 {
			r.metrics[i] = r.quotients[i]
		}
	}
	return &r
}
