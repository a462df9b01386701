package playtest

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/internal/version"
	"github.com/bluffsim/bluffsim/results"
)

// MaxSheetBytes is the size of the largest sheet.
const MaxSheetBytes = 1 << 20

const (
	maxColumns  = 1000
	sheetFormat = 1 // the latest version of the format
)

// A sheet reads the playtests of one game from a CSV file or a workbook. Where
// the file could mean two things, its error names the line or column and asks.
type sheet struct {
	spec    *engine.Spec
	games   map[string]*engine.Spec // by every name that the file could give
	given   engine.Values           // the run's rules, which hold where the file has no column
	rules   map[int]engine.Param    // by column
	unnamed []engine.Param          // the rules that have no column
	*table
	*remarks
}

func readSheet(data []byte, spec *engine.Spec, known []*engine.Spec, given engine.Values, said *remarks) (games []timedGame, err error) {
	s := sheet{spec: spec, games: map[string]*engine.Spec{}, given: given, rules: map[int]engine.Param{}, remarks: said}
	for _, game := range append(slices.Clone(known), spec) {
		for _, name := range append([]string{game.Name, strings.TrimSuffix(filepath.Base(game.Name), ".star"), cmp.Or(game.Title, game.Name)}, game.Aliases...) {
			s.games[squeeze(name)] = game
		}
	}
	switch {
	case len(data) > MaxSheetBytes:
		err = usage.Errorf("the file is too large; the limit for a sheet is %d MB", MaxSheetBytes>>20)
	case isWorkbook(data):
		s.table, err = s.readWorkbook(data)
	default:
		s.table, err = readText(data)
	}
	if err != nil {
		return nil, err
	}
	typed := s.rows // with those that will be left out
	for _, step := range []func() error{s.findColumns, s.checkCells, s.dropTotals, s.dropOtherGames, s.dropUnfinished, s.findRules, s.checkCaptions} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	above := map[int]string{}
	for _, r := range s.rows {
		for ; typed[0].line < r.line; typed = typed[1:] {
			for column := range s.rules {
				above[column] = cmp.Or(typed[0].at(column), above[column])
			}
		}
		game, err := s.readRow(r, above)
		if err != nil {
			return nil, r.errorf("%w", err)
		}
		games = append(games, game)
	}
	assumed := engine.Values{}
	for _, rule := range s.unnamed {
		if value := s.assumed(rule); value != rule.Default || !s.isHouseRule(rule) {
			assumed[rule.Name] = value
		}
	}
	if len(assumed) > 0 {
		s.note("The playtests do not give these rules, so they are taken to have had %s.", results.Setting(assumed))
	}
	return games, nil
}

// readRow reads one game. above has the last cell that was filled in each rule's column.
func (s *sheet) readRow(r row, above map[int]string) (g timedGame, err error) {
	if stated := r.at(s.format); stated != "" {
		if err := version.CheckFormat(stated, sheetFormat); err != nil {
			return g, err
		}
	}
	players, err := readPlayers(r.at(s.players))
	if err != nil {
		return g, err
	}
	if g.minutes, err = readMinutes(r.at(s.minutes), s.unit); err != nil {
		return g, err
	}
	rules := engine.Values{}
	maps.Copy(rules, s.given)
	for _, column := range slices.Sorted(maps.Keys(s.rules)) {
		rule := s.rules[column]
		if cell := r.at(column); cell != "" {
			if rules[rule.Name], err = ruleValue(rule, cell); err != nil {
				return g, err
			}
		} else if last, _ := ruleValue(rule, above[column]); above[column] != "" && last != s.assumed(rule) && s.format < 0 {
			// A sheet that states its format means by a blank what that does: the usual value.
			return g, usage.Errorf("%s is blank. Was it %.40s as above, or %v? Fill it in", rule.Name, above[column], s.assumed(rule))
		}
	}
	g.line = r.line
	g.game, err = s.spec.Setup(players, rules)
	return g, err
}

// assumed returns a rule's value where the sheet gives none.
func (s *sheet) assumed(rule engine.Param) any {
	if value, given := s.given[rule.Name]; given {
		return value
	}
	return rule.Default
}
