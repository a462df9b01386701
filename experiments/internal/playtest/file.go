// Package playtest calibrates the metric minutes against real games, which
// come as a table out of a spreadsheet.
package playtest

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/internal/version"
)

// Limits on a file.
const (
	maxBytes    = 1 << 20
	maxGames    = 10_000
	maxSettings = 200
	maxColumns  = 1000
	maxMinutes  = 1440
	maxTitle    = 50 // lines above the header
)

// format is the latest version of the format.
const format = 1

// The columns that every file has.
const (
	playersColumn = "players"
	minutesColumn = "minutes"
)

// A Setting is a game as it was set up, and how long it took each time.
type Setting struct {
	Game    *engine.Game
	Minutes []float64
}

// A File is what a table of playtests holds.
type File struct {
	Settings []Setting
	Ignored  []string // the headings of columns that were not read
}

// Read reads a table of playtests of one game. Its errors name the line.
func Read(r io.Reader, game *engine.Spec) (*File, error) {
	text, err := decode(r)
	if err != nil {
		return nil, err
	}
	t, err := findHeader(text)
	if err != nil {
		return nil, err
	}
	f := new(File)
	if f.Ignored, err = t.nameColumns(game); err != nil {
		return nil, t.errorf("%w", err)
	}
	for games := 0; ; games++ {
		cells, err := t.next()
		switch {
		case errors.Is(err, io.EOF) && games == 0:
			return nil, usage.Errorf("there is no game below the header")
		case errors.Is(err, io.EOF):
			return f, nil
		case err != nil:
			return nil, err
		case games == maxGames:
			return nil, t.errorf("that is too many games; the limit is %d", maxGames)
		}
		if err := f.add(game, t, cells); err != nil {
			return nil, t.errorf("%w", err)
		}
	}
}

// decode returns a file's text in UTF-8 with plain line ends, from whichever
// encoding a spreadsheet chose.
func decode(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	switch {
	case err != nil:
		return "", usage.Errorf("%w", err)
	case len(data) > maxBytes:
		return "", usage.Errorf("the file is too large; the limit is %d MB", maxBytes>>20)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return "", usage.Errorf("this is a workbook; save its sheet as CSV")
	}
	fallback := unicode.UTF8.NewDecoder()
	if !utf8.Valid(data) {
		fallback = charmap.Windows1252.NewDecoder()
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(fallback), data); err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", usage.Errorf("this is not text; save the sheet as CSV in UTF-8")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\u200b", "").Replace(string(data)), nil
}

// A table reads the rows below a header.
type table struct {
	reader  *csv.Reader
	line    int
	header  []string // as written
	columns []string // the rule or other value in each; empty if it is not read
}

func (t *table) errorf(format string, args ...any) error {
	return usage.Errorf("line %d: %w", t.line, usage.Errorf(format, args...))
}

// next returns the next row that is not empty, a comment, a total or the header again.
func (t *table) next() ([]string, error) {
	for {
		cells, err := t.reader.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			t.line = bad.StartLine
			return nil, t.errorf("%w; a cell that starts with a quote must end with one", bad.Err)
		}
		if err != nil {
			return nil, err
		}
		if t.line, _ = t.reader.FieldPos(0); len(cells) > maxColumns {
			return nil, t.errorf("that is too many columns; the limit is %d", maxColumns)
		}
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
			// With lazy quotes, one that is never closed takes in the rows below.
			if _, below, _ := strings.Cut(cell, "\n"); t.header != nil && strings.Count(below, string(t.reader.Comma)) >= len(t.header)-1 {
				return nil, t.errorf("a cell starts with a quote that is not closed on its line")
			}
		}
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		if len(cells) > 0 && (t.header == nil || !strings.HasPrefix(cells[0], "# ")) && !slices.Equal(cells, t.header) && !t.sumsUp(cells) {
			return cells, nil
		}
	}
}

var sumLabel = regexp.MustCompile(`^((grand_|sub_?)?totals?|sum|average|avg|mean|median)$`)

// sumsUp reports whether a row starts with a label such as "Total", which could
// otherwise pass for one long game. A rule may have such a word for its value.
func (t *table) sumsUp(cells []string) bool {
	first := slices.IndexFunc(cells, func(cell string) bool { return cell != "" })
	return first < len(t.columns) && slices.Contains([]string{"", playersColumn, minutesColumn}, t.columns[first]) &&
		sumLabel.MatchString(heading(cells[first]))
}

// findHeader looks for the first row that names both players and minutes,
// which also tells what separates the cells.
func findHeader(text string) (*table, error) {
	var half error
	for _, comma := range ",;\t|" {
		t := &table{reader: csv.NewReader(strings.NewReader(text))}
		t.reader.Comma, t.reader.FieldsPerRecord, t.reader.LazyQuotes = comma, -1, true
		t.reader.TrimLeadingSpace = comma != '\t'
		for range maxTitle {
			cells, err := t.next()
			if err != nil {
				break
			}
			has := func(name string) bool {
				return slices.ContainsFunc(cells, func(cell string) bool { return heading(cell) == name })
			}
			switch players, minutes := has(playersColumn), has(minutesColumn); {
			case players && minutes:
				t.header = cells
				return t, nil
			case players && half == nil:
				half = t.errorf("the header has no column %q", minutesColumn)
			case minutes && half == nil:
				half = t.errorf("the header has no column %q", playersColumn)
			}
		}
	}
	if half != nil {
		return nil, half
	}
	return nil, usage.Errorf("line 1: no header was found; it must name the columns players, minutes and any rules, as in: players,bones,minutes")
}

var (
	decoration = regexp.MustCompile(`^#\s*|\s*(\(.*\)|\[.*\]|[:*])$`)
	wordBreak  = regexp.MustCompile(`[\s\x{a0}_-]+`)
)

// heading returns a column's name as it is looked up: "Own flips (rule)" is own_flips.
func heading(cell string) string {
	return wordBreak.ReplaceAllString(decoration.ReplaceAllString(usage.Fold(cell), ""), "_")
}

// nameColumns decides what each column holds. Columns of dates and remarks are
// left out, but not one that looks like a misspelled rule.
func (t *table) nameColumns(game *engine.Spec) (ignored []string, err error) {
	known := []string{playersColumn, minutesColumn, version.FormatKey}
	for _, rule := range game.Rules {
		known = append(known, rule.Name)
	}
	t.columns = make([]string, len(t.header))
	for i, cell := range t.header {
		if at := slices.IndexFunc(known, func(name string) bool { return heading(name) == heading(cell) }); at >= 0 {
			if slices.Contains(t.columns, known[at]) {
				return nil, usage.Errorf("there are two columns %q", known[at])
			}
			t.columns[i] = known[at]
		}
	}
	unused := slices.DeleteFunc(known, func(name string) bool { return name == version.FormatKey || slices.Contains(t.columns, name) })
	for i, cell := range t.header {
		if t.columns[i] != "" || cell == "" {
			continue
		}
		// Nearest is generous, and would take "notes" for "bones".
		name := heading(cell)
		if near := usage.Nearest(name, unused); near != "" && name[:min(2, len(name))] == near[:min(2, len(near))] {
			return nil, usage.Errorf("%s is no rule of %s; did you mean %q? If not, give the column another name", usage.Quote(cell), game.Name, near)
		}
		ignored = append(ignored, cell)
	}
	return ignored, nil
}

func (f *File) add(spec *engine.Spec, t *table, cells []string) error {
	if len(cells) > len(t.header) {
		return usage.Errorf("the row has %d cells and the header %d; a decimal comma needs quotes, or semicolons between the cells", len(cells), len(t.header))
	}
	values := engine.Values{}
	for i, cell := range cells {
		if t.columns[i] != "" && cell != "" {
			values[t.columns[i]] = cell
		}
	}
	if stated, ok := values[version.FormatKey].(string); ok {
		if err := version.CheckFormat(stated, format); err != nil {
			return err
		}
		delete(values, version.FormatKey)
	}
	for _, name := range []string{playersColumn, minutesColumn} {
		if values[name] == nil {
			return usage.Errorf("%s is missing; fill it in or delete the row", name)
		}
	}
	players, err := number(values.Text(playersColumn))
	if err != nil || players != float64(int32(players)) {
		return usage.Errorf("players must be a whole number, not %s", usage.Quote(values.Text(playersColumn)))
	}
	minutes, err := readMinutes(values.Text(minutesColumn))
	if err != nil {
		return err
	}
	delete(values, playersColumn)
	delete(values, minutesColumn)
	for _, name := range t.columns {
		if x, err := number(values.Text(name)); err == nil {
			values[name] = x
		} else if errors.Is(err, errGrouped) {
			return usage.Errorf("%s %s %w", name, usage.Quote(values.Text(name)), err)
		}
	}
	game, err := spec.Setup(int(players), values)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(f.Settings, func(s Setting) bool { return s.Game.Players == game.Players && maps.Equal(s.Game.Rules, game.Rules) })
	if at < 0 {
		if at = len(f.Settings); at == maxSettings {
			return usage.Errorf("that is too many different settings; the limit is %d", maxSettings)
		}
		f.Settings = append(f.Settings, Setting{Game: game})
	}
	f.Settings[at].Minutes = append(f.Settings[at].Minutes, minutes)
	return nil
}
