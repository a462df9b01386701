package results

// A perGame has a T for each statistic that is a mean per game.
type perGame[T any] struct {
	all []T // the rest, end to end

	seats, endings, metrics, wins []T
	agentLead, seatLead           []T // for each pair i > j, in the order of pair
}

// pair numbers the pairs i > j from 0, so that pair(n, 0) counts those of n.
func pair(i, j int) int { return i*(i-1)/2 + j }

func newPerGame[T any](l *Layout) perGame[T] {
	agents, seats := len(l.Agents), l.Players
	all := make([]T, seats+len(l.Endings)+len(l.Metrics)+agents+pair(agents, 0)+pair(seats, 0))
	rest := all
	cut := func(n int) (part []T) {
		part, rest = rest[:n:n], rest[n:]
		return part
	}
	return perGame[T]{
		all: all, seats: cut(seats), endings: cut(len(l.Endings)), metrics: cut(len(l.Metrics)),
		wins: cut(agents), agentLead: cut(pair(agents, 0)), seatLead: cut(pair(seats, 0)),
	}
}

// fillLeads works out the counts that a block does not hold itself.
func fillLeads(counts *perGame[int64], b *Block) {
	for i := range b.Agents {
		counts.wins[i] = b.Agents[i].Wins
	}
	differences(counts.agentLead, counts.wins)
	differences(counts.seatLead, counts.seats)
}

func differences(leads, wins []int64) {
	at := 0
	for i, own := range wins {
		for _, other := range wins[:i] {
			leads[at] = own - other
			at++
		}
	}
}

// ratios holds every statistic that gets an interval.
type ratios struct {
	perGame[Ratio]
	agents    []agentRatios
	quotients []Ratio // by metric, for those that are divided by another
	bluffs    bluffRatios
}

type agentRatios struct {
	score  Ratio
	bluffs bluffRatios
}

func newRatios(l *Layout) ratios {
	return ratios{
		perGame:   newPerGame[Ratio](l),
		agents:    make([]agentRatios, len(l.Agents)),
		quotients: make([]Ratio, len(l.Metrics)),
	}
}

func (r *ratios) clone(l *Layout) ratios {
	c := newRatios(l)
	copy(c.all, r.all)
	copy(c.agents, r.agents)
	copy(c.quotients, r.quotients)
	c.bluffs = r.bluffs
	return c
}

func (r *ratios) addPerGame(counts []int64, games int64) {
	for i, count := range counts {
		r.all[i].Add(count, games)
	}
}

// addOthers adds a block to the statistics that are no means per game.
func (r *ratios) addOthers(l *Layout, b *Block, per []int) {
	var all AgentSums
	for i := range b.Agents {
		a, to := &b.Agents[i], &r.agents[i]
		to.score.Add(a.Score, a.Seats)
		to.bluffs.add(a, l.Outcomes)
		all.Chances, all.Bluffs, all.Paid = all.Chances+a.Chances, all.Bluffs+a.Bluffs, all.Paid+a.Paid
		all.Cost, all.HonestPaid = all.Cost+a.Cost, all.HonestPaid+a.HonestPaid
	}
	r.bluffs.add(&all, l.Outcomes)
	for i, per := range per {
		if per >= 0 {
			r.quotients[i].Add(b.Metrics[i], b.Metrics[per])
		}
	}
}
