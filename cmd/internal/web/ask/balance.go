package ask

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/balance"
	"github.com/bluffsim/bluffsim/results"
)

func (q *Question) balance() *Study {
	config := balance.Config{Setup: q.setup(nil)}
	if q.text("budget") != "" {
		config.Budget = q.count("budget")
	}
	seats := q.ticked("seats")
	if len(seats) == 0 {
		q.Fail("seats", "tick at least one")
	}
	config.Vary = []string{"players=" + strings.Join(seats, ",")}

	var varied, goals []string
	for _, row := range slices.Concat(q.Varied().Shown, q.Varied().Folded) {
		if row.Ticked {
			config.Vary = append(config.Vary, row.Name+"="+q.values(row.param))
			maps.DeleteFunc(config.Rules, func(rule string, _ any) bool { return rule == row.Name })
			varied = append(varied, row.Label+": "+row.Boxes[0].Value)
		}
	}
	for _, row := range slices.Concat(q.Goals().Shown, q.Goals().Folded) {
		if row.Ticked {
			least, most := q.bound("least."+row.Name, row.Unit), q.bound("most."+row.Name, row.Unit)
			if least+most == "" {
				q.Fail("most."+row.Name, "give at least one of the two bounds")
			}
			config.Want = append(config.Want, row.Name+"="+least+".."+most)
			goals = append(goals, row.Label+": "+span(least, most)+strings.TrimSuffix(" "+strings.TrimSuffix(row.Unit, "%"), " "))
		}
	}
	if goals == nil {
		q.Fail("want", "tick at least one goal")
	}
	var pace string
	config.Playtests, pace = q.pace()

	s := newStudy("balance", fmt.Sprintf("Which rules make a good game of %s?", cmp.Or(q.Spec.Title, q.Spec.Name)), config)
	s.Agents = config.Agents
	s.note("Seats", results.List(seats))
	s.note("Rules to try", varied...)
	s.noteRules(config.Rules)
	s.note("Goals", goals...)
	s.note("Agents", config.Agents...)
	s.note("Pace", pace)
	return s
}

func span(least, most string) string {
	switch {
	case least == "":
		return "at most " + most
	case most == "":
		return "at least " + least
	}
	return least + " to " + most
}

var (
	rangeWords = regexp.MustCompile(`(?i)^([\d.]*\d)\s*(?:to|-|–|—|\.\.+|…)\s*([\d.]+)(?:\s*(?:by|step|in steps of|:)\s*([\d.]+))?$`)
	number     = regexp.MustCompile(`^-?\d*[.,]?\d+$`)
	thousands  = regexp.MustCompile(`^-?[1-9]\d{0,2}[.,]\d{3}$`)
)

// values rewrites "6 to 24 by 2, 30" as --vary takes it.
func (q *Question) values(p engine.Param) string {
	field := "values." + p.Name
	var items []string
	for item := range strings.FieldsFuncSeq(q.Text(field, q.presetValues(p)), func(r rune) bool { return r == ',' || r == ';' }) {
		item = strings.TrimSpace(item)
		switch parts := rangeWords.FindStringSubmatch(item); {
		case item == "":
			continue
		case parts != nil && q.CheckRule(field, p, parts[1]) && q.CheckRule(field, p, parts[2]):
			item = strings.TrimSuffix(parts[1]+".."+parts[2]+":"+parts[3], ":")
		case len(item) == 3 && item[0] == '0' && number.MatchString(item) && !strings.Contains(item, "."):
			q.Fail(field, "write thousands without a comma, since commas part the values")
		default:
			q.CheckRule(field, p, item)
		}
		items = append(items, item)
	}
	if items == nil {
		q.Fail(field, "give the values to try, such as "+q.presetValues(p))
	}
	return strings.Join(items, ",")
}

// bound reads one end of a goal, which may be empty.
func (q *Question) bound(field, unit string) string {
	text := strings.TrimSpace(strings.TrimSuffix(q.text(field), unit))
	switch {
	case text == "":
		return ""
	case !number.MatchString(text):
		q.Fail(field, "give a plain number, or leave it empty")
	case thousands.MatchString(text):
		q.Fail(field, text+" can be read in two ways; write thousands with no mark, or give fewer decimals")
	}
	if unit != "%" {
		unit = ""
	}
	return strings.Replace(text, ",", ".", 1) + unit
}

// A Row is a rule to vary or a goal to meet: a tick, and the boxes that go with it.
type Row struct {
	Set, Name   string // the tick's name and value
	Label, Help string
	Unit        string
	Ticked      bool
	Boxes       []form.Field
	param       engine.Param
}

// Rows holds those that are on show, and the rest.
type Rows struct {
	Shown, Folded []Row
	Error         string
}

func (r *Rows) add(row Row, shown bool) {
	if shown || row.Ticked {
		r.Shown = append(r.Shown, row)
	} else {
		r.Folded = append(r.Folded, row)
	}
}

// Varied returns a row for each rule of the game.
func (q *Question) Varied() (rows Rows) {
	for _, p := range form.RulesOf(q.Spec) {
		rows.add(Row{
			Set: "vary", Name: p.Name, Label: form.Words(p.Name), Help: form.Sentence(p.Help), param: p,
			Ticked: slices.Contains(q.ticked("vary"), p.Name),
			Boxes:  []form.Field{q.Box("values."+p.Name, "Values to try", "", q.presetValues(p))},
		}, slices.Contains(q.preset["vary"], p.Name))
	}
	return rows
}

// Goals returns a row for each metric of the game, those in plainGoals first.
func (q *Question) Goals() Rows {
	rows := Rows{Error: q.Error("want")}
	add := func(name, label, help string, m results.Metric, shown bool) {
		row := Row{Set: "want", Name: name, Label: label, Help: form.Sentence(help), Ticked: slices.Contains(q.ticked("want"), name)}
		if m.Share {
			row.Unit = "%"
		} else if m.Assumed {
			row.Unit = "min"
		}
		row.Boxes = []form.Field{q.box("least."+name, "At least", ""), q.box("most."+name, "At most", "")}
		row.Boxes[0].Numeric, row.Boxes[1].Numeric = true, true
		rows.add(row, shown)
	}
	for _, goal := range plainGoals {
		metric, _, _ := strings.Cut(goal.name, ".")
		if i := slices.IndexFunc(q.measures, func(m results.Metric) bool { return m.Name == metric }); i >= 0 {
			add(goal.name, goal.label, goal.help, q.measures[i], true)
		}
	}
	for _, m := range q.measures {
		if !slices.ContainsFunc(plainGoals, func(g plainGoal) bool { return g.name == m.Name }) {
			add(m.Name, form.Words(m.Name), m.Help, m, false)
		}
	}
	return rows
}

// Seats is the field of the seat counts.
func (q *Question) Seats() form.Field {
	field := q.Choice("seats", "For how many players?", form.Numbers(q.Spec.MinSeats, q.Spec.MaxSeats), q.preset["seats"]...)
	field.Many = true
	return field
}

// Budget is the field of the most games to play.
func (q *Question) Budget() form.Field {
	return q.box("budget", "Most games to play", "Empty for the usual number. The search stops sooner once it is sure.")
}
