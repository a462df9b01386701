package ask

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

func (q *Question) readVaried() []string {
	seats := q.ticked("seats")
	if len(seats) == 0 {
		q.Fail("seats", "tick at least one")
	}
	items := []string{"players=" + strings.Join(seats, ",")}
	for _, row := range q.Varied().all() {
		if row.Ticked {
			items = append(items, row.Name+"="+q.values(row.param))
		}
	}
	for _, item := range q.list("more-vary") {
		if key := item[:max(strings.LastIndex(item, "="), 0)]; q.agents.NamesFile(key) {
			q.Fail("more-vary", "a page cannot vary a file")
		}
		items = append(items, item)
	}
	return items
}

func (q *Question) writeVaried(items []string) {
	ticked, rest := []string{""}, []string{}
	for _, item := range items {
		key, values, _ := strings.Cut(item, "=")
		switch key = usage.Fold(key); {
		case key == "players":
			q.Values()["seats"] = eachSeatCount(values)
		case q.Varied().has(key):
			ticked = append(ticked, key)
			q.Values().Set("values."+key, rangeInWords.Replace(values))
		default:
			rest = append(rest, item)
		}
	}
	q.Values()["vary"] = ticked
	q.Values().Set("more-vary", strings.Join(rest, "; "))
}

// eachSeatCount spells out a list of ranges.
func eachSeatCount(text string) (counts []string) {
	for item := range strings.SplitSeq(text, ",") {
		var from, to, step int
		n, _ := fmt.Sscanf(strings.ReplaceAll(item, "..", " "), "%d %d:%d", &from, &to, &step) // it may end early
		for seats := max(from, 0); n > 0 && seats <= min(max(from, to), engine.MaxSeats); seats += max(step, 1) {
			counts = append(counts, strconv.Itoa(seats))
		}
	}
	return counts
}

func (q *Question) variedField(item string) string {
	switch key, _, _ := strings.Cut(item, "="); {
	case key == "players":
		return "seats"
	case slices.Contains(q.ticked("vary"), key):
		return "values." + key
	case slices.Contains(q.list("more-vary"), item):
		return "more-vary"
	}
	return "form"
}

func (q *Question) readGoals() (items []string) {
	for _, row := range q.Goals().all() {
		if row.Ticked {
			least, most := q.bound("least."+row.Name, row.Unit), q.bound("most."+row.Name, row.Unit)
			if least+most == "" {
				q.Fail("most."+row.Name, "give at least one of the two bounds")
			}
			items = append(items, row.Name+"="+least+".."+most)
		}
	}
	if items = append(items, q.list("more-want")...); items == nil {
		q.Fail("want", "tick at least one goal")
	}
	return items
}

func (q *Question) writeGoals(items []string) {
	ticked, rest := []string{""}, []string{}
	for _, item := range items {
		key, bounds, _ := strings.Cut(item, "=")
		if key = usage.Fold(key); !q.Goals().has(key) {
			rest = append(rest, item)
			continue
		}
		least, most, _ := strings.Cut(bounds, "..")
		ticked = append(ticked, key)
		q.Values().Set("least."+key, q.inPercent(key, least))
		q.Values().Set("most."+key, q.inPercent(key, most))
	}
	q.Values()["want"] = ticked
	q.Values().Set("more-want", strings.Join(rest, "; "))
}

// inPercent writes a bound of a share as the form takes it: 0.03 and 3% as 3.
func (q *Question) inPercent(metric, bound string) string {
	x, err := strconv.ParseFloat(strings.TrimSpace(bound), 64)
	if err == nil && slices.ContainsFunc(q.measures, func(m results.Metric) bool { return m.Name == metric && m.Share }) {
		return strconv.FormatFloat(100*x, 'g', 12, 64)
	}
	return strings.TrimSuffix(strings.TrimSpace(bound), "%")
}

func (q *Question) goalField(item string) string {
	switch key, _, _ := strings.Cut(item, "="); {
	case slices.Contains(q.ticked("want"), key):
		return "most." + key
	case slices.Contains(q.list("more-want"), item):
		return "more-want"
	}
	return "want"
}

var (
	rangeWords = regexp.MustCompile(`(?i)^([\d.]*\d)\s*(?:to|-|–|—|\.\.+|…)\s*([\d.]+)(?:\s*(?:by|step|in steps of|:)\s*([\d.]+))?$`)
	number     = regexp.MustCompile(`^-?\d*[.,]?\d+$`)
	thousands  = regexp.MustCompile(`^-?[1-9]\d{0,2}[.,]\d{3}$`)
)

// values rewrites "6 to 24 by 2, 30" as a Config takes it.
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
	case unit == "%" && number.MatchString(text) && overHundred(text):
		q.Fail(field, "give a percentage, from 0 to 100")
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

func overHundred(number string) bool {
	x, _ := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64)
	return x > 100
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

func (r Rows) all() []Row { return slices.Concat(r.Shown, r.Folded) }

func (r Rows) has(name string) bool {
	return slices.ContainsFunc(r.all(), func(row Row) bool { return row.Name == name })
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
