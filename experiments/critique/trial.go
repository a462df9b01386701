package critique

import (
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

// A trial is how one player did, who had each seat in turn on every deal.
type trial struct {
	Lead    results.Estimate // its payoff, less the mean at the table
	WinRate results.Estimate
	Spread  float64       // the standard deviation of the lead in one deal
	Won     []engine.Move // a game in which it beat the mean, or else the first
}

const leastDeals, mostGames = 16, 40_000

// games returns how many games of good players take so much work, in whole blocks.
func (e *exam) games(work float64) (int, error) {
	choices, err := e.choices()
	block := 2 * e.game.Players
	// Playing a move takes about a third as long as learning from it.
	games := min(work/(max(choices, 1)*e.decisionWork/3), mostGames)
	return max(int(games)/block, leastDeals) * block, err
}

// A deal is how one player did, who had each seat in turn with the same luck. Where it
// moves as the others would, its leads cancel exactly.
type deal struct {
	lead  float64
	span  results.Span
	wins  int64
	ahead bool          // of the mean, in one of the games
	moves []engine.Move // of such a game, or else of the first
}

func (t *table) deal(seed uint64) (d deal, err error) {
	seats := engine.Seat(t.game.Players)
	for turn := range seats {
		if err := t.run(seed, turn, nil); err != nil {
			return d, err
		}
		lead := t.game.Payoff(t.State(), turn)
		for seat := range seats {
			lead -= t.game.Payoff(t.State(), seat) / float64(seats)
		}
		d.lead += lead / float64(seats)
		d.span.Add(lead)
		if winners, _ := t.State().Result(); winners.Has(turn) {
			d.wins += results.WinUnit / int64(winners.Len())
		}
		if ahead := lead > 1e-9; ahead || turn == 0 {
			d.ahead, d.moves = ahead, slices.Clone(t.moves)
		}
	}
	return d, nil
}

// try plays so many games.
func (e *exam) try(step string, l lineup, games int) (trial, error) {
	const keptDeals = 64
	seats := e.game.Players
	deals, err := each(e, step, max(games/seats, leastDeals), l, func(t *table, i int, seed uint64) (deal, error) {
		d, err := t.deal(seed)
		if i >= keptDeals || i > 0 && !d.ahead {
			d.moves = nil
		}
		return d, err
	})
	var result trial
	var leads results.ScoreSample
	var span results.Span
	var wins results.Ratio
	for _, d := range deals {
		leads.Add(d.lead)
		span.Join(d.span)
		if wins.Add(d.wins, int64(seats)); d.moves != nil {
			result.Won = d.moves
		}
	}
	result.Lead = leads.Estimate(leads.Mean(), int64(len(deals)*seats), span, results.Alpha)
	result.WinRate, result.Spread = wins.Share(1.0/results.WinUnit, results.Alpha), math.Sqrt(leads.Variance())
	return result, err
}

// measure is try with at most so much work. A few games first tell how many are needed to
// know a large lead to a fifth, and a small one to 0.3 points. Only fresh games then
// count, so the interval is as honest as that of a fixed number.
func (e *exam) measure(step string, work float64, seat func() (lineup, error)) (trial, error) {
	return remember(e, step, func() (trial, error) {
		s, err := e.survey()
		if err != nil {
			return trial{}, err
		}
		l, err := seat()
		if err != nil {
			return trial{}, err
		}
		most, err := e.games(work)
		if err != nil {
			return trial{}, err
		}
		pilot, err := e.try(step+", a first look", l, most/12)
		if err != nil {
			return trial{}, err
		}
		root := 2 * pilot.Spread / max(0.3*s.Point, math.Abs(pilot.Lead.Mean)/5)
		return e.try(step, l, min(max(int(min(root*root, mostGames))*e.game.Players, most/8), most))
	})
}
