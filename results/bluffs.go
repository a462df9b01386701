package results

// The shares that derive from the bluffs of a row, for all and for each agent.
const (
	BluffRate  = "bluff_rate"
	BluffPaid  = "bluff_paid"
	BluffCost  = "bluff_cost"
	HonestPaid = "honest_paid"
)

var bluffShares = [...]string{BluffRate, BluffPaid, BluffCost, HonestPaid}

// bluffMetrics describes those of bluffShares that the rows count.
func (l *Layout) bluffMetrics() (all []Metric) {
	share := func(name, help string) {
		all = append(all, Metric{Name: name, Help: help, Scale: 1, Share: true})
	}
	if l.Bluff == "" {
		return nil
	}
	share(BluffRate, "how often a chance to bluff is taken, also given per agent: "+l.Bluff)
	share(BluffPaid, "the share of bluffs that pay, also given per agent")
	if l.Outcomes {
		share(BluffCost, "the share of bluffs that cost the bluffer, also given per agent")
		share(HonestPaid, "the share of chances played honestly that pay by the same test as bluffs, also given per agent")
	}
	return all
}

// bluffRatios follow bluffShares.
type bluffRatios [len(bluffShares)]Ratio

func (r *bluffRatios) add(a *AgentSums, outcomes bool) {
	r[0].Add(a.Bluffs, a.Chances)
	r[1].Add(a.Paid, a.Bluffs)
	if outcomes {
		r[2].Add(a.Cost, a.Bluffs)
		r[3].Add(a.HonestPaid, a.Chances-a.Bluffs)
	}
}

// of returns the ratio of one of bluffShares, or nil for another name.
func (r *bluffRatios) of(name string) *Ratio {
	for i, share := range bluffShares {
		if share == name {
			return &r[i]
		}
	}
	return nil
}

// estimate returns nil if nothing was counted for the share.
func (r *bluffRatios) estimate(name string) *Estimate {
	if !r.of(name).defined() {
		return nil
	}
	return new(r.of(name).Share(1, Alpha))
}
