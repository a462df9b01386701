package tune

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/results"
)

func (t *tuner) Conclude(tallies []*results.Tally) *results.Finding {
	r, leader := t.result(tallies)
	f := &results.Finding{
		Title: fmt.Sprintf("%s, %d players: tuning %s for %s", t.base.Title, r.Players, r.Agent, t.aim()),
		Facts: append(match.Facts(&t.plan.Spec, t.base, r.Games, r.Digest),
			results.Fact{Name: "varied", Value: strings.Join(t.config.Vary, "; "), Detail: true}),
		Verdict:  t.verdict(r, leader),
		Notes:    slices.Clone(t.base.Notes),
		Warnings: t.warnings(tallies),
		Data:     r,
		Sheet:    t.sheet(r),
	}
	if t.measure.Assumed {
		f.Notes = append(f.Notes, "Minutes rest on assumed seconds per move.")
	}
	played := fmt.Sprintf("%s, %d players.", t.base.Title, r.Players)
	if r.Best != nil {
		f.Tables, f.Charts = append(f.Tables, t.pickTable(r)), append(f.Charts, t.pickChart(r, played))
		f.Notes = append(f.Notes, "A setting that suits these rivals may do worse against others.")
		f.DetailNotes = append(f.DetailNotes, fmt.Sprintf("The search played %s. The best and the default were then measured on deals that it had not seen.",
			results.Plural(int64(len(r.Trials)), "setting")))
	}
	if leader != nil {
		f.Tables = append(f.Tables, t.effectTable(r, leader), t.trialTable(r))
		f.DetailNotes = append(f.DetailNotes, "The effects are a model's estimates, with the other parameters at their best. "+
			"It takes the metric to change smoothly, and could miss a narrow peak.")
		for i := range t.axes {
			f.Charts = append(f.Charts, t.effectChart(r, leader, i, played))
		}
	}
	return f
}

// aim returns the goal in words: "the highest win rate".
func (t *tuner) aim() string {
	if t.sign < 0 {
		return "the lowest " + t.metricName()
	}
	return "the highest " + t.metricName()
}

func (t *tuner) forWins() bool {
	return t.measure.IsWinRate() && t.measure.Member == t.base.Agents[t.agent()]
}

func (t *tuner) forPayoff() bool { return t.measure.Name == t.base.PayoffMeasure(t.agent()).Name }

func (t *tuner) metricName() string {
	if t.forPayoff() {
		return t.base.PayoffName()
	}
	if t.forWins() {
		return "win rate"
	}
	return grid.Label(t.measure)
}

func (t *tuner) verdict(r *Result, leader point) []string {
	switch {
	case leader == nil && r.Games > 0 && t.best != nil:
		return []string{fmt.Sprintf("No setting gave %s a value, so there is nothing to tune.", r.Metric)}
	case leader == nil:
		return []string{"There are too few games yet to say which setting leads."}
	case r.Best == nil:
		return []string{fmt.Sprintf("%s leads so far. It has not been measured on fresh deals.", t.entry(leader))}
	case r.Best.Metric == nil:
		return []string{fmt.Sprintf("The search chose %s, but the fresh deals gave %s no value.", r.Best.Agent, r.Metric)}
	}
	mean, interval := t.measure.Words(*r.Best.Metric)
	said := []string{fmt.Sprintf("The best setting found is %s. On fresh deals its %s is %s (95%% interval %s).", r.Best.Agent, t.metricName(), mean, interval)}
	if r.Gain == nil {
		if t.best.cell == 0 {
			said = append(said, "That is the default.")
		}
		return said
	}
	before, _ := t.measure.Words(*r.Default.Metric)
	gain, interval := r.Gain.Number()
	if t.measure.Share {
		gain, interval = r.Gain.Points()
		gain += " points"
	}
	difference := fmt.Sprintf("The default has %s. The difference is %s (95%% interval %s)", before, gain, interval)
	if r.ScoreGain == nil || t.forPayoff() {
		return append(said, fmt.Sprintf("%s, %s.", difference, judge(r.Gain.Sign()*int(t.sign))))
	}
	gain, interval = r.ScoreGain.Score()
	return append(said, difference+".",
		fmt.Sprintf("But this game is played for its score, which changes by %s a game (95%% interval %s), %s.", gain, interval, judge(r.ScoreGain.Sign())))
}

// judge words the sign of a gain's whole interval.
func judge(sign int) string {
	return [...]string{"so keep the default", "which could be chance", "so the tuned agent is better"}[sign+1]
}

func (t *tuner) warnings(tallies []*results.Tally) []string {
	const fewBlocks = 100
	warnings := slices.Clone(t.base.Warnings)
	if t.confirm < fewBlocks {
		warnings = append(warnings, fmt.Sprintf("With this budget the search sees little but luck, and the intervals are rough. Play at least %s games.",
			results.Count((fewBlocks*100/confirmPercent+1)*t.base.BlockSize())))
	}
	if t.failure != nil {
		warnings = append(warnings, fmt.Sprintf("The search stopped early: %v.", t.failure))
	}
	for agent, label := range t.base.Agents {
		var forfeits int64
		var reasons results.Reasons
		for _, tally := range t.played(tallies) {
			forfeits, reasons = forfeits+tally.Forfeits(agent), reasons.Plus(tally.Reasons(agent))
		}
		if forfeits > 0 {
			warnings = append(warnings, reasons.Warning(label, forfeits))
		}
	}
	return warnings
}

const interval = "95% interval"

// values lists a setting in the order of the axes. A bot's default may lack a key.
func (t *tuner) values(setting engine.Values) (texts []string) {
	for _, a := range t.axes {
		texts = append(texts, written(cmp.Or(setting[a.key], "-")))
	}
	return texts
}

func (t *tuner) params() (names []string) {
	for _, a := range t.axes {
		names = append(names, a.param)
	}
	return names
}

var pickNames = [2]string{"best", "default"}

func (t *tuner) pickTable(r *Result) results.Table {
	table := results.Table{Title: "On fresh deals", Columns: slices.Concat([]string{"setting"}, t.params(), []string{t.base.PayoffName(), interval})}
	if !t.forPayoff() {
		table.Columns = append(table.Columns, t.metricName(), interval)
	}
	table.Columns = append(table.Columns, "games")
	for i, p := range []*Pick{r.Best, r.Default} {
		payoff, ci := t.base.PayoffWords(p.payoff())
		row := slices.Concat([]string{pickNames[i]}, t.values(p.Setting), []string{payoff, ci})
		if mean, ci := "-", "-"; !t.forPayoff() {
			if p.Metric != nil {
				mean, ci = t.measure.Words(*p.Metric)
			}
			row = append(row, mean, ci)
		}
		table.Rows = append(table.Rows, append(row, results.Count(p.Games)))
	}
	return table
}

// effectTable says how much each parameter matters.
func (t *tuner) effectTable(r *Result, leader point) results.Table {
	table := results.Table{Title: "Each parameter's effect", Detail: true, Columns: []string{"parameter", "best", "worst", t.metricName() + " at the worst", interval}}
	for i, effect := range r.Effects {
		worst := slices.MinFunc(effect.Points, func(a, b Point) int { return cmp.Compare(t.sign*a.Mean, t.sign*b.Mean) })
		mean, ci := t.measure.Words(worst.Estimate)
		table.Rows = append(table.Rows, []string{t.axes[i].param, written(t.axes[i].value(leader[i])), written(worst.Value), mean, ci})
	}
	return table
}

func (t *tuner) trialTable(r *Result) results.Table {
	table := results.Table{
		Title: "The search's trials, of which the best were also lucky", Long: true,
		Columns: slices.Concat([]string{"trial"}, t.params(), []string{t.metricName(), interval, "games"}),
	}
	for i, trial := range r.Trials {
		mean, ci := t.measure.Words(trial.Metric)
		table.Rows = append(table.Rows, slices.Concat([]string{fmt.Sprint(i + 1)}, t.values(trial.Setting), []string{mean, ci, results.Count(trial.Games)}))
	}
	return table
}

func (t *tuner) sheet(r *Result) [][]any {
	rows := [][]any{{"kind"}}
	for _, a := range t.axes {
		rows[0] = append(rows[0], a.key)
	}
	rows[0] = append(rows[0], "measure", "value", "ci95_low", "ci95_high", "games")
	add := func(kind string, setting engine.Values, measure string, e results.Estimate, games int64) {
		row := []any{kind}
		for _, a := range t.axes {
			row = append(row, setting[a.key])
		}
		rows = append(rows, append(row, measure, e.Mean, e.CI[0], e.CI[1], games))
	}
	for i, p := range []*Pick{r.Best, r.Default} {
		if p != nil {
			add(pickNames[i], p.Setting, r.Agent+".win_rate", results.Estimate{Mean: p.WinRate, CI: p.CI}, p.Games)
		}
		if p != nil && p.Metric != nil && !t.forWins() {
			add(pickNames[i], p.Setting, r.Metric, *p.Metric, p.Games)
		}
	}
	for _, trial := range r.Trials {
		add("trial", trial.Setting, r.Metric, trial.Metric, trial.Games)
	}
	return rows
}
