package playtest

import (
	"bytes"
	"encoding/csv"
	"errors"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/bluffsim/bluffsim/internal/usage"
)

// readText reads a CSV file. Its separator is the one that gives a header.
func readText(data []byte) (*table, error) {
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	best := errNoHeader
	for _, comma := range ",;\t|" {
		t, err := newTable(textRows(text, comma))
		if err == nil {
			return t, t.checkQuotes(string(comma))
		}
		if errors.Is(best, errNoHeader) {
			best = err
		}
	}
	return nil, best
}

// decode returns a file's text in UTF-8 with plain line ends, from whichever
// encoding a spreadsheet chose.
func decode(data []byte) (string, error) {
	fallback := unicode.UTF8.NewDecoder()
	if !utf8.Valid(data) {
		fallback = charmap.Windows1252.NewDecoder()
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(fallback), data)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", usage.Errorf("this is not text; save the sheet as .xlsx, or as CSV in UTF-8")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\u200b", "").Replace(string(data)), nil
}

func textRows(text string, comma rune) iter.Seq[row] {
	return func(yield func(row) bool) {
		for line := 1; text != ""; {
			cells, length := firstRow(text, comma)
			if !yield(newRow(line, cells)) {
				return
			}
			line += strings.Count(text[:length], "\n")
			text = text[length:]
		}
	}
}

// firstRow reads a row as a spreadsheet writes it. If its quotes break those
// rules then a person typed it, and it ends with its line.
func firstRow(text string, comma rune) (cells []string, length int) {
	read := func(text string, lazy bool) ([]string, int, error) {
		r := csv.NewReader(strings.NewReader(text))
		r.Comma, r.LazyQuotes, r.TrimLeadingSpace = comma, lazy, comma != '\t'
		cells, err := r.Read()
		return cells, int(r.InputOffset()), err
	}
	line, _, _ := strings.Cut(text, "\n")
	if strings.Contains(line, `"`) {
		if cells, length, err := read(text, false); err == nil {
			return cells, length
		}
		unclosed := func(cell string) bool { return strings.Contains(cell, "\n") }
		if cells, _, err := read(line+"\n", true); err == nil && !slices.ContainsFunc(cells, unclosed) {
			return cells, min(len(line)+1, len(text))
		}
	}
	return strings.Split(line, string(comma)), min(len(line)+1, len(text))
}

// checkQuotes refuses a cell of several lines of which one is a game: two stray
// quotes have then taken in the rows between them.
func (t *table) checkQuotes(comma string) error {
	for _, r := range t.rows {
		for _, cell := range r.cells {
			for _, line := range strings.Split(cell, "\n")[1:] {
				if t.holdsGame(newRow(0, strings.Split(line, comma))) {
					return r.errorf("a cell starts with a quote that is not closed on its line, and takes in the game below")
				}
			}
		}
	}
	return nil
}
