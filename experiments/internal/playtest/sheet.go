// Package playtest fits the model to real games. A sheet of timed games
// calibrates the minutes. Records of people's moves also give the players' traits.
package playtest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/internal/version"
	"github.com/bluffsim/bluffsim/results"
)

// Limits on a sheet.
const (
	maxBytes    = 1 << 20
	maxGames    = 10_000
	maxSettings = 200
	maxColumns  = 1000
	maxMinutes  = 1440
	maxTitle    = 50 // rows above the header
)

// format is the latest version of the format.
const format = 1

// A setting is a game as it was set up, and how long it took each time.
type setting struct {
	game    *engine.Game
	minutes []float64
	lines   []int // follow minutes
}

// remarks go with the result: what was left out or assumed, and why to doubt it.
type remarks struct{ notes, warnings []string }

func (r *remarks) note(format string, args ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, args...))
}

func (r *remarks) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

// A sheet is what a table of playtests says of one game.
type sheet struct {
	settings []setting
	remarks
}

// A row is a line of a file or a row of a workbook, without its empty last cells.
type row struct {
	line  int
	cells []string
}

func newRow(line int, cells []string) row {
	for i, cell := range cells {
		if cells[i] = strings.TrimSpace(cell); strings.HasPrefix(cell, "\n") && cells[i] != "" {
			cells[i] = "\n" + cells[i] // for checkQuotes
		}
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return row{line, cells}
}

func (r row) at(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) errorf(format string, args ...any) error {
	return usage.Errorf("line %d: %w", r.line, usage.Errorf(format, args...))
}

// readSheet reads the playtests of one game out of a text file or a workbook.
// games are all that the sheet could name. Its errors name the line.
func readSheet(data []byte, game *engine.Spec, games []*engine.Spec) (*sheet, error) {
	if len(data) > maxBytes {
		return nil, usage.Errorf("the file is too large; the limit is %d MB", maxBytes>>20)
	}
	s := new(sheet)
	var t *table
	var err error
	if isWorkbook(data) {
		t, err = s.readWorkbook(data, game, games)
	} else {
		t, err = readText(data)
	}
	if err != nil {
		return nil, err
	}
	if err := s.keepGames(t, game, games); err != nil {
		return nil, err
	}
	if err := s.nameColumns(t, game); err != nil {
		return nil, t.header.errorf("%w", err)
	}
	for i, r := range t.rows {
		if i == maxGames {
			return nil, r.errorf("that is too many games; the limit is %d", maxGames)
		}
		if err := s.add(game, t, r); err != nil {
			return nil, r.errorf("%w", err)
		}
	}
	s.noteDefaults(t, game)
	return s, nil
}

func (s *sheet) add(spec *engine.Spec, t *table, r row) error {
	if len(r.cells) > len(t.header.cells) {
		return usage.Errorf("the row has %d cells and the header %d; a decimal comma needs quotes, or semicolons between the cells", len(r.cells), len(t.header.cells))
	}
	if stated := r.at(t.format); stated != "" {
		if err := version.CheckFormat(stated, format); err != nil {
			return err
		}
	}
	switch {
	case r.at(t.players) == "":
		return usage.Errorf("players is missing; fill it in or delete the row")
	case r.at(t.minutes) == "":
		return usage.Errorf("minutes is missing; fill it in or delete the row")
	}
	players, err := readPlayers(r.at(t.players))
	if err != nil {
		return err
	}
	minutes, err := readMinutes(r.at(t.minutes), t.unit)
	if err != nil {
		return err
	}
	rules := engine.Values{}
	for i, name := range t.rules {
		if name == "" || r.at(i) == "" {
			continue
		}
		if rules[name], err = ruleValue(r.at(i)); err != nil {
			return usage.Errorf("%s %s %w", name, usage.Quote(r.at(i)), err)
		}
	}
	game, err := spec.Setup(players, rules)
	if err != nil {
		return err
	}
	return s.count(game, minutes, r.line)
}

// ruleValue reads a cell as a number if it is one.
func ruleValue(cell string) (any, error) {
	x, err := number(cell)
	if err == nil || errors.Is(err, errGrouped) {
		return x, err
	}
	return cell, nil
}

func (s *sheet) count(game *engine.Game, minutes float64, line int) error {
	at := slices.IndexFunc(s.settings, func(other setting) bool {
		return other.game.Players == game.Players && maps.Equal(other.game.Rules, game.Rules)
	})
	if at < 0 {
		if at = len(s.settings); at == maxSettings {
			return usage.Errorf("that is too many different settings; the limit is %d", maxSettings)
		}
		s.settings = append(s.settings, setting{game: game})
	}
	to := &s.settings[at]
	to.minutes, to.lines = append(to.minutes, minutes), append(to.lines, line)
	return nil
}

// noteDefaults says which rules the sheet is silent on.
func (s *sheet) noteDefaults(t *table, game *engine.Spec) {
	assumed := engine.Values{}
	for _, rule := range game.Rules {
		column := slices.Index(t.rules, rule.Name)
		var blank []int
		for _, r := range t.rows {
			if r.at(column) == "" {
				blank = append(blank, r.line)
			}
		}
		if len(blank) == len(t.rows) {
			assumed[rule.Name] = rule.Default
		} else if len(blank) > 0 {
			s.note("The playtests give no %s on %s, so %v is assumed.", rule.Name, lineList(blank), rule.Default)
		}
	}
	if len(assumed) > 0 {
		s.note("The playtests are taken to have had the default rules where they name none: %s.", results.Setting(assumed))
	}
}

// lineList writes "line 4" or "lines 4, 7 and 9".
func lineList(lines []int) string {
	var texts []string
	for _, line := range lines {
		texts = append(texts, strconv.Itoa(line))
	}
	if len(lines) == 1 {
		return "line " + texts[0]
	}
	return "lines " + shortList(texts)
}

// shortList is results.List for what a file can hold thousands of.
func shortList(texts []string) string {
	const most = 20
	if len(texts) > most {
		texts = append(texts[:most:most], fmt.Sprintf("%d more", len(texts)-most))
	}
	return results.List(texts)
}
