package playtest

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Limits on what a workbook unpacks to.
const (
	maxUnpacked = 16 << 20
	maxCells    = 1 << 20
	maxTabs     = 100
)

// isWorkbook knows the first bytes of .xlsx and .ods, and those of .xls.
func isWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0"))
}

// readWorkbook reads the tab that is named after the game, or else the first
// that holds playtests and is named after no other game.
func (s *sheet) readWorkbook(data []byte, game *engine.Spec, games []*engine.Spec) (*table, error) {
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil {
		return nil, usage.Errorf("this workbook cannot be read (%w); save it as .xlsx without a password, or its sheet as CSV", err)
	}
	defer func() { _ = book.Close() }() // it was only read
	names := book.GetSheetList()
	if len(names) == 0 || len(names) > maxTabs {
		return nil, usage.Errorf("this is no .xlsx workbook of 1 to %d sheets; save the playtests as one, or as CSV", maxTabs)
	}
	if own := slices.IndexFunc(names, func(name string) bool { return gameNamed(name, games) == game }); own > 0 {
		names[0], names[own] = names[own], names[0]
	}
	var chosen *table
	why, left := errNoHeader, maxCells
	for _, name := range names {
		rows, err := tabRows(book, name, &left)
		if err != nil {
			return nil, usage.Errorf("sheet %s: %w", usage.Quote(name), err)
		}
		t, err := newTable(slices.Values(rows))
		switch named := gameNamed(name, games); {
		case err != nil && errors.Is(why, errNoHeader):
			why = err
		case err != nil:
		case named != nil && named != game:
			why = usage.Errorf("the sheet %s is of another game than %s; choose that with --game", usage.Quote(name), game.Name)
			s.note("The playtests' sheet %s is of another game, and is left out.", usage.Quote(name))
		case chosen == nil:
			chosen = t
		default:
			s.warn("Only one sheet of the workbook is read, so the playtests on %s are left out. To count them, put all on one sheet.", usage.Quote(name))
		}
	}
	if chosen == nil {
		return nil, why
	}
	return chosen, nil
}

// tabRows reads a tab twice in step: as it is stored, and as it is shown. left
// is how many more cells the workbook may have.
func tabRows(book *excelize.File, name string, left *int) (rows []row, err error) {
	stored, err := book.Rows(name)
	if err != nil {
		return nil, err
	}
	shown, err := book.Rows(name)
	if err != nil {
		return nil, err
	}
	for line := 1; stored.Next() && shown.Next(); line++ {
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		looks, lookErr := shown.Columns()
		if err = errors.Join(err, lookErr); err != nil {
			return nil, err
		}
		if *left -= len(cells); *left < 0 || line > excelize.TotalRows {
			return nil, fmt.Errorf("that is too many cells; the limit is %d", maxCells)
		}
		for i := range min(len(cells), len(looks)) {
			cells[i] = cellText(cells[i], looks[i])
		}
		if len(cells) > 0 {
			rows = append(rows, newRow(line, cells))
		}
	}
	return rows, errors.Join(stored.Error(), stored.Close(), shown.Close())
}

// cellText returns a cell as it would be typed. A number keeps the digits that
// its format hides. A time is stored as a fraction of a day.
func cellText(stored, shown string) string {
	days, err := strconv.ParseFloat(stored, 64)
	switch {
	case err != nil || stored == shown:
		return shown
	case strings.Contains(shown, ":") && days >= 0 && days < 4:
		seconds := int(math.Round(days * 24 * 60 * 60))
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	case strings.ContainsAny(shown, "/-:"): // a date
		return shown
	}
	return stored
}
