package critique

import (
	"slices"

	"github.com/bluffsim/bluffsim/agents/guide"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
)

// A survey is what the exam's player shows at a table of its own kind.
type survey struct {
	Signs []suspicion
	// Point is the payoff that counts as one percentage point of wins.
	Point           float64
	Choices, Rounds float64 // in a game
	Minutes         *results.Estimate
	BluffRate       *results.Estimate
	Race            race
	Uses            []use
	Watched         int           // games that the uses are counted in
	First           []engine.Move // the first of those
}

// A watched game is one of the survey.
type watched struct {
	row       results.Row
	standings []standing
	// The rest is kept only of the first closely watched games.
	moves   []engine.Move
	opening [engine.MaxSeats]string // each seat's first choice
	uses    uses
}

const closelyWatched = 400

// choices returns about how many the player's games have.
func (e *exam) choices() (float64, error) {
	return remember(e, "choices", func() (float64, error) {
		n, err := e.player()
		if err != nil {
			return 0, err
		}
		pilot, err := neural.NewPilot(e.game, n, 32)
		return pilot.Decisions * float64(e.game.Players), err
	})
}

// survey also sees to it that the exam has its network.
func (e *exam) survey() (*survey, error) {
	const step, most = "watching good players", 8000
	n, err := e.player()
	if err != nil {
		return nil, err
	}
	return remember(e, step, func() (*survey, error) {
		count, err := e.games(e.playing() / 2)
		if err != nil {
			return nil, err
		}
		reader, err := guide.NewReader(e.game)
		if err != nil {
			return nil, err
		}
		tally := results.NewTally(e.layout("expert"))
		games, err := each(e, step, min(count, most), allOf(playing(n, e.game)), func(t *table, i int, seed uint64) (w watched, err error) {
			if i < closelyWatched {
				w.uses = uses{}
			}
			var judge judge
			err = t.run(seed, 0, func(v engine.View) {
				thought := t.thought(v.Seat())
				judge.note(t.Events(), v.Seat(), thought.Value)
				if w.uses != nil {
					w.uses.note(reader.Deed, v, thought)
					if w.opening[v.Seat()] == "" {
						w.opening[v.Seat()] = e.game.Format(likeliest(thought.Odds))
					}
				}
			})
			if err != nil {
				return w, err
			}
			if w.standings = judge.standings(e.game.Players); w.uses != nil {
				w.moves = slices.Clone(t.moves)
			}
			w.row, err = t.row(tally.Layout, i)
			return w, err
		})
		if err != nil {
			return nil, err
		}
		return e.sumUp(tally, games)
	})
}

func (e *exam) sumUp(tally *results.Tally, games []watched) (_ *survey, err error) {
	for _, g := range games {
		tally.Add([]results.Row{g.row})
	}
	estimate := func(metric string) *results.Estimate {
		if mean, ok := tally.Estimate(metric, results.Alpha); ok {
			return &mean
		}
		return nil
	}
	kept := games[:min(len(games), closelyWatched)]
	s := &survey{
		Signs: signsOf(tally, kept), Point: 0.01 / design.WinsPerPoint(tally), Race: raceOf(games), Uses: sumUses(kept),
		Watched: len(kept), First: kept[0].moves,
		Minutes: estimate("minutes"), BluffRate: estimate(results.BluffRate),
	}
	if rounds := estimate("rounds"); rounds != nil {
		s.Rounds = rounds.Mean
	}
	s.Choices, err = e.choices()
	return s, err
}
