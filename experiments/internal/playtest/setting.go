package playtest

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/metrics"
	"github.com/bluffsim/bluffsim/sim"
)

// A timedGame is one playtest, and how long it took.
type timedGame struct {
	line    int
	game    *engine.Game
	agents  int // how many of its players
	minutes float64
	// spared is the minutes that people would have taken over the agents' moves.
	spared float64
	// partial is 0 for a finished game, and otherwise the assumed minutes of its moves.
	partial float64
}

// A setting is the playtests of one seating and one set of rules.
type setting struct {
	game      *engine.Game
	agents    int
	games     []timedGame
	simulated []float64 // the assumed minutes of simulated games
}

var errSettings = usage.Errorf("the playtests have too many different settings; the limit is %d", maxSettings)

func compareGames(a, b *engine.Game) int {
	return cmp.Or(cmp.Compare(a.Players, b.Players), cmp.Compare(results.Setting(a.Rules), results.Setting(b.Rules)))
}

// groupGames sorts games into settings, so that their order does not show in the result.
func groupGames(games []timedGame) (settings []*setting, err error) {
	slices.SortFunc(games, func(a, b timedGame) int {
		return cmp.Or(compareGames(a.game, b.game), cmp.Compare(a.agents, b.agents), cmp.Compare(a.minutes, b.minutes))
	})
	for i, g := range games {
		if i == 0 || compareGames(g.game, games[i-1].game) != 0 || g.agents != games[i-1].agents {
			settings = append(settings, &setting{game: g.game, agents: g.agents})
		}
		last := settings[len(settings)-1]
		last.games = append(last.games, g)
	}
	if len(settings) > maxSettings {
		return nil, errSettings
	}
	return settings, nil
}

func (s *setting) agentShare() float64 { return float64(s.agents) / float64(s.game.Players) }

// assumed returns the minutes that the model expects of a playtest before it is fitted.
func (s *setting) assumed(g timedGame) float64 {
	if g.partial > 0 {
		return g.partial
	}
	return stat.Mean(s.simulated, nil)
}

// Each real game is matched by this many simulated ones, within limits,
// so that nearly all of the uncertainty is the playtests' own.
const (
	gamesPerPlaytest = 60
	mostPerSetting   = 3000
	// The seed is fixed, so that runs with other seeds share one scale.
	seed = 0x706c6179
)

// leastInAll keeps the fit to a few playtests within about 2% of their length.
var leastInAll = 1200

// seat makes a cell for each setting that people played, whose rules the agents must learn too.
func (f *fitter) seat(games []*engine.Game) error {
	slices.SortFunc(games, compareGames)
	games = slices.CompactFunc(games, func(a, b *engine.Game) bool { return compareGames(a, b) == 0 })
	if len(games) > maxSettings {
		return errSettings
	}
	for _, game := range games {
		f.played = append(f.played, f.cell(game, 0))
	}
	return nil
}

func (f *fitter) cell(game *engine.Game, seed uint64) sim.Cell {
	lineup := f.lineup()
	return sim.Seat(game, lineup[:min(len(lineup), game.Players)], seed)
}

// simulate plays each setting with the run's agents.
func (f *fitter) simulate(ctx context.Context, settings []*setting) error {
	plan := &runner.Plan{Spec: runner.Spec{Forfeit: f.plan.Spec.Forfeit}}
	var games oneRound
	playtests := 0
	for _, s := range settings {
		playtests += len(s.games)
	}
	each := max(gamesPerPlaytest, leastInAll/playtests)
	for i, s := range settings {
		plan.Cells = append(plan.Cells, f.cell(s.game, seed+uint64(i)))
		if plan.Spec.Forfeit {
			plan.Cells[i].AllowForfeits()
		}
		games = append(games, runner.Range{Cell: i, To: int64(min(each*len(s.games), mostPerSetting))})
	}
	run := runner.Runner{Catalog: f.env.Catalog, Workers: f.env.Workers, Watch: func(cell int, rows []results.Row) {
		l, s := &plan.Cells[cell].Layout, settings[cell]
		m := l.Metric(metrics.Minutes)
		for i := range rows {
			s.simulated = append(s.simulated, float64(rows[i].Metrics[m])*l.Metrics[m].Scale)
		}
	}}
	_, err := run.Run(ctx, plan, &games)
	return err
}

// oneRound is an experiment that plays some games, and has no finding.
type oneRound []runner.Range

func (o *oneRound) Next([]*results.Tally) (ranges []runner.Range) {
	ranges, *o = *o, nil
	return ranges
}

func (o *oneRound) Conclude([]*results.Tally) *results.Finding { return new(results.Finding) }
