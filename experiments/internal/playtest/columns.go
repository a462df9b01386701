package playtest

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/internal/version"
)

// A table is the rows below a header, and what each column holds.
type table struct {
	header                         row
	rows                           []row
	players, minutes, game, format int      // columns; the last two may be -1
	unit                           float64  // the minutes in a plain 1
	rules                          []string // by column; empty where there is none
}

// What people call the columns, the surest name first.
var (
	playersNames = strings.Fields(`players number_of_players no_of_players of_players num_players player_count n_players
		seats table_size people spieler spielerzahl`)
	minutesNames = strings.Fields(`minutes mins min duration length playing_time play_time playtime game_length game_time
		time_taken minuten dauer spieldauer time`)
	gameNames = strings.Fields("game game_name title spiel")
)

var errNoHeader = usage.Errorf("line 1: no header was found; it must name the columns players, minutes and any rules, as in: players,bones,minutes")

// newTable takes the first row that names both players and minutes as the header.
func newTable(rows iter.Seq[row]) (*table, error) {
	var t *table
	why, above := errNoHeader, 0
	for r := range rows {
		switch {
		case len(r.cells) == 0:
		case len(r.cells) > maxColumns:
			return nil, r.errorf("that is too many columns; the limit is %d", maxColumns)
		case t != nil:
			if !slices.Equal(r.cells, t.header.cells) {
				t.rows = append(t.rows, r)
			}
		case above == maxTitle:
			return nil, why
		default:
			above++
			switch players, minutes := find(r, playersNames), find(r, minutesNames); {
			case players >= 0 && minutes >= 0:
				t = &table{
					header: r, players: players, minutes: minutes, unit: unitOf(r.cells[minutes]),
					game: find(r, gameNames), format: find(r, []string{version.FormatKey}),
				}
			case players >= 0:
				why = r.errorf(`the header has no column "minutes"`)
			case minutes >= 0:
				why = r.errorf(`the header has no column "players"`)
			}
		}
	}
	if t == nil {
		return nil, why
	}
	return t, nil
}

func find(header row, names []string) int {
	headings := make([]string, len(header.cells))
	for i, cell := range header.cells {
		headings[i] = heading(cell)
	}
	for _, name := range names {
		if i := slices.IndexFunc(headings, func(h string) bool { return h == name || unitWord.ReplaceAllString(h, "") == name }); i >= 0 {
			return i
		}
	}
	return -1
}

var (
	decoration = regexp.MustCompile(`^#\s*|\s*(\(.*\)|\[.*\]|[:*])$`)
	wordBreak  = regexp.MustCompile(`[\s\x{a0}_./-]+`)
	unitWord   = regexp.MustCompile(`(_in)?_(minutes|mins?|hours|hrs?|h|seconds|secs?|s)$`)
	inHours    = regexp.MustCompile(`[(\[_/ ](hours|hrs?|h|std)[.)\]]*$`)
	inSeconds  = regexp.MustCompile(`[(\[_/ ](seconds|secs?|s|sek)[.)\]]*$`)
)

// heading returns a column's name as it is looked up: "Own flips (rule)" is own_flips.
func heading(cell string) string {
	return strings.Trim(wordBreak.ReplaceAllString(decoration.ReplaceAllString(usage.Fold(cell), ""), "_"), "_")
}

// unitOf reads the unit in a heading such as "Duration (h)".
func unitOf(cell string) (minutes float64) {
	switch cell = usage.Fold(cell); {
	case inHours.MatchString(cell):
		return 60
	case inSeconds.MatchString(cell):
		return 1.0 / 60
	}
	return 1
}

// nameColumns decides which columns are rules, and says which are left out.
func (s *sheet) nameColumns(t *table, game *engine.Spec) error {
	cells := t.header.cells
	t.rules = make([]string, len(cells))
	for _, i := range []int{t.players, t.minutes} {
		if slices.ContainsFunc(cells[i+1:], func(cell string) bool { return heading(cell) == heading(cells[i]) }) {
			return usage.Errorf("there are two columns %q", heading(cells[i]))
		}
	}
	var unnamed []engine.Param
	for at, rule := range game.AllRules() {
		named := t.columnsWhere(func(i int) bool { return heading(cells[i]) == heading(rule.Name) })
		if at >= len(game.Rules) {
			// A house rule's name is an everyday word, as in a column "keep" of yes and no.
			named = slices.DeleteFunc(named, func(i int) bool { return t.values(i, rule).fit == 0 })
		}
		if len(named) == 0 {
			named = t.columnsWhere(func(i int) bool { return meansRule(cells[i], rule) && t.values(i, rule).fit > 0 })
		}
		switch len(named) {
		case 0:
			unnamed = append(unnamed, rule)
		case 1:
			if t.rules[named[0]] = rule.Name; heading(cells[named[0]]) != heading(rule.Name) {
				s.note("The playtests' column %s is read as the rule %s.", usage.Quote(cells[named[0]]), rule.Name)
			}
		default:
			return usage.Errorf("there are two columns %q", rule.Name)
		}
	}
	if name := cells[t.minutes]; !strings.Contains(usage.Fold(name), "min") {
		unit := map[float64]string{1: "minutes", 60: "hours", 1.0 / 60: "seconds"}[t.unit]
		s.note("The playtests' column %s is read as the playing time, in %s.", usage.Quote(name), unit)
	}
	var leftOut []string
	for _, i := range t.columnsWhere(func(i int) bool { return cells[i] != "" }) {
		for _, rule := range unnamed {
			if t.mayBeRule(i, rule) {
				return usage.Errorf("%s is no rule of %s; did you mean %q? If so, call the column that; if not, give it another name, such as \"note\"",
					usage.Quote(cells[i]), game.Name, rule.Name)
			}
		}
		leftOut = append(leftOut, usage.Quote(cells[i]))
	}
	if len(leftOut) > 0 {
		s.note("Of the playtests' columns, these are no rules of %s and are left out: %s.", game.Name, shortList(leftOut))
	}
	return nil
}

// columnsWhere lists some of the columns that have no meaning yet.
func (t *table) columnsWhere(holds func(column int) bool) (columns []int) {
	for i, rule := range t.rules {
		if rule == "" && !slices.Contains([]int{t.players, t.minutes, t.game, t.format}, i) && holds(i) {
			columns = append(columns, i)
		}
	}
	return columns
}

// valueCounts says how a column's cells would do as the values of a rule.
type valueCounts struct{ fit, unfit, changed int }

func (t *table) values(column int, rule engine.Param) (n valueCounts) {
	seen := map[string]bool{"": true}
	for _, r := range t.rows {
		cell := r.at(column)
		if seen[cell] || n.unfit > maxSettings {
			continue
		}
		seen[cell] = true
		value, _ := ruleValue(cell)
		filled, err := engine.Values{rule.Name: value}.Fill([]engine.Param{rule}, "rule", "")
		if err != nil {
			n.unfit++
		} else if n.fit++; filled[rule.Name] != rule.Default {
			n.changed++
		}
	}
	return n
}

// Words that leave a rule's name its meaning, that speak of a target without
// naming it, and that speak of how a game went rather than how it was set up.
var (
	fillers  = strings.Fields("target goal to win needed number no of per player seat each rule count card the")
	targets  = regexp.MustCompile(`target|goal|to_win|(play|played|first|up)_to$|ziel`)
	outcomes = regexp.MustCompile(`winner|loser|won|lost|left|final|flipped|stolen`)
)

// words splits a name into words in the singular.
func words(name string) []string {
	all := strings.Split(heading(name), "_")
	for i, word := range all {
		all[i] = strings.TrimSuffix(word, "s")
	}
	return all
}

// meansRule reports whether a heading is a rule's name in other words, as "Bone
// target" and "Value of horse" are.
func meansRule(cell string, rule engine.Param) bool {
	said, name := words(cell), words(rule.Name)
	rest := slices.DeleteFunc(slices.Clone(said), func(word string) bool { return slices.Contains(name, word) })
	return len(said) > 1 && len(said)-len(rest) == len(name) &&
		!slices.ContainsFunc(rest, func(word string) bool { return !slices.Contains(fillers, word) })
}

// mayBeRule reports whether a column could be a rule and would then matter. It
// takes the values to say so, since "remarks" is as near to reward as a typo.
func (t *table) mayBeRule(column int, rule engine.Param) bool {
	name := heading(t.header.cells[column])
	_, isWord := rule.Default.(string)
	resembles := func(word string) bool { return word == heading(rule.Name) || usage.Typo(word, heading(rule.Name)) }
	named := resembles(name) || slices.ContainsFunc(strings.Split(name, "_"), resembles) ||
		targets.MatchString(name) && strings.Contains(rule.Help, " win ")
	if !isWord && (!named || outcomes.MatchString(name)) {
		return false
	}
	n := t.values(column, rule)
	return n.changed > 0 && (named || n.unfit == 0)
}
