package playtest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

var (
	// fillers leave a rule's name its meaning, as in "Cats per player".
	fillers = strings.Fields("target goal to win needed number no of per player seat each rule count card the")
	// diaryHeading says when, where or how a game went, and so names no rule, unless it is also a ruleHeading.
	diaryHeading = regexp.MustCompile(`(^|_)(note|remark|comment|date|datum|day|week|month|year|time|start(ed)?|end(ed)?|setup|teach(ing)?|` +
		`evening|session|group|table|location|(user)?id|index|rating|fun|enjoyment|winner|won|loser|lost|left|final|player_\d+|round|turn|age|new|nowinstat)s?('s)?(_|$)|^(no|nr|number)$`)
	ruleHeading = regexp.MustCompile(`target|goal|limit|max|to_win|_to$`)
)

// findRules gives each rule the column that names it, and asks about any other
// column that could be a rule.
func (s *sheet) findRules() error {
	for _, rule := range s.spec.AllRules() {
		// A house rule's name can be an everyday word, as in a column "keep" of yes and no.
		named := slices.DeleteFunc(s.spareColumns(), func(i int) bool {
			return !namesRule(s.header.at(i), rule) || s.isHouseRule(rule) && len(s.valuesAs(i, rule)) == 0
		})
		switch len(named) {
		case 0:
			s.unnamed = append(s.unnamed, rule)
		case 1:
			s.rules[named[0]] = rule
		default:
			return s.header.errorf(`which of the columns %s and %s gives the rule %s? Put "note" before the other's name`, s.name(named[0]), s.name(named[1]), rule.Name)
		}
	}
	var leftOut []string
	for _, column := range s.spareColumns() {
		if meanings := s.meanings(column); meanings != nil {
			return s.header.errorf(`what is the column %s? Its values could be %s. If so, head it with that name; if not, put "note" in its heading`,
				s.name(column), strings.Join(meanings[:min(len(meanings), 4)], " or "))
		}
		if slices.ContainsFunc(s.rows, func(r row) bool { return r.at(column) != "" }) {
			leftOut = append(leftOut, s.name(column))
		}
	}
	if leftOut != nil {
		s.note("These columns of the playtests are left out: %s.", shortList(leftOut))
	}
	return nil
}

// spareColumns lists those that have no meaning yet, with or without a heading.
func (s *sheet) spareColumns() (columns []int) {
	for i := range max(s.width, len(s.header.cells)) {
		if _, isRule := s.rules[i]; !isRule && !slices.Contains([]int{s.players, s.minutes, s.game, s.quantity, s.unfinished, s.finished, s.format}, i) {
			columns = append(columns, i)
		}
	}
	return columns
}

// name returns a column's heading, or else its number.
func (t *table) name(column int) string {
	if t.header.at(column) == "" {
		return fmt.Sprint("no. ", column+1)
	}
	return usage.Quote(t.header.at(column))
}

func (s *sheet) isHouseRule(rule engine.Param) bool {
	return !slices.ContainsFunc(s.spec.Rules, func(own engine.Param) bool { return own.Name == rule.Name })
}

// meanings lists what a spare column could be that would change the result.
func (s *sheet) meanings(column int) (names []string) {
	name := heading(s.header.at(column))
	isCounter := column == 0 && len(s.rows) > 1 && slices.Contains([]string{"0 1", "1 2"}, s.rows[0].at(0)+" "+s.rows[1].at(0))
	isAside := column > s.minutes+1 && s.header.at(column-1) == "" // past a gap in the header
	if isCounter || isAside || slices.Contains(words(name), "note") || diaryHeading.MatchString(name) && !ruleHeading.MatchString(name) {
		return nil
	}
	if s.game < 0 && slices.ContainsFunc(s.rows, func(r row) bool { return s.gameNamed(r.at(column)) != nil }) {
		return []string{`"game"`}
	}
	for _, rule := range s.unnamed {
		if slices.ContainsFunc(s.valuesAs(column, rule), func(value any) bool { return value != s.assumed(rule) }) {
			names = append(names, fmt.Sprintf("%q", rule.Name))
		}
	}
	return names
}

// valuesAs returns those of a column's cells that a rule can take.
func (s *sheet) valuesAs(column int, rule engine.Param) (values []any) {
	seen := map[string]bool{"": true}
	for _, r := range s.rows {
		if cell := r.at(column); !seen[cell] && len(seen) <= maxSettings {
			seen[cell] = true
			if value, err := ruleValue(rule, cell); err == nil {
				values = append(values, value)
			}
		}
	}
	return values
}

// words splits a name into words in the singular.
func words(name string) []string {
	all := strings.FieldsFunc(heading(name), func(r rune) bool { return strings.ContainsRune("_:=,", r) })
	for i, word := range all {
		all[i] = strings.TrimSuffix(word, "s")
	}
	return all
}

// mentions reports whether all words of a rule's name are in a text.
func mentions(text string, rule engine.Param) bool {
	return !slices.ContainsFunc(words(rule.Name), func(word string) bool { return !slices.Contains(words(text), word) })
}

// namesRule reports whether a heading is a rule's name and at most some fillers.
func namesRule(cell string, rule engine.Param) bool {
	isOther := func(word string) bool {
		return !slices.Contains(words(rule.Name), word) && !slices.Contains(fillers, word)
	}
	isPlural := heading(cell) == rule.Name+"s" // "knockouts" counts what happened
	return mentions(cell, rule) && !slices.ContainsFunc(words(cell), isOther) && !isPlural
}

// checkCaptions asks about a title or a remark that may say what was played.
func (s *sheet) checkCaptions() error {
	var remarks []int
	for _, r := range s.captions {
		if r.line > s.header.line {
			remarks = append(remarks, r.line)
		}
		text := strings.Join(r.filled(), " ")
		if s.isOtherGame(text) && s.game < 0 {
			return r.errorf(`are the rows below games of %s, and not of %s? Ask about that game, or give each row's in a column "game"`, s.gameNamed(text).Name, s.spec.Name)
		}
		for _, rule := range s.unnamed {
			if s.given[rule.Name] == nil && mentions(text, rule) && strings.ContainsAny(text, digits) {
				return r.errorf("does %s give the rule %s? If so, give each row's value in a column %q; if not, reword it", usage.Quote(text), rule.Name, rule.Name)
			}
		}
	}
	s.noteLeftOut("a remark", remarks)
	return nil
}
