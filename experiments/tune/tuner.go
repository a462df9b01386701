package tune

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

const (
	// The best setting and the default each get this part of the budget, in
	// percent, once the search is over.
	confirmPercent = 15
	// This part goes along each axis through the peak, where the search itself
	// would not look, to measure each parameter's effect.
	profilePercent = 10
	// A trial of the first round has this many games, or a little more to make
	// whole blocks. Each round's are half as long again as those before.
	firstGames = 24
	// The model takes time as the cube of its data, so it gets only so many of
	// the settings: those with the most games.
	mostData = 200
)

// A tuner plays rounds of trials, each round where its model sees most promise.
// What a round holds does not depend on the budget, which only says where to
// stop. So a larger budget goes on from the games of a smaller one.
type tuner struct {
	config  Config
	plan    *runner.Plan
	base    *sim.Cell // the agents as they were given
	axes    []axis
	measure results.Measure
	sign    float64 // 1 to raise the measure, and -1 to lower it
	model   *model
	rand    *engine.Rand

	// These count blocks.
	size    int64 // of a trial in the next round
	left    int64 // for the search
	profile int64 // for the effects
	confirm int64 // for each of the two last cells

	trials  []trial // in the order in which they were first chosen
	best    *trial  // once the search is over
	batches map[int]*results.Batches
	failure error
}

// A trial is a setting and the cell that plays it.
type trial struct {
	at     point
	cell   int
	blocks int64 // asked for so far
}

func start(p *runner.Plan) (runner.Experiment, error) { return newTuner(p) }

func newTuner(p *runner.Plan) (*tuner, error) {
	config, err := runner.ConfigOf[Config](p)
	if err != nil {
		return nil, err
	}
	base := p.Planned()[0]
	t := &tuner{config: config, plan: p, base: &base, sign: 1, rand: engine.NewRand(engine.Mix(p.Spec.Seed, candidateStream))}
	for _, text := range config.Vary {
		a, err := parseAxis(text, t.base)
		if err != nil || a.fitsWith(t.axes, t.base) != nil || len(a.list) == 1 {
			return nil, grid.ErrPlan
		}
		t.axes = append(t.axes, a)
	}
	if len(t.axes) == 0 || len(t.axes) > maxParams {
		return nil, grid.ErrPlan
	}
	if t.measure, err = measureOf(t.base, t.agent(), config.Metric); err != nil {
		return nil, err
	}
	if t.measure.IsWinRate() && len(base.Agents) == 1 {
		return nil, usage.At("agents", "", usage.Errorf("alone at the table, %s wins every game; add a rival, as in {agents} %[1]s,random", base.Agents[0]))
	}
	if config.Minimize {
		t.sign = -1
	}
	games, block := config.Budget, base.BlockSize()
	if least := 2 * int64(t.perRound()) * block; games < least {
		return nil, usage.Errorf("{budget} must be at least %d here, to try a few settings and check the best", least)
	}
	t.model, t.size, t.confirm = newModel(t.axes), (firstGames+block-1)/block, games/block*confirmPercent/100
	t.profile = games / block * profilePercent / 100
	t.left = games/block - 2*t.confirm - t.profile
	return t, nil
}

// agent returns the one that is tuned.
func (t *tuner) agent() int { return t.axes[0].agent }

// perRound returns the trials in a round.
func (t *tuner) perRound() int { return min(6+3*len(t.axes), 24) }

func (t *tuner) Next(tallies []*results.Tally) []runner.Range {
	if t.best != nil || t.failure != nil {
		return nil
	}
	data := t.observations(tallies)
	if len(data) > 0 {
		t.model.fit(data)
	}
	if size := min(t.size, t.left/int64(t.perRound())); size > 0 { // the last round is cut short to fit
		var picks []point
		if len(data) == 0 {
			picks = t.scatter()
		} else {
			picks = t.model.choose(t.candidates(), t.perRound(), t.noise(tallies))
		}
		if t.left -= size * int64(len(picks)); size < t.size {
			t.left = 0
		}
		t.size += (t.size + 1) / 2
		return t.try(picks, size)
	}
	if blocks := t.profile; blocks > 0 && len(data) > 0 {
		t.profile = 0
		if picks := t.alongAxes(); blocks >= int64(len(picks)) {
			return t.try(picks, blocks/int64(len(picks)))
		}
	}
	return t.check()
}

// try asks for so many more blocks at each of some settings. Each setting has
// deals of its own, as the model takes their errors to be independent.
func (t *tuner) try(picks []point, blocks int64) (ranges []runner.Range) {
	for _, at := range picks {
		i := slices.IndexFunc(t.trials, func(known trial) bool { return slices.Equal(known.at, at) })
		if i < 0 {
			seed := engine.Mix(engine.Mix(t.plan.Spec.Seed, dealStream), uint64(len(t.trials)))
			cell, ok := t.add(at, searchRole, seed)
			if !ok {
				return nil
			}
			i, t.trials = len(t.trials), append(t.trials, trial{at: at, cell: cell})
		}
		more := t.extend(&t.trials[i], blocks)
		if j := slices.IndexFunc(ranges, func(r runner.Range) bool { return r.Cell == more.Cell }); j >= 0 {
			ranges[j].To = more.To
		} else {
			ranges = append(ranges, more)
		}
	}
	return ranges
}

func (t *tuner) extend(trial *trial, blocks int64) runner.Range {
	block := t.base.BlockSize()
	trial.blocks += blocks
	return runner.Range{Cell: trial.cell, From: (trial.blocks - blocks) * block, To: trial.blocks * block}
}

// check plays the model's peak and the default on the same deals, which the
// search has not seen. So the luck that made the peak a peak is left behind.
func (t *tuner) check() []runner.Range {
	best, given := trial{at: t.trials[0].at}, trial{}
	if t.model.data != nil {
		best.at = t.model.peak()
	}
	if results.Setting(t.setting(best.at)) == results.Setting(t.base.Setting) {
		t.best = &best
		return []runner.Range{t.extend(t.best, 2*t.confirm)}
	}
	var ok bool
	if best.cell, ok = t.add(best.at, bestRole, t.base.Seed); !ok {
		return nil
	}
	t.best = &best
	t.batches = map[int]*results.Batches{0: results.NewBatches(&t.base.Layout, t.base.Measures(), true), best.cell: results.NewBatches(&t.base.Layout, t.base.Measures(), true)}
	return []runner.Range{t.extend(&given, t.confirm), t.extend(t.best, t.confirm)}
}

// Block implements runner.BlockWatcher.
func (t *tuner) Block(cell int, b *results.Block) {
	if batches := t.batches[cell]; batches != nil {
		batches.Add(b)
	}
}

func (t *tuner) setting(at point) engine.Values {
	values := engine.Values{}
	for i := range t.axes {
		values[t.axes[i].key] = t.axes[i].value(at[i])
	}
	return values
}

// entry returns the tuned agent at a setting.
func (t *tuner) entry(at point) agents.Entry {
	e := t.base.Entries[t.agent()]
	e.Params = engine.Values{}
	maps.Copy(e.Params, t.base.Entries[t.agent()].Params)
	for i := range t.axes {
		e.Params[t.axes[i].param] = t.axes[i].value(at[i])
	}
	return e
}

// add gives the plan a cell for a setting.
func (t *tuner) add(at point, role string, seed uint64) (cell int, ok bool) {
	c := *t.base
	c.Entries, c.Setting, c.Role, c.Seed = slices.Clone(c.Entries), t.setting(at), role, seed
	c.Entries[t.agent()] = t.entry(at)
	cell, t.failure = t.plan.Add(c)
	return cell, t.failure == nil
}

// observe returns a trial's mean, with the variance that its interval implies.
// That allows for outcomes that a few games have not shown yet.
func (t *tuner) observe(trial trial, tallies []*results.Tally) (o observation, ok bool) {
	if trial.cell >= len(tallies) || tallies[trial.cell].Games() == 0 {
		return o, false
	}
	e, ok := tallies[trial.cell].Measure(t.measure, results.Alpha)
	deviation := (e.CI[1] - e.CI[0]) / (2 * 1.96)
	return observation{trial.at, float64(t.sign * e.Mean), float64(deviation * deviation)}, ok
}

// observations returns what the model is to learn from. A setting at which the
// metric has no value, such as bluff_paid without bluffs, counts as the worst.
func (t *tuner) observations(tallies []*results.Tally) (data []observation) {
	trials := slices.Clone(t.trials)
	slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Compare(b.blocks, a.blocks) })
	var blank []point
	for _, trial := range trials[:min(len(trials), mostData)] {
		if o, ok := t.observe(trial, tallies); ok {
			data = append(data, o)
		} else if trial.cell < len(tallies) && tallies[trial.cell].Games() > 0 {
			blank = append(blank, trial.at)
		}
	}
	if len(data) > 0 {
		worst := slices.MinFunc(data, func(a, b observation) int { return cmp.Compare(a.mean, b.mean) })
		for _, worst.at = range blank {
			data = append(data, worst)
		}
	}
	return data
}

// noise returns the variance that a trial of the next round is likely to have.
func (t *tuner) noise(tallies []*results.Tally) float64 {
	var perBlock []float64
	for _, trial := range t.trials {
		if o, ok := t.observe(trial, tallies); ok {
			perBlock = append(perBlock, o.variance*float64(trial.blocks))
		}
	}
	slices.Sort(perBlock)
	return perBlock[len(perBlock)/2] / float64(t.size)
}
