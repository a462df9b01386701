package playtest

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/bluffsim/bluffsim/internal/usage"
)

// readText reads a CSV file, in whichever encoding a spreadsheet chose. Its
// separator is the one that gives a header.
func readText(data []byte) (*table, error) {
	fallback := unicode.UTF8.NewDecoder()
	if !utf8.Valid(data) {
		fallback = charmap.Windows1252.NewDecoder()
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(fallback), data)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return nil, usage.Errorf("this is not text; save the sheet as .xlsx, or as CSV in UTF-8")
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\u200b", "").Replace(string(data))
	for _, comma := range ",;\t|" {
		r := csv.NewReader(strings.NewReader(text))
		r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = comma, -1, true, comma != '\t'
		var rows []row
		for cells, err := r.Read(); err == nil; cells, err = r.Read() { // with lazy quotes, the only error is the end
			line, _ := r.FieldPos(0)
			rows = append(rows, row{line: line, cells: cells})
		}
		if t := newTable(rows); t != nil {
			t.comma = string(comma)
			return t, nil
		}
	}
	return nil, errNoHeader
}

// checkCells looks for the two slips of typing that move figures out of their
// cells without breaking the file: a decimal comma, and a stray quote.
func (t *table) checkCells() error {
	comma := t.comma
	if comma == "" {
		return nil
	}
	seatCount := regexp.MustCompile(fmt.Sprintf(`(?m)(^|[%s]) *\d ?p?[%[1]s]|[%[1]s] *\d$`, comma))
	holdsRow := func(cell string) bool { return strings.Contains(cell, "\n") && seatCount.MatchString(cell) }
	for _, r := range slices.Concat(t.rows, t.captions) {
		if comma == "," && r.line > t.header.line && len(r.cells) > len(t.header.cells) && strings.IndexAny(r.at(t.minutes+1), digits) == 0 {
			return r.errorf("the row has %d cells and the header %d; a decimal comma needs quotes, or semicolons between the cells", len(r.cells), len(t.header.cells))
		}
		if slices.ContainsFunc(r.cells, holdsRow) {
			return r.errorf("a cell starts with a quote that does not end with it, and takes in the game below; remove that quote")
		}
	}
	return nil
}
