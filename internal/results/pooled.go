package results

// What follows serves experiments that add up blocks in their own way.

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

// PooledShare is Share for a ratio that was given sums over groups of blocks,
// of which there were this many in all. It also returns the p-value against a
// share of one half. The ratio must be defined.
func (r *Ratio) PooledShare(blocks int64) (e Estimate, p float64) {
	blocks = max(blocks, r.blocks)
	share, variance := r.mean(), r.variance()
	bounds := func(alpha float64) (lo, hi float64) {
		widen := 1.0
		if blocks > r.blocks && variance > 0 { // Student's t counts the groups
			widen = critical(r.blocks-1, alpha) / critical(blocks-1, alpha)
		}
		return shareBounds(share, variance*widen*widen, blocks, alpha)
	}
	lo, hi := bounds(Alpha)
	return NewEstimate(share, lo, hi), pValue(func(alpha float64) bool {
		lo, hi := bounds(alpha)
		return Round(lo) > 0.5 || Round(hi) < 0.5
	})
}

// Doubt returns what the intervals of a mean over some blocks are built from:
// Student's critical value, which needs two blocks, and the largest share of
// blocks that could be of a kind that has not come up.
func Doubt(blocks int64) (t, unseenShare float64) {
	return critical(max(blocks-1, 1), Alpha), unseen(blocks, Alpha)
}
