package display

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/bluffsim/bluffsim/internal/phrase"
	"github.com/bluffsim/bluffsim/results"
)

// lineWidth is fixed, so that the bytes do not depend on the terminal.
const lineWidth = 96

func title(f *results.Finding) string {
	if f.Partial {
		return f.Title + " (partial)"
	}
	return f.Title
}

// writeText leads with the verdict. Facts come first only where there is none,
// as in a list.
func writeText(b *bytes.Buffer, f *results.Finding) {
	wrap(b, "", title(f))
	if len(f.Verdict) == 0 {
		writeFacts(b, f.Facts)
	}
	paragraph(b, "", f.AllSentences())
	for _, table := range f.Tables {
		if !table.Long {
			writeTable(b, table)
		}
	}
	if len(f.Verdict) > 0 && len(f.Facts) > 0 {
		b.WriteByte('\n')
		writeFacts(b, f.Facts)
	}
	paragraph(b, "Note: ", f.AllNotes())
	paragraph(b, "Warning: ", f.Warnings)
}

func writeFacts(b *bytes.Buffer, facts []results.Fact) {
	var indent int
	for _, fact := range facts {
		indent = max(indent, cells(fact.Name)+2)
	}
	for _, fact := range facts {
		wrap(b, "  "+pad(Printable(fact.Name), indent, false), fact.Value)
	}
}

func paragraph(b *bytes.Buffer, prefix string, sentences []string) {
	if len(sentences) > 0 {
		b.WriteByte('\n')
	}
	for _, sentence := range sentences {
		wrap(b, prefix, sentence)
	}
}

// wrap writes text after a prefix, and indents further lines to match.
func wrap(b *bytes.Buffer, prefix, text string) {
	b.WriteString(prefix)
	indent := cells(prefix)
	column := indent
	for i, word := range strings.Fields(Printable(text)) {
		if i > 0 && column+1+cells(word) > lineWidth {
			b.WriteString("\n" + strings.Repeat(" ", indent))
			column = indent
		} else if i > 0 {
			b.WriteByte(' ')
			column++
		}
		b.WriteString(word)
		column += cells(word)
	}
	b.WriteByte('\n')
}

var figure = regexp.MustCompile(`^([-+−<>]? ?\d[\d.,e+-]*%?\*?( to \S+| or more| \(.*\))?|[-–]?)$`)

// IsFigure reports whether a table's cell is a number, an interval or empty.
func IsFigure(cell string) bool { return figure.MatchString(cell) }

// figureColumns says which columns hold only figures. The first names the row.
func figureColumns(t results.Table) []bool {
	figures := make([]bool, len(t.Columns))
	for i := range figures {
		figures[i] = !slices.ContainsFunc(t.Rows, func(row []string) bool {
			return i < len(row) && (i == 0 || !figure.MatchString(row[i]))
		})
	}
	return figures
}

// writeTable sets columns of figures flush right, and wraps a last column of words.
func writeTable(b *bytes.Buffer, t results.Table) {
	widths, figures := make([]int, len(t.Columns)), figureColumns(t)
	for _, row := range fullRows(t, Printable) {
		for i, cell := range row {
			widths[i] = max(widths[i], cells(cell))
		}
	}
	b.WriteByte('\n')
	if t.Title != "" {
		wrap(b, "", t.Title)
	}
	for _, row := range append([][]string{t.Columns}, t.Rows...) {
		line := ""
		for i, cell := range row[:min(len(row), len(widths))] {
			line += "  "
			if i == len(widths)-1 && !figures[i] && cell != "" && cells(line) < lineWidth*2/3 {
				wrap(b, line, cell)
				line = ""
				break
			}
			line += pad(Printable(cell), widths[i], figures[i])
		}
		if line != "" {
			b.WriteString(strings.TrimRight(line, " ") + "\n")
		}
	}
}

func pad(text string, to int, right bool) string {
	spaces := strings.Repeat(" ", max(to-cells(text), 0))
	if right {
		return spaces + text
	}
	return text + spaces
}

// cells counts the columns that text takes up in a terminal.
func cells(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}

// Printable keeps text from someone else's file from steering the terminal.
func Printable(text string) string { return phrase.Printable(text) }
