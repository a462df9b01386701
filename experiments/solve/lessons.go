package solve

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/cfr/abstraction"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

// A lesson is a table of what the strategy does, for the JSON summary.
type lesson struct {
	Title      string      `json:"title"`
	Situations []situation `json:"situations"`
}

type situation struct {
	Name    string             `json:"name"`
	PerGame float64            `json:"per_game"`
	Choices map[string]float64 `json:"choices"`
}

// watchingStream keeps the watched games apart from all others of the seed.
const watchingStream = 1 << 32

// watch has the strategy play itself. It adds tables of what it does to the
// finding, and returns seat 1's payoff.
func (j *Job) watch(ctx context.Context, f *results.Finding, r *Result) (results.Estimate, error) {
	g, games := j.Strategy.Game, j.trainer.Games
	player, table, rand := j.player(), engine.NewTable(g), engine.NewRand(engine.Mix(j.trainer.Seed, watchingStream))
	var guide abstraction.Guide
	if newGuide := abstraction.Of(g).NewGuide; newGuide != nil {
		guide = newGuide()
	}
	common := decisions{game: g, player: player, seen: map[uint64]*decision{}}
	var payoffs results.Ratio
	j.trainer.Progress.Step("watching the strategy", "game", games)
	for range games {
		if err := ctx.Err(); err != nil {
			return results.Estimate{}, err
		}
		table.Reset()
		for s := table.State(); s.Turn() != engine.Nobody; {
			m := engine.RandomMove(s, rand)
			if s.Turn() != engine.Chance && s.NumMoves() > 1 {
				v := table.View(s.Turn())
				if m, _ = player.Move(v, rand); guide == nil { // a strategy never fails
					common.count(v)
				}
			}
			table.Play(m)
		}
		if guide != nil {
			guide.Watch(table.Events())
		}
		payoffs.Add(int64(abstraction.Payoff(g, table.State(), 0)), 1)
		j.trainer.Progress.Played(1)
	}
	if guide == nil {
		common.teach(f, r, games)
	} else {
		teach(f, r, guide.Lessons(), games)
	}
	if g.Spec.ScoreIsPayoff {
		return payoffs.Mean(1, results.Alpha, true), nil
	}
	return payoffs.Lead(1, results.Alpha), nil
}

// fewest is how often a situation must come up for its shares to be shown.
const fewest = 100

func teach(f *results.Finding, r *Result, lessons []abstraction.Lesson, games int64) {
	r.Strategy = []lesson{}
	for _, l := range lessons {
		table := results.Table{Title: l.Title, Columns: slices.Concat([]string{"situation"}, l.Choices, []string{"times"})}
		data := lesson{Title: l.Title}
		for _, s := range l.Situations {
			var times int64
			for _, n := range s.Counts {
				times += n
			}
			if times < fewest {
				continue
			}
			row, shares := []string{s.Name}, map[string]float64{}
			for i, n := range s.Counts {
				share := float64(n) / float64(times)
				row, shares[l.Choices[i]] = append(row, fmt.Sprintf("%.0f%%", 100*share)), results.Round(share)
			}
			table.Rows = append(table.Rows, append(row, results.Count(times)))
			data.Situations = append(data.Situations, situation{s.Name, results.Round(float64(times) / float64(games)), shares})
		}
		if len(table.Rows) > 0 {
			f.Tables, r.Strategy = append(f.Tables, table), append(r.Strategy, data)
		}
	}
	f.Notes = append(f.Notes, fmt.Sprintf("The tables count the strategy's choices in %s against itself. A share is good to 10 points "+
		"at %d times, and to 1 point at 10,000. Rarer situations are left out.", results.Plural(games, "game"), fewest))
}

// decisions are the lessons of a game that has no guide: its most common
// information sets.
type decisions struct {
	game   *engine.Game
	player agents.Mixer
	seen   map[uint64]*decision
}

type decision struct {
	story string
	odds  []agents.Odds
	times int64
}

const (
	mostKept  = 50_000
	mostShown = 20
	rarest    = 100 // a decision is shown if it comes up once in so many games
)

func (d *decisions) count(v engine.View) {
	var recall abstraction.Recall
	recall.Observe(v.Seen())
	key := recall.Key(v.Seat(), abstraction.Coarse)
	if d.seen[key] == nil && len(d.seen) < mostKept {
		var story []string
		for _, e := range v.Seen() {
			if sentence := d.game.Narrate(e, []string{"Seat 1", "Seat 2"}); sentence != "" && !e.Hidden() {
				story = append(story, sentence)
			}
		}
		d.seen[key] = &decision{story: cmp.Or(strings.Join(story, " "), "The game begins."), odds: d.player.Odds(v, nil)}
	}
	if at := d.seen[key]; at != nil {
		at.times++
	}
}

func (d *decisions) teach(f *results.Finding, r *Result, games int64) {
	all := make([]*decision, 0, len(d.seen))
	for _, key := range slices.Sorted(maps.Keys(d.seen)) {
		all = append(all, d.seen[key])
	}
	slices.SortStableFunc(all, func(a, b *decision) int { return cmp.Compare(b.times, a.times) })
	all = slices.DeleteFunc(all[:min(len(all), mostShown)], func(at *decision) bool { return at.times*rarest < games || at.times < 2 })
	if r.Strategy = []lesson{}; len(all) == 0 {
		return
	}
	slices.SortStableFunc(all, func(a, b *decision) int { return cmp.Compare(a.story, b.story) })

	table := results.Table{Title: "The most common decisions", Columns: []string{"what the mover knows", "what it plays"}}
	data := lesson{Title: table.Title}
	for _, at := range all {
		var plays []string
		s := situation{at.story, results.Round(float64(at.times) / float64(games)), map[string]float64{}}
		for _, o := range at.odds {
			if s.Choices[d.game.Format(o.Move)] = results.Round(o.Chance); o.Chance >= 0.005 {
				plays = append(plays, fmt.Sprintf("%s %.0f%%", d.game.Format(o.Move), 100*o.Chance))
			}
		}
		table.Rows, data.Situations = append(table.Rows, []string{at.story, strings.Join(plays, ", ")}), append(data.Situations, s)
	}
	f.Tables, r.Strategy = append(f.Tables, table), []lesson{data}
}
