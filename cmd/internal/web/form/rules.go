package form

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

// RuleField names the field of a rule.
func RuleField(rule string) string { return "rule." + rule }

// Words writes the name of a rule or a metric as a label.
func Words(name string) string {
	return Capital(strings.NewReplacer("_", " ", ".", " ").Replace(name))
}

// RulesOf returns the rules that a page may set: all but those that name a file.
func RulesOf(spec *engine.Spec) []engine.Param {
	return slices.DeleteFunc(slices.Clone(spec.AllRules()), func(p engine.Param) bool { return p.File })
}

// Preset returns a rule's default, as it is typed.
func Preset(p engine.Param) string { return engine.Values{p.Name: p.Default}.Text(p.Name) }

// A RuleGroup holds the fields of rules that belong together.
type RuleGroup struct {
	Title, Help string
	Fields      []Field
	Family      bool // its rules are named FAMILY.MEMBER, and share their help
}

// A RuleSheet has a field for every rule of a game.
type RuleSheet struct {
	Groups []*RuleGroup
	Open   bool // one of them is changed or wrong
}

// RuleSheet returns the fields that [Form.Rules] reads.
func (f *Form) RuleSheet(spec *engine.Spec) RuleSheet {
	var sheet RuleSheet
	for _, p := range RulesOf(spec) {
		field := f.Box(RuleField(p.Name), Words(p.Name), Sentence(p.Help), Preset(p))
		_, isText := p.Default.(string)
		field.Numeric = !isText && p.Min >= 0
		for _, choice := range p.Choices {
			field.Options = append(field.Options, Option{Value: choice, Label: choice, Chosen: choice == field.Value})
		}
		group := RuleGroup{}
		if family, member, ok := strings.Cut(p.Name, "."); ok {
			group = RuleGroup{Title: Words(family), Help: "For " + member + ": " + p.Help + ".", Family: true}
			field.Label, field.Help = member, ""
		} else if slices.ContainsFunc(spec.HouseRules, func(h engine.Param) bool { return h.Name == p.Name }) {
			group.Title = "House rules"
		}
		i := slices.IndexFunc(sheet.Groups, func(g *RuleGroup) bool { return g.Title == group.Title })
		if i < 0 {
			i, sheet.Groups = len(sheet.Groups), append(sheet.Groups, &group)
		}
		sheet.Groups[i].Fields = append(sheet.Groups[i].Fields, field)
		sheet.Open = sheet.Open || field.Error != "" || field.Value != Preset(p)
	}
	return sheet
}

// Rules returns the rules that differ from their defaults, and marks those that
// are out of range.
func (f *Form) Rules(spec *engine.Spec) engine.Values {
	rules := engine.Values{}
	for _, p := range RulesOf(spec) {
		text := f.Text(RuleField(p.Name), "")
		if _, whole := p.Default.(int); whole {
			text = Ungrouped(text)
		}
		if text != "" && text != Preset(p) && f.CheckRule(RuleField(p.Name), p, text) {
			rules[p.Name] = text
		}
	}
	return rules
}

// CheckRule reports whether a rule may have this value, and marks a field if not.
func (f *Form) CheckRule(field string, p engine.Param, text string) bool {
	_, err := engine.Values{p.Name: text}.Fill([]engine.Param{p}, "rule", "it")
	switch _, whole := p.Default.(int); {
	case err == nil:
	case len(p.Choices) > 0:
		f.Fail(field, "choose from "+strings.Join(p.Choices, ", "))
	case whole:
		f.Fail(field, fmt.Sprintf("give a whole number from %s to %s", results.Decimal(p.Min), results.Decimal(p.Max)))
	default:
		f.Fail(field, fmt.Sprintf("give a number from %s to %s", results.Decimal(p.Min), results.Decimal(p.Max)))
	}
	return err == nil
}

// Setup returns the game that the rules make. If they do not go together, it
// marks the one that clashes, and returns nil.
func (f *Form) Setup(spec *engine.Spec, players int, rules engine.Values) *engine.Game {
	game, err := spec.Setup(players, rules)
	if err == nil {
		return game
	}
	field := "players"
	if rule := Clashing(spec, players, rules); rule != "" {
		field = RuleField(rule)
	}
	if mistake, ok := errors.AsType[*engine.Mistake](err); ok {
		f.Fail(field, mistake.Text) // without its file
	}
	f.Fail(field, strings.TrimPrefix(err.Error(), spec.Name+": "))
	return nil
}

// Clashing returns the first rule without which a game would not be refused as it is, or "".
func Clashing(spec *engine.Spec, players int, rules engine.Values) string {
	_, refusal := spec.Setup(players, rules)
	for _, name := range slices.Sorted(maps.Keys(rules)) {
		others := maps.Clone(rules)
		delete(others, name)
		if _, err := spec.Setup(players, others); refusal != nil && (err == nil || err.Error() != refusal.Error()) {
			return name
		}
	}
	return ""
}
