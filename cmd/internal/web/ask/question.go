// Package ask draws an experiment's Config as a form, reads it back, and runs such
// studies one after another.
//
// Each option of the Config is a box under its own name, unless it has a widget. So
// a new option can be asked for, and is kept when a question is changed.
package ask

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/cmd/internal/web/mygames"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A Topic is a kind of question.
type Topic struct {
	Name string // in the field "question"
	Tab  string
	// Commands has its experiment, and may have another for more agents than seats.
	Commands []string
	// Takes says how long it is, for an experiment whose cost cannot be timed beforehand.
	Takes string
	title string // takes the game's
}

var topics = []Topic{
	{"balance", "Which rules are best?", []string{"balance"}, "", "Which rules make a good game of %s?"},
	{"who", "Who wins?", []string{"match", "tournament"}, "", "Who wins %s?"},
	{"critique", "What is wrong with it?", []string{"critique"}, "Up to 15 minutes for each number of players, and seconds for a small game", "What is wrong with %s?"},
}

// A widget stands for an option that needs more than a box.
type widget struct {
	read func(q *Question) (items []string)
	// write fills the fields in, so that read returns these items.
	write func(q *Question, items []string)
	// field returns the one to mark for an item.
	field func(q *Question, item string) string
}

func widgetOf(o *option.Option) widget {
	switch o.Name {
	case "rule":
		return widget{(*Question).readRules, (*Question).writeRules, (*Question).ruleField}
	case "players":
		return widget{(*Question).readPlayers, (*Question).writePlayers, (*Question).playersField}
	case "agents":
		return widget{(*Question).readAgents, (*Question).writeAgents, (*Question).agentField}
	case "vary":
		return widget{(*Question).readVaried, (*Question).writeVaried, (*Question).variedField}
	case "want":
		return widget{(*Question).readGoals, (*Question).writeGoals, (*Question).goalField}
	case "playtests":
		return widget{(*Question).readPace, (*Question).writePace, (*Question).paceField}
	}
	return widget{}
}

// A Question is a form about one game.
type Question struct {
	*form.Form
	Topic
	Spec *engine.Spec
	// Playtests and Solo count the timed games of this game that were finished
	// in the app: with guests, and by the owner alone.
	Playtests, Solo int

	options  option.List // of all the topic's commands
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
	open := q.Topics()
	q.Topic = open[max(slices.IndexFunc(open, func(t Topic) bool { return t.Name == f.Text("question", "") }), 0)]
	for _, command := range q.Commands {
		for _, o := range configOf(command).Options() {
			if q.options.Find(o.Name) == nil {
				q.options = append(q.options, o)
			}
		}
	}
	q.preset = q.suggest()
	return q, nil
}

func configOf(command string) experiments.Any {
	kinds := experiments.Kinds()
	return kinds[slices.IndexFunc(kinds, func(kind experiments.Any) bool { return kind.Name() == command })]
}

// TopicOf returns the topic that asks for a command, if one does.
func TopicOf(command string) (Topic, bool) {
	i := slices.IndexFunc(topics, func(t Topic) bool { return slices.Contains(t.Commands, command) })
	return topics[max(i, 0)], i >= 0
}

// Topics returns those that can be asked of the game.
func (q *Question) Topics() []Topic {
	return slices.DeleteFunc(slices.Clone(topics), func(t Topic) bool {
		return configOf(t.Commands[0]).Options().Find("vary") != nil && len(form.RulesOf(q.Spec)) == 0
	})
}

// Title is the question in words.
func (q *Question) Title() string { return fmt.Sprintf(q.title, nameOf(q.Spec)) }

// nameOf returns a game's title, with the version if it is one of the owner's.
func nameOf(game *engine.Spec) string {
	return strings.TrimSuffix(cmp.Or(game.Title, game.Name)+", "+mygames.VersionOf(game.Name), ", ")
}

// Asks reports whether the question has an option.
func (q *Question) Asks(name string) bool { return q.options.Find(name) != nil }

// Config returns what the question asks for, unless it has marked a field as wrong.
func (q *Question) Config() (config experiments.Any, ok bool) {
	items := map[string][]string{"game": {q.Spec.Name}}
	for _, o := range q.options {
		if w := widgetOf(o); w.read != nil {
			items[o.Name] = w.read(q)
		} else if isBox(o) {
			items[o.Name] = q.readBox(o)
		}
	}
	config = configOf(q.Commands[0])
	if len(q.Commands) > 1 && len(items["agents"]) > q.seatCounts()[0] {
		config = configOf(q.Commands[1])
	}
	for _, o := range config.Options() {
		q.Blame(o.Set(items[o.Name]...))
	}
	return config, len(q.Failed()) == 0
}

// Fill makes the form ask what a Config of its topic and its game asks.
func (q *Question) Fill(config experiments.Any) {
	for _, o := range config.Options() {
		if w := widgetOf(o); w.write != nil {
			w.write(q, o.Texts())
		} else if isBox(o) {
			q.Values().Set(fieldOf(o), strings.Join(q.withoutRuns(o.Texts()), "; "))
		}
	}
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

// list returns the items of a box that has semicolons between them.
func (q *Question) list(name string) (items []string) {
	for item := range strings.SplitSeq(q.text(name), ";") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
