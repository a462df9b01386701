package balance

import (
	"cmp"
	"fmt"
	"slices"
)

// planSkill fills a round of the test of skill, which ends at a setting as soon
// as one style is not level with the skilled agent. So only the match that looks
// least level plays on, unless all of them look level.
func (c *seatCount) planSkill(r *round) {
	for _, s := range c.focus() {
		if len(s.skill) == 0 || slices.ContainsFunc(s.skill, func(t *trial) bool { return t.verdict() == Fail }) {
			continue
		}
		widest := slices.MaxFunc(s.skill, func(x, y *trial) int { return cmp.Compare(uneven(x), uneven(y)) })
		for _, t := range s.skill {
			if t.games == 0 {
				r.climb(t, t.rungFor(firmGames/32), nil)
			} else if t.verdict() == Undecided && (t == widest || uneven(widest) == 0) {
				r.climb(t, t.nextRung(), nil)
			}
		}
	}
}

// uneven says how far from level a match looks.
func uneven(match *trial) float64 {
	_, likely := match.miss()
	return likely
}

// skillPays returns a note of the first match that the skilled agent clearly won.
func (b *search) skillPays() []string {
	for _, c := range b.seats {
		if answer := c.answer(); answer != nil {
			for _, t := range answer.skill {
				if agents := t.tally.Layout.Agents; t.verdict() == Fail && t.seen[0].Mean > 0.5 {
					return []string{fmt.Sprintf("Skill pays: for %s, %s wins %s against %s with half the seats.",
						b.where(answer), agents[0], percent(*t.seen[0]), agents[1])}
				}
			}
		}
	}
	return nil
}

// planStyles has the styles meet in pairs, where the table cannot hold them all.
func (c *seatCount) planStyles(r *round) {
	for _, s := range c.focus() {
		for _, t := range s.styles {
			r.climb(t, t.rungFor(firmGames), nil)
		}
	}
}
