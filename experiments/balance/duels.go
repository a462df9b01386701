package balance

import (
	"cmp"
	"fmt"
	"slices"
)

// planDuels fills a round of the test of skill, which ends at a setting as soon
// as one style is not level with the skilled agent. So only the duel that looks
// least level plays on, unless all of them look level.
func (b *balance) planDuels(t *table, r *round) {
	for _, c := range t.focus() {
		duels := b.duels[c.setting]
		if len(duels) == 0 || slices.ContainsFunc(duels, func(d *trial) bool { return d.verdict() == fail }) {
			continue
		}
		widest := slices.MaxFunc(duels, func(x, y *trial) int { return cmp.Compare(uneven(x), uneven(y)) })
		for _, d := range duels {
			if d.games == 0 {
				r.climb(d, d.rungFor(firmGames/32), nil)
			} else if d.verdict() == undecided && (d == widest || uneven(widest) == 0) {
				r.climb(d, d.nextRung(), nil)
			}
		}
	}
}

// uneven says how far from level a duel looks.
func uneven(duel *trial) float64 {
	_, likely := duel.miss()
	return likely
}

// skillPays returns a note of the first duel that the skilled agent clearly won.
func (b *balance) skillPays() []string {
	for _, t := range b.tables {
		if answer := t.answer(); answer != nil {
			for _, d := range b.duels[answer.setting] {
				if agents := d.tally.Layout.Agents; d.verdict() == fail && d.seen[0].Mean > 0.5 {
					return []string{fmt.Sprintf("Skill pays: for %s, %s wins %s against %s with half the seats.",
						b.where(d.setting, t.players), agents[0], percent(*d.seen[0]), agents[1])}
				}
			}
		}
	}
	return nil
}

// planBouts has the styles meet in pairs, where the table cannot hold them all.
func (b *balance) planBouts(t *table, r *round) {
	for _, c := range t.focus() {
		for _, bout := range b.bouts[c.setting] {
			r.climb(bout, bout.rungFor(firmGames), nil)
		}
	}
}
