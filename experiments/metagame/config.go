// Package metagame finds out which agents can invade which: whether one seat
// of an agent does better at a table of another than that other would. From that
// follow the stable agents, the cycles that a rating hides, each agent's alpha-rank
// and, at two seats, the Nash mixture.
package metagame

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// The defaults of a Config.
const (
	DefaultGames      = 4000
	DefaultAlpha      = 2.0
	DefaultPopulation = 50
)

// The limits, which keep the arithmetic of the ranking to seconds.
const (
	MaxAgents     = 32
	MaxAlpha      = 1000
	MaxPopulation = 200
)

// A Config asks for the metagame of its agents. Without Players, a table has
// the game's least number of seats.
type Config struct {
	sim.Setup
	// Games is the mean number for a line-up. Those in doubt get more, and the
	// others fewer. Budget gives the number in all instead.
	Games, Budget int64
	// Alpha is alpha-rank's intensity of selection, for payoffs that are shares
	// of a win. The higher it is, the more mass a small lead earns.
	Alpha float64
	// Population is the number of players among whom alpha-rank's agents spread.
	Population int
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] {
	spec := runner.NewSpec(method.Name, c.Setup, c.Games)
	if c.Budget == 0 {
		spec.N = cmp.Or(c.Games, DefaultGames)
	}
	spec.SetCount(runner.Budget, c.Budget)
	spec.Set(alphaOption, strconv.FormatFloat(cmp.Or(c.Alpha, DefaultAlpha), 'g', -1, 64))
	spec.SetCount(populationOption, int64(cmp.Or(c.Population, DefaultPopulation)))
	return runner.Job[*Result]{Spec: spec, Method: method, Err: runner.CheckCount(runner.Budget, c.Budget)}
}

const (
	alphaOption      = "alpha"
	populationOption = "population"
)

// The keys of a cell's setting: so many seats of one agent, among the other.
const (
	agentKey = "agent"
	amongKey = "among"
	seatsKey = "seats"
)

// payoffRole marks the cells of a run whose games go where the scores are in doubt.
// Stored runs without it go by the games won, and are then judged by the score.
const payoffRole = "payoff"

// The random streams that derive from the run's seed, apart from the runner's.
const (
	dealStream = iota + 101
	bootstrapStream
)

var method = runner.Method{Name: "metagame", Revision: 1, Rounds: true, Plan: plan, New: start, Loads: loads}

// plan has a cell for each way in which two agents can share a table. Each has
// deals of its own, so that their errors are independent. Scores need not have a
// constant sum, so where they are the payoff each agent also plays by itself.
func plan(_ context.Context, catalog *sim.Catalog, s runner.Spec) (*runner.Plan, error) {
	game, err := s.Setup().NewGame(catalog)
	if err != nil {
		return nil, err
	}
	pool, err := s.Setup().Entries(catalog)
	if err != nil {
		return nil, err
	}
	s.Game, s.Players = game.Spec.Name, game.Players
	if len(pool) < 2 || len(pool) > MaxAgents {
		return nil, usage.At("agents", "", usage.Errorf("a metagame needs 2 to %d agents, as in --agents greedy,bluffer,cautious, not %d. See: simulate list agents --game %s",
			MaxAgents, len(pool), s.Game))
	}
	if game.Players < 2 {
		return nil, usage.At("players", "", usage.Errorf("a metagame needs two or more seats"))
	}
	p := &runner.Plan{Spec: s}
	for i, l := range lineups(len(pool), game.Players, game.Spec.ScoreIsPayoff) {
		entries := []agents.Entry{pool[l.agents[0]]}
		if l.rest > 0 {
			entries = append(copies(pool, l.agents[0], l.seats), copies(pool, l.agents[1], l.rest)...)
		}
		cell := sim.Seat(game, entries, engine.Mix(engine.Mix(s.Seed, dealStream), uint64(i)))
		cell.Setting = engine.Values{agentKey: pool[l.agents[0]].Label, amongKey: pool[l.agents[1]].Label, seatsKey: l.seats}
		if game.Spec.ScoreIsPayoff {
			cell.Role = payoffRole
		}
		p.Cells = append(p.Cells, cell)
	}
	_, err = newMetagame(p)
	return p, err
}

// copies returns an agent n times, with labels that no other agent has.
func copies(pool []agents.Entry, agent, n int) []agents.Entry {
	list := []agents.Entry{pool[agent]}
	for number := 2; len(list) < n; number++ {
		twin := pool[agent]
		twin.Label = fmt.Sprint(twin.Label, "#", number)
		if !slices.ContainsFunc(pool, func(e agents.Entry) bool { return e.Label == twin.Label }) {
			list = append(list, twin)
		}
	}
	return list
}

// budget returns the most games that a plan may play.
func budget(p *runner.Plan) (int64, error) {
	cells, text := int64(len(p.Cells)), p.Spec.Option(runner.Budget)
	flag, each, games := "n", int64(1), p.Spec.N*cells
	if text != "" {
		flag, each = runner.Budget, cells
		games, _ = strconv.ParseInt(text, 10, 64)
	}
	switch least := int64(p.Cells[0].Players); {
	case text != "" && p.Spec.N != 0:
		return 0, usage.At(flag, "", usage.Errorf("--n and --budget both set the number of games; give only one"))
	case games > runner.MaxGames:
		return 0, usage.At(flag, "", usage.Errorf("%s are too many; the limit is %s in all", results.Plural(games, "game"), results.Count(runner.MaxGames)))
	case games < least*cells:
		return 0, usage.At(flag, "", usage.Errorf("--%s must be at least %d, so that each of %s can rotate through the seats",
			flag, least*each, results.Plural(cells, "line-up")))
	}
	return games, nil
}

func loads(p *runner.Plan) []runner.Load {
	all := runner.Load{}
	all.Games, _ = budget(p) // which plan has checked
	for cell := range p.Cells {
		all.Cells = append(all.Cells, cell)
	}
	return []runner.Load{all}
}

func selectionOf(s *runner.Spec, seats int) (selection, error) {
	alpha, err := strconv.ParseFloat(s.Option(alphaOption), 64)
	if err != nil || !(alpha > 0 && alpha <= MaxAlpha) {
		return selection{}, usage.At(alphaOption, "", usage.Errorf("--alpha must be above 0 and at most %d, not %s", MaxAlpha, usage.Quote(s.Option(alphaOption))))
	}
	population, err := strconv.Atoi(s.Option(populationOption))
	if err != nil || population < seats || population > MaxPopulation {
		return selection{}, usage.At(populationOption, "", usage.Errorf("--population must be from %d, which fills a table, to %d, not %s",
			seats, MaxPopulation, usage.Quote(s.Option(populationOption))))
	}
	return newSelection(alpha, population, seats), nil
}
