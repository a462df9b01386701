package critique

import (
	"slices"

	"github.com/bluffsim/bluffsim/agents/guide"
	"github.com/bluffsim/bluffsim/engine"
)

// examples returns some of one player's choices among experts, each with what the expert
// would do there and, if asked, with where each move leads.
func (e *exam) examples(step string, one maker, foresee bool) ([]guide.Example, error) {
	s, err := e.survey()
	if err != nil {
		return nil, err
	}
	want := 2000.0
	if !e.small {
		want = 5000
	}
	want *= min(max(e.Effort, 0.1), 1)
	if foresee { // each of about five moves takes a replay, and a turn of the table
		work := 5 * e.decisionWork * (float64(e.game.Players)/3 + s.Choices/50)
		want = min(max(e.playing()/3/work, want/10), 20_000)
	}
	lineup := oneAmong(one, playing(e.network, e.game))
	games := (int(want/max(s.Choices, 1)) + 1) * e.game.Players
	all, err := each(e, step, games, lineup, func(t *table, i int, seed uint64) (found []guide.Example, err error) {
		if t.reader == nil {
			if t.reader, err = guide.NewReader(e.game); err != nil {
				return nil, err
			}
			if t.teacher, err = e.network.NewPlayer(e.game); err != nil {
				return nil, err
			}
		}
		var forks []fork
		seat := engine.Seat(i % e.game.Players)
		err = t.run(seed, seat, func(v engine.View) {
			if v.Seat() == seat && len(found) < mostExamples {
				seen := t.reader.Read(v)
				found = append(found, t.reader.Example(v, t.teacher.Evaluate(seen).Odds))
				forks = append(forks, fork{len(t.moves), slices.Clone(seen.Options)})
			}
		})
		if err != nil || !foresee {
			return found, err
		}
		moves := slices.Clone(t.moves)
		for at, f := range forks {
			for j, option := range f.options {
				outlook, err := t.outlook(moves[:f.after], option.Move, seat, engine.Mix(seed, uint64(at)))
				if err != nil {
					return nil, err
				}
				found[at].Foresee(j, outlook/s.Point)
			}
		}
		return found, nil
	})
	return slices.Concat(all...), err
}

// mostExamples are taken from one game, which might be all but endless.
const mostExamples = 300

// A fork is a choice in a game.
type fork struct {
	after   int // so many moves
	options []engine.Option
}

// outlook tries a move, and returns the payoff that the expert expects at the seat's next choice.
func (t *table) outlook(before []engine.Move, move engine.Move, seat engine.Seat, seed uint64) (float64, error) {
	if err := t.start(seed, seat); err != nil {
		return 0, err
	}
	t.play(before...)
	t.play(move)
	if err := t.playUntil(seat, nil); err != nil || t.State().Turn() == engine.Nobody {
		return t.game.Payoff(t.State(), seat), err
	}
	return t.teacher.Evaluate(t.reader.Read(t.View(seat))).Value, nil
}
