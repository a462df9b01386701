package playtest

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/internal/version"
)

// A row is a line of a CSV file or a row of a workbook.
type row struct {
	line   int
	cells  []string
	hidden bool
	merged []int // the columns whose cell is merged with the one above
}

func (r row) at(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(width.Fold.String(r.cells[column])) // an East Asian keyboard types ４ for 4
}

// filled returns the cells that are not blank.
func (r row) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return strings.TrimSpace(cell) == "" })
}

func (r row) errorf(format string, args ...any) error {
	return usage.Errorf("line %d: %w", r.line, usage.Errorf(format, args...))
}

// A table is a header and the rows below it.
type table struct {
	header   row
	rows     []row
	captions []row  // titles above the header, and remarks between the rows
	width    int    // of the longest row
	comma    string // empty in a workbook
	tab      string // empty in a CSV file
	unit     unit   // of the playing time

	// The columns. All but the first two are -1 if there is none.
	players, minutes, game, quantity, unfinished, finished, format int
}

// What people call the columns, as heading writes it.
var (
	playersHeading    = regexp.MustCompile(`^(((number_|no_)?of_|num_|n_)?players|player_count|seats|table_size|people|spieler(zahl)?)$`)
	minutesHeading    = regexp.MustCompile(`^((duration|(game_)?length|(play(ing)?|game)_?time|time_taken|(spiel)?dauer)` + unitSuffix + `|minute[sn]|mins?|hours|seconds)$`)
	timeHeading       = regexp.MustCompile(`^time` + unitSuffix + `$`) // beside one of the above, it is the time of day
	gameHeading       = regexp.MustCompile(`^(game(_name)?|title|spiel)$`)
	quantityHeading   = regexp.MustCompile(`^(quantity|qty|count|plays|games(_played)?|(number|no)_of_(games|plays)|anzahl)$`)
	unfinishedHeading = regexp.MustCompile(`^(incomplete|unfinished|abandoned|aborted|dnf|(ignore|exclude)d?|abgebrochen)$`)
	finishedHeading   = regexp.MustCompile(`^(finished|completed?)$`)
	formatHeading     = regexp.MustCompile(`^` + version.FormatKey + `$`)

	decoration = regexp.MustCompile(`^#\s*|\s*(\(.*\)|\[.*\]|[:*?])$`)
	wordBreak  = regexp.MustCompile(`[\s\x{a0}_./-]+`)

	errNoHeader = usage.Errorf(`no header was found: one row must name both the columns "players" and "minutes", and any rules, as in: players,bones,minutes`)
)

const unitSuffix = `((_in)?_(minutes|mins?|hours|hrs?|h|seconds|secs?|s|(h?h|m?m):[ms:]+))?`

// heading returns a name as it is looked up: "Own flips (rule)" is own_flips.
func heading(cell string) string {
	return strings.Trim(wordBreak.ReplaceAllString(decoration.ReplaceAllString(usage.Fold(cell), ""), "_"), "_")
}

// find returns the columns with such a heading.
func (r row) find(name *regexp.Regexp) (columns []int) {
	for i := range r.cells {
		if name.MatchString(heading(r.at(i))) {
			columns = append(columns, i)
		}
	}
	return columns
}

// newTable takes the first row that names both players and minutes as the
// header, and returns nil if none does.
func newTable(rows []row) *table {
	t := new(table)
	for _, r := range rows {
		switch filled := r.filled(); {
		case len(filled) == 0 || slices.Equal(r.cells, t.header.cells):
		case len(t.rows) == 0 && r.find(playersHeading) != nil && timeColumns(r) != nil:
			t.header = r // of a header in two rows, the lower one is kept
		case t.header.line == 0, strings.HasPrefix(filled[0], "# "), len(filled) == 1 && !strings.ContainsAny(filled[0], digits):
			t.captions = append(t.captions, r)
		default:
			t.rows, t.width = append(t.rows, r), max(t.width, len(r.cells))
		}
	}
	if t.header.line == 0 {
		return nil
	}
	return t
}

func timeColumns(header row) []int {
	if columns := header.find(minutesHeading); columns != nil {
		return columns
	}
	return header.find(timeHeading)
}

// findColumns finds all but the rules.
func (t *table) findColumns() (err error) {
	if len(t.rows) > maxGames || max(t.width, len(t.header.cells)) > maxColumns {
		return usage.Errorf("the sheet is too large; the limit is %d games and %d columns", maxGames, maxColumns)
	}
	only := func(what string, columns []int) int {
		if len(columns) > 1 {
			err = t.header.errorf(`which of the columns %s and %s gives %s? Put "note" before the other's name`,
				usage.Quote(t.header.at(columns[0])), usage.Quote(t.header.at(columns[1])), what)
		}
		return append(columns, -1)[0]
	}
	t.players = only("the number of players", t.header.find(playersHeading))
	t.minutes = only("the playing time", timeColumns(t.header))
	t.game = only("the game", t.header.find(gameHeading))
	t.quantity = only("the number of games in a row", t.header.find(quantityHeading))
	t.unfinished = only("the games to leave out", t.header.find(unfinishedHeading))
	t.finished = only("the games to count", t.header.find(finishedHeading))
	t.format = only("the format", t.header.find(formatHeading))
	t.unit = unitOf(t.header.at(t.minutes))
	return err
}
