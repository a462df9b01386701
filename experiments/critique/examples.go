package critique

import (
	"slices"

	"github.com/bluffsim/bluffsim/agents/guide"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
)

// examples returns about so many of one player's choices among experts, each with what
// the teacher would do there.
func (e *exam) examples(step string, teacher *neural.Network, one maker, want float64) ([]guide.Example, error) {
	const mostInAGame = 300 // which might be all but endless
	s, err := e.survey()
	if err != nil {
		return nil, err
	}
	if e.small {
		want = 2000
	}
	want *= min(max(e.Effort, 0.1), 1)
	games := (int(want/max(s.Choices, 1)) + 1) * e.game.Players
	all, err := each(e, step, games, oneAmong(one, playing(e.network, e.game)), func(t *table, i int, seed uint64) (found []guide.Example, err error) {
		if t.reader == nil {
			if t.reader, err = guide.NewReader(e.game); err != nil {
				return nil, err
			}
			if t.teacher, err = teacher.NewPlayer(e.game); err != nil {
				return nil, err
			}
		}
		seat := engine.Seat(i % e.game.Players)
		err = t.run(seed, seat, func(v engine.View) {
			if v.Seat() == seat && len(found) < mostInAGame {
				found = append(found, t.reader.Example(v, t.teacher.Evaluate(t.reader.Read(v)).Odds))
			}
		})
		return found, err
	})
	return slices.Concat(all...), err
}
