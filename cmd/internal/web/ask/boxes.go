package ask

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// isBox reports whether an option has a plain box. A page names no path, and
// does not choose how games are stored.
func isBox(o *option.Option) bool {
	return widgetOf(o).read == nil && !o.Path && !slices.Contains([]string{"game", "record", "no-moves"}, o.Name)
}

// fieldOf names an option's box. Questions that wait in the queue are stored by these names.
func fieldOf(o *option.Option) string {
	if o.Name == "n" {
		return "games"
	}
	return o.Name
}

func (q *Question) readBox(o *option.Option) []string {
	field := fieldOf(o)
	items := q.list(field)
	if !o.IsList() && len(items) > 1 {
		q.Fail(field, "give one value")
	}
	for i, item := range items {
		if o.IsNumber() {
			items[i] = form.Ungrouped(item)
		} else if o.Agents && usage.Fold(item) != "none" {
			items[i] = q.checkAgent(field, item)
		}
	}
	return items
}

func (q *Question) boxOf(o *option.Option) form.Field {
	field := q.box(fieldOf(o), form.Capital(o.Label), form.Sentence(o.Help))
	choices := o.Choices
	if o.IsSwitch() {
		choices = []string{"false", "true"}
	}
	for _, choice := range choices {
		label := cmp.Or(map[string]string{"false": "no", "true": "yes"}[choice], choice)
		field.Options = append(field.Options, form.Option{Value: choice, Label: label, Chosen: choice == field.Value})
	}
	return field
}

// Games is the box of the number of games.
func (q *Question) Games() form.Field { return q.boxOf(q.options.Find("n")) }

// More returns the boxes that few need. They are open if one is changed or wrong.
func (q *Question) More() (more struct {
	Fields []form.Field
	Open   bool
}) {
	if q.Asks("agents") {
		more.Fields = append(more.Fields, q.moreAgents())
	}
	for _, o := range q.options.Without("n") {
		if isBox(o) {
			more.Fields = append(more.Fields, q.boxOf(o))
		}
	}
	// What has no row can only have come from another way in.
	for _, rest := range [][2]string{{"more-vary", "Also vary"}, {"more-want", "Other goals"}} {
		if q.text(rest[0]) != "" {
			more.Fields = append(more.Fields, q.box(rest[0], rest[1], "With a semicolon between them."))
		}
	}
	more.Open = slices.ContainsFunc(more.Fields, func(f form.Field) bool {
		return f.Error != "" || f.Value != "" && f.Value != q.preset.Get(f.Name) && (f.Options == nil || !f.Options[0].Chosen)
	})
	return more
}

func (q *Question) readRules() (items []string) {
	rules := q.Rules(q.Spec)
	for _, name := range slices.Sorted(maps.Keys(rules)) {
		if !q.Asks("vary") || !slices.Contains(q.ticked("vary"), name) {
			items = append(items, name+"="+rules.Text(name))
		}
	}
	return items
}

func (q *Question) writeRules(items []string) {
	for _, item := range items {
		name, value, _ := strings.Cut(item, "=")
		q.Values().Set(form.RuleField(usage.Fold(name)), value)
	}
}

func (q *Question) ruleField(rule string) string {
	if rule != "" {
		return form.RuleField(rule)
	}
	for _, seats := range q.seatCounts() {
		if rule := form.Clashing(q.Spec, seats, q.Rules(q.Spec)); rule != "" {
			return form.RuleField(rule)
		}
	}
	return "form"
}
