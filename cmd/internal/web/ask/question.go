// Package ask turns a designer's question into an experiment's Config, and
// runs such studies one after another.
package ask

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A Question is a form about one game: which rules make it good, or who wins it.
type Question struct {
	*form.Form
	Spec    *engine.Spec
	WhoWins bool
	// Playtests and Solo count the timed games of this game that were finished
	// in the app: with guests, and by the owner alone.
	Playtests, Solo int

	agents   form.Agents
	runs     string
	measures []results.Metric
	preset   url.Values
}

// New returns the question that a form holds. Fields that it lacks take
// defaults that make a question worth asking.
func New(f *form.Form, catalog *sim.Catalog, spec *engine.Spec, runs string) (*Question, error) {
	game, err := spec.Setup(spec.MinSeats, nil)
	if err != nil {
		return nil, err
	}
	cell := sim.Seat(game, nil, 0)
	q := &Question{Form: f, Spec: spec, agents: form.AgentsOf(catalog, spec, runs), runs: runs, measures: cell.Reported()}
	q.WhoWins = f.Text("question", "") == "who" || !q.CanBalance()
	q.preset = q.suggest()
	return q, nil
}

// CanBalance reports whether the game has a rule to vary.
func (q *Question) CanBalance() bool { return len(form.RulesOf(q.Spec)) > 0 }

// A Study is a Config of any kind, with the question in a person's words.
type Study struct {
	Command, Title string
	Facts          []results.Fact
	Agents         []string

	Estimate func(context.Context, experiments.Options) (experiments.Cost, error)
	Run      func(context.Context, experiments.Options) error
	Repeat   func(experiments.Options) experiments.Recipe
}

func newStudy[R results.Result](command, title string, config experiments.Config[R]) *Study {
	return &Study{
		Command: command, Title: title,
		Estimate: func(ctx context.Context, o experiments.Options) (experiments.Cost, error) {
			return experiments.Estimate(ctx, config, o)
		},
		Run: func(ctx context.Context, o experiments.Options) error {
			_, err := experiments.Run(ctx, config, o)
			return err
		},
		Repeat: func(o experiments.Options) experiments.Recipe { return experiments.Repeat(config, o) },
	}
}

func (s *Study) note(name string, values ...string) {
	if len(values) > 0 {
		s.Facts = append(s.Facts, results.Fact{Name: name, Value: strings.Join(values, "; ")})
	}
}

// Study returns what the question asks for. If a field is wrong, it marks that
// and returns nil.
func (q *Question) Study() *Study {
	study := q.balance
	if q.WhoWins {
		study = q.whoWins
	}
	if s := study(); len(q.Failed()) == 0 {
		return s
	}
	return nil
}

// ticked returns the boxes of a name that are ticked. A form sends an empty
// value with each such set, to tell none ticked from none sent.
func (q *Question) ticked(name string) []string {
	values := q.preset[name]
	if q.Has(name) {
		values = q.All(name)
	}
	return slices.DeleteFunc(slices.Clone(values), func(v string) bool { return v == "" })
}

func (q *Question) text(name string) string { return q.Text(name, q.preset.Get(name)) }

func (q *Question) box(name, label, help string) form.Field {
	return q.Box(name, label, help, q.preset.Get(name))
}

// count reads a number of games, as the command line takes it.
func (q *Question) count(name string) int64 {
	n, ok := usage.Count(q.text(name))
	if !ok || n < 1 || n > 1e12 {
		q.Fail(name, "give a whole number of games, such as 5000 or 200k")
	}
	return n
}

// setup reads what both kinds of question have.
func (q *Question) setup(agents []string) sim.Setup {
	setup := sim.Setup{Game: q.Spec.Name, Rules: q.Rules(q.Spec), Agents: agents}
	for text := range strings.SplitSeq(q.text("more-agents"), ",") {
		if strings.TrimSpace(text) != "" {
			setup.Agents = append(setup.Agents, q.checkAgent("more-agents", text))
		}
	}
	seed, err := strconv.ParseUint(q.text("seed"), 10, 64)
	if setup.Seed = &seed; err != nil {
		q.Fail("seed", "give a whole number")
	}
	return setup
}

func (q *Question) checkAgent(field, text string) string {
	text, err := q.agents.Check(text)
	if err != nil {
		q.Fail(field, err.Error())
	}
	return text
}

// Seed is the field of the seed.
func (q *Question) Seed() form.Field { return q.box("seed", "Seed", "Another seed deals other games.") }

// Marked reports whether any of these fields is wrong, so that their fold must be open.
func (q *Question) Marked(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return q.Error(name) != "" })
}

func (s *Study) noteRules(rules engine.Values) {
	if len(rules) > 0 {
		s.note("Other rules", results.Setting(rules))
	}
}

// Metrics lists the metrics that each game has a value of.
func (q *Question) Metrics() (options []form.Option) {
	for _, m := range q.measures {
		if m.Per == "" && !m.Share {
			options = append(options, form.Option{Value: m.Name, Label: strings.ToLower(form.Words(m.Name))})
		}
	}
	return options
}
