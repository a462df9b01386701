package critique

import (
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
)

// person returns one of the models of people, on the exam's network.
func (e *exam) person(spec agents.Spec, n *neural.Network) maker {
	return func() (agents.Agent, error) {
		params, err := engine.Values{}.Fill(spec.Params, "parameter", spec.Name)
		if err != nil {
			return nil, err
		}
		return spec.New(e.game, neural.WithSource(params, func() (*neural.Network, error) { return n, nil }))
	}
}

// skill measures what a better player gains at each step, and finds a game of pure luck.
func (e *exam) skill() ([]suspicion, error) {
	n, err := e.player()
	if err != nil {
		return nil, err
	}
	names := []string{"random", "casual", "regular", "expert"}
	ladder := []maker{atRandom, e.person(neural.Casual, n), e.person(neural.Regular, n), playing(n, e.game)}
	steps := [][2]int{{3, 0}, {1, 0}, {2, 1}, {3, 2}}
	if e.onlyFocus { // nobody will read the figures
		steps = nil
	}
	for _, step := range steps {
		better, worse := step[0], step[1]
		t, err := e.measure(names[better]+" among "+names[worse], e.playing()/4, func() (lineup, error) { return oneAmong(ladder[better], ladder[worse]), nil })
		if err != nil {
			return nil, err
		}
		e.figures.Skill = append(e.figures.Skill, Step{Player: names[better], Among: names[worse], Gain: t.Lead, WinRate: t.WinRate})
	}
	s, err := e.survey()
	if err != nil || steps != nil && e.figures.Skill[0].Gain.CI[0] > 100*design.Level*s.Point {
		return nil, err
	}
	return remember(e, "luck", func() ([]suspicion, error) { return e.luck(playing(n, e.game)) })
}

// luck plays the match that balance does: the expert in half the seats, against random play.
func (e *exam) luck(expert maker) ([]suspicion, error) {
	count, err := e.games(e.playing())
	if err != nil {
		return nil, err
	}
	tally := results.NewTally(e.layout("expert", "random"))
	alternating := func(turn, seat engine.Seat) maker { return []maker{expert, atRandom}[(turn+seat)%2] }
	var first []engine.Move
	rows, err := each(e, "expert against random", count, alternating, func(t *table, i int, seed uint64) (results.Row, error) {
		if err := t.run(seed, engine.Seat(i%2), nil); err != nil {
			return results.Row{}, err
		}
		row, err := t.row(tally.Layout, i)
		for seat := range e.game.Players {
			row.Lineup[seat] = uint8((i + seat) % 2)
		}
		if i == 0 {
			first = slices.Clone(t.moves)
		}
		return row, err
	})
	if err != nil {
		return nil, err
	}
	tally.Add(rows)
	for _, alpha := range []float64{results.Alpha, 1} {
		if f, found := design.SkillEarnsNothing([]*results.Tally{tally}, alpha); found {
			const cause = "Chance or the seating outweighs every choice, or the moves on offer are all as good as each other."
			return []suspicion{{Fault: Fault{Fault: f, Cause: cause}, Sure: alpha < 1, Moves: first}}, nil
		}
	}
	return nil, nil
}
