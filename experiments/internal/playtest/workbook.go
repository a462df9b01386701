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
	"github.com/xuri/nfp"

	"github.com/bluffsim/bluffsim/internal/usage"
)

// Limits on what a workbook unpacks to.
const (
	maxUnpacked = 16 << 20
	maxCells    = 1 << 20 // of one tab
	maxTabs     = 100
)

// isWorkbook knows the first bytes of .xlsx and .ods, and those of .xls.
func isWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0"))
}

// readWorkbook reads the visible tab that is named after the game, or else the
// first that holds playtests and is named after no other game.
func (s *sheet) readWorkbook(data []byte) (chosen *table, err error) {
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked, RawCellValue: true})
	if err != nil {
		return nil, usage.Errorf("this workbook cannot be read (%w); save it as .xlsx without a password, or its sheet as CSV", err)
	}
	defer func() { _ = book.Close() }() // it was only read
	tabs := slices.DeleteFunc(book.GetSheetList(), func(tab string) bool { visible, _ := book.GetSheetVisible(tab); return !visible })
	if len(tabs) == 0 || len(tabs) > maxTabs {
		return nil, usage.Errorf("this is no .xlsx workbook of 1 to %d sheets; save the playtests as one, or as CSV", maxTabs)
	}
	if own := slices.IndexFunc(tabs, func(tab string) bool { return s.gameNamed(tab) == s.spec }); own > 0 {
		tabs[0], tabs[own] = tabs[own], tabs[0]
	}
	for _, tab := range tabs {
		rows, err := tabRows(book, tab)
		if err != nil {
			return nil, usage.Errorf("sheet %s: %w", usage.Quote(tab), err)
		}
		switch t := newTable(rows); {
		case t == nil || len(t.rows) == 0:
		case chosen == nil || s.isOtherGame(chosen.tab) && !s.isOtherGame(tab):
			chosen, t.tab = t, tab
		case !s.isOtherGame(tab):
			s.warn("Only one sheet of the workbook is read, so the playtests on %s are left out. To count them, put all on one sheet.", usage.Quote(tab))
		}
	}
	if chosen == nil {
		return nil, errNoHeader
	}
	chosen.captions = append(chosen.captions, row{line: chosen.header.line, cells: []string{chosen.tab}})
	return chosen, nil
}

func tabRows(book *excelize.File, tab string) (rows []row, err error) {
	stream, err := book.Rows(tab)
	if err != nil {
		return nil, err
	}
	for left := maxCells; stream.Next(); {
		cells, err := stream.Columns(excelize.Options{RawCellValue: true})
		if left -= len(cells) + 1; err != nil || left < -excelize.TotalRows {
			return nil, errors.Join(err, fmt.Errorf("it cannot be read, or has over %d cells", maxCells))
		}
		r := row{line: len(rows) + 1, cells: cells, hidden: stream.GetRowOpts().Hidden}
		for i := range cells {
			name, _ := excelize.CoordinatesToCellName(i+1, r.line)
			cells[i] = cellText(book, tab, name, cells[i])
		}
		rows = append(rows, r)
	}
	merges, err := book.GetMergeCells(tab, true)
	for _, merge := range merges { // each row of a merged cell gets its value
		column, top, _ := excelize.CellNameToCoordinates(merge.GetStartAxis())
		_, bottom, _ := excelize.CellNameToCoordinates(merge.GetEndAxis())
		for i := max(top, 1); i < min(bottom, len(rows)) && column <= maxColumns; i++ {
			if r := &rows[i]; len(r.cells) > 0 {
				r.cells = append(r.cells, make([]string, max(column-len(r.cells), 0))...)
				r.cells[column-1], r.merged = rows[max(top, 1)-1].at(column-1), append(r.merged, column-1)
			}
		}
	}
	return rows, errors.Join(err, stream.Error(), stream.Close())
}

// cellText returns a cell as it would be typed, from its stored value and its format.
func cellText(book *excelize.File, tab, name, stored string) string {
	kind, _ := book.GetCellType(tab, name)
	if formula, _ := book.GetCellFormula(tab, name); formula != "" && stored == "" {
		var err error
		if stored, err = book.CalcCellValue(tab, name, excelize.Options{RawCellValue: true}); err != nil {
			return "=" + formula
		}
	}
	x, err := strconv.ParseFloat(stored, 64)
	if err != nil || kind == excelize.CellTypeSharedString || kind == excelize.CellTypeInlineString {
		return stored
	}
	id, _ := book.GetCellStyle(tab, name)
	var clock, text string // the format's fields of date and time, and its own words
	if style, err := book.GetStyle(id); err == nil {
		clock, text = formatParts(style)
	}
	switch seconds := int(math.Round(x * 24 * 60 * 60)); { // a time is stored in days
	case strings.ContainsAny(clock, "dy") || clock != "" && (x < 0 || x > 30):
		return "the date numbered " + stored
	case clock != "":
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	case spelled.MatchString("1" + text):
		return stored + text
	}
	return stored
}

func formatParts(style *excelize.Style) (clock, text string) {
	switch id := style.NumFmt; { // the built-in formats of ECMA-376, part 1, 18.8.30
	case id >= 18 && id <= 21, id >= 45 && id <= 47, id == 32, id == 33:
		return "hms", ""
	case id >= 14 && id <= 36, id >= 50 && id <= 58:
		return "dmy", ""
	case style.CustomNumFmt == nil:
		return "", ""
	}
	parser := nfp.NumberFormatParser()
	if sections := parser.Parse(*style.CustomNumFmt); len(sections) > 0 { // the later ones are for negative numbers, zero and text
		for _, token := range sections[0].Items {
			switch token.TType {
			case nfp.TokenTypeDateTimes, nfp.TokenTypeElapsedDateTimes:
				clock += usage.Fold(token.TValue)
			case nfp.TokenTypeLiteral:
				text += usage.Fold(token.TValue)
			}
		}
	}
	return clock, text
}
