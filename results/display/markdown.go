package display

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/internal/phrase"
	"github.com/bluffsim/bluffsim/results"
)

// paperTables returns the tables that a paper may want: those of the terminal,
// and the long ones that hold figures, which a glossary does not.
func paperTables(f *results.Finding) []results.Table {
	return slices.DeleteFunc(slices.Clone(f.Tables), func(t results.Table) bool {
		return len(t.Columns) == 0 || t.Long && !slices.Contains(figureColumns(t), true)
	})
}

// fullRows returns the heading and the rows of a table, all of one length.
func fullRows(t results.Table, escape func(cell string) string) (rows [][]string) {
	for _, row := range append([][]string{t.Columns}, t.Rows...) {
		cells := make([]string, len(t.Columns))
		for i, cell := range row[:min(len(row), len(cells))] {
			cells[i] = escape(cell)
		}
		rows = append(rows, cells)
	}
	return rows
}

// writeMarkdown writes the pipe tables that GitHub and pandoc read.
func writeMarkdown(b *bytes.Buffer, f *results.Finding) {
	fmt.Fprintf(b, "## %s\n", markdown(title(f)))
	paragraphs := func(prefix string, sentences []string) {
		for _, sentence := range sentences {
			fmt.Fprintf(b, "\n%s%s\n", prefix, startsBlock.ReplaceAllString(markdown(sentence), `$1\$2`))
		}
	}
	paragraphs("", f.AllSentences())
	for _, t := range paperTables(f) {
		if t.Title != "" {
			fmt.Fprintf(b, "\n### %s\n", markdown(t.Title))
		}
		var rule []string
		for _, isFigure := range figureColumns(t) {
			rule = append(rule, map[bool]string{false: ":--", true: "--:"}[isFigure])
		}
		b.WriteByte('\n')
		for _, row := range slices.Insert(fullRows(t, markdown), 1, rule) {
			fmt.Fprintf(b, "| %s |\n", strings.Join(row, " | "))
		}
	}
	if len(f.Facts) > 0 {
		b.WriteByte('\n')
	}
	for _, fact := range f.Facts {
		fmt.Fprintf(b, "- %s: %s\n", markdown(fact.Name), markdown(fact.Value))
	}
	paragraphs("Note: ", f.AllNotes())
	paragraphs("Warning: ", f.Warnings)
}

var (
	// An underscore inside a word means nothing, so seat_gap stays as it is.
	markup      = regexp.MustCompile("[\\\\`*\\[\\]<>|&#~$^@]|[\\pL\\pN]_[\\pL\\pN]|_")
	startsBlock = regexp.MustCompile(`^(\d*)([-+=:.)])`)
)

func markdown(text string) string {
	return markup.ReplaceAllStringFunc(strings.TrimSpace(phrase.Printable(text)), func(match string) string {
		if len(match) > 1 {
			return match
		}
		return `\` + match
	})
}
