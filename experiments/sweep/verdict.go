package sweep

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
)

// An outline sorts the measures by what there is to say of them.
type outline struct {
	told    []*course // a sentence each in the short answer
	still   []*course // of those shown by default, the ones with no clear change
	further []*course // other real changes
}

// outline looks at every measure, so that a finding is not missed for lack of --metric.
func (s *sweep) outline(cells []Cell) (o outline) {
	var courses []*course
	for _, m := range s.measures {
		courses = append(courses, s.follow(cells, m))
	}
	room := 3
	for _, j := range s.shown {
		switch c := courses[j]; {
		case j == s.payoff() && s.onlyRivalsDiffer(): // rivalVerdict says it
		case s.metricsChosen():
			o.told, room = append(o.told, c), 1
		case len(c.differing) == 0 && len(c.compared) > 0:
			o.still = append(o.still, c)
		}
	}
	if s.onlyRivalsDiffer() {
		return o
	}
	for _, c := range s.changes(courses) {
		switch {
		case slices.ContainsFunc(o.told, func(told *course) bool { return told.topic.name == c.topic.name && len(told.differing) > 0 }):
		case room > 0:
			o.told, room = append(o.told, c), room-1
		default:
			o.further = append(o.further, c)
		}
	}
	slices.SortStableFunc(o.told, func(a, b *course) int { return min(len(b.differing), 1) - min(len(a.differing), 1) })
	return o
}

// verdict leads with the real changes, and then says what is wrong with any setting.
func (s *sweep) verdict(cells []Cell, o outline) (short, details []string) {
	short = s.rivalVerdict(cells)
	for i, c := range o.told {
		short = append(short, c.sentence(i == 0 || s.compared() > 1))
	}
	var still []string
	for _, c := range o.still {
		if c.topic.name != "endings" {
			still = append(still, c.topic.words)
		}
	}
	if len(o.told) == 0 && len(o.still) > 0 {
		short = append(short, "No figure changes by more than chance could give. More games would show smaller changes.")
	} else if len(still) > 0 {
		short = append(short, fmt.Sprintf("There is no clear change in %s.", strings.Join(still, ", or in ")))
	}
	for _, c := range slices.Concat(o.further, o.still) {
		details = append(details, c.sentence(s.compared() > 1))
	}
	short = append(slices.DeleteFunc(short, func(sentence string) bool { return sentence == "" }), s.sameGames(cells)...)
	if len(short) == 0 {
		short = []string{"There is no second setting with games to compare with the base."}
	}
	serious, notes := s.faults(cells)
	short = append(short, serious...)
	if playtests := s.plan.Cells[0].Playtests; playtests != nil {
		short = append(short, playtests.Claim)
	}
	return short, append(details, notes...)
}

// faults tells each kind of design fault once, by a setting that has it at its worst.
func (s *sweep) faults(cells []Cell) (serious, notes []string) {
	var all []design.Fault
	for _, c := range cells {
		all = append(all, c.Design...)
	}
	design.Sort(all)
	told := map[string]bool{}
	for _, fault := range all {
		if told[fault.Kind] {
			continue
		}
		told[fault.Kind] = true
		var names []string
		first := ""
		for i, c := range cells {
			if slices.ContainsFunc(c.Design, func(f design.Fault) bool { return f.Kind == fault.Kind && f.Serious() == fault.Serious() }) {
				names = append(names, s.grid.Name(i, -1))
			}
			if first == "" && slices.Contains(c.Design, fault) {
				first = s.grid.Name(i, -1)
			}
		}
		sentence := fmt.Sprintf("At %s: %s", first, fault)
		if others := slices.DeleteFunc(names, func(name string) bool { return name == first }); len(others) == len(cells)-1 && len(others) > 1 {
			sentence += " The same goes for every other setting."
		} else if len(others) > 0 {
			sentence += fmt.Sprintf(" The same goes for %s.", few(others))
		}
		if fault.Serious() {
			serious = append(serious, sentence)
		} else {
			notes = append(notes, sentence)
		}
	}
	return serious, notes
}

// few lists the names of settings, or the first of many.
func few(names []string) string {
	const most = 3
	if len(names) > most {
		names = append(names[:most-1:most-1], fmt.Sprint(len(names)-most+1, " more settings"))
	}
	return results.List(names)
}

// sameGames tells of the cells whose change never came into play.
func (s *sweep) sameGames(cells []Cell) []string {
	var names []string
	changesAgent := false
	for i, c := range cells {
		if c.SameGames {
			names = append(names, s.grid.Name(i, -1))
			changesAgent = changesAgent || !reflect.DeepEqual(s.plan.Cells[i].Entries, s.plan.Cells[s.base(i)].Entries)
		}
	}
	if len(names) == 0 {
		return nil
	}
	why := "These players never used the rule, so this says nothing of players who would."
	if changesAgent {
		why = "What was varied never changed a move."
	}
	return []string{fmt.Sprintf("At %s every game is the same as at the base, move for move. %s", few(names), why)}
}
