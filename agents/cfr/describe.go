package cfr

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/agents/cfr/internal/corgisolver"
	"github.com/bluffsim/bluffsim/engine"
)

// A Table says how a strategy plays in some situations.
type Table struct {
	Title string
	// Choices are those of all its situations, or nil if each has moves of its own.
	Choices    []string
	Situations []Situation
}

// A Situation is a row of a Table.
type Situation struct {
	Name    string
	Times   int64 // that it came up
	Choices []string
	Shares  []float64 // by choice
}

// Describe has the strategy play itself, and says what it does. It calls played
// with the first seat's payoff in each game.
func (s *Strategy) Describe(ctx context.Context, games int64, seed uint64, played func(payoff float64)) ([]Table, error) {
	g, player := s.s.Game, s.player()
	table, r := engine.NewTable(g), engine.NewRand(seed)
	var survey abstraction.Survey
	if newSurvey := corgisolver.Abstraction(g).NewSurvey; newSurvey != nil {
		survey = newSurvey()
	}
	common := infoSets{game: g, player: player, seen: map[uint64]*Situation{}}
	for range games {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		table.Reset()
		for state := table.State(); state.Turn() != engine.Nobody; {
			m := engine.RandomMove(state, r)
			if state.Turn() != engine.Chance && state.NumMoves() > 1 {
				v := table.View(state.Turn())
				if m, _ = player.Move(v, r); survey == nil { // a strategy never fails
					common.count(v)
				}
			}
			table.Play(m)
		}
		if survey != nil {
			survey.Watch(table.Events())
		}
		played(abstraction.Payoff(g, table.State(), 0))
	}
	if survey == nil {
		return []Table{common.table(games)}, nil
	}
	var tables []Table
	for _, counted := range survey.Tables() {
		tables = append(tables, shares(counted))
	}
	return tables, nil
}

func shares(counted abstraction.Table) Table {
	t := Table{Title: counted.Title, Choices: counted.Choices}
	for _, row := range counted.Situations {
		s := Situation{Name: row.Name, Choices: t.Choices}
		for _, n := range row.Counts {
			s.Times += n
		}
		for _, n := range row.Counts {
			s.Shares = append(s.Shares, float64(n)/float64(s.Times))
		}
		t.Situations = append(t.Situations, s)
	}
	return t
}

// infoSets finds the most common information sets, for a game with no survey of its own.
type infoSets struct {
	game   *engine.Game
	player agents.Mixer
	seen   map[uint64]*Situation
}

const (
	mostKept  = 50_000
	mostShown = 20
	rarest    = 100 // a decision is shown if it comes up once in so many games
)

func (d *infoSets) count(v engine.View) {
	var recall abstraction.Recall
	recall.Observe(v.Seen())
	key := recall.Key(v.Seat(), abstraction.Coarse)
	if d.seen[key] == nil && len(d.seen) < mostKept {
		s := &Situation{Name: story(d.game, v)}
		for _, o := range d.player.Odds(v, nil) {
			s.Choices, s.Shares = append(s.Choices, d.game.Format(o.Move)), append(s.Shares, o.Chance)
		}
		d.seen[key] = s
	}
	if s := d.seen[key]; s != nil {
		s.Times++
	}
}

func (d *infoSets) table(games int64) Table {
	var all []Situation
	for _, key := range slices.Sorted(maps.Keys(d.seen)) {
		all = append(all, *d.seen[key])
	}
	slices.SortStableFunc(all, func(a, b Situation) int { return cmp.Compare(b.Times, a.Times) })
	all = slices.DeleteFunc(all[:min(len(all), mostShown)], func(s Situation) bool { return s.Times*rarest < games || s.Times < 2 })
	slices.SortStableFunc(all, func(a, b Situation) int { return cmp.Compare(a.Name, b.Name) })
	return Table{Title: "The most common decisions", Situations: all}
}
